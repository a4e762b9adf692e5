"""The connection to the library: opening, migrating and transactions."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from companion.errors import StorageError
from companion.library import schema
from companion.library.backups import backups_folder, copy_library, fresh_path, version_of
from companion.library.failures import storage_errors

_OLDEST_SQLITE = (3, 35)  # for RETURNING; Python itself runs with far older ones
_BUSY_SECONDS = 5  # how long to wait for another program's write


def library_path(folder: Path | None = None) -> Path:
    chosen = (
        folder or os.environ.get("ORION_COMPANION_HOME") or user_data_path("orion-companion", appauthor=False)
    )
    return Path(chosen).expanduser() / "library.sqlite3"


class Database:
    def __init__(self, path: Path) -> None:
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:  # its syntax errors would be reported as damage
            needed = ".".join(map(str, _OLDEST_SQLITE))
            raise StorageError("old_sqlite", {"found": sqlite3.sqlite_version, "needed": needed})
        self.path = path
        self._lock = threading.RLock()
        with storage_errors(path):
            path.parent.mkdir(parents=True, exist_ok=True)
            if path.exists() and not path.stat().st_size and any(backups_folder(path).glob("*.sqlite3")):
                raise StorageError("damaged", {"path": path, "cause": "0 bytes"})
            self._connection = sqlite3.connect(
                path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
            )
            try:
                self._prepare()
            except BaseException:
                self.close()
                raise

    def _prepare(self) -> None:
        version = version_of(self._connection, self.path)
        self._use_wal()
        for setting in ("synchronous = FULL", "fullfsync = ON"):
            self._connection.execute(f"PRAGMA {setting}")
        if version < len(schema.MIGRATIONS):
            self._migrate(version)
        # Only now: with them on, a migration could neither rebuild a table nor add a column that refers.
        self._connection.execute("PRAGMA foreign_keys = ON")

    def _use_wal(self) -> None:
        """Of two programs that switch at once, SQLite refuses one without waiting."""
        deadline = time.monotonic() + _BUSY_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                return
            except sqlite3.OperationalError as error:
                if error.sqlite_errorcode != sqlite3.SQLITE_BUSY or time.monotonic() > deadline:
                    raise
                time.sleep(0.01)

    def _migrate(self, version: int) -> None:
        if version:
            copy_library(self.path, fresh_path(self.path, f"before-version-{len(schema.MIGRATIONS)}"))
        with self.transaction():
            # Read again: another program may have migrated while this one waited for the lock.
            for migration in schema.MIGRATIONS[version_of(self._connection, self.path) :]:
                for statement in migration:
                    self.run(statement)
            if orphans := self.run("PRAGMA foreign_key_check"):
                raise StorageError(
                    "damaged", {"path": self.path, "cause": f"{orphans[0][0]} → {orphans[0][2]}"}
                )
            self.run(f"PRAGMA application_id = {schema.APPLICATION_ID}")
            self.run(f"PRAGMA user_version = {len(schema.MIGRATIONS)}")

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._lock, storage_errors(self.path):
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self, *, reading: bool = False) -> Iterator[None]:
        """All or nothing. One that is opened inside another joins it.

        One for `reading` sees the library as of one moment, and holds up no other connection's writes.
        """
        with self._lock:
            if self._connection.in_transaction:
                yield
                return
            self.run("BEGIN" if reading else "BEGIN IMMEDIATE")
            try:
                yield
                self.run("COMMIT")
            finally:
                if self._connection.in_transaction:
                    self.run("ROLLBACK")

    def close(self) -> None:
        with self._lock:  # sqlite3 leaves it to us not to close under another thread's statement
            self._connection.close()
