"""The table's menu."""

from collections.abc import Callable
from functools import partial

from dashboards.pages.table.menu.whole_log import log_dialog
from dashboards.pages.table.screen import TableScreen
from dashboards.pages.table.shortcuts import SHORTCUTS
from dashboards.pages.table.table import Table
from dashboards.parts.settings import settings
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h

_KEYS = {"e": "next", "u": "undo", "l": "log", "1–9": "choose", "← →": "step", "?": "rules", "Esc": "back"}
_CORRECTING_KEYS = {"m": "match", "y": "redo", "f": "force"}
_PRACTICE_KEYS = {"i": "hint"}


def _keys_list(ui: Frame, table: Table) -> Node:
    others = (_CORRECTING_KEYS if table.allows.corrections else _PRACTICE_KEYS) | _KEYS
    meanings = {key: ui.words(f"action.{verb}") for verb, key in SHORTCUTS.items()}
    meanings |= {key: ui.words(f"keys.{meaning}") for key, meaning in others.items()}
    rows = (h("div", h("dt", meaning), h("dd", h("kbd", key))) for key, meaning in meanings.items())
    return h("details.keys", h("summary", ui.words("keys.title")), h("dl.parts", rows), data_id="keys")


def menu_dialog(screen: TableScreen, more: Callable[[Frame], Content]) -> Dialog:
    """`more` gives the page's own items."""

    def draw(ui: Frame) -> DialogView:
        words, table = ui.words, screen.table
        start = (
            table.steps[-1].number
            if screen.copy is None
            else min(screen.copy.start, len(screen.game.steps) - 1)
        )
        items = [
            ui.button("menu.log", words("log.all"), partial(table.open, log_dialog(screen))),
            ui.button("menu.what-if", words("past.what_if"), partial(screen.try_from, start))
            if table.allows.what_if
            else None,
            more(ui),
        ]
        return DialogView(
            words("menu.title"), [h(".options.two", items), settings(ui, screen), _keys_list(ui, table)]
        )

    return draw
