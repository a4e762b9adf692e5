"""A lesson in a notebook's cell."""

from functools import partial

import panel as pn

from companion.lessons.course import course
from dashboards.learn.course_page import course_page
from dashboards.learn.learner import Learner
from dashboards.surface.errands import Errands
from dashboards.surface.painter import Painter
from dashboards.surface.screen import Preferences
from dashboards.surface.surface import Surface


def embedded_lesson(number: int, language: str) -> Surface:
    preferences = Preferences.asked_for(language)
    if number not in course():
        raise ValueError(f"the lessons are {', '.join(map(str, course()))}, so there is no {number!r}")
    pn.extension(inline=True)  # or the cell would fetch its scripts from the internet
    learner = Learner(course(), preferences, Errands(at_once=True))
    learner.turn_to(learner.resume_at(number))
    return Surface(Painter(learner, partial(course_page, learner)))
