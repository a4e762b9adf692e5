"""Reads the lessons. A file's name gives its place in the course: 03-building.toml is lesson 3."""

import tomllib
from functools import cache
from pathlib import Path

from companion.bundled import LESSONS
from companion.errors import CompanionError, InvalidRecord
from companion.formats.validation import convert
from companion.lessons.checks import check_lesson
from companion.lessons.pages import Lesson

Course = dict[int, Lesson]


def read_course(folder: Path) -> Course:
    lessons: Course = {}
    ids: set[str] = set()
    for path in sorted(folder.glob("*.toml")):
        number = path.name.partition("-")[0]
        if not number.isdecimal() or int(number) in lessons:
            raise CompanionError("lesson.file_name", {"file": path.name})
        try:
            lesson = convert(tomllib.loads(path.read_text(encoding="utf-8-sig")), Lesson)
            check_lesson(lesson, ids)
        except (tomllib.TOMLDecodeError, UnicodeDecodeError, InvalidRecord) as error:
            raise CompanionError("lesson.file", {"file": path.name, "cause": str(error)}) from None
        lessons[int(number)] = lesson
    return dict(sorted(lessons.items()))


@cache
def course() -> Course:
    return read_course(LESSONS)
