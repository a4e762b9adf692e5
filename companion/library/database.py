"""The connection to the library: opening, migrating and transactions."""

import os
import shutil
import sqlite3
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from platformdirs import user_data_path

from companion.errors import StorageError
from companion.library import schema
from companion.library.backups import backups_folder, copy_library, fresh_path, restore, version_of
from companion.library.failures import is_damage, storage_errors
from companion.library.good_backups import good_backups

MISSING_LIBRARY = "missing_library"  # the choice that names its last backup
_OLDEST_SQLITE = (3, 35)  # for RETURNING; Python itself runs with far older ones
_BUSY_SECONDS = 5  # how long to wait for another program's write


def library_path(folder: Path | None = None) -> Path:
    chosen = (
        folder or os.environ.get("ORION_COMPANION_HOME") or user_data_path("orion-companion", appauthor=False)
    )
    return Path(chosen).expanduser() / "library.sqlite3"


class Database:
    def __init__(self, path: Path, *, even_damaged: bool = False) -> None:
        """With `even_damaged`, one that can't be opened but has a good backup fails at each use instead."""
        if sqlite3.sqlite_version_info < _OLDEST_SQLITE:  # its syntax errors would be reported as damage
            needed = ".".join(map(str, _OLDEST_SQLITE))
            raise StorageError("old_sqlite", {"found": sqlite3.sqlite_version, "needed": needed})
        self.path = path
        self.is_shared = True
        self._lock = threading.RLock()
        self._failure: StorageError | None = None
        self._connection = sqlite3.connect(":memory:", check_same_thread=False)
        self._try_to_connect()
        if self._failure and not (even_damaged and is_damage(self._failure) and any(good_backups(path))):
            self.close()
            raise self._failure

    def _try_to_connect(self) -> None:
        self.close()
        self._failure = None
        try:
            with storage_errors(self.path):
                self._connect()
        except StorageError as failure:
            self.close()
            self._failure = failure

    def _connect(self) -> None:
        path = self.path
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.exists() and not path.stat().st_size and any(backups_folder(path).glob("*.sqlite3")):
            raise StorageError("damaged", {"path": path, "cause": "0 bytes"})
        last = None if path.exists() else next(good_backups(path), None)
        if last is not None:  # under a name that the new library's own backups can't push out
            shutil.copy2(last.path, kept := fresh_path(path, "missing-library"))
        self._connection = sqlite3.connect(
            path, timeout=_BUSY_SECONDS, isolation_level=None, check_same_thread=False
        )
        self._prepare()
        if last is not None:
            self.put("choices", {"name": MISSING_LIBRARY, "choice": kept.name})

    @property
    def backup_of_missing_library(self) -> Path | None:
        """If this library was begun in the place of one that had gone, until someone says that is right."""
        rows = self.run("SELECT choice FROM choices WHERE name = ?", MISSING_LIBRARY)
        return next((path for (name,) in rows if (path := backups_folder(self.path) / name).exists()), None)

    def accept_new_library(self) -> None:
        self.run("DELETE FROM choices WHERE name = ?", MISSING_LIBRARY)

    def restore(self, backup: Path) -> Path | None:
        """Makes it the library, and goes on with that. Returns where the one that it replaced is kept."""
        with self._lock:
            self.close()
            try:
                return restore(backup, self.path)
            finally:
                self._try_to_connect()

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

    def stop_sharing(self) -> None:
        """For a copy that is thrown away: nobody waits for it, and it needn't survive a crash."""
        self.is_shared = False
        self.run("PRAGMA synchronous = OFF")

    def _require_open(self) -> None:
        if self._failure is not None:
            raise self._failure.with_traceback(None)

    def run(self, statement: str, *values: object) -> list[Any]:
        with self._lock, storage_errors(self.path):
            self._require_open()
            return self._connection.execute(statement, values).fetchall()

    @contextmanager
    def transaction(self, *, reading: bool = False) -> Iterator[None]:
        """All or nothing. One that is opened inside another joins it.

        One for `reading` sees the library as of one moment, and holds up no other connection's writes.
        """
        with self._lock:
            self._require_open()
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

    @contextmanager
    def attempt(self) -> Iterator[None]:
        """Inside a transaction: if this part fails, it alone is taken back."""
        self.run("SAVEPOINT attempt")
        try:
            yield
        except BaseException:
            if self._connection.in_transaction:  # a full disk ends the whole of it
                self.run("ROLLBACK TO attempt")
            raise
        finally:
            if self._connection.in_transaction:
                self.run("RELEASE attempt")

    def rows(self, table: str, column: str, value: object) -> list[dict[str, Any]]:
        """Those with that value, each by the names of its columns."""
        with self._lock, storage_errors(self.path):
            found = self._connection.execute(
                f"SELECT * FROM {table} WHERE {column} = ? ORDER BY rowid", (value,)
            )
            names = [column[0] for column in found.description]
            return [dict(zip(names, row, strict=True)) for row in found]

    def put(self, table: str, row: Mapping[str, object]) -> None:
        """Adds the row, or overwrites the one with its key."""
        updates = ", ".join(f"{name} = excluded.{name}" for name in row)
        self.run(
            f"INSERT INTO {table} ({', '.join(row)}) VALUES ({', '.join('?' * len(row))}) "
            f"ON CONFLICT DO UPDATE SET {updates}",
            *row.values(),
        )

    def close(self) -> None:
        with self._lock:  # sqlite3 leaves it to us not to close under another thread's statement
            self._connection.close()
