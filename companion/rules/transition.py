"""The working copy on which one move is carried out."""

from msgspec.structs import replace

from companion.rules.amounts import NOTHING, Amounts
from companion.rules.events import Cause, Changed, Event
from companion.rules.position import Phase, PieceRef, Position
from companion.rules.ranges import after_gain

_CUBE_SPENT = Amounts(actions=-1)


class Transition:
    """Lives only inside one call of the referee, so that the engine stays pure from outside."""

    __slots__ = (
        "before",
        "boards",
        "by_rounds",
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
        self.by_rounds = before.by_rounds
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

    def spend_cube(self, seat: int) -> None:
        """As `gain` would, but quicker: nearly every move does it."""
        board = self.boards[seat]
        if cubes := board.holds.actions:
            self.boards[seat] = replace(board, holds=replace(board.holds, actions=cubes - 1))
        self.events.append(Changed(seat, "cube", _CUBE_SPENT if cubes else NOTHING))

    def result(self) -> Position:
        boards = tuple(self.boards)
        phase: Phase = "end"
        turn = None
        for seat, board in enumerate(boards):
            if board.pending:
                phase, turn = "start", None
                break
            # The turn is the first with a cube, clockwise from the cursor.
            if board.holds.actions and (turn is None or turn < self.cursor <= seat):
                phase, turn = "actions", seat
        if self.ended_by:
            phase, turn = "over", None
        elif self.by_rounds:
            phase, turn = "untracked", None
        return Position(
            self.setup,
            self.before.seats,
            boards,
            self.round,
            self.first,
            self.cursor,
            self.offer,
            self.mulligans_past,
            self.ended_by,
            phase,
            turn,
            self.by_rounds,
        )
