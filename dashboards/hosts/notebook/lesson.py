"""A lesson, or one of its pages, in a notebook's cell."""

from dataclasses import replace
from functools import partial
from os import PathLike
from pathlib import Path

import msgspec

from companion.lessons.course import UNNUMBERED, Course, course
from companion.lessons.lesson_file import read_lesson
from companion.lessons.pages import Exercise, Lesson, Page
from companion.lessons.what_if import Numbers, with_numbers
from dashboards.hosts.notebook.cell_page import CellPage, Content
from dashboards.pages.learn.course_page import course_page, lone_page
from dashboards.pages.learn.learner import Learner
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences
from dashboards.ui.tasks import Tasks


def _course_with(source: int | str | PathLike[str]) -> tuple[Course, int]:
    """The course that has the lesson, and its number there."""
    if isinstance(source, str | PathLike):
        return {UNNUMBERED: read_lesson(Path(source))}, UNNUMBERED
    if source not in course():
        raise ValueError(f"the lessons are {', '.join(map(str, course()))}, so there is no {source!r}")
    return course(), source


def _page_of(lesson: Lesson, page_id: str | None, what_if: Numbers | None) -> Page:
    pages = {page.id: page for page in lesson.pages}
    if page_id is None or page_id not in pages:
        raise ValueError(f"page must be one of {', '.join(pages)}, not {page_id!r}")
    page = pages[page_id]
    if what_if is None:
        return page
    if not isinstance(page, Exercise):
        raise ValueError(f"what_if changes an exercise, and {page_id!r} isn't one")
    return with_numbers(page, what_if)


def embedded_lesson(
    source: int | str | PathLike[str], preferences: Preferences, page: str | None, what_if: Numbers | None
) -> CellPage:
    lessons, number = _course_with(source)
    is_whole = page is None and what_if is None
    if not is_whole:
        alone = _page_of(lessons[number], page, what_if)
        lessons = {number: msgspec.structs.replace(lessons[number], pages=(alone,))}

    def content() -> Content:
        learner = Learner(lessons, replace(preferences), Tasks())
        learner.turn_to(learner.resume_at(number))
        return Content(
            Painter(learner, partial(course_page if is_whole else lone_page, learner)), learner.watch
        )

    return CellPage(content)
