"""What can be done with a round: end it, say that the game ended, or go over to tracking moves."""

from functools import partial

from companion.errors import Stale
from companion.game.entries import Play
from companion.game.tracking import confirmations, skipping_to, unstated
from companion.rules.moves import EndRound, Move
from companion.rules.outlook import omens
from companion.rules.position import Position
from companion.rules.rounds import endings_met
from companion.wording.words import Words
from dashboards.pages.table.dialogs.attempts import choice
from dashboards.pages.table.rounds.join import first_player_dialog
from dashboards.pages.table.rounds.stating import submit_now, switch
from dashboards.pages.table.table import Table
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon


def still_missing(words: Words, position: Position) -> str:
    names = [board.name for board in position.boards if unstated(board)]
    if not any(board.stated for board in position.boards):
        return words("rounds.not_begun")
    return words("rounds.missing", names=words.all_of(names)) if names else words("rounds.all_noted")


def _omen(words: Words, position: Position) -> Node | None:
    """On a line of its own that is always there: a banner would push the tracks from under a finger."""
    omen = next(iter(omens(position)), None)
    if omen is None:
        return None
    text: Content = words("rounds.last_round")
    if omen.reason != "last_round":
        lead = words("rounds.will_end" if endings_met(position) else "rounds.may_end")
        why = (
            icon("build", words("action.build"))
            if "cards" in omen.reason
            else icon("loyalty", words("quantity.loyalty"))
        )
        text = [f"{lead}: ", why, f"{omen.number} ", h("bdi", omen.player)]
    return h("strong", text, data_id="omen", role="status")


def reminders(ui: Frame, table: Table, position: Position) -> Node:
    words = ui.words
    first: Content = [icon("first"), words("briefing.first", player=position.boards[position.first].name)]
    dialog = first_player_dialog(table)
    hand_limit = h("span", icon("hand"), words("rounds.hand_limit", limit=position.setup.rules.hand_limit))
    return h(
        ".reminders",
        ui.button("rounds.first", first, dialog and partial(table.open, dialog), "quiet"),
        h(".due", None if endings_met(position) else hand_limit, _omen(words, position)),
        data_key="reminders",
    )


def _ending_dialog(table: Table) -> Dialog:
    number = table.position.round

    def still_open() -> Position:
        position = table.position
        if position.round != number or not position.by_rounds or endings_met(position) or position.ended_by:
            raise Stale("gone")
        return position

    def end(*moves: Move) -> None:
        still_open()
        submit_now(table, *moves)

    def draw(ui: Frame) -> DialogView:
        words, rules = ui.words, still_open().setup.rules
        endings = {
            "loyalty": (EndRound(ending="loyalty"),),
            "cards": (EndRound(ending="cards"),),
            "last_round": skipping_to(rules.rounds + 1, number),
        }
        facts = {"collapse_at": rules.collapse_at, "cards": rules.cards_to_end, "rounds": rules.rounds}
        options = (
            ui.button(
                f"ending.{name}",
                words(f"rounds.ending.{name}", **facts),
                partial(end, *moves),
                "option",
                commits=True,
            )
            for name, moves in endings.items()
        )
        return DialogView(words("rounds.which_ending"), h(".options", options))

    return draw


def _ending_the_round(ui: Frame, table: Table, position: Position) -> Content:
    """Numbers are confirmed only by a button that says so, and only for a round that was begun."""
    words, seats = ui.words, range(len(position.boards))
    end = words("pad.end_game" if endings_met(position) else "pad.end_round", round=position.round)
    missing = [seat for seat in seats if unstated(position.boards[seat])]
    is_begun = any(board.stated for board in position.boards)

    def button(key: str, label: Content, moves: tuple[Move, ...], style: str, shortcut: str | None) -> Node:
        return choice(ui, table, key, label, Play((*moves, EndRound())), style=style, shortcut=shortcut)

    if not missing:
        return button("pad.end-round", end, (), "primary.large", "e")
    if not is_begun:
        return button(
            "pad.end-round",
            end if endings_met(position) else words("rounds.skip", round=position.round),
            (),
            "large",
            None,
        )
    rest = words("rounds.rest_next" if endings_met(position) else "rounds.rest_unknown")
    leave = button("pad.end-round", [end, h("small", rest)], (), "two-lines", None)
    if not table.role.keeps_score:
        return leave
    label: Content = [end, h("small", words("rounds.rest_same"))]
    return h(
        ".options.two",
        leave,
        button("pad.rest-same", label, confirmations(position, missing), "primary.two-lines", "e"),
    )


def rounds_pad(ui: Frame, table: Table, position: Position) -> Node:
    words, controls = ui.words, None
    if table.role.kind != "watcher" and not position.ended_by:
        join = partial(switch, table, "rounds", "joining")
        controls = [
            _ending_the_round(ui, table, position),
            h(
                ".ways-out",
                None
                if endings_met(position)
                else ui.button(
                    "pad.ended", words("rounds.ended"), lambda: table.open(_ending_dialog(table)), "quiet"
                ),
                ui.button("pad.by-moves", words("rounds.by_moves"), join, "quiet", commits=True),
            ),
        ]
    title = words("pad.over") if position.ended_by else still_missing(words, position)
    return h(
        "section.pad.by-rounds.c-none",
        h("h2", title, data_id="turn", aria_live="polite"),
        controls,
        data_key="pad",
    )
