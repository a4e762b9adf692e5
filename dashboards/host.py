"""What a page asks of whatever shows it: a server, a notebook or a browser alone."""

from collections.abc import Sequence
from typing import Any, NamedTuple, Protocol

from companion.library.past import PastGame, Selection
from dashboards.ui.screen import Preferences
from dashboards.ui.tasks import Tasks


class Downloads(Protocol):
    """Each method gives the address from which a file can be saved."""

    def record(self, game_id: str, key: str) -> str: ...

    def report(self, game_id: str, key: str, file: str) -> str:
        """`file` is report.html, report.xlsx, result.bgsplay, or a frame's name and .csv."""

    def box(self, box: int | None, file_type: str) -> str:
        """Without a box, it is the blank template."""

    def library(self) -> str: ...


class Figures(NamedTuple):
    """One view of the history. A row has no column for a value that is unknown."""

    rows: Sequence[dict[str, Any]] = ()
    title: str = ""
    chart: object = None  # only the host knows how to show it
    charts_every_row: bool = True


class HistoryFigures(Protocol):
    def __call__(self, view: str, focus: str, preferences: Preferences) -> Figures: ...


class Host(Protocol):
    @property
    def downloads(self) -> Downloads: ...

    def tasks(self) -> Tasks:
        """A runner for one page's slow work."""

    def history_figures(self, games: Sequence[PastGame], selection: Selection) -> HistoryFigures:
        """It is called in a task, and so is what it returns."""
