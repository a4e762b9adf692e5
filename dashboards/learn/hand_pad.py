"""The eight actions for a hand that lies face up: nothing to enter, correct or force."""

from collections.abc import Sequence
from functools import partial
from itertools import groupby

from companion.entries import Play
from companion.lessons.pages import LEARNER
from companion.lessons.situation import Situation
from companion.rules.amounts import NOTHING
from companion.rules.choices import effect_of
from companion.rules.moves import Activate, Build, Hire, Move, Transform, verb_of
from companion.rules.referee import objections
from companion.wording.abilities import effect_sentence
from companion.wording.refusals import explain
from dashboards.components.pad import SHORTCUTS
from dashboards.components.piece import piece_face
from dashboards.learn.task import holdings
from dashboards.seating.table import Table
from dashboards.sheets.actions import (
    action_title,
    aimed_at,
    attack_sheet,
    move_key,
    option_label,
    trade_sheet,
)
from dashboards.sheets.attempts import choice
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import Content, Node, h, hint, icon
from dashboards.surface.screen import Sheet, SheetView

_AT_ONCE = ("research", "attack", "propaganda")  # if there is only one way to do it


def _slot(ui: Frame, table: Table, move: Build) -> Node:
    position = table.position
    systems = position.boards[LEARNER].systems
    content: Content = [h("b", icon("plus")), h("small", ui.words("build.new_system"))]
    if move.system <= len(systems):
        content = [h("b", move.system), h("small", position.setup.cards[systems[move.system - 1][-1]].name)]
    key = move_key(f"build.{move.card}", table, move.system, move.target, move.choice)
    return choice(ui, table, key, content, Play((move,)), style="slot")


def _placements(ui: Frame, table: Table, builds: Sequence[Build]) -> Node:
    card, rows = table.position.setup.cards[builds[0].card], []
    for (option, target), moves in groupby(builds, lambda move: (move.choice, move.target)):
        labels = [label for label in (option_label(ui, card.on_build, option), aimed_at(ui, target)) if label]
        slots = h(".slots", (_slot(ui, table, move) for move in moves))
        rows.append(h(".placing", labels or h("span", ui.words("build.where")), slots))
    return h(".option", piece_face(ui.words, card), rows)


def _option(ui: Frame, table: Table, move: Move) -> Node | None:
    words, position = ui.words, table.position
    content: Content
    match move:
        case Transform(card=str(card_id)):
            card, key = position.setup.cards[card_id], f"transform.{card_id}"
            content = [h("strong", card.name), h("span", words.signed(card.transform or NOTHING))]
        case Hire():
            key, content = f"hire.{move.advisor}", piece_face(words, position.setup.advisors[move.advisor])
        case Activate() if effect := effect_of(position, move):
            kind, piece = position.boards[LEARNER].sources[move.source]
            key = move_key("activate", table, move.source, move.target, move.choice)
            content = [
                h("strong", position.setup.of(kind)[piece].name),
                h("span", effect_sentence(words, "activation", effect, brief=True)),
                option_label(ui, effect, move.choice),
                aimed_at(ui, move.target),
            ]
        case _:
            return None
    return choice(ui, table, key, content, Play((move,)), say_why=True)


def _sheet(table: Table, verb: str, moves: Sequence[Move]) -> Sheet:
    if verb in ("attack", "trade"):
        return (attack_sheet if verb == "attack" else trade_sheet)(table, LEARNER)

    def draw(ui: Frame) -> SheetView:
        by_card = groupby((move for move in moves if isinstance(move, Build)), lambda move: move.card)
        options = [
            (_placements(ui, table, list(builds)) for _, builds in by_card),
            (_option(ui, table, move) for move in moves),
        ]
        body = h(".options", options) if moves else hint(ui.words(f"learn.none.{verb}"))
        return SheetView(action_title(ui, table, LEARNER, verb), [holdings(ui.words, table.position), body])

    return draw


def _action(ui: Frame, table: Table, verb: str, moves: Sequence[Move]) -> Node:
    words, key, shortcut = ui.words, f"pad.{verb}", SHORTCUTS[verb]
    label = [icon(verb), h("span", words(f"action.{verb}"))]
    if verb in _AT_ONCE and len(moves) == 1:
        return choice(ui, table, key, label, Play((moves[0],)), style="action", shortcut=shortcut)
    refusals = [objections(table.position, move) for move in moves]
    why_not = None
    if all(refusals):
        why_not = explain(words, refusals[0][0]) if moves else words(f"learn.none.{verb}")
    tap = partial(table.open, _sheet(table, verb, moves))
    return ui.button(key, label, tap, "action", shortcut=shortcut, why_not=why_not)


def hand_pad(ui: Frame, table: Table, situation: Situation) -> Node:
    moves = list(situation.actions(LEARNER))
    return h(
        ".actions",
        (_action(ui, table, verb, [move for move in moves if verb_of(move) == verb]) for verb in SHORTCUTS),
    )
