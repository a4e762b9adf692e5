"""Made-up cards that between them use the whole vocabulary."""

import random

from companion.formats.validation import convert
from companion.rules.definitions import Card
from companion.rules.setup import Pieces
from tests.companion.rules.wild_games import _card

AWKWARD_NAMES = (
    "=1+1",
    "Příliš žluťoučký důl",
    'Say "when", then; go',
    "007",
    "-",
    "name",
    "<b>Bold</b>",
    "Twin",
    "Twin",
)


def example_cards(count=90, seed=1):
    dice, cards = random.Random(seed), []
    for number in range(count):
        name = AWKWARD_NAMES[number] if number < len(AWKWARD_NAMES) else f"Example {number}"
        extras = dice.choice(
            [{}, {}, {"vp": -2}, {"undescribed": True}, {"counted_by_hand": True, "text": "+ a, b\nc"}]
        )
        cards.append(convert(_card(dice) | extras | {"name": name}, Card))
    return tuple(cards)


def as_pieces(cards):
    return Pieces(cards={f"card-{number}": card for number, card in enumerate(cards)})
