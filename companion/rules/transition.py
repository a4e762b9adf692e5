"""The working copy on which one move is carried out."""

from typing import Any

from msgspec.structs import replace

from companion.rules.amounts import NOTHING, Amounts
from companion.rules.events import Cause, Changed, Event
from companion.rules.position import Board, PieceRef, Position
from companion.rules.readings import within_range


class Transition:
    """Lives only inside one call of the referee, so that the engine stays pure from outside."""

    __slots__ = ("before", "boards", "events", "setup", "table")

    def __init__(self, before: Position) -> None:
        self.before = before
        self.setup = before.setup
        self.boards = list(before.boards)
        self.table: dict[str, Any] = {}  # new values for the position's other fields
        self.events: list[Event] = []

    def update(self, seat: int, **fields: Any) -> Board:
        board = self.boards[seat] = replace(self.boards[seat], **fields)
        return board

    def gain(self, seat: int, amounts: Amounts, cause: Cause, piece: PieceRef | None = None) -> None:
        """Add signed amounts. Each stops at the end of its range."""
        items = amounts.items()
        if not items:
            return
        holds = self.boards[seat].holds
        new: dict[str, int] = {}
        change: dict[str, int] = {}
        waste: dict[str, int] = {}
        for quantity, amount in items:
            wanted = holds[quantity] + amount
            reached = new[quantity] = within_range(self.setup.rules, quantity, wanted)
            change[quantity] = reached - holds[quantity]
            if reached < wanted:
                waste[quantity] = wanted - reached
        self.update(seat, holds=replace(holds, **new))
        wasted = Amounts(**waste) if waste else NOTHING
        self.events.append(Changed(seat, cause, Amounts(**change), wasted, piece))

    def pay(self, seat: int, price: Amounts, cause: Cause, piece: PieceRef | None = None) -> None:
        """Take what is there. Whether that is enough was checked, or waived, before."""
        self.gain(seat, NOTHING - price, cause, piece)

    def result(self) -> Position:
        return replace(self.before, boards=tuple(self.boards), **self.table)
