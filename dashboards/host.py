"""What a page asks of whatever shows it: a server, a notebook or a browser alone."""

from collections.abc import Callable, Sequence
from typing import Any, Literal, NamedTuple, Protocol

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


class Phones(Protocol):
    """The switch that lets other devices on the home network connect."""

    @property
    def are_on(self) -> bool: ...

    @property
    def own_origin(self) -> str:
        """The address that works on this machine, whether phones are on or off."""

    def origins(self) -> list[str]:
        """The addresses by which phones connect while they are on, the likeliest first."""

    def turn(self, *, on: bool) -> None:
        """Raises `CompanionError` if it can't. Turning off also cuts off the devices that are connected."""

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Calls `changed` after each turn. Returns the way to stop."""


class BrowserStorage(Protocol):
    """A library that is kept by a browser, which may run out of room or clear it."""

    @property
    def risk(self) -> Literal["full", "private", "evictable"] | None: ...

    @property
    def install(self) -> Literal["done", "offered", "by_hand"]:
        """Whether the app is on the home screen, and if not, whether the browser lets a button add it."""

    @property
    def games_not_copied(self) -> int:
        """Those played since the library was last saved to a file."""

    @property
    def may_update(self) -> bool:
        """Whether a new version has been fetched, and no game is being played."""


class Host(Protocol):
    def offers(self, feature: str) -> bool:
        """Pages leave out what it doesn't: `history.VIEW`, `chart.NAME`, `report.FILE_TYPE`, `big_screen`."""

    @property
    def browser_storage(self) -> BrowserStorage | None:
        """None where the library is a file on a disk."""

    @property
    def phones(self) -> Phones | None:
        """None where no other device could connect."""

    @property
    def downloads(self) -> Downloads: ...

    def tasks(self) -> Tasks:
        """A runner for one page's slow work."""

    def history_figures(self, games: Sequence[PastGame], selection: Selection) -> HistoryFigures:
        """It is called in a task, and so is what it returns."""
