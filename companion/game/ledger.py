"""A game as an append-only list of entries, and the steps that they add up to."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from msgspec.structs import replace

from companion.box.edits import NO_EDIT, BoxEdit
from companion.errors import CompanionError, Stale
from companion.formats.consistency import checked_moves
from companion.formats.record import Record, well_formed
from companion.game.entries import Amend, Entry, JournalRow, Play, Redo, Undo
from companion.game.steps import Step, first_step, replay
from companion.rules.definitions import KINDS
from companion.rules.moves import (
    Adjust,
    CardPoints,
    EndRound,
    Move,
    Mulligan,
    Redefine,
    Resolve,
    Set,
    Track,
    pieces_in,
)
from companion.rules.position import Position
from companion.rules.setup import NO_PIECES, Pieces, Setup
from companion.rules.tracking import changes_nothing

T = TypeVar("T")


@dataclass(frozen=True)
class Splice:
    """Replaces the steps from `start` on. Making one gives the splice that takes it back."""

    start: int
    steps: list[Step]
    setup: Setup
    author: str | None
    box_edit: BoxEdit = NO_EDIT


Stack = list[Splice | Callable[[], Splice]]  # a stored game's are replayed only when they come to the top


class Ledger:
    """Held in memory. The library's subclass commits each entry before it counts."""

    def __init__(self, record: Record) -> None:
        self._listeners: list[Callable[[], None]] = []
        self._begin(record)

    def _begin(self, record: Record) -> None:
        opening = first_step(record.setup)
        self.setup = record.setup
        self.steps = [opening, *replay(opening.position, 0, ((move, None) for move in record.moves))]
        self.journal: list[JournalRow] = []
        self._undo: Stack = []
        self._redo: Stack = []

    @property
    def revision(self) -> int:
        return len(self.journal)

    @property
    def moves(self) -> tuple[Move, ...]:
        return tuple(step.move for step in self.steps if step.move is not None)

    @property
    def record(self) -> Record:
        return Record(self.setup, self.moves)

    @property
    def position(self) -> Position:
        return self.position_at(-1)

    def position_at(self, number: int) -> Position:
        """With every definition that the game has now, also those that came later."""
        position = self.steps[number].position
        return position if position.setup is self.setup else replace(position, setup=self.setup)

    @property
    def next_undo(self) -> Splice | None:
        if self._undo:
            return _top(self._undo)
        return Splice(len(self.steps) - 1, [], self.setup, None) if len(self.steps) > 1 else None

    @property
    def next_redo(self) -> Splice | None:
        return _top(self._redo) if self._redo else None

    def reversal(self, entry: Undo | Redo) -> Splice | None:
        return self.next_undo if isinstance(entry, Undo) else self.next_redo

    def branch(self, number: int) -> "Ledger":
        """A copy up to move `number`, to try things on."""
        copy = Ledger(Record(self.setup))
        copy.steps = self.steps[: number + 1]
        return copy

    def continues(self, step: Step) -> bool:
        """Whether nothing up to that step has been undone or amended."""
        return step.number < len(self.steps) and self.steps[step.number] is step

    def subscribe(self, listener: Callable[[], None]) -> Callable[[], None]:
        """Calls `listener` after every change. Returns the way to stop."""
        self._listeners.append(listener)
        return lambda: self._listeners.remove(listener)

    def notify(self) -> None:
        for listener in list(self._listeners):
            listener()

    def refresh(self) -> None:
        """Catches up with what other programs wrote."""

    def submit(
        self,
        entry: Entry,
        *,
        author: str | None = None,
        against: int | None = None,
        submission: str | None = None,
        box_edits: Sequence[BoxEdit] = (),
    ) -> None:
        """Makes one change, or raises and makes none.

        `against` is the revision that the author saw. A `submission` id lands once however often
        it is sent. The `box_edits` are committed with the entry, and undone with it.
        """
        self.refresh()
        if submission is not None and any(row.submission == submission for row in self.journal):
            return
        if against is not None and against != self.revision and not self._fits_beside(entry, against):
            raise Stale
        row = self._stamped(JournalRow(self._checked(entry), author, None, submission))
        splice = self._splice_for(row)
        self._apply(self._commit(row, box_edits if splice.box_edit == NO_EDIT else [splice.box_edit]), splice)
        self.notify()

    def _stamped(self, row: JournalRow) -> JournalRow:
        return row

    def _commit(self, row: JournalRow, box_edits: Sequence[BoxEdit]) -> JournalRow:
        """Stores the entry, or raises. Returns the row with what it changed in the box."""
        return row

    def _fits_beside(self, entry: Entry, seen: int) -> bool:
        """Whether this may follow entries that its author hadn't seen: players do some things at once."""
        unseen = [row.entry for row in self.journal[seen:]]
        plays = [other for other in unseen if isinstance(other, Play)]
        if not isinstance(entry, Play) or seen > self.revision or len(plays) < len(unseen):
            return False
        others = [move for play in plays for move in play.moves]
        return all(
            changes_nothing(self.position, move)
            if isinstance(move, Track)
            else isinstance(move, Mulligan | Resolve | Adjust | Set | CardPoints | Redefine)
            and not any(_overlap(move, other) for other in others)
            for move in entry.moves
        )

    def _checked(self, entry: Entry) -> Entry:
        if not isinstance(entry, Play | Amend):
            return entry
        if isinstance(entry, Amend) and not 0 <= entry.kept < len(self.steps):
            raise Stale
        earlier = self.moves[: entry.kept] if isinstance(entry, Amend) else self.moves
        moves = [well_formed(move, index) for index, move in enumerate(entry.moves, len(earlier))]
        if isinstance(entry, Play) and _replaces_definitions(self.setup, entry.pieces):
            raise Stale
        return replace(entry, moves=checked_moves(self.setup.including(entry.pieces), moves, earlier))

    def _splice_for(self, row: JournalRow) -> Splice:
        entry = row.entry
        if isinstance(entry, Undo | Redo):
            splice = self.reversal(entry)
            if splice is None:
                raise CompanionError("nothing_to_undo" if isinstance(entry, Undo) else "nothing_to_redo")
            return splice
        setup, starts_over = setup_after(self.setup, entry)
        kept, authors = (entry.kept, entry.authors) if isinstance(entry, Amend) else (len(self.steps) - 1, ())
        moves = list(zip(entry.moves, padded(authors, len(entry.moves), row.author), strict=True))
        if not starts_over:
            position = replace(self.steps[kept].position, setup=setup)
            return Splice(kept + 1, replay(position, kept, moves), setup, row.author)
        opening = first_step(setup)
        earlier = [(step.move, step.author) for step in self.steps[: kept + 1] if step.move is not None]
        return Splice(0, [opening, *replay(opening.position, 0, earlier + moves)], setup, row.author)

    def _apply(self, row: JournalRow, splice: Splice) -> None:
        undone = NO_EDIT if row.box_edit is NO_EDIT else row.box_edit.reverse
        reverse = Splice(splice.start, self.steps[splice.start :], self.setup, splice.author, undone)
        self.steps[splice.start :] = splice.steps
        self.setup = splice.setup
        is_amendment = isinstance(
            row.entry, Amend
        )  # which may hold most of the game, and is never read again
        self.journal.append(
            replace(row, entry=replace(row.entry, moves=(), authors=())) if is_amendment else row
        )
        note_reversal(self._undo, self._redo, row.entry, reverse)


def _top(stack: Stack) -> Splice:
    stack[-1] = top = stack[-1] if isinstance(stack[-1], Splice) else stack[-1]()
    return top


def note_reversal(undo: list[T], redo: list[T], entry: Entry, reverse: T) -> None:
    if isinstance(entry, Undo):
        del undo[-1:]
        redo.append(reverse)
    else:
        undo.append(reverse)
        del redo[-1 if isinstance(entry, Redo) else 0 :]


def _replaces_definitions(setup: Setup, pieces: Pieces) -> bool:
    return any(
        setup.of(kind).get(piece_id, piece) != piece
        for kind in KINDS
        for piece_id, piece in pieces.of(kind).items()
    )


def setup_after(before: Setup, entry: Play | Amend) -> tuple[Setup, bool]:
    """And whether the game has to be replayed from its start."""
    setup = before if entry.pieces == NO_PIECES else before.including(entry.pieces)
    if isinstance(entry, Amend) and entry.first_seat is not None:
        setup = replace(setup, first_player=setup.names[entry.first_seat])
    return setup, setup.first_player != before.first_player or _replaces_definitions(before, entry.pieces)


def padded(authors: tuple[str | None, ...], length: int, filler: str | None) -> list[str | None]:
    return [*authors, *[filler] * (length - len(authors))]


def _overlap(move: Move, other: Move) -> bool:
    """Whether `other` changes what `move` meant: it is the same correction, a new round or a switch.

    A `set` is a fact, so no change to a number alters its meaning.
    """
    if isinstance(other, EndRound | Track):
        return not isinstance(move, Redefine)
    if isinstance(move, Set) and isinstance(other, Redefine):
        return (other.kind, other.old) in pieces_in(move)  # it would bring the old definition back
    if isinstance(move, Adjust) and isinstance(other, Set) and move.player == other.player:
        return any(quantity in other.holds for quantity, _ in move.change.items())
    if isinstance(move, Adjust) and isinstance(other, Adjust) and move.player == other.player:
        return any(other.change[quantity] for quantity, _ in move.change.items())
    if isinstance(move, Redefine) and isinstance(other, Redefine):
        return (move.kind, move.old) == (other.kind, other.old)
    return False
