"""Taking stock of a box: how complete it is, and which of its entries are one piece entered twice."""

from collections import Counter
from collections.abc import Mapping

from msgspec.structs import replace

from companion.box.guesses import with_guesses_of, without_guesses
from companion.rules.amounts import LARGEST
from companion.rules.definitions import Card, Kind, Piece, has_ability_in_play
from companion.rules.setup import Pieces, name_key
from companion.rules.values import CIVILIZATION_NAMES

IN_THE_PRINTED_BOX: dict[Kind, int] = {"card": 90, "advisor": 10, "civilization": len(CIVILIZATION_NAMES)}


def entered(pieces: Pieces, kind: Kind) -> int:
    """Counting copies."""
    return sum(piece.copies if isinstance(piece, Card) else 1 for piece in pieces.of(kind).values())


def has_ability(piece: Piece) -> bool:
    on_build = isinstance(piece, Card) and piece.on_build is not None
    return on_build or has_ability_in_play(piece) or bool(piece.end_of_game)


def play_alike(one: Piece, other: Piece) -> bool:
    labels = {
        field: getattr(other, field)
        for field in ("name", "text", "copies", "learnt")
        if hasattr(other, field)
    }
    return replace(one, **labels) == other


def with_namesakes(pieces: Mapping[str, Piece]) -> set[str]:
    names = Counter(name_key(piece.name) for piece in pieces.values())
    return {piece_id for piece_id, piece in pieces.items() if piece.name and names[name_key(piece.name)] > 1}


def merged(kept: Piece, other: Piece, *, add_copies: bool) -> Piece:
    """The kept piece, with what it doesn't know yet taken from the other. A guess stays a guess."""
    certain = _merged_entries(without_guesses(kept), without_guesses(other), add_copies=add_copies)
    return with_guesses_of(certain, kept, other)


def _merged_entries(kept: Piece, other: Piece, *, add_copies: bool) -> Piece:
    blanks = ["name", "text", "colour", "transform", "min_loyalty"]
    if not has_ability(kept) and (kept.undescribed or has_ability(other)):
        kept = replace(kept, undescribed=other.undescribed)
        kept = replace(
            kept, triggers=other.triggers, end_of_game=other.end_of_game, modifiers=other.modifiers
        )
        kept = replace(
            kept, counted_by_hand=other.counted_by_hand or (kept.counted_by_hand and not other.end_of_game)
        )
        blanks += ["on_build", "start_of_round", "activation"]
    kept = replace(
        kept, **{key: getattr(other, key) for key in blanks if getattr(kept, key, 0) in (None, "")}
    )
    if isinstance(kept, Card) and isinstance(other, Card):
        copies = kept.copies + other.copies if add_copies else max(kept.copies, other.copies)
        return replace(kept, copies=min(LARGEST, copies))
    return kept
