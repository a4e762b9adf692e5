"""The person's cards. Tapping one plays it, marks it for the swap, or discards it."""

from functools import partial

from companion.practice.deal import NO_CARD
from companion.practice.game import PERSON
from companion.practice.moves import Discard
from companion.rules import choices
from companion.rules.referee import objections
from dashboards.pages.practice.session import PracticeSession, make
from dashboards.pages.table.hand_pad import card_dialog, hand_face
from dashboards.pages.table.table import Table
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint


def _card(ui: Frame, table: Table, practice: PracticeSession, place: int, card_id: str) -> Node:
    position, due, key = table.position, practice.due, f"hand.{place}"
    face = hand_face(ui.words, position.setup.cards[card_id])
    if due is not None and due.cards:
        discard = partial(make, table, Discard(position.setup.names[PERSON], card_id))
        return ui.button(key, face, discard, "option", commits=True)
    if due is not None:
        mark = partial(practice.swapping.symmetric_difference_update, {place})
        return ui.button(key, face, mark, "option", pressed=place in practice.swapping)
    if not practice.is_mine or position.turn != PERSON:
        return ui.button(key, face, None, "option")
    can_build = any(not objections(position, move) for move in choices.builds(position, PERSON, card_id))
    tap = partial(table.open, card_dialog(table, PERSON, card_id))
    return ui.button(key, face, tap, "option" + ".playable" * can_build)


def hand_view(ui: Frame, table: Table, practice: PracticeSession) -> Node | None:
    if table.session is not practice or table.position.phase == "over":
        return None
    cards = [
        h("li", _card(ui, table, practice, place, card))
        for place, card in enumerate(practice.hand)
        if card != NO_CARD
    ]
    return h(
        "section.shelf.hand",
        h("h2", ui.words("hand.title")),
        h("ul", cards) if cards else hint(ui.words("hand.empty")),
        data_key="hand",
    )
