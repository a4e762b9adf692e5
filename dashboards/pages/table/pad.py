"""What can be done now: the eight actions, start-of-round effects, or ending the round."""

from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from msgspec.structs import replace

from companion.game.entries import Play
from companion.rules.moves import EndRound, Move, Research
from companion.rules.position import Position
from companion.rules.readings import working_pieces
from companion.rules.referee import objections
from companion.rules.rounds import endings_met
from companion.wording.refusals import explain
from companion.wording.words import Words
from dashboards.pages.table.dialogs.actions import (
    activate_dialog,
    attack_dialog,
    candidates_by_verb,
    out_of_turn_dialog,
    trade_dialog,
)
from dashboards.pages.table.dialogs.attempts import attempt, choice
from dashboards.pages.table.dialogs.build import BuildDialog
from dashboards.pages.table.dialogs.corrections import MatchDialog
from dashboards.pages.table.dialogs.describe import pieces_dialog
from dashboards.pages.table.dialogs.hire import hire_dialog
from dashboards.pages.table.dialogs.own_hand import hand_dialog
from dashboards.pages.table.dialogs.resolve import resolve_controls
from dashboards.pages.table.dialogs.transform import TransformDialog
from dashboards.pages.table.guesses.offers import offers
from dashboards.pages.table.guesses.round_start import something_happened_button
from dashboards.pages.table.log import latest_line
from dashboards.pages.table.rounds.stating import switch
from dashboards.pages.table.sessions.live import with_unseen
from dashboards.pages.table.shortcuts import SHORTCUTS
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.ui.dialogs import Dialog
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon

# An action that isn't here, or an attack with one opponent, is made with one tap.
_DIALOGS: dict[str, Callable[[Table, int], Dialog]] = {
    "build": BuildDialog,
    "transform": TransformDialog,
    "activate": activate_dialog,
    "attack": attack_dialog,
    "trade": trade_dialog,
    "hire": hire_dialog,
}


def _why_none(words: Words, position: Position, options: Sequence[Move], *, is_sure: bool) -> str | None:
    """Why the last of the options is refused, unless one is allowed."""
    if not options:
        return words("activate.nothing")
    for move in options:
        refusals = objections(position, move)
        if not refusals:
            return None
        if refusals[0].code == "turn.not_yours":  # which goes for them all
            return explain(words, refusals[0])
    return explain(words, refusals[0]) if is_sure else None


@lru_cache(maxsize=64)
def _label(words: Words, verb: str) -> Content:
    return icon(verb), h("span", words(f"action.{verb}")), h("kbd", SHORTCUTS[verb], aria_hidden="true")


def _actions(ui: Frame, table: Table, seat: int) -> Node:
    words, position = ui.words, with_unseen(table.position)
    board, by_verb = position.boards[seat], candidates_by_verb(table, seat)
    if any(piece.undescribed for piece in working_pieces(position.setup, board).values()):
        by_verb["activate"].append(Research(board.name))  # it may have one, so only the turn can rule it out

    def button(verb: str, moves: list[Move]) -> Node:
        key, label, shortcut = f"pad.{verb}", _label(words, verb), SHORTCUTS[verb]
        if verb not in _DIALOGS or (verb == "attack" and len(moves) == 1):
            return choice(ui, table, key, label, Play((moves[0],)), style="action", shortcut=shortcut)
        why_not = _why_none(words, position, moves, is_sure=not table.doubts[seat].numbers)
        return ui.button(
            key,
            label,
            lambda: table.open(_DIALOGS[verb](table, seat)),
            "action",
            shortcut=shortcut,
            why_not=why_not,
        )

    return h(".actions", (button(verb, moves) for verb, moves in by_verb.items()))


def turn_heading(ui: Frame, table: Table, position: Position) -> Node:
    words, seat = ui.words, position.turn if table.out_of_turn is None else table.out_of_turn
    if seat is None:
        return h("h2", words(f"pad.{position.phase}"), data_id="turn", aria_live="polite")
    player = position.setup.players[seat]
    mine = seat == table.role.seat
    text = words("table.your_turn") if mine else words("table.turn", player=player.name)
    if table.out_of_turn is not None:
        text = words("pad.acting", player=player.name)
    cubes = position.boards[seat].holds.actions
    marks = h(
        "span.cubes", [icon("actions")] * min(cubes, 8), role="img", aria_label=words.amount("actions", cubes)
    )
    name = player_name(replace(player, name=text))
    return h("h2", name, marks, data_id="turn", aria_live="polite", data_cue="" if mine else None)


def _ways_out(ui: Frame, table: Table, position: Position) -> Node:
    """Whatever happened at the table, one of these gets the companion back in step."""
    words, seat = ui.words, table.role.seat
    buttons = [
        ui.button(
            "pad.match", words("match.title"), lambda: table.open(MatchDialog(table)), "quiet", shortcut="m"
        )
    ]
    if seat is not None:
        buttons.append(
            ui.button(
                "pad.mine", words("pad.my_cards"), partial(table.open, pieces_dialog(table, seat)), "quiet"
            )
        )
        buttons.append(
            ui.button(
                "pad.hand", words("own_hand.enter"), lambda: table.open(hand_dialog(table, seat)), "quiet"
            )
        )
    if table.out_of_turn is not None:
        buttons.append(
            ui.button("pad.in-turn", words("control.cancel"), partial(table.act_as, None), "quiet")
        )
    elif position.phase == "end" or (position.phase == "actions" and seat is None):
        ask = partial(table.open, out_of_turn_dialog(table)) if seat is None else partial(table.act_as, seat)
        buttons.append(ui.button("pad.one-more", words("pad.one_more"), ask, "quiet"))
    if position.phase in ("start", "actions") and seat is None:
        end = partial(attempt, table, Play((EndRound(),)))
        buttons.append(
            ui.button("pad.end-anyway", words("pad.end_anyway"), end, "quiet", commits=True, guarded=False)
        )
    if position.phase != "over":
        lost = partial(switch, table, "moves", "rounds")
        buttons.append(ui.button("pad.lost-track", words("rounds.lost_track"), lost, "quiet", commits=True))
    return h(".ways-out", something_happened_button(ui, table), buttons)


def end_round_button(ui: Frame, table: Table, position: Position) -> Node:
    label = ui.words("pad.end_game" if endings_met(position) else "pad.end_round", round=position.round)
    return choice(ui, table, "pad.end-round", label, Play((EndRound(),)), style="primary.large", shortcut="e")


def pad_view(ui: Frame, table: Table, position: Position) -> Node:
    role, phase, actor = table.role, position.phase, table.actor
    body: Content = None
    if role.kind == "watcher" or phase == "over":
        pass
    elif phase == "start":
        body = resolve_controls(ui, table, position)
    elif actor is not None and (phase == "actions" or table.out_of_turn is not None):
        body = _actions(ui, table, actor)
    else:
        body = end_round_button(ui, table, position)
    shown = position.turn if table.out_of_turn is None else actor
    colour = "none" if shown is None else position.setup.players[shown].colour
    my_turn = role.seat is not None and role.seat == position.turn
    return h(
        f"section.pad.c-{colour}" + ".my-turn" * my_turn,
        offers(ui, table),
        None if phase == "over" else latest_line(ui, table),
        turn_heading(ui, table, position),
        body,
        None if role.kind == "watcher" else _ways_out(ui, table, position),
        # If another device passes the turn on, a finger already on its way mustn't move the next player.
        data_rest=f"{position.round}.{position.turn}" if role.keeps_score else None,
        data_key="pad",
    )
