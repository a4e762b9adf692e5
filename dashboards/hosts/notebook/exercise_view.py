"""An exercise as a Panel component, with its result as a parameter."""

from functools import partial
from typing import Any

import param
from param.parameterized import Event

from companion.lessons.course import UNNUMBERED
from companion.lessons.pages import Exercise, Lesson
from dashboards.hosts.notebook.cell_page import Content
from dashboards.hosts.notebook.view import View
from dashboards.pages.learn.course_page import lone_page
from dashboards.pages.learn.exercise import Exercising
from dashboards.pages.learn.learner import Learner
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences
from dashboards.ui.tasks import Tasks


class ExerciseView(View):
    """What `exercise` returns. Parameters: `result`, `language` and `theme` (all str)."""

    result: str = param.Selector(  # type: ignore[assignment]
        objects=["open", "solved", "failed", "shown"],
        constant=True,
        doc="str: of the try on the table. It is open, solved, failed, or shown if the solution was.",
    )

    def __init__(self, page: Exercise, **params: Any) -> None:
        super().__init__(**params)
        lesson = Lesson(title="", summary="", pages=(page,))
        self._learner = Learner({UNNUMBERED: lesson}, Preferences(self.language, self.theme), Tasks())
        self._learner.turn_to(page.id)
        self.param.watch(self._prefer, ["language", "theme"])

    def _prefer(self, *events: Event) -> None:
        for event in events:
            self._learner.prefer(event.name, event.new)
        self._note_result()

    def _note_result(self) -> None:
        assert isinstance(self._learner.activity, Exercising)
        with param.edit_constant(self):
            self.result = self._learner.activity.result
        self._repaint()

    def _content(self) -> Content:
        painter = Painter(self._learner, partial(lone_page, self._learner))
        return Content(painter, self._attach, after_tap=self._note_result)
