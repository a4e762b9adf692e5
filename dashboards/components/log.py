"""The latest moves, on the table page."""

from functools import partial

from companion.entries import Play
from companion.wording.log import describe_aimed
from dashboards.seating.table import Table
from dashboards.sheets.log import log_lines, log_sheet, rewrite_text
from dashboards.surface.frame import Frame
from dashboards.surface.nodes import Node, h

_LATEST = 5


def latest_line(ui: Frame, table: Table) -> Node | None:
    """What has just happened, since the log may be out of sight."""
    words, ledger = ui.words, table.ledger
    step = ledger.steps[-1]
    if ledger.journal and not isinstance(ledger.journal[-1].entry, Play):
        text = rewrite_text(words, ledger.setup, ledger.journal[-1])
    elif step.move is not None:
        text = describe_aimed(words, ledger.position_at(step.number - 1), step.move)
    else:
        return None
    return h("p.latest", text, data_id="latest")


def log_panel(ui: Frame, table: Table) -> Node:
    whole = ui.button(
        "log.all", ui.words("log.all"), partial(table.open, log_sheet(table)), "quiet", shortcut="l"
    )
    return h(
        "section.panel.log",
        h("header", h("h2", ui.words("log.title")), whole),
        log_lines(ui, table, "log", _LATEST),
        data_key="log",
    )
