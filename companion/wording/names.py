"""What a piece is called in a reader's language."""

from companion.rules.definitions import Advisor, Card, Civilization, Piece
from companion.wording.words import Words


def civilization_name(words: Words, name: str) -> str:
    """Boards are stored under their English names, so that one library serves both languages."""
    key = f"civilization.{name}"
    return words(key) if words.has(key) else name


def _face_label(words: Words, piece: Card | Advisor) -> str:
    """A card that was placed by rounds has no cost yet, so a missing cost isn't called free."""
    is_card = isinstance(piece, Card)
    kind = words(f"unnamed.{getattr(piece, 'colour', None) or ('card' if is_card else 'advisor')}")
    facts = (
        ", ".join(words(f"change.{quantity}", count=count) for quantity, count in piece.cost.items()),
        words.signed(piece.income) if isinstance(piece, Card) and piece.income else "",
        words("change.vp", count=piece.vp) if piece.vp else "",
    )
    return f"{kind} ({' · '.join(filter(None, facts))})" if any(facts) else kind


def piece_name(words: Words, piece: Piece | str) -> str:
    """Its name, or else its face: "Blue card (2 tools · +1 food · 2 VP)".

    The engine knows no language, so it hands over a piece's name, or the piece itself if it has none.
    """
    if isinstance(piece, str):
        return piece
    if isinstance(piece, Civilization):
        return civilization_name(words, piece.name) or words("unnamed.civilization")
    return piece.name or _face_label(words, piece)
