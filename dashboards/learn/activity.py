"""What every kind of page shares: a table to look at, inside the lesson's text."""

from collections.abc import Callable
from typing import NamedTuple

from companion.formats.record import Record
from companion.ledger import Ledger
from companion.lessons.situation import Situation
from companion.steps import Step
from dashboards.seating.roles import Role
from dashboards.seating.table import Table
from dashboards.surface.nodes import Node
from dashboards.surface.screen import Sheet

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


class Onlooker(Table):
    """Another table as a watcher has it, so that its boards can be read but not corrected."""

    def __init__(self, table: Table) -> None:
        super().__init__(table.game, Role("watcher"), table.preferences)
        self._table = table

    @property
    def ledger(self) -> Ledger:
        return self._table.ledger

    def open(self, sheet: Sheet) -> None:
        self._table.open(sheet)
