"""The latest moves, on the table page."""

from functools import partial

from msgspec.structs import replace

from companion.game.entries import Play, Undo
from companion.game.ledger import Ledger
from companion.rules.moves import Adjust, EndRound
from companion.wording.log import describe_aimed
from companion.wording.words import Words
from dashboards.pages.table.dialogs.log import log_dialog, log_lines, rewrite_text
from dashboards.pages.table.table import Table
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h

_LATEST = 5


def _undone(words: Words, ledger: Ledger) -> str | None:
    """None if what was taken back was a change to the past."""
    redo = ledger.next_redo
    if redo is None or redo.start != len(ledger.steps) or not redo.steps or redo.steps[0].move is None:
        return None
    before = replace(ledger.position, setup=redo.setup)
    return words("log.undone", move=describe_aimed(words, before, redo.steps[0].move))


def _what_happened(words: Words, ledger: Ledger) -> str | None:
    step = ledger.steps[-1]
    if ledger.journal and not isinstance((row := ledger.journal[-1]).entry, Play):
        undone = _undone(words, ledger) if isinstance(row.entry, Undo) else None
        return undone or rewrite_text(words, ledger.setup, row)
    if isinstance(step.move, EndRound):
        return words("briefing.dealt", round=step.position.round)
    if isinstance(step.move, Adjust):
        return f"{step.move.player}: {words.signed(step.move.change)}"
    if step.move is None:
        return None
    return describe_aimed(words, ledger.position_at(step.number - 1), step.move)


def latest_line(ui: Frame, table: Table) -> Node | None:
    """What has just happened, since the log may be out of sight."""
    text = _what_happened(ui.words, table.ledger)
    return h("p.latest", text, data_id="latest") if text else None


def log_panel(ui: Frame, table: Table) -> Node:
    whole = ui.button(
        "log.all", ui.words("log.all"), partial(table.open, log_dialog(table)), "quiet", shortcut="l"
    )
    return h(
        "section.panel.log",
        h("header", h("h2", ui.words("log.title")), whole),
        log_lines(ui, table, "log", _LATEST),
        data_key="log",
    )
