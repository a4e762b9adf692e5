"""A ledger whose entries count only once SQLite has committed them."""

import time
from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.box.edits import NO_EDIT, BoxEdit
from companion.errors import CompanionError, Refused, Stale, StorageError
from companion.formats.record import Record
from companion.game.entries import Amend, Entry, JournalRow, Play, now
from companion.game.ledger import Ledger
from companion.library.catalogue import Catalogue
from companion.library.database import Database
from companion.library.failures import storage_errors
from companion.rules.moves import renamed

Status = Literal["kept", "abandoned", "deleted"]
SEAT_NAMES = ("#1", "#2", "#3", "#4")  # what stored games call their players; names live in one table
_ENTRY_DECODER: msgspec.json.Decoder[Entry] = msgspec.json.Decoder(Entry)


class Label(NamedTuple):
    """What the library knows of a game besides its moves."""

    status: Status
    play_key: str
    watch_key: str


def record_renamed(record: Record, names: Sequence[str]) -> Record:
    setup, new = record.setup, dict(zip(record.setup.names, names, strict=False))
    players = tuple(replace(player, name=new[player.name]) for player in setup.players)
    first = None if setup.first_player is None else new[setup.first_player]
    moves = tuple(renamed(move, new) for move in record.moves)
    return Record(replace(setup, players=players, first_player=first), moves)


def _entry_renamed(entry: Entry, new: Mapping[str, str]) -> Entry:
    if isinstance(entry, Play | Amend):
        return replace(entry, moves=tuple(renamed(move, new) for move in entry.moves))
    return entry


class StoredLedger(Ledger):
    label: Label

    def __init__(self, database: Database, game_id: str) -> None:
        self.id = game_id
        self._database = database
        self._listeners = []
        self._names: tuple[str, ...] = ()
        self._read()

    def refresh(self) -> None:
        before = (self.revision, self.label, self._names)
        self._read()
        if before != (self.revision, self.label, self._names):
            self.notify()

    def _read(self) -> None:
        rows = self._database.run(
            "SELECT name, revision, status, play_key, watch_key FROM games JOIN seats ON game = games.id "
            "JOIN players ON players.id = player WHERE games.id = ? ORDER BY seat",
            self.id,
        )
        if not rows:
            raise CompanionError("no_such_game")
        names, revision, self.label = tuple(row[0] for row in rows), rows[0][1], Label(*rows[0][2:])
        try:
            with storage_errors(self._database.path):
                if names != self._names:
                    ((opening,),) = self._database.run("SELECT opening FROM games WHERE id = ?", self.id)
                    self._begin(record_renamed(msgspec.json.decode(opening, type=Record), names))
                    self._names = names
                if revision != self.revision:
                    self._read_entries()
        except (Refused, LookupError) as error:
            raise StorageError("damaged", {"path": self._database.path, "cause": error}) from error
        if self.revision < revision:
            raise StorageError(
                "damaged", {"path": self._database.path, "cause": f"{self.revision} < {revision}"}
            )

    def _read_entries(self) -> None:
        real_names = dict(zip(SEAT_NAMES, self._names, strict=False))
        for entry, author, at, submission, box_edit in self._database.run(
            "SELECT entry, author, at, submission, box_edit FROM entries "
            "WHERE game = ? AND revision > ? ORDER BY revision",
            self.id,
            self.revision,
        ):
            edit = NO_EDIT if box_edit is None else msgspec.json.decode(box_edit, type=BoxEdit)
            row = JournalRow(
                _entry_renamed(_ENTRY_DECODER.decode(entry), real_names), author, at, submission, edit
            )
            self._apply(row, self._splice_for(row))

    def _stamped(self, row: JournalRow) -> JournalRow:
        entry, at = row.entry, now()
        if isinstance(entry, Play):
            entry = replace(entry, moves=tuple(replace(move, at=move.at or at) for move in entry.moves))
        return replace(row, entry=entry, at=at)

    def _commit(self, row: JournalRow, box_edits: Sequence[BoxEdit]) -> JournalRow:
        if self.label.status != "kept":
            raise CompanionError(f"game_{self.label.status}")
        entry = _entry_renamed(row.entry, dict(zip(self._names, SEAT_NAMES, strict=False)))
        with self._database.transaction():
            if not self._database.run(
                "UPDATE games SET revision = revision + 1, touched = ? "
                "WHERE id = ? AND revision = ? AND status = 'kept' RETURNING 1",
                time.time(),
                self.id,
                self.revision,
            ):
                raise Stale
            if box_edits:
                # An undo or a redo is no new word on a card, so it yields to what was said since.
                yielding = not isinstance(entry, Play | Amend)
                done = Catalogue.of_game(self._database, self.id).apply(box_edits, yielding=yielding)
                row = replace(row, box_edit=done)
            self._database.run(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
                self.id,
                self.revision + 1,
                msgspec.json.encode(entry).decode(),
                row.author,
                row.at,
                row.submission,
                None if row.box_edit == NO_EDIT else msgspec.json.encode(row.box_edit).decode(),
            )
        return row
