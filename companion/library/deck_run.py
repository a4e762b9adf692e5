"""Going through the physical deck, one typed line for each card."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.box.edits import BoxEdit
from companion.box.guesses import as_entered
from companion.box.inventory import play_alike
from companion.box.lookalikes import knows_no_more, look_of
from companion.box.versions import fresh_id
from companion.errors import CompanionError
from companion.formats.notation.card_line import read_card_line
from companion.formats.notation.reading import ABILITY_FIELDS, Fields
from companion.library.catalogue import Catalogue
from companion.rules.amounts import LARGEST
from companion.rules.definitions import Card
from companion.rules.setup import name_key
from companion.rules.values import USUAL_TRANSFORM_REWARDS

_NO_ABILITY = {field: getattr(Card(""), field) for field in ABILITY_FIELDS}
_NUMBERS = ("colour", "cost", "income", "vp")


def _typed_over(card: Card, fields: Fields) -> Card:
    """What a line gives is entered in full. A line with no name leaves the card's."""
    return as_entered(replace(card, **(fields | {"name": fields.get("name") or card.name})), fields)


class Reading(NamedTuple):
    card_id: str
    card: Card
    outcome: Literal["new", "copy", "known"]


class DeckRun:
    def __init__(self, catalogue: Catalogue) -> None:
        self._catalogue = catalogue
        self.usual_rewards = True
        self.entered: list[tuple[Reading, BoxEdit]] = []

    def read(self, line: str) -> Reading:
        """What entering the line would do.

        A card that comes up again in this run is another copy. One that the box knew before is
        the same piece of cardboard, so it is brought up to date and not counted twice.
        """
        fields = read_card_line(line)
        if fields.keys() & _NO_ABILITY:
            fields = _NO_ABILITY | fields
        typed, met = Card(**fields), {reading.card_id for reading, _ in self.entered}
        cards = self._catalogue.pieces().cards
        namesakes = {
            card_id: card
            for card_id, card in cards.items()
            if typed.name and name_key(card.name) == name_key(typed.name)
        }
        only_named = typed == Card(typed.name, copies=typed.copies)
        if namesakes and not only_named and all(fields[key] == getattr(Card(""), key) for key in _NUMBERS):
            # With none of a card's numbers, the line adds to a known one: the latest entered, if any was.
            latest = [reading.card_id for reading, _ in self.entered if reading.card_id in namesakes]
            card_id = latest[-1] if latest else next(iter(namesakes))
            more = {key: value for key, value in fields.items() if key not in ("name", *_NUMBERS)}
            return Reading(card_id, _typed_over(namesakes[card_id], more), "known")
        alike = [card_id for card_id, card in namesakes.items() if play_alike(card, replace(card, **fields))]
        for card_id, card in namesakes.items():
            if card_id in met and (card_id in alike or only_named):
                return Reading(
                    card_id, replace(card, copies=min(LARGEST, card.copies + typed.copies)), "copy"
                )
        for card_id in (*alike, *namesakes):
            card = namesakes[card_id]
            if card_id not in met and only_named:
                return Reading(card_id, replace(card, copies=fields.get("copies", card.copies)), "known")
            if card_id not in met and card.colour in (None, typed.colour):
                return Reading(card_id, self._with_reward(_typed_over(card, fields)), "known")
        return self._by_face(cards, fields, met) or Reading(
            fresh_id(typed.name), self._with_reward(typed), "new"
        )

    def _by_face(self, cards: Mapping[str, Card], fields: Fields, met: set[str]) -> Reading | None:
        """Where the line or an entry has no name. An ability that differs makes it another card."""
        typed = Card(**fields)
        same_face = {
            card_id: _typed_over(card, fields)
            for card_id, card in cards.items()
            if not (card.name and typed.name)
            and (look_of(card), card.income) == (look_of(typed), typed.income)
        }
        alike = [card_id for card_id, card in same_face.items() if play_alike(cards[card_id], card)]
        fuller = [card_id for card_id, card in same_face.items() if knows_no_more(cards[card_id], card)]
        for card_id in (*alike, *fuller):
            if card_id not in met:
                return Reading(card_id, self._with_reward(same_face[card_id]), "known")
        if not alike:
            return None
        card = cards[alike[0]]
        copies = min(LARGEST, card.copies + typed.copies)
        return Reading(alike[0], replace(card, name=card.name or typed.name, copies=copies), "copy")

    def _with_reward(self, card: Card) -> Card:
        if not self.usual_rewards or card.transform is not None or card.colour is None:
            return card
        return replace(card, transform=USUAL_TRANSFORM_REWARDS.get(card.colour))

    def enter(self, line: str) -> Reading:
        reading = self.read(line)
        self.entered.append((reading, self._catalogue.edit({("card", reading.card_id): reading.card})))
        return reading

    def take_back(self) -> None:
        if not self.entered:
            raise CompanionError("nothing_to_undo")
        self._catalogue.take_back(self.entered[-1][1])
        self.entered.pop()
