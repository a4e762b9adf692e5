"""The cards that a waiting player has entered on their own phone. Only that phone keeps them."""

from dataclasses import dataclass
from functools import partial

from companion.box.faces import face_of
from companion.box.versions import catalogue_id
from companion.rules.definitions import Card
from dashboards.pages.table.dialogs.card_picker import CardPicker
from dashboards.pages.table.table import Table
from dashboards.parts.piece import small_face
from dashboards.ui.controls import group
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint, icon


@dataclass
class Held:
    card: Card
    known_as: str | None  # its id in the box, if it was picked from there
    built_before: int  # how many of its face the player had built or held. So an undo gives it back.


def _entered(table: Table, seat: int) -> list[Held]:
    nothing: list[Held] = []
    return table.page_draft(f"hand.{seat}", nothing, list[Held]).values


def _built(table: Table, seat: int, card: Card) -> int:
    position = table.position
    return [face_of(position.setup.cards[each]) for each in position.boards[seat].built].count(face_of(card))


def in_hand(table: Table, seat: int) -> list[Held]:
    if table.role.seat != seat:
        return []
    return [held for held in _entered(table, seat) if _built(table, seat, held.card) <= held.built_before]


def hand_dialog(table: Table, seat: int) -> Dialog:
    picker = CardPicker(table, seat, "hand-card")

    def add(card: Card, known_as: str | None = None) -> None:
        alike = [held for held in in_hand(table, seat) if face_of(held.card) == face_of(card)]
        _entered(table, seat).append(Held(card, known_as, _built(table, seat, card) + len(alike)))
        picker.form.draft.start_over()

    def remove(gone: Held) -> None:
        entered = _entered(table, seat)
        entered[:] = [held for held in entered if held is not gone]
        for held in entered:
            if face_of(held.card) == face_of(gone.card) and held.built_before > gone.built_before:
                held.built_before -= 1

    def add_known(card_id: str) -> None:
        card = table.present_version("card", card_id)[1]
        assert isinstance(card, Card)
        add(card, catalogue_id(card_id))

    def draw(ui: Frame) -> DialogView:
        words, lacking = ui.words, picker.form.lacking(ui.words, is_new=True)
        cards = [
            ui.button(
                f"hand.remove.{index}",
                [small_face(words, held.card), icon("close", words("own_hand.remove"))],
                partial(remove, held),
                "option.row",
            )
            for index, held in enumerate(in_hand(table, seat))
        ]
        body = [
            group(words("own_hand.held"), h(".options.faces", cards)) if cards else None,
            picker.draw(ui, lambda card_id: partial(add_known, card_id), lambda card_id, card: None),
            hint(words("own_hand.private")),
        ]
        tap = partial(table.screen.tell, lacking) if lacking else partial(add, picker.begun())
        footer = [
            ui.button("hand.done", words("control.done"), table.close),
            ui.button("hand.add", words("own_hand.add"), tap, "primary", why_not=lacking),
        ]
        return DialogView(
            words("own_hand.title", count=len(cards)), body, footer, tall=True, draft=picker.form.draft
        )

    return draw
