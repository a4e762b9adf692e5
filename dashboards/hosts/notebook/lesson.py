"""A lesson in a notebook's cell."""

from functools import partial

import panel as pn

from companion.lessons.course import course
from dashboards.hosts.page_view import PageView
from dashboards.pages.learn.course_page import course_page
from dashboards.pages.learn.learner import Learner
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences
from dashboards.ui.tasks import Tasks


def embedded_lesson(number: int, language: str) -> PageView:
    preferences = Preferences.asked_for(language)
    if number not in course():
        raise ValueError(f"the lessons are {', '.join(map(str, course()))}, so there is no {number!r}")
    pn.extension(inline=True)  # or the cell would fetch its scripts from the internet
    learner = Learner(course(), preferences, Tasks())
    learner.turn_to(learner.resume_at(number))
    return PageView(Painter(learner, partial(course_page, learner)))
