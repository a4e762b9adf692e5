"""The whole log: the moves so far, the latest first. Tapping one shows the table as it was then."""

from functools import partial

from companion.game.entries import JournalRow, Play
from companion.game.round_start import INCOME_NOTE
from companion.game.steps import Step
from companion.game.tracking import joining_moves
from companion.rules.moves import JOINING, SHOWN, is_forced
from companion.rules.setup import Setup
from companion.wording.log import describe_events, describe_move
from companion.wording.words import Words
from dashboards.pages.table.roles import author_name
from dashboards.pages.table.screen import TableScreen
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint

_PAGE = 300

_OUR_NOTES = {INCOME_NOTE: "log.income", SHOWN: "shown.note"}


def _journal(screen: TableScreen) -> list[JournalRow]:
    return [] if screen.game.ledger is None else screen.game.ledger.journal


def _line(screen: TableScreen, key: str, step: Step, signed: bool, ui: Frame) -> Node:
    words, table, move = ui.words, screen.table, step.move
    assert move is not None
    details = describe_events(words, step.position, step.events)
    if move.note and move.note != JOINING:
        details.append(words(_OUR_NOTES[move.note]) if move.note in _OUR_NOTES else move.note)
    if signed and step.author is not None:
        details.append(words("log.by", who=author_name(words, table.setup, step.author)))
    corrects = step.is_correction and step.number not in joining_moves(table.steps)
    badge = "log.forced" if is_forced(move) else "log.fix" if corrects else None
    text = describe_move(words, table.position_at(step.number - 1), move)
    content = [
        h("span.number", step.number),
        h("span", h("span", text), badge and h("span.badge", words(badge)), h("small", " · ".join(details))),
    ]
    look = partial(screen.look_at, step.number) if screen.copy is None else None
    return h("li", ui.button(key, content, look, "line"), data_key=step.number)


def log_lines(ui: Frame, screen: TableScreen, prefix: str, most: int) -> Node:
    # With one scorekeeper on the laptop, naming them on every line would only be noise.
    signed = any(row.author != "host" for row in _journal(screen))
    lines = []
    for step in reversed(screen.table.steps[1:][-most:]):
        key = f"{prefix}.{step.number}"
        lines.append(
            ui.part(key, (step, signed, screen.copy is None), partial(_line, screen, key, step, signed))
        )
    return h("ol.lines", lines) if lines else hint(ui.words("log.empty"))


def rewrite_text(words: Words, setup: Setup, row: JournalRow) -> str:
    who = author_name(words, setup, row.author)
    return words(f"log.entry.{row.entry.__struct_config__.tag}", who=who)


def log_dialog(screen: TableScreen, most: int = _PAGE) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        words, table = ui.words, screen.table
        rewrites = [
            h(
                "li",
                rewrite_text(words, table.setup, row),
                " ",
                h("small", (row.at or "")[11:16]),
            )
            for row in reversed(_journal(screen)[-most:])
            if not isinstance(row.entry, Play)
        ]
        more = partial(table.open, log_dialog(screen, most + _PAGE))
        body = [
            hint(words("log.hint")),
            h("details", h("summary", words("log.rewrites")), h("ul", rewrites), data_id="log.rewrites")
            if rewrites
            else None,
            log_lines(ui, screen, "whole-log", most),
            ui.button("whole-log.more", words("control.show_more"), more)
            if len(table.steps) > most + 1
            else None,
        ]
        return DialogView(words("log.title"), body)

    return draw
