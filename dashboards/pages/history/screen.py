"""What one device has asked of the history, and the last answer that it got."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

import msgspec

from companion.errors import CompanionError
from dashboards.addresses import history_path
from dashboards.pages.history.address import query_of
from dashboards.pages.history.upload import Uploads
from dashboards.pages.history.views import PAGE, Answer, Request, Views
from dashboards.site import Site
from dashboards.ui.screen import Preferences, Screen

_FIRST_PREVIEWED = 6


class History(Screen):
    charts = "history"

    def __init__(self, site: Site, preferences: Preferences, request: Request) -> None:
        super().__init__(preferences)
        self.site, self.store = site, site.store
        self.request = request
        self.answer: Answer | None = None
        self.failure: CompanionError | None = None
        self.progress = (0, 0)
        self._tasks = site.host.tasks()
        self._asked: Request | None = None
        self._views = Views(
            self.store.database.path, site.host, partial(self._tasks.progress, self._show_progress)
        )
        self.uploads = Uploads(self.store.database.path.parent, self._tasks, self._imported)
        self.games_previewed = _FIRST_PREVIEWED
        self.exports_before = len(site.exports)

    @property
    def revision(self) -> int:
        return self.uploads.edition + len(self.site.exports)

    def preview_more(self) -> None:
        self.games_previewed += PAGE

    def _imported(self) -> None:
        self.store.refresh_open_games()
        self.read_again()

    @property
    def title(self) -> str:
        return f"{self.words('history.title')} · {super().title}"

    @property
    def waiting(self) -> bool:
        return self.failure is None and (self.answer is None or self.answer.request != self.request)

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        return self._tasks.watch(changed)

    def ask(self, **changes: Any) -> None:
        self.request = replace(replace(self.request, shown=PAGE), **changes)
        self.address = history_path(query_of(self.request))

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
            self._tasks.run("charts", partial(self._work, request), self._take)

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
