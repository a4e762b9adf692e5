"""A ledger whose entries count only once SQLite has committed them."""

import time
import weakref
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.box.edits import NO_EDIT, BoxEdit
from companion.errors import CompanionError, Refused, Stale, StorageError
from companion.formats.record import Record
from companion.game.entries import Amend, JournalRow, Play, now
from companion.game.ledger import Ledger, Splice
from companion.game.steps import first_step, replay
from companion.library.catalogue import Catalogue
from companion.library.database import Database
from companion.library.failures import storage_errors
from companion.library.journal import Journal, Unplayed, decoded, encoded
from companion.rules.moves import renamed

Status = Literal["kept", "abandoned", "deleted"]
SEAT_NAMES = ("#1", "#2", "#3", "#4")  # what stored games call their players; names live in one table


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


class StoredLedger(Ledger):
    label: Label

    def __init__(self, database: Database, game_id: str) -> None:
        self.id = game_id
        self._database = database
        self._listeners = []
        self._names: tuple[str, ...] = ()
        self.digest = ""  # of the record that it began as
        self._read()

    def refresh(self) -> None:
        before = (self.revision, self.label, self._names, self.digest)
        self._read()
        if before != (self.revision, self.label, self._names, self.digest):
            self.notify()

    @contextmanager
    def _reading(self) -> Iterator[None]:
        try:
            with storage_errors(self._database.path):
                yield
        except (Refused, LookupError, ValueError) as error:
            raise StorageError("damaged", {"path": self._database.path, "cause": error}) from error

    def _read(self) -> None:
        rows = self._database.run(
            "SELECT name, revision, digest, status, play_key, watch_key "
            "FROM games JOIN seats ON game = games.id "
            "JOIN players ON players.id = player WHERE games.id = ? ORDER BY seat",
            self.id,
        )
        if not rows:
            raise CompanionError("no_such_game")
        names, (revision, digest), self.label = (
            tuple(row[0] for row in rows),
            rows[0][1:3],
            Label(*rows[0][3:]),
        )
        with self._reading():
            # An import or a restored backup may have put another record in its place.
            if (names, digest) != (self._names, self.digest) or revision < self.revision:
                self._read_whole(names)
                self._names, self.digest = names, digest
            elif revision > self.revision:
                self._read_latest()
        if self.revision < revision:
            raise StorageError(
                "damaged", {"path": self._database.path, "cause": f"{self.revision} < {revision}"}
            )

    def _entries_after(self, revision: int) -> Iterator[tuple[bytes, str | None, str, str | None, BoxEdit]]:
        for entry, author, at, submission, edit in self._database.run(
            "SELECT CAST(entry AS BLOB), author, at, submission, box_edit FROM entries "
            "WHERE game = ? AND revision > ? ORDER BY revision",
            self.id,
            revision,
        ):
            yield (
                entry,
                author,
                at,
                submission,
                NO_EDIT if edit is None else msgspec.json.decode(edit, type=BoxEdit),
            )

    def _read_whole(self, names: Sequence[str]) -> None:
        """It replays the game once, however often that was amended."""
        ((opening,),) = self._database.run("SELECT opening FROM games WHERE id = ?", self.id)
        record = record_renamed(msgspec.json.decode(opening, type=Record), names)
        journal = Journal(record, dict(zip(SEAT_NAMES, names, strict=False)))
        for row in self._entries_after(0):
            journal.add(*row)
        self.steps = self._replayed(journal, Unplayed(0, journal.moves, journal.setup, None)).steps
        self.setup, self.journal = journal.setup, journal.rows
        # Not bound to this ledger, which would then be freed only by the collector.
        later = partial(StoredLedger._replayed, weakref.proxy(self), journal)
        self._undo = [partial(later, each) for each in journal.undo]
        self._redo = [partial(later, each) for each in journal.redo]

    def _replayed(self, journal: Journal, splice: Unplayed) -> Splice:
        with self._reading():
            before = self.steps[splice.start - 1] if splice.start else first_step(splice.setup)
            position = replace(before.position, setup=splice.setup)
            steps = replay(position, before.number, journal.decoded(splice.moves))
        return Splice(splice.start, steps if splice.start else [before, *steps], *splice[2:])

    def _read_latest(self) -> None:
        real_names = dict(zip(SEAT_NAMES, self._names, strict=False))
        for text, author, at, submission, edit in self._entries_after(self.revision):
            entry = decoded(text, author, self.steps, real_names)
            row = JournalRow(entry, author, at, submission, edit)
            self._apply(row, self._splice_for(row))

    def _stamped(self, row: JournalRow) -> JournalRow:
        entry, at = row.entry, now()
        if isinstance(entry, Play):
            entry = replace(entry, moves=tuple(replace(move, at=move.at or at) for move in entry.moves))
        return replace(row, entry=entry, at=at)

    def _commit(self, row: JournalRow, box_edits: Sequence[BoxEdit]) -> JournalRow:
        if self.label.status != "kept":
            raise CompanionError(f"game_{self.label.status}")
        text = encoded(row.entry, row.author, self.steps, dict(zip(self._names, SEAT_NAMES, strict=False)))
        with self._database.transaction():
            if not self._database.run(
                "UPDATE games SET revision = revision + 1, touched = ? "
                "WHERE id = ? AND revision = ? AND digest = ? AND status = 'kept' RETURNING 1",
                time.time(),
                self.id,
                self.revision,
                self.digest,
            ):
                raise Stale
            if box_edits:
                # An undo or a redo is no new word on a card, so it yields to what was said since.
                yielding = not isinstance(row.entry, Play | Amend)
                done = Catalogue.of_game(self._database, self.id).apply(box_edits, yielding=yielding)
                row = replace(row, box_edit=done)
            self._database.run(
                "INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?)",
                self.id,
                self.revision + 1,
                text,
                row.author,
                row.at,
                row.submission,
                None if row.box_edit == NO_EDIT else msgspec.json.encode(row.box_edit).decode(),
            )
        return row
