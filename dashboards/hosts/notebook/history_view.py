"""A library's history as a Panel component, with its filters as parameters."""

import datetime
from collections.abc import Sequence
from typing import Any
from weakref import WeakSet

import param
from param.parameterized import Event

from companion.analytics.history import HistoryFrames
from companion.api.library import Library, store_of
from companion.api.watching import GAME_LOCK
from companion.game.summary import RULES
from companion.library.past import ASIDES, Aside, PastGame, Selection
from companion.rules.setup import FEWEST_PLAYERS, MOST_PLAYERS
from dashboards.host import HistoryFigures
from dashboards.hosts.notebook.cell_page import Content
from dashboards.hosts.notebook.plots import HistoryPlot
from dashboards.hosts.notebook.view import View
from dashboards.hosts.plots.history_figures import history_figures
from dashboards.hosts.server.host import ServerHost
from dashboards.pages.history.page import figures_page
from dashboards.pages.history.screen import History
from dashboards.pages.history.views import SECTIONS, Request
from dashboards.site import Site
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences
from dashboards.ui.tasks import Tasks

_FILTERS = ("since", "until", "player", "player_count", "rules")
_NAMES = ("player", "focus")


class _CellHost(ServerHost):
    """Works at once, and leaves the chart for each document to draw."""

    def tasks(self) -> Tasks:
        return Tasks()

    def history_figures(self, games: Sequence[PastGame], selection: Selection) -> HistoryFigures:
        return history_figures(games, selection, draw=lambda chart: chart)


def _history_of(library: Library) -> History:
    if not isinstance(library, Library):
        raise ValueError(f"library must be a Library, not {type(library).__name__}")
    return History(Site(store_of(library), _CellHost()), Preferences(), Request())


def _choice(objects: Sequence[object], doc: str) -> Any:
    return param.Selector(objects=list(objects), allow_refs=True, doc=doc)


class HistoryView(View):
    """A library's history: its games, and a chart and the figures for each topic.

    Parameters: `library` (Library), `topic` and `focus` (str), the filters of `Library.frames.where`,
    `frames` (what the filters leave), `language` and `theme` (str).
    """

    library: Library = param.ClassSelector(  # type: ignore[assignment]
        class_=Library, allow_refs=True, doc="Library: it is read when this is set or triggered."
    )
    topic: str = param.Selector(  # type: ignore[assignment]
        default="players",
        objects=[view for views in SECTIONS.values() for view in views],
        allow_refs=True,
        doc="str: the frame that is shown, such as games, players or ratings.",
    )
    focus: str | None = _choice([None], "str or None: whose head_to_head, ratings or style is shown.")
    since: datetime.date | None = param.CalendarDate(allow_refs=True, doc="date or None: the first day.")  # type: ignore[assignment]
    until: datetime.date | None = param.CalendarDate(allow_refs=True, doc="date or None: the last day.")  # type: ignore[assignment]
    player: str | None = _choice([None], "str or None: only games with this player.")
    player_count: int | None = _choice(
        [None, *range(FEWEST_PLAYERS, MOST_PLAYERS + 1)], "int or None: only games with so many players."
    )
    rules: str | None = _choice([None, *RULES], "str or None: standard, rulebook or house.")
    include: list[Aside] = param.ListSelector(  # type: ignore[assignment]
        default=[], objects=list(ASIDES), allow_refs=True, doc="list of str: the kinds to count as well."
    )
    frames: HistoryFrames = param.Parameter(  # type: ignore[assignment]
        constant=True, doc="The history's frames, of the games that the filters leave."
    )

    def __init__(self, library: Library, **params: Any) -> None:
        names = {name: params.pop(name) for name in _NAMES if name in params}
        super().__init__(library=library, **params)
        self._history, self._read = _history_of(self.library), self.library
        self._painters: WeakSet[Painter] = WeakSet()
        self._framed: object = None
        self.param.watch(self._changed, [name for name in self.param if name not in ("name", "frames")])
        self._changed()
        self.param.update(names)

    def _changed(self, *events: Event) -> None:
        with GAME_LOCK:
            if self.library is not self._read:
                self._history, self._read, self._framed = _history_of(self.library), self.library, None
                for painter in self._painters:
                    painter.screen = self._history
            history, filters = self._history, {name: getattr(self, name) for name in _FILTERS}
            if any(event.name == "library" for event in events):
                history.read_again()
            history.preferences.language, history.preferences.theme = self.language, self.theme
            wanted = (self.topic, self.focus, Selection(**filters, include=frozenset(self.include)))
            if wanted != (history.request.view, history.request.focus, history.request.selection):
                history.ask(view=wanted[0], focus=wanted[1], selection=wanted[2])
            history.catch_up()
            self._note_answer()
            self._repaint()

    def _note_answer(self) -> None:
        answer = self._history.answer
        if self._history.failure is not None or answer is None:
            raise self._history.failure or AssertionError
        for name in _NAMES:
            if self.param[name].objects != (people := [None, *answer.everyone]):
                self.param[name].objects = people
        self._take(**{name: None for name in _NAMES if getattr(self, name) not in people})
        answer = self._history.answer or answer
        if self._framed != (framed := (answer.request.edition, answer.request.selection)):
            self._framed = framed
            with param.edit_constant(self):
                path = store_of(self.library).database.path
                self.frames = HistoryFrames(answer.past.games, answer.request.selection, library=path)

    def _after_tap(self) -> None:
        request = self._history.request
        included = [kind for kind in ASIDES if kind in request.selection.include]
        self._take(
            topic=request.view,
            focus=request.focus,
            include=self.include if set(self.include) == set(included) else included,
            **{name: getattr(request.selection, name) for name in _FILTERS},
        )

    def _content(self) -> Content:
        painter = Painter(self._history, lambda ui: figures_page(self._history, ui))
        self._painters.add(painter)
        return Content(painter, self._attach, lambda _: HistoryPlot(lambda: self._history), self._after_tap)
