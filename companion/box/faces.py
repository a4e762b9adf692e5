"""A card is known by its face: colour, cost, income and points."""

from collections.abc import Mapping
from typing import TypeVar

from msgspec.structs import replace

from companion.box.versions import searchable
from companion.rules.amounts import Amounts
from companion.rules.definitions import Advisor, Card, Learnt, Piece

P = TypeVar("P", bound=Card | Advisor)
UNSAID_SCORING = Learnt("end_of_game")


def face_of(card: Card) -> Card:
    return Card("", card.colour, card.cost, income=card.income, vp=card.vp)


def known_by_face(piece: P) -> P:
    """Nobody has said whether it scores at the end, so the end asks."""
    return replace(piece, undescribed=True, counted_by_hand=True, learnt=(UNSAID_SCORING,))


def _agrees(given: Amounts, printed: Amounts) -> bool:
    return all(printed[quantity] == amount for quantity, amount in given.items())


def could_be(begun: Card, known: Mapping[str, Piece]) -> dict[str, Card]:
    """The cards that have all that was entered so far. Names that start with its letters come first."""
    letters = searchable(begun.name).split()
    found = [
        (card_id, card)
        for card_id, card in known.items()
        if isinstance(card, Card)
        and begun.colour in (None, card.colour)
        and begun.vp in (0, card.vp)
        and _agrees(begun.cost, card.cost)
        and _agrees(begun.income, card.income)
        and all(part in searchable(card.name) for part in letters)
    ]
    return dict(sorted(found, key=lambda pair: not searchable(pair[1].name).startswith(" ".join(letters))))


def with_that_face(begun: Card, known: Mapping[str, Piece]) -> dict[str, Card]:
    return {key: card for key, card in could_be(begun, known).items() if face_of(card) == face_of(begun)}
