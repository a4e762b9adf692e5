"""Finds the backups that are worth putting back."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from companion.errors import StorageError
from companion.library.backups import backups_folder, require_whole, version_of
from companion.library.failures import storage_errors

_COUNTS = (
    "SELECT (SELECT count(*) FROM games WHERE status != 'deleted') "
    "+ (SELECT count(*) FROM results WHERE status != 'deleted'), "
    "EXISTS (SELECT 1 FROM games UNION SELECT 1 FROM results "
    "UNION SELECT 1 FROM pieces UNION SELECT 1 FROM practice)"
)


class Backup(NamedTuple):
    path: Path
    made: datetime
    games: int


def good_backups(library: Path) -> Iterator[Backup]:
    """Those that are whole and hold anything, the newest first. Each is checked when it is asked for."""
    times: dict[Path, float] = {}
    with suppress(OSError):
        times = {path: path.stat().st_mtime for path in backups_folder(library).glob("*.sqlite3")}
    # The automatic ones' names are in their true order, which their times are not if the clock was wrong.
    order, latest = dict(times), float("inf")
    for path in sorted((path for path in times if path.name.startswith("automatic-")), reverse=True):
        order[path] = latest = min(latest, times[path])
    for path in sorted(times, key=lambda path: (order[path], path.name), reverse=True):
        if not path.name.startswith("replaced-") and (backup := checked_backup(path, times[path])):
            yield backup


def checked_backup(path: Path, made: float) -> Backup | None:
    address = f"{path.absolute().as_uri()}?immutable=1"
    with (
        suppress(StorageError),
        storage_errors(path),
        closing(sqlite3.connect(address, uri=True)) as connection,
    ):
        if version_of(connection, path):
            require_whole(connection, path)
            games, has_anything = connection.execute(_COUNTS).fetchone()
            return Backup(path, datetime.fromtimestamp(made), games) if has_anything else None
    return None
