"""Works out what one view of the history page shows. All of it runs off the event loop."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path

from companion.library.database import Database
from companion.library.imports.undo import LastImport, last_import
from companion.library.past import Past, PastGame, Selection, read_past
from companion.library.summaries import Progress
from dashboards.host import Figures, HistoryFigures, Host
from dashboards.ui.screen import Preferences

# Each view but the list of games shows the frame of its name.
SECTIONS = {
    "games": ("games",),
    "people": ("players", "head_to_head", "ratings", "style", "leads"),
    "winning": ("civilizations", "seat_order", "advisors", "cards"),
    "ends": ("endings", "tiebreaks"),
}
OF_ONE_PLAYER = ("head_to_head", "ratings", "style")
PAGE = 24


def sections_of(host: Host) -> dict[str, list[str]]:
    """The views that this host can work out."""
    offered = {name: [v for v in views if host.offers(f"history.{v}")] for name, views in SECTIONS.items()}
    return {name: views for name, views in offered.items() if views}


@dataclass(frozen=True)
class Request:
    view: str = "games"
    selection: Selection = field(default_factory=Selection)
    focus: str | None = None  # whose view it is, for those OF_ONE_PLAYER
    shown: int = PAGE
    language: str = "en"
    theme: str = "dark"
    edition: int = 0  # raised whenever the library has to be read again


@dataclass
class Answer:
    request: Request
    past: Past
    games: list[PastGame]  # those selected
    everyone: list[str]  # whoever played most first
    players: list[str]  # of the selected games
    focus: str | None
    last_import: LastImport | None
    figures: Figures = field(default_factory=Figures)

    @property
    def has_more(self) -> bool:
        return len(self.games if self.request.view == "games" else self.figures.rows) > self.request.shown


def _by_games_played(games: list[PastGame]) -> list[str]:
    return [
        name for name, _ in Counter(name for game in games for name in game.players).most_common() if name
    ]


class Views:
    """Keeps what it has read and worked out for as long as the requests allow."""

    def __init__(self, library: Path, host: Host, progress: Progress) -> None:
        self._library, self._host, self._progress = library, host, progress
        self._past: tuple[int, Past, LastImport | None] | None = None
        self._figures: tuple[object, HistoryFigures] | None = None

    def answer(self, request: Request) -> Answer:
        if self._past is None or self._past[0] != request.edition:
            with closing(Database(self._library)) as database:  # the server's own is for the tables
                self._past = (request.edition, read_past(database, self._progress), last_import(database))
        _, past, last = self._past
        games = [game for game in past.games if request.selection.admits(game)]
        players = _by_games_played(games)
        wanted = (request.focus, request.selection.player, *players[:1])
        focus = next((name for name in wanted if name in players), None)
        answer = Answer(request, past, games, _by_games_played(past.games), players, focus, last)
        if games and request.view != "games":
            chosen = (request.edition, request.selection)
            if self._figures is None or self._figures[0] != chosen:
                self._figures = (chosen, self._host.history_figures(games, request.selection))
            look = Preferences(request.language, request.theme)
            answer.figures = self._figures[1](request.view, focus or "", look)
        return answer
