"""What a table is told and not told while a game is tracked by rounds."""

from collections.abc import Sequence
from itertools import pairwise, takewhile
from typing import NamedTuple

from companion.game.steps import Step
from companion.rules.amounts import Quantity
from companion.rules.moves import JOINING, Action, EndRound, Move, Set, Track
from companion.rules.position import Board, Position
from companion.rules.rounds import endings_met

NOTED_EACH_ROUND: tuple[Quantity, ...] = ("vp", "loyalty")


def unstated(board: Board) -> list[Quantity]:
    return [quantity for quantity in NOTED_EACH_ROUND if quantity not in board.stated]


def confirmations(position: Position, seats: Sequence[int]) -> tuple[Set, ...]:
    """The moves that state, as last known, whichever of a round's numbers these players haven't."""
    boards = (position.boards[seat] for seat in seats)
    return tuple(
        Set(board.name, {quantity: board.holds[quantity] for quantity in unstated(board)})
        for board in boards
        if unstated(board)
    )


def round_ends(steps: Sequence[Step]) -> dict[int, Step]:
    """By round, the last step that could tell it anything. After the end it is still the last round."""
    return {step.position.round: step for step in steps}


def last_known(steps: Sequence[Step], seat: int, quantity: Quantity) -> Step:
    """The latest step at which that number was tracked or stated."""
    return next(
        step
        for step in reversed(steps)
        if not step.position.by_rounds or quantity in step.position.boards[seat].stated
    )


def is_joining(steps: Sequence[Step]) -> bool:
    position = steps[-1].position
    if not position.by_rounds or position.ended_by:
        return False
    return next(step.move for step in reversed(steps) if isinstance(step.move, Track)).note == JOINING


def stacks_stated(steps: Sequence[Step]) -> set[str]:
    """The players whose stacks have been stated since the last switch of tracking."""
    since = takewhile(lambda move: not isinstance(move, Track), (step.move for step in reversed(steps)))
    return {move.player for move in since if isinstance(move, Set) and move.systems is not None}


def ending_is_disproved(position: Position) -> bool:
    """Whether the game ended on loyalty alone, and the last numbers show none that would end it."""
    has_loyalties = all("loyalty" in board.stated for board in position.boards)
    return position.ended_by == ("loyalty",) and has_loyalties and not endings_met(position)


def joining_moves(steps: Sequence[Step]) -> set[int]:
    """Each switch to moves, and the `set`s right after it that hand out the cubes. They correct nothing."""
    found: set[int] = set()
    for before, step in pairwise(steps):
        move = step.move
        is_cubes = isinstance(move, Set) and move.holds.keys() == {"actions"}
        if (before.position.by_rounds and not step.position.by_rounds) or (
            is_cubes and before.number in found
        ):
            found.add(step.number)
    return found


def first_is_open(steps: Sequence[Step]) -> bool:
    """Whether another first player would leave every move as it is."""
    return not any(isinstance(step.move, Action) or step.position.phase == "start" for step in steps[1:])


def first_at_the_start(first_now: int, round_now: int, players: int) -> int:
    """The seat that began, since the token passes to the left each round."""
    return (first_now - (round_now - 1)) % players


def skipping_to(round_wanted: int, round_now: int = 1) -> tuple[Move, ...]:
    return (EndRound(),) * (round_wanted - round_now)


class Point(NamedTuple):
    step: Step
    totals: tuple[int | None, ...]  # in seat order; None where the player's weren't stated


class Trajectory(NamedTuple):
    points: list[Point]
    has_card_points: bool  # if not, it is VP plus loyalty, and a finished game's last point adds them


def trajectory(steps: Sequence[Step]) -> Trajectory:
    """A point for each move that was tracked, and one for each round that was tracked without its moves."""
    if not any(step.position.by_rounds for step in steps):
        return Trajectory([Point(step, step.totals) for step in steps], True)
    ends, last = round_ends(steps), steps[-1]
    shown = [step for step in steps if not step.position.by_rounds or step is ends[step.position.round]]
    noted = [(step, board) for step in shown if step.position.by_rounds for board in step.position.boards]
    always = all("card_vp" in board.stated for _, board in noted if not unstated(board))
    before_the_end = any("card_vp" in board.stated for step, board in noted if step is not last)
    has_card_points = always and (before_the_end or any(not step.position.by_rounds for step in steps[1:]))

    def point(step: Step, *, with_cards: bool) -> Point:
        position, totals = step.position, []
        for board, score in zip(position.boards, step.ranking.scores, strict=True):
            lacks = position.by_rounds and (unstated(board) or (with_cards and "card_vp" not in board.stated))
            totals.append(None if lacks else score.total if with_cards else score.vp + score.loyalty)
        return Point(step, tuple(totals))

    points = [point(step, with_cards=has_card_points) for step in shown]
    if last.position.ended_by and not has_card_points:
        points.append(point(last, with_cards=True))
    return Trajectory(points, has_card_points)
