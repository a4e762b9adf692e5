"""Tapping a card's face. That finds it if it is known, and enters it if it isn't."""

from collections.abc import Callable

from msgspec.structs import astuple

from companion.box.faces import could_be, face_of
from companion.box.versions import catalogue_id
from companion.rules.definitions import Card
from companion.rules.readings import build_price
from companion.wording.abilities import ability_sentences
from companion.wording.words import Words
from dashboards.pages.table.table import Table
from dashboards.parts.editor.piece_form import PieceDraft, PieceForm
from dashboards.parts.piece import small_face
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h

_MOST_UNASKED = 12  # with more, the faces wait for a first tap


def _what_it_does(words: Words, card: Card) -> Node:
    return h("small.twin", " ".join(ability_sentences(words, card)) or words("build.nothing_seen"))


class CardPicker:
    def __init__(self, table: Table, seat: int, name: str) -> None:
        self._table, self._seat = table, seat
        begun = PieceDraft.of(Card("", undescribed=True))
        self.form = PieceForm("card", table.draft(f"{name}.{seat}", begun), brief=True)

    def begun(self) -> Card:
        card = self.form.piece()
        assert isinstance(card, Card)
        return card

    def found(self) -> dict[str, Card]:
        """Those that the player can afford and that aren't in play come first, the cheapest on top."""
        position, begun = self._table.position, self.begun()
        board = position.boards[self._seat]
        built = [catalogue_id(card) for each in position.boards for card in each.built]
        found = could_be(begun, self._table.on_hand("card"))

        def rank(card_id: str) -> tuple[object, ...]:
            card = found[card_id]
            is_in_play = built.count(catalogue_id(card_id)) >= card.copies
            is_dear = not board.holds.covers(build_price(board, card))
            return is_in_play, is_dear, sum(astuple(card.cost)), astuple(card.cost.negated())

        return found if begun.name else {card_id: found[card_id] for card_id in sorted(found, key=rank)}

    def draw(
        self, ui: Frame, pick: Callable[[str], Callable[[], None]], why_not: Callable[[str, Card], str | None]
    ) -> Content:
        if self.form.draft.values.is_expanded:
            return self.form.draw(ui)
        words, found = ui.words, self.found()
        is_too_many = len(found) > _MOST_UNASKED and self.form.lacking(words, is_new=True) is not None
        found = {} if is_too_many else found
        faces = [face_of(card) for card in found.values() if not card.name]
        cards = [
            ui.button(
                f"card.{card_id}",
                # Twins differ only in what they do.
                [
                    small_face(words, card),
                    _what_it_does(words, card) if faces.count(face_of(card)) > 1 else None,
                ],
                pick(card_id),
                "option",
                shortcut="Enter" if not index and self.begun().name else None,
                why_not=why_not(card_id, card),
            )
            for index, (card_id, card) in enumerate(found.items())
        ]
        has_names = any(card.name for card in self._table.on_hand("card").values())
        return self.form.draw_face(ui, h(".options.faces", cards) if cards else None, name_first=has_names)
