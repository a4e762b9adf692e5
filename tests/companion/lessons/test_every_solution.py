"""A page's `why` is written for its own solution, so another way to solve it has to be looked at."""

from collections import Counter

import pytest
from msgspec.structs import replace

from companion.lessons.attempt import Attempt, solved
from companion.lessons.course import course
from companion.lessons.goals import verdict
from companion.lessons.pages import LEARNER, Exercise
from companion.lessons.scenes import staged
from companion.lessons.search import Search
from companion.rules.moves import Build, EndRound, Trade

EXERCISES = {
    page.id: page for lesson in course().values() for page in lesson.pages if isinstance(page, Exercise)
}
# These can be solved by other moves too. What their `why` says has to hold at the end of each.
CLAIMS = {
    "taking-turns": lambda ada: ada.food < 3,
    "five-cubes": lambda ada: ada.food >= 7 and ada.loyalty < 10,
}


def solutions(page, search, situation, made=()):
    """Every way that the learner can succeed against the replies that the page makes."""
    if (decided := verdict(page, situation)) is not None:
        yield from [(made, situation.position)] * decided
    elif situation.mover != LEARNER:
        yield from solutions(page, search, situation.after(search.reply(situation)), made)
    else:
        for move, after in situation.continuations():
            if search.can_force(after):
                yield from solutions(page, search, after, (*made, move))


def in_any_order_and_system(moves):
    return Counter(replace(move, system=1) if isinstance(move, Build) else move for move in moves)


@pytest.mark.parametrize("page", EXERCISES.values(), ids=EXERCISES)
def test_the_why_is_true_of_every_solution(page):
    found = list(solutions(page, Search(page), staged(page)))
    assert found
    for moves, end in found:
        if page.id in CLAIMS:
            assert CLAIMS[page.id](end.boards[LEARNER].holds), moves
        else:
            assert in_any_order_and_system(moves) == in_any_order_and_system(page.solution)


def test_income_first_is_not_solved_by_a_trade():
    attempt = Attempt(EXERCISES["income-first"])
    attempt.play(Trade("Ada", "ships", "food"))
    attempt.play(EndRound())
    assert attempt.verdict is False


def test_the_blockade_says_that_the_card_was_not_built_since_ben_transforms_it():
    page = EXERCISES["p-blockade"]
    end = solved(page).situation
    assert (end.position.boards[1].built, end.hands[1]) == ([], ())
    assert page.why["en"] == "Without the food, he couldn't build his big card."
