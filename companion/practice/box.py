"""The boxes that the dealer can deal from: our own practice box, or a user's once enough of it is entered."""

from functools import cache

import msgspec
from msgspec.structs import replace

from companion.box.inventory import entered
from companion.bundled import PRACTICE
from companion.errors import CompanionError
from companion.rules.definitions import Card
from companion.rules.setup import Pieces
from companion.rules.values import USUAL_TRANSFORM_REWARDS
from companion.wording.words import DEFAULT_LANGUAGE

CARDS_A_PLAYER = 20


@cache
def practice_box(language: str = DEFAULT_LANGUAGE) -> Pieces:
    """Our own cards, advisors and civilizations, not the publisher's. Their names may be translated."""
    box = msgspec.json.decode((PRACTICE / "box.json").read_bytes())
    names = PRACTICE / f"names.{language}.toml"
    if names.exists():
        for kind, named in msgspec.toml.decode(names.read_bytes()).items():
            for piece, name in named.items():
                box[kind][piece]["name"] = name
    return msgspec.convert(box, Pieces)


def with_reward(card: Card) -> Card:
    if card.transform is not None or card.colour is None:
        return card
    return replace(card, transform=USUAL_TRANSFORM_REWARDS.get(card.colour))


def playable(box: Pieces, players: int) -> Pieces:
    """The pieces of a user's box that are described in full. Raises if they are too few."""
    described = Pieces(
        cards={key: with_reward(card) for key, card in box.cards.items() if not card.undescribed},
        advisors={key: each for key, each in box.advisors.items() if not each.undescribed},
        civilizations={key: each for key, each in box.civilizations.items() if not each.undescribed},
    )
    have, need = entered(described, "card"), CARDS_A_PLAYER * players
    if have < need or not described.civilizations:
        facts = {"have": have, "need": need, "boards": len(described.civilizations), "players": players}
        raise CompanionError("practice.box_too_small", facts)
    return described
