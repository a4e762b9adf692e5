"""Exports what can still be read of a damaged library."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import msgspec

from companion.errors import StorageError
from companion.formats.record import Record
from companion.formats.spreadsheets import Slip
from companion.library.backups import require_whole, version_of
from companion.library.box_transfer import keep_a_box
from companion.library.database import library_path
from companion.library.exporting import Export, export_library, loss, lost_game
from companion.library.failures import storage_errors
from companion.library.known_sheets import KnownSheet
from companion.library.store import Store
from companion.library.summaries import Progress, unwatched
from companion.results.plays import PlayResult
from companion.rules.amounts import Amounts
from companion.rules.definitions import PIECE_TYPES

Row = dict[str, Any]
_LONGEST_GAP = 20_000  # rows in a row that can't be read, after which a table is given up
# Each table that an export needs, and what each column of JSON in it must decode as.
_TABLES: dict[str, Callable[[Row], dict[str, Any]]] = {
    "players": lambda row: {},
    "boxes": lambda row: {},
    "pieces": lambda row: {"definition": PIECE_TYPES[row["kind"]]},
    "rewards": lambda row: {"amounts": Amounts},
    "games": lambda row: {"opening": Record},
    "seats": lambda row: {},
    "entries": lambda row: {"entry": dict},
    "results": lambda row: {"play": PlayResult},
    "result_keys": lambda row: {},
    "result_seats": lambda row: {},
    "practice": lambda row: {"opening": dict, "moves": list},
    "player_sources": lambda row: {},
    "former_names": lambda row: {},
    "sheets": lambda row: {"sheet": KnownSheet},
    "choices": lambda row: {},
}
_TOLD_AS = {"boxes": "box", "pieces": "box", "rewards": "box", "players": "names", "seats": "names"}
_TOLD_AS |= {"result_seats": "names", "practice": "practice", "results": "results", "games": "games"}


def export_all_readable(folder: Path | None, progress: Progress = unwatched) -> Export:
    path = library_path(folder)
    try:
        store = Store(folder)
        with closing(store.database):
            with storage_errors(path), closing(sqlite3.connect(path)) as connection:
                require_whole(connection, path)
            return export_library(store, progress)
    except StorageError as error:
        if error.problem != "damaged":
            raise
        with storage_errors(path), closing(sqlite3.connect(path)) as damaged:
            if not version_of(damaged, path):
                raise
            return _salvaged(damaged, progress)


def _salvaged(damaged: sqlite3.Connection, progress: Progress) -> Export:
    damaged.row_factory = sqlite3.Row
    with TemporaryDirectory(prefix="orion-salvage-") as scratch:
        store = Store(Path(scratch))
        with closing(store.database) as database:
            database.stop_sharing()
            database.run("PRAGMA foreign_keys = OFF")
            with database.transaction():
                database.run("DELETE FROM boxes")
                torn = [table for table in _tables_in(damaged) if not _copy(damaged, store, table)]
                _mend_players(damaged, store)
                losses = [*_mend_games(damaged, store), *_mend_results(damaged, store)]
            kinds = dict.fromkeys(_TOLD_AS.get(table, "other") for table in torn if table != "entries")
            export = export_library(store, progress)
    return export._replace(losses=[*export.losses, *losses, *map(loss, kinds)])


def _tables_in(connection: sqlite3.Connection) -> list[str]:
    present = {name for (name,) in connection.execute("SELECT name FROM sqlite_master")}
    return [table for table in _TABLES if table in present]


def _rows(damaged: sqlite3.Connection, table: str) -> Iterator[Row | None]:
    """One at a time, since a scan stops at the first bad page. None stands for what can't be read."""
    rowid, gap = 0, 0
    while gap < _LONGEST_GAP:
        try:
            found = damaged.execute(
                f"SELECT rowid AS at_row, * FROM {table} WHERE rowid > ? ORDER BY rowid LIMIT 1", (rowid,)
            ).fetchone()
        except sqlite3.DatabaseError:
            rowid, gap = rowid + 1, gap + 1
            yield None
            continue
        if found is None:
            return
        row = dict(found)
        rowid, gap = max(row.pop("at_row"), rowid + 1), 0
        yield row


def _copy(damaged: sqlite3.Connection, store: Store, table: str) -> bool:
    """Returns whether all of it could be read."""
    is_whole = True
    for row in _rows(damaged, table):
        with suppress(msgspec.DecodeError, StorageError, LookupError, TypeError):
            if row is not None:
                for column, shape in _TABLES[table](row).items():
                    msgspec.json.decode(row[column], type=shape)
                store.database.put(table, row)
                continue
        is_whole = False
    return is_whole


def _from_index(damaged: sqlite3.Connection, table: str, columns: str) -> list[Any]:
    """A table's first index holds some of its columns on pages of its own."""
    with suppress(sqlite3.DatabaseError):
        return damaged.execute(
            f"SELECT {columns} FROM {table} INDEXED BY sqlite_autoindex_{table}_1"
        ).fetchall()
    return []


def _mend_players(damaged: sqlite3.Connection, store: Store) -> None:
    run = store.database.run
    for player, key in _from_index(damaged, "players", "id, name_key"):
        run("INSERT OR IGNORE INTO players VALUES (?, ?, ?)", player, key.title(), key)
    for table in ("seats", "result_seats", "player_sources", "former_names"):
        run(
            f"INSERT OR IGNORE INTO players "
            f"SELECT player, '?' || player, '?' || player FROM {table} WHERE player"
        )


def _mend_games(damaged: sqlite3.Connection, store: Store) -> Iterator[Slip]:
    run = store.database.run
    run(
        "INSERT OR IGNORE INTO boxes (id, name) "
        "SELECT box, '?' || box FROM games UNION SELECT box, '?' || box FROM pieces"
    )
    keep_a_box(store.database)
    known = {row[0] for row in (*_from_index(damaged, "games", "id"), *run("SELECT game FROM seats"))}
    yield from (
        lost_game(store, each) for each in sorted(known - {row[0] for row in run("SELECT id FROM games")})
    )
    for game_id, revision, size in run(
        "SELECT id, revision, json_array_length(opening, '$.setup.players') FROM games"
    ):
        seated = {seat for (seat,) in run("SELECT seat FROM seats WHERE game = ?", game_id)}
        for seat in set(range(size)) - seated:
            run("INSERT INTO seats VALUES (?, ?, ?)", game_id, seat, store.players.id_for(f"? {seat + 1}"))
        numbers = {number for (number,) in run("SELECT revision FROM entries WHERE game = ?", game_id)}
        if missing := set(range(1, revision + 1)) - numbers:
            run("DELETE FROM entries WHERE game = ? AND revision > ?", game_id, min(missing))
            run("UPDATE games SET revision = ?, digest = id WHERE id = ?", min(missing) - 1, game_id)
            yield lost_game(store, game_id, "moves")


def _mend_results(damaged: sqlite3.Connection, store: Store) -> Iterator[Slip]:
    """A result holds the names that it came with, so its seats can be made again."""
    run = store.database.run
    here = dict(run("SELECT id, json_array_length(play, '$.seats') FROM results"))
    for result, size in here.items():
        for seat in range(size):
            run("INSERT OR IGNORE INTO result_seats VALUES (?, ?, NULL)", result, seat)
    known = {
        row[0] for row in (*_from_index(damaged, "results", "id"), *run("SELECT result FROM result_seats"))
    }
    for result in sorted(known - here.keys()):
        names = run("SELECT name FROM result_seats JOIN players ON id = player WHERE result = ?", result)
        yield loss("result", id=result, names=", ".join(name for (name,) in names) or "?")
