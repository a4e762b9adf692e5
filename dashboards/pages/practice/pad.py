"""A practice game's pad: what the bots have just done, and what the person can do."""

from functools import partial

from companion.practice.game import PERSON
from companion.practice.moves import Swap
from companion.rules.moves import Action, player_of
from companion.wording.log import describe_aimed
from dashboards.pages.practice.advice import open_hint
from dashboards.pages.practice.session import PracticeSession, make
from dashboards.pages.table.dialogs.resolve import resolve_controls
from dashboards.pages.table.hand_pad import hand_pad, holdings
from dashboards.pages.table.pad import end_round_button, turn_heading
from dashboards.pages.table.table import Table
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon

_MOST_NEWS = 3


def _news(ui: Frame, table: Table) -> Node | None:
    """On a phone the log is out of sight."""
    lines: list[Node] = []
    for step in reversed(table.steps[1:]):
        if step.move is None or player_of(step.move) in (None, table.setup.names[PERSON]):
            break
        if isinstance(step.move, Action):
            lines.insert(
                0, h("li", describe_aimed(ui.words, table.steps[step.number - 1].position, step.move))
            )
    return h("ol.news", lines[-_MOST_NEWS:], data_id="news", aria_live="polite") if lines else None


def _swap(ui: Frame, table: Table, practice: PracticeSession) -> Content:
    cards = tuple(practice.hand[place] for place in sorted(practice.swapping))
    label = ui.words("practice.swap", count=len(cards)) if cards else ui.words("practice.keep")
    swap = partial(make, table, Swap(table.setup.names[PERSON], cards))
    return [
        hint(ui.words("practice.swap_hint")),
        ui.button("pad.swap", label, swap, "primary.large", commits=True, shortcut="e"),
    ]


def _task(ui: Frame, table: Table, practice: PracticeSession) -> tuple[str | None, Content]:
    """A heading, unless the table's own will do, and the controls."""
    words, position, due = ui.words, table.position, practice.due
    mover = practice.game.match.deal.mover
    if mover is None:
        return None, None
    if not practice.is_mine:
        return words("practice.thinking", player=position.setup.names[mover]), None
    if due is not None and due.cards:
        return words("practice.discard", count=-due.cards), hint(words("practice.discard_hint"))
    if due is not None:
        return words("practice.swap_title"), _swap(ui, table, practice)
    if position.phase == "start":
        return None, resolve_controls(ui, table, position)
    if position.phase == "end":
        return None, end_round_button(ui, table, position)
    return None, hand_pad(ui, table, PERSON)


def practice_pad(ui: Frame, table: Table, practice: PracticeSession, tip: Content = None) -> Node:
    position, (title, controls) = table.position, _task(ui, table, practice)
    mover = practice.game.match.deal.mover
    decides = practice.is_mine and (practice.due is not None or position.phase != "end")
    ask = ui.button(
        "pad.hint",
        [icon("help"), ui.words("practice.hint")],
        partial(open_hint, table, practice),
        "quiet",
        shortcut="i",
    )
    heading = (
        h("h2", title, data_id="turn", aria_live="polite") if title else turn_heading(ui, table, position)
    )
    colour = position.setup.players[mover].colour if mover is not None and position.phase != "end" else "none"
    return h(
        f"section.pad.practising.c-{colour}" + ".my-turn" * decides,
        _news(ui, table),
        h("header", heading, ask if decides else None, data_key="heading"),
        tip,
        holdings(ui.words, position, PERSON) if decides else None,
        controls,
        data_key="pad",
    )
