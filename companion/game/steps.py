"""A game replayed: each move with the position that it led to."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from companion.errors import Refused
from companion.rules import referee
from companion.rules.events import Event
from companion.rules.moves import SHOWN, Adjust, Move, Redefine, Set
from companion.rules.position import Position
from companion.rules.scoring import Ranking, ranking_of
from companion.rules.setup import Setup


@dataclass(frozen=True, eq=False)
class Step:
    number: int  # 0 is the set-up, which has no move
    move: Move | None
    author: str | None
    position: Position
    events: tuple[Event, ...]

    @cached_property
    def ranking(self) -> Ranking:
        return ranking_of(self.position)

    @cached_property
    def totals(self) -> tuple[int, ...]:
        return tuple(score.total for score in self.ranking.scores)

    @property
    def is_correction(self) -> bool:
        """Not a piece's first description, a number that was right already, or one stated by rounds."""
        if isinstance(self.move, Redefine):
            return not self.position.setup.of(self.move.kind)[self.move.old].undescribed
        if isinstance(self.move, Set):
            is_confirmed = self.move.holds and not self.events and self.move.systems is None
            return not (self.position.by_rounds or is_confirmed)
        return isinstance(self.move, Adjust) and self.move.note != SHOWN


def first_step(setup: Setup) -> Step:
    outcome = referee.opening(setup)
    return Step(0, None, None, outcome.position, outcome.events)


def replay(position: Position, number: int, moves: Iterable[tuple[Move, str | None]]) -> list[Step]:
    """The steps after move `number`, from each move and its author."""
    steps = []
    for move, author in moves:
        number += 1
        outcome = referee.play(position, move)
        if isinstance(outcome, tuple):
            raise Refused(outcome, number)
        position = outcome.position
        steps.append(Step(number, move, author, position, outcome.events))
    return steps
