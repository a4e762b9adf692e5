"""The working copy on which one move is carried out."""

from msgspec.structs import replace

from companion.rules.amounts import NOTHING, Amounts
from companion.rules.events import Cause, Changed, Event
from companion.rules.position import Phase, PieceRef, Position
from companion.rules.ranges import after_gain


class Transition:
    """Lives only inside one call of the referee, so that the engine stays pure from outside."""

    __slots__ = (
        "before",
        "boards",
        "cursor",
        "ended_by",
        "events",
        "first",
        "mulligans_past",
        "offer",
        "round",
        "setup",
    )

    def __init__(self, before: Position) -> None:
        self.before = before
        self.setup = before.setup
        self.boards = list(before.boards)
        self.round = before.round
        self.first = before.first
        self.cursor = before.cursor
        self.offer = before.offer
        self.mulligans_past = before.mulligans_past
        self.ended_by = before.ended_by
        self.events: list[Event] = []

    def gain(self, seat: int, amounts: Amounts, cause: Cause, piece: PieceRef | None = None) -> None:
        """Add signed amounts. Each stops at the end of its range."""
        if amounts == NOTHING:
            return
        board = self.boards[seat]
        reached, stopped = after_gain(self.setup.rules, board.holds, amounts)
        self.boards[seat] = replace(board, holds=reached)
        if stopped:
            change = reached - board.holds
            self.events.append(Changed(seat, cause, change, (amounts - change).above_zero(), piece))
        else:
            self.events.append(Changed(seat, cause, amounts, NOTHING, piece))

    def pay(self, seat: int, price: Amounts, cause: Cause, piece: PieceRef | None = None) -> None:
        """Take what is there. Whether that is enough was checked, or waived, before."""
        if price != NOTHING:
            self.gain(seat, price.negated(), cause, piece)

    def result(self) -> Position:
        phase, turn = self._phase_and_turn()
        return Position(
            self.setup,
            tuple(self.boards),
            self.round,
            self.first,
            self.cursor,
            self.offer,
            self.mulligans_past,
            self.ended_by,
            phase,
            turn,
        )

    def _phase_and_turn(self) -> tuple[Phase, int | None]:
        if self.ended_by:
            return "over", None
        boards = self.boards
        for board in boards:
            if board.pending:
                return "start", None
        # The first with a cube, clockwise from the cursor. A negative index counts from the end.
        for seat in range(self.cursor - len(boards), self.cursor):
            if boards[seat].holds.actions:
                return "actions", seat % len(boards)
        return "end", None
