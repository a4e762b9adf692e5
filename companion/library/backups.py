"""Copies of the library: made by hand, in rotation and before migrations, and put back."""

import filecmp
import os
import sqlite3
from contextlib import closing, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path

from companion.errors import StorageError
from companion.formats.files import remove_stale_scratch, scratch_beside
from companion.library import schema
from companion.library.failures import storage_errors

AUTOMATIC_KEPT = 20
_SIDECARS = ("-wal", "-shm")
_STAMP = "%Y%m%d-%H%M%S-%f"


def backups_folder(library: Path) -> Path:
    return library.parent / "backups"


def fresh_path(library: Path, label: str) -> Path:
    """A name in the backups folder that sorts after all of its kind, whatever the clock has done."""
    moment = datetime.now(UTC)
    for earlier in backups_folder(library).glob(f"{label}-*.sqlite3"):
        with suppress(ValueError, OverflowError):
            made = datetime.strptime(earlier.stem.removeprefix(f"{label}-"), _STAMP).replace(tzinfo=UTC)
            moment = max(moment, made + timedelta(microseconds=1))
    return backups_folder(library) / f"{label}-{moment.strftime(_STAMP)}.sqlite3"


def version_of(connection: sqlite3.Connection, path: Path) -> int:
    """The library's schema version: 0 for an empty file. Refuses what this version can't open."""
    version: int = connection.execute("PRAGMA user_version").fetchone()[0]
    if connection.execute("PRAGMA application_id").fetchone()[0] != schema.APPLICATION_ID:
        if connection.execute("SELECT 1 FROM sqlite_master").fetchone():
            raise StorageError("not_a_library", {"path": path})
        return 0
    if version > len(schema.MIGRATIONS):
        raise StorageError("newer_library", {"path": path})
    return version


def require_whole(connection: sqlite3.Connection, path: Path) -> None:
    if (verdict := connection.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
        raise StorageError("damaged", {"path": path, "cause": " ".join(verdict.split()[-12:])})


def copy_library(source: Path, target: Path) -> None:
    """A checked, self-contained copy, safe to take while games go on. It never replaces a file."""
    with storage_errors(target):
        if target.exists():
            raise StorageError("exists", {"path": target})
    if not os.path.isfile(source):  # noqa: PTH113 (Path.is_file raises in a folder that can't be read)
        raise StorageError("no_such_library", {"path": source})
    remove_stale_scratch(target.parent)
    scratch = scratch_beside(target)
    with storage_errors(source), closing(sqlite3.connect(source)) as original:
        if not version_of(original, source):
            raise StorageError("not_a_library", {"path": source})
        require_whole(original, source)
        with storage_errors(target):
            target.parent.mkdir(parents=True, exist_ok=True)
            try:
                with closing(sqlite3.connect(scratch)) as copy:
                    original.backup(copy)
                    copy.execute("PRAGMA journal_mode = DELETE")
                scratch.rename(target)
            finally:
                scratch.unlink(missing_ok=True)


def rotate(library: Path) -> None:
    """Adds an automatic backup if anything changed, so that idle days push no good one out."""
    remove_stale_scratch(library.parent)
    earlier = sorted(backups_folder(library).glob("automatic-[0-9]*.sqlite3"))
    newest = fresh_path(library, "automatic")
    copy_library(library, newest)
    unchanged = earlier and filecmp.cmp(earlier[-1], newest, shallow=False)
    with storage_errors(newest):
        for surplus in [newest] if unchanged else earlier[: 1 - AUTOMATIC_KEPT]:
            surplus.unlink(missing_ok=True)


def restore(backup: Path, library: Path) -> Path | None:
    """Makes `backup` the library. Returns where the one that it replaced is kept."""
    incoming = scratch_beside(library)
    copy_library(backup, incoming)
    with storage_errors(library):
        try:
            kept = _set_aside(library) if library.exists() else None
            for suffix in _SIDECARS:  # a stray log would be replayed into the wrong file
                _sidecar(library, suffix).unlink(missing_ok=True)
            incoming.rename(library)
        finally:
            incoming.unlink(missing_ok=True)
    return kept


def _sidecar(database: Path, suffix: str) -> Path:
    return database.with_name(database.name + suffix)


def _set_aside(library: Path) -> Path:
    _require_unused(library)
    kept = fresh_path(library, "replaced")
    kept.parent.mkdir(exist_ok=True)
    for suffix in ("", *_SIDECARS):
        if _sidecar(library, suffix).exists():
            _sidecar(library, suffix).rename(_sidecar(kept, suffix))
    return kept


def _require_unused(library: Path) -> None:
    with closing(sqlite3.connect(library, timeout=0)) as connection:
        try:
            connection.execute("PRAGMA locking_mode = EXCLUSIVE")
            connection.execute("BEGIN EXCLUSIVE")
        except sqlite3.DatabaseError as error:
            # Any other failure is damage, which is what a restore is for.
            if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
                raise StorageError("in_use", {"path": library}) from None
