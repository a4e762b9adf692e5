"""What the engine has shown of a checked lesson's tasks."""

from collections.abc import Iterator

from msgspec.structs import replace

from companion.lessons.attempt import Attempt, solved
from companion.lessons.pages import Exercise, Lesson, Quiz
from companion.lessons.search import Search, TooManyLines
from companion.rules.moves import Build
from companion.wording.words import Words


def _first_moves(page: Exercise) -> int | None:
    """How many win, if they can all be tried. The same card in another system is the same idea."""
    try:
        moves = Search(page).winning_moves(Attempt(page).situation)
    except TooManyLines:
        return None
    return len({replace(move, system=1) if isinstance(move, Build) else move for move in moves})


def proofs(words: Words, lesson: Lesson) -> Iterator[str]:
    """A line for each exercise and quiz."""
    for page in lesson.pages:
        if isinstance(page, Quiz):
            yield words("check.quiz", page=page.id)
        elif isinstance(page, Exercise):
            line = words("check.proved" if solved(page).met_every_reply else "check.tried", page=page.id)
            ways = _first_moves(page) if lesson.puzzles else None
            yield f"{line} {words('check.other_ways', ways=ways)}" if ways and ways > 1 else line
