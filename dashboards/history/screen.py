"""What one device has asked of the history, and the last answer that it got."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec
import panel as pn

from companion.errors import CompanionError
from companion.library.store import Store
from dashboards.charts.worker import WORKER
from dashboards.history.upload import Upload
from dashboards.history.views import PAGE, Answer, Request, Views
from dashboards.surface.errands import Errands
from dashboards.surface.screen import Preferences, Screen


class History(Screen):
    def __init__(self, store: Store, preferences: Preferences, view: str = "games") -> None:
        super().__init__(preferences)
        self.store = store
        self.request = Request(view)
        self.answer: Answer | None = None
        self.failure: CompanionError | None = None
        self.progress = (0, 0)
        self._errands = Errands()
        self._asked: Request | None = None
        self._views = Views(store.database.path, partial(self._errands.progress, self._show_progress))
        self.upload = Upload(store.database.path.parent, self._errands, self.read_again)

    @property
    def title(self) -> str:
        return f"{self.words('history.title')} · {super().title}"

    @property
    def waiting(self) -> bool:
        return self.failure is None and (self.answer is None or self.answer.request != self.request)

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        return self._errands.watch(changed)

    def ask(self, **changes: Any) -> None:
        self.request = replace(replace(self.request, shown=PAGE), **changes)
        self.address = "/history" + f"?view={self.request.view}" * (self.request.view != "games")

    def select(self, **changes: Any) -> None:
        self.ask(selection=msgspec.structs.replace(self.request.selection, **changes))

    def read_again(self) -> None:
        self.request = replace(self.request, edition=self.request.edition + 1)

    def players_changed(self) -> None:
        self.select(player=None)
        self.read_again()

    def catch_up(self) -> None:
        """Starts work on the present request, unless that has begun."""
        preferences = self.preferences
        request = self.request = replace(self.request, language=preferences.language, theme=preferences.theme)
        if request != self._asked:
            self._asked, self.failure = request, None
            self._errands.run(WORKER, partial(self._work, request), self._take)

    def _work(self, request: Request) -> Answer | None:
        return self._views.answer(request) if request == self._asked else None

    def _take(self, outcome: Answer | CompanionError | None) -> None:
        self.progress = (0, 0)
        if isinstance(outcome, CompanionError):
            self.failure = outcome
        elif outcome is not None:
            self.answer = outcome

    def _show_progress(self, done: int, total: int) -> None:
        self.progress = (done, total)


class HistoryPlot:
    """The one place in which each view's chart is shown."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._figure: object = None
        # It always holds something, since Bokeh warns of an empty column.
        self.panes = [pn.Column(pn.Spacer(), sizing_mode="stretch_width", margin=0)]

    def update(self) -> None:
        figure = self._history.answer and self._history.answer.figure
        if figure is not self._figure:
            self._figure = figure
            shown = (
                pn.Spacer()
                if figure is None
                else pn.pane.Bokeh(figure, sizing_mode="stretch_width", margin=0)
            )
            self.panes[0].objects = [shown]
