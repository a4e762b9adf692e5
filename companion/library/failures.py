"""Says what a failure of the disk or of SQLite means for the user."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from companion.errors import StorageError

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_FULL: "disk_full",
    sqlite3.SQLITE_IOERR: "disk_failed",
    sqlite3.SQLITE_READONLY: "read_only",
    sqlite3.SQLITE_CANTOPEN: "read_only",
    sqlite3.SQLITE_PERM: "read_only",
    sqlite3.SQLITE_BUSY: "busy",
    sqlite3.SQLITE_LOCKED: "busy",
}
_BY_ERRNO: dict[int | None, str] = {
    errno.ENOSPC: "disk_full",
    errno.EACCES: "read_only",
    errno.EPERM: "read_only",
    errno.EROFS: "read_only",
}


def is_damage(error: Exception | None) -> bool:
    """Whether a backup would mend it."""
    return isinstance(error, StorageError) and error.problem in ("damaged", "not_a_library")


@contextmanager
def storage_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.ProgrammingError:
        raise  # such as using a closed library: the file is fine
    except (sqlite3.DatabaseError, msgspec.DecodeError, UnicodeDecodeError) as error:
        primary_code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise StorageError(
            _BY_SQLITE_CODE.get(primary_code, "damaged"), {"path": path, "cause": error}
        ) from error
    except OSError as error:
        problem = _BY_ERRNO.get(error.errno, "cannot_write")
        raise StorageError(problem, {"path": path, "cause": error.strerror}) from error
