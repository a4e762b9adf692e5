"""The table: the boards, the pad, the chart and the log."""

from functools import partial

from companion.game.entries import Redo, Undo
from companion.game.made_up import uses_practice_box
from companion.rules.position import Position
from dashboards.pages.table.board import board_view
from dashboards.pages.table.briefing import briefing_view, ending_warning
from dashboards.pages.table.dialogs.describe import describe
from dashboards.pages.table.dialogs.menu import menu_dialog
from dashboards.pages.table.dialogs.take_over import not_yours_dialog
from dashboards.pages.table.hosted import HostedTable
from dashboards.pages.table.log import log_panel
from dashboards.pages.table.pad import pad_view
from dashboards.pages.table.result import result_view
from dashboards.pages.table.table import Table
from dashboards.pages.table.time_travel import past_controls, trial_banner
from dashboards.parts.bar import rules_button
from dashboards.parts.scores import chart_panel, score_strip
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, icon
from dashboards.ui.screen import Dialog


def _undo_and_redo(ui: Frame, table: Table) -> Content:
    if table.role.kind == "watcher":
        return None
    ledger, buttons = table.ledger, []
    for name, entry, splice, keys in (
        ("undo", Undo(), ledger.next_undo, "u Control+z"),
        ("redo", Redo(), ledger.next_redo, "y Control+y"),
    ):
        why_not = ui.words(f"error.nothing_to_{name}") if splice is None else None
        tap, label = partial(table.submit, entry), ui.words(f"keys.{name}")
        if isinstance(table, HostedTable) and not table.role.permits(ledger, entry):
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
    return buttons if table.corrects else buttons[0]  # the bots' answers can't be redone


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
        rules_button(ui, table, rules),
        ui.button(
            "bar.menu",
            icon("menu"),
            partial(table.open, menu),
            "plain",
            label=words("menu.title"),
        ),
    )


def _blank_boards(ui: Frame, table: Table, position: Position) -> Content:
    banners = []
    for seat, board in enumerate(position.boards):
        if position.setup.civilizations[board.civilization].undescribed and table.role.moves_for(seat):
            tap = partial(describe, table, ("civilization", board.civilization))
            button = ui.button(f"enter-board.{seat}", ui.words("table.enter_board"), tap, "primary")
            phrase = "table.own_blank_board" if seat == table.role.seat else "table.blank_board"
            banners.append(h(".banner", h("span", ui.words(phrase, player=board.name)), button))
    return banners


def table_view(
    table: Table,
    ui: Frame,
    *,
    lead: Content = None,
    banners: Content = None,
    report: Content = None,
    ending: Content = None,
    hand: Content = None,
    pad: Content = None,
    menu: Dialog | None = None,
    has_present: bool = True,
) -> Node:
    words, position, ranking = ui.words, table.position, table.steps[-1].ranking
    over, is_practice = position.phase == "over", not table.corrects or uses_practice_box(position.setup)
    dock = pad or (
        pad_view(ui, table, position)
        if table.past is None
        else past_controls(ui, table, has_present=has_present)
    )
    return h(
        f".table.seats-{len(position.boards)}" + ".over" * over + ".trying" * (table.trial is not None),
        _bar(ui, table, position, lead, menu or menu_dialog(table)),
        h(
            "main",
            h(
                ".play",
                h(
                    ".banners",
                    h("p.hint", words("practice.label"), data_id="practice") if is_practice else None,
                    banners,
                    _blank_boards(ui, table, position),
                    ending_warning(words, position),
                    data_key="banners",
                ),
                [result_view(ui, table, position, report), ending]
                if over
                else score_strip(words, position, ranking),
                hand,
                h(
                    ".boards",
                    (board_view(ui, table, position, seat) for seat in range(len(position.boards))),
                    data_key="boards",
                ),
            ),
            h(
                ".side",
                h(".dock", trial_banner(ui, table, has_present=has_present), dock, data_key="dock"),
                briefing_view(ui, table, position),
                chart_panel(words, position.setup, ranking),
                log_panel(ui, table),
            ),
        ),
        # When this changes, there is something new to read at the top.
        data_top=f"{position.round}.{over and not ranking.incomplete}.{over}"
        if table.past is None
        else "past",
        data_key="table",
    )


def shut_out_view(table: HostedTable, ui: Frame) -> Node:
    table.close()
    phrase = "access.deleted" if table.game.label.status == "deleted" else "access.needs_link"
    return h(
        "main.page",
        h("h1", ui.words("app.name")),
        h("p.warning", ui.words(phrase), data_id="shut-out"),
    )
