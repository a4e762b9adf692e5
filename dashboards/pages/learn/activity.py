"""What every kind of page shares: a table to look at, inside the lesson's text."""

from collections.abc import Callable
from typing import NamedTuple, Protocol

from companion.game.steps import Step
from companion.lessons.situation import Situation
from dashboards.pages.table.sessions.past import StillSession
from dashboards.pages.table.table import Table
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node
from dashboards.ui.screen import Screen

Solved = Callable[[], None]


class Surround(NamedTuple):
    """The lesson's parts, for an activity to place. A page that is alone in a cell has none."""

    bar: Node | None = None
    text: Content = None
    onward: Node | None = None  # the button to the next page


class Activity(Protocol):
    """One page of a lesson."""

    table: Table

    def draw(self, ui: Frame, around: Surround) -> Node: ...


def still(screen: Screen, situation: Situation) -> Table:
    position = situation.position
    return Table(screen, StillSession(position.setup, [Step(0, None, None, position, ())]))
