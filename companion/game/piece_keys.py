"""What makes a card or an advisor the same one from game to game, for the history."""

from collections.abc import Collection, Mapping
from typing import TypeVar

from companion.box.versions import began_unnamed, catalogue_id, is_placed
from companion.formats.validation import without_blanks
from companion.rules.definitions import Advisor, Card

P = TypeVar("P", Card, Advisor)
_FACE = ("name", "colour", "cost", "income", "vp")
_NOT_A_NAME = "\0"


def _bare(piece: P) -> P:
    face = {field: getattr(piece, field) for field in _FACE if hasattr(piece, field)}
    return type(piece)(**face)


def piece_key(piece_id: str, piece: P) -> str:
    """Its name, or if it entered the box without one, its id, which outlasts naming and correcting it."""
    entry = catalogue_id(piece_id)
    if began_unnamed(piece_id):
        return f"{_NOT_A_NAME}{type(piece).__name__} {entry}"
    if piece.name:
        return piece.name
    # A placed card has a new id in each game, and other programs may use one id for different cards.
    face = without_blanks(_bare(piece))
    return f"{_NOT_A_NAME}{'' if is_placed(piece_id) else entry} {face}"


def keyed_faces(pieces: Mapping[str, P], used: Collection[str]) -> tuple[tuple[str, P], ...]:
    """What to label each used key by, where the key isn't a name. The latest version of a piece counts."""
    keyed = {piece_key(piece_id, piece): piece for piece_id, piece in pieces.items()}
    return tuple((key, _bare(piece)) for key, piece in keyed.items() if key != piece.name and key in used)
