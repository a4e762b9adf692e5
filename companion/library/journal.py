"""A game's entries as the library stores them, and the moves that they leave, found without replaying."""

from collections.abc import Mapping, Sequence
from itertools import repeat, takewhile
from typing import NamedTuple

import msgspec
from msgspec import Raw, Struct
from msgspec.structs import replace

from companion.box.edits import NO_EDIT, BoxEdit
from companion.formats.record import Record
from companion.game.entries import Amend, Entry, JournalRow, Play, Redo, Undo
from companion.game.ledger import note_reversal, padded, setup_after
from companion.game.steps import Step
from companion.rules.moves import Move, renamed
from companion.rules.setup import NO_PIECES, Pieces, Setup

_MOVE: msgspec.json.Decoder[Move] = msgspec.json.Decoder(Move)
Authored = tuple[Move | Raw, str | None]


class _StoredAmend(Struct, tag="amend", omit_defaults=True):
    kept: int
    moves: tuple[Raw, ...] = ()
    authors: tuple[str | None, ...] = ()
    pieces: Pieces = NO_PIECES
    first_seat: int | None = None
    tail: int = 0  # how many of the game's last moves follow these, as they were


_ENTRY: msgspec.json.Decoder[Play | _StoredAmend | Undo | Redo] = msgspec.json.Decoder(
    Play | _StoredAmend | Undo | Redo
)


class Unplayed(NamedTuple):
    """A splice whose moves are yet to be replayed. From step 0 on, it has them all."""

    start: int
    moves: list[Authored]
    setup: Setup
    author: str | None
    box_edit: BoxEdit = NO_EDIT


def entry_renamed(entry: Entry, new: Mapping[str, str]) -> Entry:
    if isinstance(entry, Play | Amend):
        return replace(entry, moves=tuple(renamed(move, new) for move in entry.moves))
    return entry


def encoded(entry: Entry, author: str | None, before: Sequence[Step], names: Mapping[str, str]) -> str:
    """An amendment is stored without the moves at its end that stay, or each would hold most of the game."""
    if not isinstance(entry, Amend):
        return msgspec.json.encode(entry_renamed(entry, names)).decode()
    new = list(zip(entry.moves, padded(entry.authors, len(entry.moves), author), strict=True))
    pairs = zip(reversed(new), reversed(before), strict=False)
    tail = len(list(takewhile(lambda pair: pair[0] == (pair[1].move, pair[1].author), pairs)))
    moves = tuple(Raw(msgspec.json.encode(renamed(move, names))) for move, _ in new[: len(new) - tail])
    stored = _StoredAmend(
        entry.kept, moves, entry.authors[: len(moves)], entry.pieces, entry.first_seat, tail
    )
    return msgspec.json.encode(stored).decode()


def decoded(text: bytes, author: str | None, before: Sequence[Step], names: Mapping[str, str]) -> Entry:
    if not isinstance(stored := _ENTRY.decode(text), _StoredAmend):
        return entry_renamed(stored, names)
    tail = before[len(before) - stored.tail :]
    moves = [
        *(renamed(_MOVE.decode(move), names) for move in stored.moves),
        *(s.move for s in tail if s.move),
    ]
    authors = [*padded(stored.authors, len(stored.moves), author), *(step.author for step in tail)]
    return Amend(stored.kept, tuple(moves), tuple(authors), stored.pieces, stored.first_seat)


class Journal:
    def __init__(self, opening: Record, real_names: Mapping[str, str]) -> None:
        self._names = real_names
        self.setup = opening.setup
        self.moves: list[Authored] = list(zip(opening.moves, repeat(None)))
        self.rows: list[JournalRow] = []
        self.undo: list[Unplayed] = []
        self.redo: list[Unplayed] = []

    def decoded(self, moves: Sequence[Authored]) -> list[tuple[Move, str | None]]:
        return [
            (renamed(_MOVE.decode(move), self._names) if isinstance(move, Raw) else move, author)
            for move, author in moves
        ]

    def add(self, text: bytes, author: str | None, at: str, submission: str | None, edit: BoxEdit) -> None:
        """Raises a `LookupError` for an entry that can't follow the others."""
        stored = _ENTRY.decode(text)
        entry: Entry
        if isinstance(stored, _StoredAmend):
            entry = Amend(stored.kept, pieces=stored.pieces, first_seat=stored.first_seat)
            moves = zip(stored.moves, padded(stored.authors, len(stored.moves), author), strict=True)
            tail = self.moves[len(self.moves) - stored.tail :]
            change = self._change(entry, stored.kept, [*moves, *tail], author)
        elif isinstance(entry := entry_renamed(stored, self._names), Play):
            change = self._change(entry, len(self.moves), list(zip(entry.moves, repeat(author))), author)
        else:
            change = self.redo[-1] if isinstance(entry, Redo) else self._next_undo()
        kept, undone = max(change.start - 1, 0), NO_EDIT if edit is NO_EDIT else edit.reverse
        reverse = Unplayed(change.start, self.moves[kept:], self.setup, change.author, undone)
        self.moves[kept:], self.setup = change.moves, change.setup
        self.rows.append(JournalRow(entry, author, at, submission, edit))
        note_reversal(self.undo, self.redo, entry, reverse)

    def _change(self, entry: Play | Amend, kept: int, moves: list[Authored], author: str | None) -> Unplayed:
        if not 0 <= kept <= len(self.moves):
            raise LookupError(kept)
        setup, starts_over = setup_after(self.setup, entry)
        if starts_over:
            return Unplayed(0, self.moves[:kept] + moves, setup, author)
        return Unplayed(kept + 1, moves, setup, author)

    def _next_undo(self) -> Unplayed:
        if self.undo or not self.moves:
            return self.undo[-1]
        return Unplayed(len(self.moves), [], self.setup, None)
