"""One tab's pages. The worker passes it each message, stores what changed, and only then shows the answer."""

import json
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl, urlsplit

import msgspec

from companion.errors import CompanionError
from companion.library.database import library_path
from companion.library.store import Store
from companion.wording.words import words_in
from dashboards.hosts.pocket.blocks import BlockWatcher, Changes
from dashboards.hosts.pocket.device import DeviceFacts, DeviceStorage
from dashboards.hosts.pocket.host import PocketHost
from dashboards.hosts.pocket.tasks import Backlog
from dashboards.routes import ROUTES
from dashboards.site import Site, Visitor
from dashboards.ui.nodes import Node
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences
from dashboards.ui.tasks import result_of

Answer = dict[str, Any]


def _split(address: str) -> tuple[str, dict[str, str]]:
    parts = urlsplit(address)
    return parts.path, dict(parse_qsl(parts.query, keep_blank_values=True))


def _json(answer: Answer) -> str:
    return msgspec.json.encode(answer).decode()


class PocketApp:
    def __init__(self, folder: str, post: Callable[[str], None]) -> None:
        """`post` shows a picture at once, in the middle of a task."""
        self._folder = Path(folder)
        self._watcher = BlockWatcher(library_path(self._folder))
        self._backlog = Backlog(lambda: post(_json({"picture": self._paint()})))
        self._site: Site | None = None
        self._storage: DeviceStorage | None = None
        self._painter: Painter | None = None
        self._stop_watching: Callable[[], None] = lambda: None
        self._charted: object = None
        self.file = b""  # the one that was last asked for

    def answer(self, text: str) -> str:
        message = json.loads(text)  # msgspec would refuse half a character, which a field may hold
        match message["kind"]:
            case "open":
                return _json(self._open(message["address"], msgspec.convert(message["facts"], DeviceFacts)))
            case "hear":
                return _json(self._hear(message["said"]))
            case "facts":
                assert self._storage is not None
                self._storage.facts = msgspec.convert(message["facts"], DeviceFacts)
            case "tell":
                self._page.screen.tell(self._page.screen.words(f"pocket.unsaved.{message['problem']}"))
            case "file":
                return _json(self._make_file(message["address"]))
            case "task":
                self._backlog.jobs.popleft()()
        return _json({"picture": self._paint()})

    @property
    def has_task(self) -> bool:
        return bool(self._backlog.jobs)

    def changes(self) -> Changes | None:
        return self._watcher.changes()

    def close(self) -> None:
        self._leave_page()
        if self._site is not None:
            self._site.store.database.close()

    @property
    def _page(self) -> Painter:
        assert self._painter is not None
        return self._painter

    def _paint(self) -> str:
        return self._page.paint(whole=False)

    def _leave_page(self) -> None:
        self._stop_watching()
        self._backlog.jobs.clear()
        self._painter = self._charted = None

    def _open(self, address: str, facts: DeviceFacts) -> Answer:
        self._leave_page()
        preferences = Preferences.of_browser(facts.cookies, facts.languages)
        words = words_in(preferences.language)
        if self._site is None or self._storage is None:
            try:
                store = Store(self._folder, even_damaged=True)
            except CompanionError as error:
                return {"failure": error.sentence(words)}
            self._storage = DeviceStorage(store, facts)
            self._site = Site(store, PocketHost(self._storage, self._backlog))
        self._storage.facts = facts
        path, arguments = _split(address)
        route, notice = ROUTES.get(path), words("access.not_found")
        if route is not None and (route.access != "watch" or "id" in arguments):
            visitor = Visitor(is_host=True, arguments=arguments, cookies=facts.cookies)
            built = result_of(partial(route.build, self._site, visitor, preferences))
            if isinstance(built, Painter):
                self._painter = built
            else:
                notice = built.sentence(words)
        if self._painter is None:
            self._painter = ROUTES["/"].build(self._site, Visitor(is_host=True), preferences)
            self._painter.screen.address = "/"
            self._painter.screen.tell(notice)
        screen = self._painter.screen
        # Only a message changes anything, and each is painted.
        self._stop_watching = screen.watch(lambda: None)
        return {
            "opened": self._painter.paint(),
            "chart_places": len(getattr(screen, "chart_names", [None])),
            "may_update": self._storage.may_update,
        }

    def _hear(self, said: dict[str, Any]) -> Answer:
        if "chart_in_view" in said:
            return {"chart": self._chart() if said["chart_in_view"] else None}
        is_tap = "key" in said
        picture = self._page.paint(whole=not is_tap) if self._page.hear(said) else None
        # The table asks for its chart later, and only while that is in view.
        chart = self._chart() if self._page.screen.charts == "report" else None
        return {"picture": picture, "chart": chart, "is_pong": not is_tap}

    def _chart(self) -> Node | None:
        """None if the device has it already."""
        from companion.analytics.tallies import Tallies  # the home page starts without these
        from dashboards.hosts.pocket.trajectory import trajectory_chart

        screen: Any = self._page.screen
        steps = screen.table.steps
        if steps[-1] is self._charted:
            return None
        self._charted = steps[-1]
        if screen.charts == "report":
            return trajectory_chart(screen.tallies, cursor=steps[-1].number)
        return trajectory_chart(Tallies(steps))

    def _make_file(self, address: str) -> Answer:
        from dashboards.hosts.pocket.files import file_at
        from dashboards.hosts.saved_files import media_type_of

        assert self._site is not None
        screen = self._page.screen
        file = result_of(partial(file_at, self._site, *_split(address), screen.words))
        if isinstance(file, CompanionError):
            screen.tell(screen.explain(file))
            return {"picture": self._paint()}
        self.file = file.data
        is_library = address == self._site.host.downloads.library()
        described = {"name": file.name, "type": media_type_of(file.name), "is_library": is_library}
        return {"picture": self._paint(), "file": described}
