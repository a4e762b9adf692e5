"""Positions that were laid out by hand instead of reached by moves."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from companion.rules.modifiers import with_modifiers
from companion.rules.position import Board, Position
from companion.rules.transition import Transition


def laid_out(position: Position, boards: Iterable[Board], **table: Any) -> Position:
    """The position with other boards and table fields, and with all that follows from them."""
    boards = tuple(with_modifiers(position.setup, board) for board in boards)
    return Transition(replace(position, boards=boards, **table)).result()
