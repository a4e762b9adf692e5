"""Notes what an import changes, so that it can be taken back as a whole."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any, Literal, NamedTuple

import msgspec

from companion.errors import CompanionError, Stale
from companion.library.database import Database
from companion.library.failures import storage_errors
from companion.library.imports.batches import write_each
from companion.library.players import Players
from companion.library.summaries import Progress, unwatched

IMPORTS_KEPT = 10
Kind = Literal["result", "game", "practice", "box", "source", "former_name", "sheet", "choice"]
Rows = dict[str, list[dict[str, Any]]]  # by table, with a player's name for their id
# The tables that hold each kind, its own first, and the column that names it there.
_TABLES: dict[Kind, dict[str, str]] = {
    "result": {"results": "id", "result_keys": "result", "result_seats": "result"},
    "game": {"games": "id", "seats": "game", "entries": "game"},
    "practice": {"practice": "id"},
    "box": {"boxes": "id", "pieces": "box", "rewards": "box"},
    "source": {"player_sources": "source"},
    "former_name": {"former_names": "name_key"},
    "sheet": {"sheets": "id"},
    "choice": {"choices": "name"},
}
_SET_HERE = ("play_key", "watch_key", "kind")  # an undo must not bring an old link back


class LastImport(NamedTuple):
    id: int
    files: tuple[str, ...]


def _rows(database: Database, kind: Kind, subject: object) -> Rows:
    rows = {table: database.rows(table, column, subject) for table, column in _TABLES[kind].items()}
    for row in (row for found in rows.values() for row in found if row.get("player")):
        row["player"] = Players(database).name_of(row["player"])  # a merge would take the id away
    return rows


def _version(database: Database, kind: Kind, subject: object) -> str:
    """It changes when someone plays on or edits. Only imports change the other kinds."""
    if kind == "box":
        return hashlib.sha256(msgspec.json.encode(_rows(database, kind, subject))).hexdigest()
    if kind in ("game", "practice"):
        return str(database.run(f"SELECT revision FROM {next(iter(_TABLES[kind]))} WHERE id = ?", subject))
    return ""


class ImportLog:
    """Each note is written in the transaction of its change, so an interrupted import can be undone too."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._first: int | None = None
        self._files: list[str] = []

    def added(self, kind: Kind, subject: object) -> None:
        self._note(kind, subject, None)

    def before(self, kind: Kind, subject: object) -> Rows:
        return _rows(self._database, kind, subject)

    def changed(self, kind: Kind, subject: object, before: Rows) -> None:
        if _rows(self._database, kind, subject) != before:
            self._note(kind, subject, msgspec.json.encode(before).decode() if any(before.values()) else None)

    @contextmanager
    def changing(self, kind: Kind, subject: object) -> Iterator[None]:
        before = self.before(kind, subject)
        yield
        self.changed(kind, subject, before)

    def _note(self, kind: Kind, subject: object, before: str | None) -> None:
        version = _version(self._database, kind, subject)
        self._database.run(
            "INSERT INTO import_changes VALUES (NULL, ?, ?, ?, ?)", kind, subject, before, version
        )

    def begin_file(self) -> None:
        if self._first is None:
            ((self._first,),) = self._database.run("SELECT coalesce(max(id), 0) + 1 FROM import_changes")

    def count_in(self, name: str) -> None:
        """The file has changed something that shows. Unseen changes alone go with the import before."""
        files = self._files if name in self._files else [*self._files, name]
        self._database.put(
            "imports", {"first_change": self._first, "files": msgspec.json.encode(files).decode()}
        )
        self._files = files

    def forget_old_imports(self) -> None:
        latest = f"SELECT first_change FROM imports ORDER BY 1 DESC LIMIT {IMPORTS_KEPT}"
        with self._database.transaction():
            self._database.run(f"DELETE FROM imports WHERE first_change NOT IN ({latest})")
            self._database.run(
                "DELETE FROM import_changes "
                "WHERE id < coalesce((SELECT min(first_change) FROM imports), id + 1)"
            )


def last_import(database: Database) -> LastImport | None:
    rows = database.run("SELECT first_change, files FROM imports ORDER BY 1 DESC LIMIT 1")
    with storage_errors(database.path):
        return LastImport(rows[0][0], msgspec.json.decode(rows[0][1], type=tuple[str, ...])) if rows else None


def undo_import(
    database: Database, seen: LastImport | None = None, progress: Progress = unwatched
) -> tuple[LastImport, int]:
    """Takes back the last one. Returns it, and how many games and boxes stay because they were used since."""
    if (last := last_import(database)) is None:
        raise CompanionError("history.no_import")
    if seen not in (None, last):
        raise Stale("gone")
    changes = database.run("SELECT id FROM import_changes WHERE id >= ? ORDER BY id DESC", last.id)
    writes = (partial(_take_back, database, change) for (change,) in changes)
    kept = len(list(write_each(database, writes, len(changes), progress)))
    with database.transaction():
        database.run("DELETE FROM import_changes WHERE id >= ?", last.id)
        database.run("DELETE FROM imports WHERE first_change = ?", last.id)
        Players(database).forget_unseated()
    return last, kept


def _take_back(database: Database, change: int) -> None:
    for kind, subject, encoded, version in database.run(
        "DELETE FROM import_changes WHERE id = ? RETURNING kind, subject, rows_before, version_after", change
    ):
        is_in_use = (
            kind == "box" and not encoded and database.run("SELECT 1 FROM games WHERE box = ?", subject)
        )
        if is_in_use or version != _version(database, kind, subject):
            raise Stale
        with storage_errors(database.path):
            _put_back(database, kind, subject, msgspec.json.decode(encoded or "{}", type=Rows))


def _put_back(database: Database, kind: Kind, subject: str, before: Rows) -> None:
    (own, column), *parts = _TABLES[kind].items()
    for table, its_column in [*parts, *[("summaries", "game")] * (kind == "game")]:
        database.run(f"DELETE FROM {table} WHERE {its_column} = ?", subject)
    if not before:
        database.run(f"DELETE FROM {own} WHERE {column} = ?", subject)
    for now in database.rows(own, column, subject) if before and kind in ("game", "result") else ():
        before[own][0] |= {name: now[name] for name in _SET_HERE if name in now}
        if now["status"] == "deleted":
            before[own][0]["status"] = "deleted"
    for table, rows in before.items():
        for row in _with_player_ids(Players(database), rows):
            database.put(table, row)


def _with_player_ids(players: Players, rows: Sequence[dict[str, Any]]) -> Iterator[dict[str, Any]]:
    seated: list[int] = []
    for row in rows:
        if name := row.get("player"):
            known = players.called(name)
            seated.append(known if known and known not in seated else players.id_for(name, besides=seated))
            row = row | {"player": seated[-1]}
        yield row
