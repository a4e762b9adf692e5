"""The table: the boards, the pad, the chart and the log."""

from collections.abc import Callable
from functools import partial

from companion.game.entries import Redo, Undo
from companion.game.made_up import uses_practice_box
from companion.game.tracking import is_joining
from companion.rules.position import Position
from dashboards.pages.table.boards import boards
from dashboards.pages.table.briefing import briefing_view, ending_warning
from dashboards.pages.table.dialogs.describe import describe
from dashboards.pages.table.dialogs.take_over import not_yours_dialog
from dashboards.pages.table.hosted import HostedScreen
from dashboards.pages.table.log import log_panel
from dashboards.pages.table.menu.dialog import menu_dialog
from dashboards.pages.table.pad import pad_view
from dashboards.pages.table.result import result_view
from dashboards.pages.table.rounds.ending import doubted_ending, last_numbers
from dashboards.pages.table.rounds.join import joining_pad
from dashboards.pages.table.rounds.pad import reminders, rounds_pad
from dashboards.pages.table.rounds.so_far import rounds_so_far
from dashboards.pages.table.screen import TableScreen
from dashboards.pages.table.table import Table
from dashboards.pages.table.time_travel import copy_banner, past_controls
from dashboards.parts.bar import rules_button
from dashboards.parts.marks import player_name
from dashboards.parts.scores import chart_panel, score_strip
from dashboards.ui.dialogs import Dialog
from dashboards.ui.frame import Frame, OnTap
from dashboards.ui.nodes import Content, Node, h, icon

_REVERSALS: tuple[tuple[str, Undo | Redo, str], ...] = (
    ("undo", Undo(), "u Control+z"),
    ("redo", Redo(), "y Control+y"),
)


def _undo_and_redo(ui: Frame, table: Table) -> Content:
    if table.role.kind == "watcher":
        return None
    buttons = []
    for name, entry, keys in _REVERSALS:
        why_not = None if table.session.can(entry) else ui.words(f"error.nothing_to_{name}")
        tap: OnTap = partial(table.screen.tell, why_not) if why_not else partial(table.submit, entry)
        label = ui.words(f"keys.{name}")
        if not why_not and table.allows.take_over and not table.permits(entry):
            why_not = ui.words("seat.not_yours")
            tap = partial(table.open, not_yours_dialog(table, name, entry))
        buttons.append(
            ui.button(
                f"bar.{name}",
                icon(name),
                tap,
                "plain",
                label=label,
                commits=True,
                guarded=False,
                shortcut=keys,
                why_not=why_not,
            )
        )
    return buttons if table.allows.corrections else buttons[0]  # the bots' answers can't be redone


def _bar(ui: Frame, table: Table, position: Position, lead: Content, menu: Dialog) -> Node:
    words, rules = ui.words, position.setup.rules
    return h(
        "header.bar",
        lead,
        h(
            "h1",
            h("span", words("table.round", round=position.round, rounds=rules.rounds), data_id="round"),
            h("small", words(f"phase.{position.phase}"), data_id="phase"),
        ),
        _undo_and_redo(ui, table),
        rules_button(ui, table.screen, rules),
        ui.button(
            "bar.menu",
            icon("menu"),
            partial(table.open, menu),
            "plain",
            label=words("menu.title"),
        ),
    )


def _blank_boards(ui: Frame, table: Table, position: Position) -> Content:
    words, setup = ui.words, position.setup
    blank = {
        seat: partial(describe, table, ("civilization", board.civilization))
        for seat, board in enumerate(position.boards)
        if setup.civilizations[board.civilization].undescribed and table.role.moves_for(seat)
    }
    if not (blank and table.allows.amendments):
        return None
    if len(blank) > 1:  # a banner for each would fill a phone's screen
        buttons = (
            ui.button(f"enter-board.{seat}", player_name(setup.players[seat]), tap, "chip")
            for seat, tap in blank.items()
        )
        return h(".banner.several", h("span", words("table.blank_boards")), h(".chips", buttons))
    ((seat, tap),) = blank.items()
    phrase = "table.own_blank_board" if seat == table.role.seat else "table.blank_board"
    button = ui.button(f"enter-board.{seat}", words("table.enter_board"), tap, "primary")
    return h(".banner", h("span", words(phrase, player=setup.names[seat])), button)


def _pad(ui: Frame, table: Table, position: Position) -> Node:
    if not position.by_rounds:
        return pad_view(ui, table, position)
    return (joining_pad if is_joining(table.steps) else rounds_pad)(ui, table, position)


def _standing(ui: Frame, table: Table, position: Position, report: Content, ending: Content) -> Content:
    """What goes above the boards."""
    ranking = table.steps[-1].ranking
    if position.phase != "over":
        return (
            reminders(ui, table, position)
            if position.by_rounds
            else score_strip(ui.words, position, ranking, table.doubts)
        )
    if position.by_rounds and ranking.incomplete:
        return [last_numbers(ui, table, position), doubted_ending(ui, table, position)]
    return [doubted_ending(ui, table, position), result_view(ui, table, position, report), ending]


def table_view(
    screen: TableScreen,
    ui: Frame,
    *,
    lead: Content = None,
    banners: Content = None,
    report: Content = None,
    ending: Content = None,
    hand: Content = None,
    pad: Content = None,
    menu: Callable[[Frame], Content] = lambda ui: None,
) -> Node:
    """The keywords are what a page puts in the table's places. `menu` gives the menu's further items."""
    words, table = ui.words, screen.table
    position, ranking = table.position, table.steps[-1].ranking
    over, is_practice = (
        position.phase == "over",
        not table.allows.corrections or uses_practice_box(position.setup),
    )
    dock = past_controls(ui, screen) if screen.past is not None else pad or _pad(ui, table, position)
    return h(
        f".table.seats-{len(position.boards)}"
        + ".over" * over
        + ".by-rounds" * position.by_rounds
        + ".trying" * (screen.copy is not None),
        _bar(ui, table, position, lead, menu_dialog(screen, menu)),
        h(
            "main",
            h(
                ".play",
                h(
                    ".banners",
                    h("p.hint", words("practice.label"), data_id="practice") if is_practice else None,
                    banners,
                    None if position.by_rounds else _blank_boards(ui, table, position),
                    None if position.by_rounds else ending_warning(words, position),
                    data_key="banners",
                ),
                _standing(ui, table, position, report, ending),
                hand,
                None if over and position.by_rounds else h(".boards", boards(ui, table), data_key="boards"),
                rounds_so_far(ui, table),
            ),
            h(
                ".side",
                h(".dock", copy_banner(ui, screen), dock, data_key="dock"),
                briefing_view(ui, table, position),
                chart_panel(words, table.steps),
                log_panel(ui, screen),
            ),
        ),
        # When this changes, there is something new to read at the top.
        data_top=f"{position.round}.{over and not ranking.incomplete}.{over}"
        if screen.past is None
        else "past",
        data_key="table",
    )


def shut_out_view(screen: HostedScreen, ui: Frame) -> Node:
    screen.close()
    phrase = "access.deleted" if screen.stored.label.status == "deleted" else "access.needs_link"
    return h(
        "main.page",
        h("h1", ui.words("app.name")),
        h("p.warning", ui.words(phrase), data_id="shut-out"),
    )
