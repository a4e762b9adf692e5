"""Tries every move of every player. It proves the puzzles, and plays the learner's opponents."""

from collections.abc import Hashable

from companion.lessons.goals import verdict
from companion.lessons.pages import LEARNER, Exercise
from companion.lessons.situation import Situation
from companion.rules.moves import Move, Research, Trade
from companion.rules.scoring import ranking_of

# In one try at an exercise: about a second's work. A count, so that replies are the same on every machine.
MOST_POSITIONS = 30_000
_MOST_MOVES_AHEAD = 60


class TooManyLines(Exception):
    """The search has used up its positions."""


def _key(situation: Situation) -> Hashable:
    position = situation.position
    boards = tuple(
        (board.holds, board.systems, board.advisor, board.pending, board.activated, board.attacked)
        for board in position.boards
    )
    return boards, position.cursor, situation.hands, situation.made


class Search:
    def __init__(self, exercise: Exercise) -> None:
        self._exercise = exercise
        self._known: dict[Hashable, bool] = {}
        self._positions = 0
        self.is_complete = True  # every reply so far was picked by trying all lines

    def can_force(self, situation: Situation, ahead: int = 0) -> bool:
        """Whether the learner can reach the goal, whatever the others do. Raises `TooManyLines`."""
        self._positions += 1
        if self._positions > MOST_POSITIONS or ahead > _MOST_MOVES_AHEAD:
            raise TooManyLines
        if (decided := verdict(self._exercise, situation)) is not None:
            return decided
        key = _key(situation)
        if key not in self._known:
            needed = any if situation.mover == LEARNER else all
            self._known[key] = needed(
                self.can_force(after, ahead + 1) for _, after in situation.continuations()
            )
        return self._known[key]

    def winning_moves(self, situation: Situation) -> list[Move]:
        return [move for move, after in situation.continuations() if self.can_force(after)]

    def reply(self, situation: Situation) -> Move:
        """A move that stops the learner if any does; among equals, the one that gains most on them.

        Where there are too many lines to try, it is just the one that gains most.
        """
        seat = situation.mover

        def lead(option: tuple[Move, Situation]) -> tuple[int, bool]:
            move, after = option
            scores = ranking_of(after.position).scores
            # These lose a tie: trading to and fro looks silly, and research draws cards that nobody sees.
            return scores[seat].total - scores[LEARNER].total, not isinstance(move, Trade | Research)

        options = sorted(situation.continuations(), key=lead, reverse=True)
        try:
            return next((move for move, after in options if not self.can_force(after)), options[0][0])
        except TooManyLines:
            self.is_complete = False
            return options[0][0]
