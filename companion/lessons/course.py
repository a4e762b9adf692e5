"""Reads the lessons. A file's name gives its place in the course: 03-building.toml is lesson 3."""

from functools import cache
from pathlib import Path

from companion.bundled import LESSONS
from companion.errors import CompanionError
from companion.lessons.lesson_file import read_lesson
from companion.lessons.pages import Lesson

Course = dict[int, Lesson]
UNNUMBERED = 0  # the place of a teacher's own lesson, which is a course by itself


def read_course(folder: Path) -> Course:
    lessons: Course = {}
    ids: set[str] = set()
    for path in sorted(folder.glob("*.toml")):
        number = path.name.partition("-")[0]
        if not number.isdecimal() or int(number) in lessons:
            raise CompanionError("lesson.file_name", {"file": path.name})
        lessons[int(number)] = read_lesson(path, ids)
    return dict(sorted(lessons.items()))


@cache
def course() -> Course:
    return read_course(LESSONS)
