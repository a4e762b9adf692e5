"""What every kind of page shares: a table to look at, inside the lesson's text."""

from collections.abc import Callable
from typing import NamedTuple

from companion.formats.record import Record
from companion.game.ledger import Ledger
from companion.game.steps import Step
from companion.lessons.situation import Situation
from dashboards.ui.nodes import Node

Solved = Callable[[], None]


class Surround(NamedTuple):
    """The lesson's parts, for an activity to place."""

    bar: Node
    text: Node
    onward: Node  # the button to the next page


def ledger_showing(steps: list[Step]) -> Ledger:
    """A scene is no game's opening, so there is no record to replay."""
    ledger = Ledger(Record(steps[0].position.setup))
    ledger.steps = steps
    return ledger


def still(situation: Situation) -> Ledger:
    return ledger_showing([Step(0, None, None, situation.position, ())])
