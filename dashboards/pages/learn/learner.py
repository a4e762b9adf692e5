"""One device's way through the course: the page that is open, and what it has solved."""

from collections.abc import Callable
from functools import partial
from typing import assert_never
from urllib.parse import urlencode

from companion.lessons.course import Course
from companion.lessons.pages import Exercise, Explore, Guided, Page, Quiz
from companion.lessons.texts import told
from dashboards.pages.learn.activity import Activity
from dashboards.pages.learn.exercise import Exercising
from dashboards.pages.learn.explore import Exploring
from dashboards.pages.learn.guided import MOST_GAMES, Guiding
from dashboards.pages.learn.quiz import Quizzing
from dashboards.ui.screen import Preferences, Screen
from dashboards.ui.tasks import Tasks

PROGRESS_COOKIE = "orion-solved"


def learn_path(key: str = "", page: str = "", game: str = "") -> str:
    query = urlencode(
        {name: value for name, value in (("key", key), ("page", page), ("game", game)) if value}
    )
    return f"/learn?{query}" if query else "/learn"


class Learner(Screen):
    def __init__(
        self,
        course: Course,
        preferences: Preferences,
        tasks: Tasks,
        progress: str = "",
        key: str = "",
        games: str = "",
    ) -> None:
        """`progress` is the cookie's text, and `games` the address's bookmarks of the guided game."""
        super().__init__(preferences)
        self.course = course
        self.pages = {page.id: (number, page) for number, lesson in course.items() for page in lesson.pages}
        self.solved = self.pages.keys() & progress.split(".")
        self.page_id: str | None = None
        self.activity: Activity | None = None
        self._tasks, self._key = tasks, key
        self._bookmarks = games.split(".")[:MOST_GAMES]

    @property
    def revision(self) -> int:
        return 0 if self.activity is None else self.activity.table.session.revision

    @property
    def title(self) -> str:
        name = self.words("learn.title")
        if self.page_id is not None:
            page = self.pages[self.page_id][1]
            name = told(self.words, page.title, page)
        return f"{name} · {super().title}"

    @property
    def _pages_so_far(self) -> list[str]:
        """Of the open lesson, up to the open page."""
        if self.page_id is None:
            return []
        ids = [page.id for page in self.course[self.pages[self.page_id][0]].pages]
        return ids[: ids.index(self.page_id) + 1]

    @property
    def depth(self) -> int:
        return super().depth + len(self._pages_so_far)

    def step_back(self) -> None:
        if self.dialogs:
            self.back()
        else:
            self.turn_to(next(reversed(self._pages_so_far[:-1]), None))

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        return self._tasks.watch(changed)

    def _activity_for(self, page: Page) -> Activity:
        solved = partial(self._solve, page.id)
        match page:
            case Explore():
                return Exploring(page, self)
            case Exercise():
                return Exercising(page, self, solved)
            case Quiz():
                return Quizzing(page, self, solved)
            case Guided():
                return Guiding(page, self, self._tasks, solved, self._bookmarks)
            case _:
                assert_never(page)

    def turn_to(self, page_id: str | None) -> None:
        """Anything that is no page's id leads to the contents."""
        self.switch_view()
        self.page_id = page_id if page_id in self.pages else None
        self.activity = None if self.page_id is None else self._activity_for(self.pages[self.page_id][1])
        self.note_address()

    def note_address(self) -> None:
        self.address = learn_path(self._key, self.page_id or "", ".".join(self._bookmarks))

    def prefer(self, name: str, value: str) -> None:
        """The cards are named as they are laid out, so another language lays them again."""
        super().prefer(name, value)
        if name == "language":
            settings = list(self.dialogs)
            self.turn_to(self.page_id)
            self.dialogs += settings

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
        self.cookies[PROGRESS_COOKIE] = ""
        self.close()

    def _solve(self, page_id: str) -> None:
        self.solved.add(page_id)
        self.cookies[PROGRESS_COOKIE] = [page_id]
