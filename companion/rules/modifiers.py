"""What a player's sources add up to. It changes seldom and is read often, so the board keeps it."""

from functools import lru_cache
from typing import Any

from msgspec.structs import astuple, replace

from companion.rules.definitions import (
    COLOURS,
    NO_COLOUR_DISCOUNTS,
    NO_MODIFIERS,
    ColourDiscounts,
    Modifiers,
    Piece,
    Trigger,
)
from companion.rules.position import Board, PieceRef
from companion.rules.readings import working_pieces
from companion.rules.setup import Setup


@lru_cache(maxsize=4096)
def _together(one: Modifiers, other: Modifiers) -> Modifiers:
    summed = (_sum(*pair) for pair in zip(astuple(one), astuple(other), strict=True))
    return Modifiers(*summed)


def _sum(one: Any, other: Any) -> Any:
    if isinstance(one, ColourDiscounts):
        return (
            one
            if other == NO_COLOUR_DISCOUNTS
            else ColourDiscounts(*(one[colour] + other[colour] for colour in COLOURS))
        )
    return one or other if isinstance(one, bool) else one + other


def has_modifiers(piece: Piece) -> bool:
    return bool(piece.triggers) or piece.modifiers != NO_MODIFIERS


def with_modifiers(setup: Setup, board: Board) -> Board:
    modifiers = NO_MODIFIERS
    triggers: list[tuple[PieceRef, Trigger]] = []
    for source, piece in working_pieces(setup, board).items():
        if piece.triggers:
            triggers += [(board.sources[source], trigger) for trigger in piece.triggers]
        if piece.modifiers != NO_MODIFIERS:
            modifiers = (
                piece.modifiers if modifiers is NO_MODIFIERS else _together(modifiers, piece.modifiers)
            )
    return replace(board, modifiers=modifiers, triggers=tuple(triggers))
