"""Writing a file whole or not at all."""

import os
import re
import secrets
from contextlib import suppress
from pathlib import Path

from companion.errors import StorageError

_SCRATCH = re.compile(r"\..+\.(?:(\d{1,9})-)?[0-9a-f]{8}\.part(?:-journal|-wal|-shm)?")


def scratch_beside(path: Path) -> Path:
    return path.parent / f".{path.name[:40]}.{os.getpid()}-{secrets.token_hex(4)}.part"


def remove_stale_scratch(folder: Path) -> None:
    """What a program that was killed left half written."""
    with suppress(OSError):
        for path in folder.glob(".*.part*"):
            from psutil import pid_exists  # seldom needed, and slow to import

            if (found := _SCRATCH.fullmatch(path.name)) and not (found[1] and pid_exists(int(found[1]))):
                path.unlink(missing_ok=True)


def write_whole(path: Path, data: bytes) -> None:
    scratch = scratch_beside(path)
    try:
        with scratch.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(path)
    except OSError as error:
        raise StorageError("cannot_write", {"path": path, "cause": error.strerror}) from None
    finally:
        with suppress(OSError):
            scratch.unlink()
