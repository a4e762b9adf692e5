"""A page with other numbers on its table. The engine works out what is true of it then."""

from collections.abc import Mapping

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.formats.record import plain
from companion.formats.validation import convert, unknown
from companion.lessons.attempt import Attempt
from companion.lessons.checks import check_amount
from companion.lessons.pages import Dial, Exercise, ReachedScene
from companion.lessons.scenes import laid
from companion.lessons.search import Search, TooManyLines
from companion.rules.amounts import Number, Quantity
from companion.rules.moves import Move
from companion.wording.words import languages, words_in

Numbers = Mapping[str, Mapping[str, int]]  # by player and quantity


def _dialled(page: Exercise, numbers: Numbers) -> dict[Dial, int]:
    setup, dialled = laid(page).position.setup, {}
    for name, holds in convert(plain(numbers), dict[str, dict[Quantity, Number]], ("what_if",)).items():
        if name not in setup.names:
            raise unknown("unknown_player", name, setup.names, ("what_if",))
        for quantity, amount in holds.items():
            check_amount(setup.rules, quantity, amount, ("what_if", name, quantity))
            dialled[Dial(name, quantity)] = amount
    return dialled


def _solution(page: Exercise) -> tuple[Move, ...] | None:
    """None if there is none. It keeps to the page's own where that still works."""
    attempt, search, line = Attempt(page), Search(page), []
    while attempt.verdict is None:
        if not (moves := search.winning_moves(attempt.situation)):
            return None
        line.append(next((move for move in page.solution if move in moves), moves[0]))
        attempt.play(line[-1])
    return tuple(line) if attempt.verdict else None


def with_numbers(page: Exercise, numbers: Numbers) -> Exercise:
    """Its hint and its lesson were written for the old numbers, so they give way to the engine's finding."""
    position, scene = laid(page, _dialled(page, numbers)).position, page.table
    if isinstance(scene, ReachedScene):
        page = replace(page, table=replace(scene, position=position))
    else:
        seats = tuple(
            replace(seat, holds=board.holds, hand=seat.hand[: board.holds.hand])
            for seat, board in zip(scene.seats, position.boards, strict=True)
        )
        page = replace(page, table=replace(scene, seats=seats))
    try:
        solution = _solution(page)
        finding = "impossible" if solution is None else "possible"
    except TooManyLines:
        solution, finding = None, "unknown"
    except CompanionError as error:  # the moves before the learner's can't be made with these numbers
        raise CompanionError("record.lesson.unplayable", {"cause": str(error)}) from None
    hint, why = ({code: words_in(code)(f"what_if.{key}") for code in languages()} for key in (finding, "why"))
    return replace(page, solution=solution or (), hint=hint, why=why)
