"""The latest moves, on the table page."""

from functools import partial

from companion.game.entries import Play, Redo, Undo
from companion.game.ledger import Ledger
from companion.rules.moves import Adjust, EndRound
from companion.wording.log import describe_aimed
from companion.wording.words import Words
from dashboards.pages.table.dialogs.take_over import reversed_moves
from dashboards.pages.table.menu.whole_log import log_dialog, log_lines, rewrite_text
from dashboards.pages.table.screen import TableScreen
from dashboards.pages.table.table import Table
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h

_LATEST = 5


def what_happened(words: Words, ledger: Ledger) -> str | None:
    step = ledger.steps[-1]
    if ledger.journal and not isinstance((row := ledger.journal[-1]).entry, Play):
        undone = reversed_moves(words, ledger, Redo()) if isinstance(row.entry, Undo) else None
        return words("log.undone", move=undone) if undone else rewrite_text(words, ledger.setup, row)
    if isinstance(step.move, EndRound):
        return words("briefing.dealt", round=step.position.round)
    if isinstance(step.move, Adjust):
        return f"{step.move.player}: {words.signed(step.move.change)}"
    if step.move is None:
        return None
    return describe_aimed(words, ledger.position_at(step.number - 1), step.move)


def latest_line(ui: Frame, table: Table) -> Node | None:
    """What has just happened, since the log may be out of sight."""
    text = table.session.ledger and what_happened(ui.words, table.session.ledger)
    return h("p.latest", text, data_id="latest") if text else None


def log_panel(ui: Frame, screen: TableScreen) -> Node:
    whole = ui.button(
        "log.all", ui.words("log.all"), partial(screen.open, log_dialog(screen)), "quiet", shortcut="l"
    )
    return h(
        "section.panel.log",
        h("header", h("h2", ui.words("log.title")), whole),
        log_lines(ui, screen, "log", _LATEST),
        data_key="log",
    )
