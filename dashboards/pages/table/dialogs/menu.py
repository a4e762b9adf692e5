"""Everything about a game that isn't a move."""

from functools import partial

from companion.library.stored_ledger import Status
from dashboards.addresses import game_path
from dashboards.pages.table.dialogs.invite import invite_dialog
from dashboards.pages.table.dialogs.log import log_dialog
from dashboards.pages.table.hosted import KEEPER, HostedTable
from dashboards.pages.table.shortcuts import SHORTCUTS
from dashboards.pages.table.table import Table
from dashboards.parts.marks import player_name
from dashboards.parts.settings import settings
from dashboards.parts.share import report_link
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint
from dashboards.ui.screen import Dialog, DialogView

_KEYS = {"e": "next", "u": "undo", "l": "log", "1–9": "choose", "← →": "step", "?": "rules", "Esc": "back"}
_CORRECTING_KEYS = {"m": "match", "y": "redo", "f": "force"}
_PRACTICE_KEYS = {"i": "hint"}


def seat_choices(ui: Frame, table: HostedTable) -> Node:
    players, buttons = table.game.setup.players, []
    for seat in table.seats:
        content: Content = [h("strong", ui.words("seat.keeper")), h("small", ui.words("seat.keeper_hint"))]
        if seat != KEEPER:
            in_use = h("small", ui.words("seat.in_use")) if table.is_used_elsewhere(seat) else None
            content = [h("strong", player_name(players[int(seat) - 1])), in_use]
        taken = None if table.seat is None else seat == table.seat
        buttons.append(ui.button(f"seat.{seat}", content, partial(table.sit, seat), "option", pressed=taken))
    return h(".options", buttons)


def download_link(ui: Frame, table: HostedTable, key: str) -> Node:
    return h("a.button", ui.words("menu.download"), href=table.download, download="", data_id=key)


def set_status(table: HostedTable, status: Status) -> None:
    table.site.store.set_status(table.game.id, status)
    table.close()
    if status == "deleted":
        table.destination = "/?deleted=1"


def _hosted_items(ui: Frame, table: HostedTable) -> Content:
    words, game = ui.words, table.game
    big_screen = game_path(game.id, table.visitor.key, view="screen")
    items = [h("a.button", words("invite.screen"), href=big_screen, target="_blank", data_id="menu.screen")]
    items.append(report_link(ui, table.visitor, game, "menu.report"))
    if table.may_play:
        seats = partial(table.push, lambda ui: DialogView(ui.words("seat.title"), seat_choices(ui, table)))
        items += [
            ui.button("menu.invite", words("invite.title"), partial(table.push, invite_dialog(table))),
            ui.button("menu.seat", words("menu.seat"), seats),
            download_link(ui, table, "menu.download"),
        ]
    if table.visitor.is_host and game.label.status == "kept" and game.position.phase != "over":
        items.append(
            ui.button("menu.abandon", words("menu.abandon"), partial(set_status, table, "abandoned"))
        )
    if table.visitor.is_host and game.label.status != "deleted":
        items.append(ui.button("menu.delete", words("menu.delete"), partial(set_status, table, "deleted")))
    return items


def log_item(ui: Frame, table: Table) -> Node:
    return ui.button("menu.log", ui.words("log.all"), partial(table.open, log_dialog(table)))


def keys_list(ui: Frame, table: Table) -> Node:
    others = (_CORRECTING_KEYS if table.corrects else _PRACTICE_KEYS) | _KEYS
    meanings = {key: ui.words(f"action.{verb}") for verb, key in SHORTCUTS.items()}
    meanings |= {key: ui.words(f"keys.{meaning}") for key, meaning in others.items()}
    rows = (h("div", h("dt", meaning), h("dd", h("kbd", key))) for key, meaning in meanings.items())
    return h("details.keys", h("summary", ui.words("keys.title")), h("dl.parts", rows), data_id="keys")


def menu_dialog(table: Table) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        words, hosted = ui.words, isinstance(table, HostedTable)
        what_if = partial(
            table.try_from, table.steps[-1].number if table.trial is None else table.trial.start
        )
        items = [
            log_item(ui, table),
            ui.button("menu.what-if", words("past.what_if"), what_if) if table.may_try else None,
            _hosted_items(ui, table) if isinstance(table, HostedTable) else None,
        ]
        note = hint(words("menu.nothing_lost")) if hosted and table.real_role.kind == "host" else None
        return DialogView(
            words("menu.title"), [h(".options.two", items), note, settings(ui, table), keys_list(ui, table)]
        )

    return draw
