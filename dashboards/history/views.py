"""Works out what one view of the history page shows. All of it runs off the event loop."""

from collections import Counter
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.library.database import Database
from companion.library.past import Past, PastGame, Selection, read_past
from companion.library.summaries import Progress

if TYPE_CHECKING:
    from companion.analytics.history import HistoryFrames

# Each view but the list of games shows the frame of its name.
SECTIONS = {
    "games": ("games",),
    "people": ("players", "head_to_head", "ratings", "style"),
    "winning": ("civilizations", "seat_order", "advisors", "cards"),
    "ends": ("endings", "tiebreaks"),
}
OF_ONE_PLAYER = ("head_to_head", "ratings", "style")
PAGE = 24
MOST_CHARTED = 12  # rows of a chart of rates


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
    rows: list[dict[str, Any]] = field(default_factory=list)
    more: bool = False
    title: str = ""
    figure: Any = None


def _by_games_played(games: list[PastGame]) -> list[str]:
    return [
        name for name, _ in Counter(name for game in games for name in game.players).most_common() if name
    ]


class Views:
    """Keeps what it has read and worked out for as long as the requests allow."""

    def __init__(self, library: Path, progress: Progress) -> None:
        self._library, self._progress = library, progress
        self._past: tuple[int, Past] | None = None
        self._frames: tuple[object, HistoryFrames] | None = None

    def answer(self, request: Request) -> Answer:
        if self._past is None or self._past[0] != request.edition:
            with closing(Database(self._library)) as database:  # the server's own is for the tables
                self._past = (request.edition, read_past(database, self._progress))
        past = self._past[1]
        games = [game for game in past.games if request.selection.admits(game)]
        players = _by_games_played(games)
        wanted = (request.focus, request.selection.player, *players[:1])
        focus = next((name for name in wanted if name in players), None)
        answer = Answer(request, past, games, _by_games_played(past.games), players, focus)
        if request.view == "games":
            answer.more = len(games) > request.shown
        elif games:
            self._add_figures(answer)
        return answer

    def _add_figures(self, answer: Answer) -> None:
        # pandas and HoloViews are slow to import, and the list of games needs neither.
        from companion.analytics.history import HistoryFrames
        from dashboards.charts.looks import Look, untitled
        from dashboards.history.figures import figures_of

        request = answer.request
        if self._frames is None or self._frames[0] != (request.edition, request.selection):
            frames = HistoryFrames(answer.games, request.selection)
            self._frames = ((request.edition, request.selection), frames)
        look = Look(request.language, request.theme)
        table, chart = figures_of(self._frames[1], request.view, answer.focus or "", look)
        answer.rows = [
            {str(column): value for column, value in row.items() if value == value}  # NaN is unknown
            for row in table.head(request.shown).to_dict("records")
        ]
        answer.more = len(table) > request.shown
        if chart is not None:
            answer.title, answer.figure = untitled(chart)
