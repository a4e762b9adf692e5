"""Narrowing the known cards by a few letters, or by colour and cost."""

from collections.abc import Mapping

from companion.box.versions import searchable
from companion.rules.amounts import Amounts
from companion.rules.definitions import COLOURS, Card, Colour, Piece
from dashboards.parts.marks import amount_marks, colour_mark
from dashboards.ui.controls import chips, text_field
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, h


class CardSearch:
    def __init__(self) -> None:
        self.letters = ""
        self.colour: Colour | None = None
        self.cost: Amounts | None = None

    def _of_colour(self, known: Mapping[str, Piece]) -> dict[str, Card]:
        return {
            card_id: card
            for card_id, card in known.items()
            if isinstance(card, Card) and self.colour in (None, card.colour)
        }

    def matches(self, known: Mapping[str, Piece]) -> dict[str, Card]:
        """Names that start with the letters come first."""
        wanted = searchable(self.letters).split()
        found = [
            (card_id, card)
            for card_id, card in self._of_colour(known).items()
            if self.cost in (None, card.cost) and all(part in searchable(card.name) for part in wanted)
        ]
        return dict(sorted(found, key=lambda pair: not searchable(pair[1].name).startswith(" ".join(wanted))))

    def controls(self, ui: Frame, known: Mapping[str, Piece], *, focus: bool = True) -> Content:
        words = ui.words
        present = {card.colour for card in known.values() if isinstance(card, Card)}
        colours: dict[Colour, Content] = {
            colour: [colour_mark(colour), words(f"colour.{colour}")]
            for colour in COLOURS
            if colour in present
        }
        controls = [
            text_field(
                ui, "search", words("search.letters"), self.letters, self._type, longest=60, focus=focus
            ),
            h(".colours", chips(ui, "search.colour", colours, self.colour, self._pick_colour)),
        ]
        if self.colour is not None:
            costs = sorted({card.cost for card in self._of_colour(known).values()}, key=Amounts.items)
            labels = {
                index: amount_marks(words, cost) or words("piece.free") for index, cost in enumerate(costs)
            }
            chosen = costs.index(self.cost) if self.cost in costs else None
            controls.append(
                chips(ui, "search.cost", labels, chosen, lambda index: self._pick_cost(costs[index]))
            )
        return controls

    def _type(self, letters: str) -> None:
        self.letters = letters

    def _pick_colour(self, colour: Colour) -> None:
        self.colour, self.cost = None if colour == self.colour else colour, None

    def _pick_cost(self, cost: Amounts) -> None:
        self.cost = None if cost == self.cost else cost
