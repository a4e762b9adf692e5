"""What a piece is called in a reader's language."""

from companion.rules.definitions import Civilization, Piece
from companion.wording.words import Words


def civilization_name(words: Words, name: str) -> str:
    """Boards are stored under their English names, so that one library serves both languages."""
    key = f"civilization.{name}"
    return words(key) if words.has(key) else name


def piece_name(words: Words, piece: Piece) -> str:
    return civilization_name(words, piece.name) if isinstance(piece, Civilization) else piece.name
