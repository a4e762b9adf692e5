"""One device's way through the course: the page that is open, and what it has solved."""

from collections.abc import Callable
from functools import partial
from typing import Protocol, assert_never
from urllib.parse import urlencode

from companion.lessons.course import Course
from companion.lessons.pages import Exercise, Explore, Guided, Page, Quiz
from companion.lessons.texts import told
from dashboards.pages.learn.activity import Surround
from dashboards.pages.learn.exercise import Exercising
from dashboards.pages.learn.explore import Exploring
from dashboards.pages.learn.guided import Guiding
from dashboards.pages.learn.quiz import Quizzing
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node
from dashboards.ui.screen import Dialog, Preferences, Screen
from dashboards.ui.tasks import Tasks

PROGRESS_COOKIE = "orion-solved"


class Activity(Protocol):
    """A `Screen`, such as a `Table`, that can draw itself inside a lesson."""

    dialogs: list[Dialog]
    notice: str | None

    @property
    def view_version(self) -> str: ...

    def tapped(self, view_version: str, key: str) -> None: ...

    def draw(self, ui: Frame, around: Surround) -> Node: ...


def activity_for(
    page: Page, preferences: Preferences, tasks: Tasks, solved: Callable[[], None], bookmark: str
) -> Activity:
    match page:
        case Explore():
            return Exploring(page, preferences)
        case Exercise():
            return Exercising(page, preferences, solved)
        case Quiz():
            return Quizzing(page, preferences, solved)
        case Guided():
            return Guiding(page, preferences, tasks, solved, bookmark)
        case _:
            assert_never(page)


def learn_path(key: str = "", page: str = "", game: str = "") -> str:
    query = urlencode(
        {name: value for name, value in (("key", key), ("page", page), ("game", game)) if value}
    )
    return f"/learn?{query}" if query else "/learn"


class Learner(Screen):
    """While a page is open, the dialogs, notices and taps are its activity's."""

    def __init__(
        self,
        course: Course,
        preferences: Preferences,
        tasks: Tasks,
        progress: str = "",
        key: str = "",
    ) -> None:
        self.activity: Activity | None = None
        self._contents = Screen(preferences)
        super().__init__(preferences)
        self.course = course
        self.pages = {page.id: (number, page) for number, lesson in course.items() for page in lesson.pages}
        self.solved = self.pages.keys() & progress.split(".")
        self.page_id: str | None = None
        self._tasks, self._key = tasks, key
        self._visits = 0

    @property
    def dialogs(self) -> list[Dialog]:
        return (self.activity or self._contents).dialogs

    @dialogs.setter
    def dialogs(self, dialogs: list[Dialog]) -> None:
        (self.activity or self._contents).dialogs = dialogs

    @property
    def notice(self) -> str | None:
        return (self.activity or self._contents).notice

    @notice.setter
    def notice(self, notice: str | None) -> None:
        (self.activity or self._contents).notice = notice

    @property
    def view_version(self) -> str:
        return f"{self._visits}/{self.activity.view_version if self.activity else ''}"

    @property
    def title(self) -> str:
        name = self.words("learn.title")
        if self.page_id is not None:
            name = told(self.words, self.pages[self.page_id][1].title)
        return f"{name} · {super().title}"

    def tapped(self, view_version: str, key: str) -> None:
        visit, _, own = view_version.partition("/")
        if self.activity is not None:
            self.activity.tapped(own if visit == str(self._visits) else "", key)

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        return self._tasks.watch(changed)

    def turn_to(self, page_id: str | None, bookmark: str = "") -> None:
        """Anything that is no page's id leads to the contents."""
        self._visits += 1
        self.page_id = self.activity = None
        if page_id is not None and page_id in self.pages:
            self.activity = activity_for(
                self.pages[page_id][1],
                self.preferences,
                self._tasks,
                partial(self._solve, page_id),
                bookmark,
            )
            self.page_id = page_id
        self.note_address()

    @property
    def _bookmark(self) -> str:
        return self.activity.bookmark if isinstance(self.activity, Guiding) else ""

    def note_address(self) -> None:
        self.address = learn_path(self._key, self.page_id or "", self._bookmark)

    def prefer(self, name: str, value: str) -> None:
        """The cards are named as they are laid out, so another language lays them again."""
        super().prefer(name, value)
        if name == "language":
            dialogs = self.dialogs
            self.turn_to(self.page_id, self._bookmark)
            self.dialogs = dialogs

    def resume_at(self, number: int) -> str:
        """The page after the last that was solved in a row, so that no reading is skipped."""
        lesson = self.course[number]
        ids, start = [page.id for page in lesson.pages], 0
        for task in lesson.tasks:
            if task not in self.solved:
                return ids[start]
            start = ids.index(task) + 1
        return ids[0]

    def forget(self) -> None:
        self.solved.clear()
        self._remember()
        self.close()

    def _solve(self, page_id: str) -> None:
        self.solved.add(page_id)
        self._remember()

    def _remember(self) -> None:
        self.cookies[PROGRESS_COOKIE] = ".".join(sorted(self.solved))
