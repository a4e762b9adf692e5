"""The eight actions for a hand that lies face up: nothing to enter, correct or force."""

from collections.abc import Sequence
from functools import partial

from companion.game.entries import Play
from companion.rules.amounts import NOTHING, Quantity
from companion.rules.choices import effect_of
from companion.rules.definitions import Card
from companion.rules.moves import Activate, Build, Hire, Move, Transform
from companion.rules.position import Position
from companion.rules.referee import objections
from companion.wording.abilities import effect_sentence
from companion.wording.names import piece_name
from companion.wording.refusals import explain
from companion.wording.words import Words
from dashboards.pages.table.dialogs.actions import (
    action_title,
    aimed_at,
    attack_dialog,
    candidates_by_verb,
    move_key,
    option_label,
    trade_dialog,
)
from dashboards.pages.table.dialogs.attempts import choice
from dashboards.pages.table.dialogs.build import placements, why_not_built
from dashboards.pages.table.shortcuts import SHORTCUTS
from dashboards.pages.table.table import Table
from dashboards.parts.marks import amount_marks
from dashboards.parts.piece import piece_face
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon

_ASKING = ("build", "transform", "activate", "trade", "hire")  # even if there is only one way to do it
_AT_A_GLANCE: tuple[Quantity, ...] = ("food", "ships", "tools", "loyalty", "vp", "actions")


def holdings(words: Words, position: Position, seat: int) -> Node:
    """On a phone the player's board is often under the dock or a dialog."""
    holds = position.boards[seat].holds
    marks = (h("span", holds[each], icon(each, words(f"quantity.{each}"))) for each in _AT_A_GLANCE)
    return h("p.held", words("hand.held"), h("span.amounts", marks))


def hand_face(words: Words, card: Card) -> Content:
    reward = card.transform and amount_marks(words, card.transform, signed=True)
    note = h("small", icon("transform"), " ", words("action.transform"), " ", reward) if reward else None
    return [piece_face(words, card), note]


def _buildable(ui: Frame, table: Table, seat: int, card_id: str) -> Node:
    card = table.position.setup.cards[card_id]
    why_not = why_not_built(ui, table.position, seat, card_id)
    places = placements(ui, table, seat, card_id, card, prefix=f"build.{card_id}")
    return h(".option", piece_face(ui.words, card), why_not and h("small.why", why_not), places)


def card_dialog(table: Table, seat: int, card_id: str) -> Dialog:
    """Both things that a card in the hand can be used for."""

    def draw(ui: Frame) -> DialogView:
        words, position = ui.words, table.position
        card, why_not = position.setup.cards[card_id], why_not_built(ui, position, seat, card_id)
        label: list[Content] = [
            icon("transform"),
            f"{words('action.transform')}: {words.signed(card.transform or NOTHING)}",
        ]
        transform = Play((Transform(position.boards[seat].name, card_id),))
        body = [
            holdings(words, position, seat),
            h(".option", piece_face(words, card)),
            h("p.warning", why_not) if why_not else placements(ui, table, seat, card_id, card),
            choice(ui, table, "card.transform", label, transform, style="large", shortcut="t"),
        ]
        return DialogView(words("hand.play"), body)

    return draw


def _option(ui: Frame, table: Table, seat: int, move: Move) -> Node | None:
    words, position = ui.words, table.position
    content: Content
    match move:
        case Transform(card=str(card_id)):
            card, key = position.setup.cards[card_id], f"transform.{card_id}"
            content = [
                h("strong", piece_name(words, card)),
                h("span", words.signed(card.transform or NOTHING)),
            ]
        case Hire():
            key, content = f"hire.{move.advisor}", piece_face(words, position.setup.advisors[move.advisor])
        case Activate() if effect := effect_of(position, move):
            kind, piece = position.boards[seat].sources[move.source]
            key = move_key("activate", table, move.source, move.target, move.choice)
            content = [
                h("strong", piece_name(ui.words, position.setup.of(kind)[piece])),
                h("span", effect_sentence(words, "activation", effect, brief=True)),
                option_label(ui, effect, move.choice),
                aimed_at(ui, move.target),
            ]
        case _:
            return None
    return choice(ui, table, key, content, Play((move,)), say_why=True)


def _dialog(table: Table, seat: int, verb: str, moves: Sequence[Move]) -> Dialog:
    if verb in ("attack", "trade"):
        return (attack_dialog if verb == "attack" else trade_dialog)(table, seat)

    def draw(ui: Frame) -> DialogView:
        cards = dict.fromkeys(move.card for move in moves if isinstance(move, Build))
        options = [
            (_buildable(ui, table, seat, card) for card in cards),
            (_option(ui, table, seat, move) for move in moves),
        ]
        body = h(".options", options) if moves else hint(ui.words(f"hand.none.{verb}"))
        return DialogView(
            action_title(ui, table, seat, verb), [holdings(ui.words, table.position, seat), body]
        )

    return draw


def _action(ui: Frame, table: Table, seat: int, verb: str, moves: Sequence[Move]) -> Node:
    words, key, shortcut = ui.words, f"pad.{verb}", SHORTCUTS[verb]
    label = [icon(verb), h("span", words(f"action.{verb}"))]
    if verb not in _ASKING and len(moves) == 1:
        return choice(ui, table, key, label, Play((moves[0],)), style="action", shortcut=shortcut)
    refusals = [objections(table.position, move) for move in moves]
    why_not = None
    if all(refusals):
        why_not = explain(words, refusals[0][0]) if moves else words(f"hand.none.{verb}")
    tap = partial(table.open, _dialog(table, seat, verb, moves))
    return ui.button(key, label, tap, "action", shortcut=shortcut, why_not=why_not)


def hand_pad(ui: Frame, table: Table, seat: int) -> Node:
    return h(
        ".actions", (_action(ui, table, seat, *each) for each in candidates_by_verb(table, seat).items())
    )
