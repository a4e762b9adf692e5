"""One try at an exercise: the learner's moves, and the others' replies."""

from companion.errors import CompanionError
from companion.game.steps import Step
from companion.lessons.goals import Shortfall, shortfalls, verdict
from companion.lessons.pages import LEARNER, Exercise
from companion.lessons.scenes import played_out, staged
from companion.lessons.search import Search
from companion.rules.moves import Build, EndRound, Move, Resolve, Transform, is_forced
from companion.wording.words import DEFAULT_LANGUAGE, Words


class Attempt:
    def __init__(self, exercise: Exercise, language: str = DEFAULT_LANGUAGE) -> None:
        self.exercise = exercise
        self.situation = staged(exercise, language=language)
        self.steps = [Step(0, None, None, self.situation.position, ())]
        self._search = Search(exercise)
        self._let_others_reply()

    @property
    def verdict(self) -> bool | None:
        return verdict(self.exercise, self.situation)

    @property
    def met_every_reply(self) -> bool:
        """Whether the others chose from all lines, so that a goal reached against them can't be stopped."""
        return self._search.is_complete

    @property
    def shortfalls(self) -> list[Shortfall]:
        return list(shortfalls(self.exercise.goal, self.situation.position))

    def describe_shortfalls(self, words: Words) -> str:
        return " ".join(each.sentence(words, self.situation.position) for each in self.shortfalls)

    def play(self, move: Move) -> None:
        """Raises `Refused`, and changes nothing, if the rules don't allow it."""
        if self.verdict is not None or not self._is_learners(move):
            raise CompanionError("lesson.not_in_exercise")
        self._make(move)
        self._let_others_reply()

    def _is_learners(self, move: Move) -> bool:
        """Corrections, forced moves and cards from outside the hand would solve anything."""
        if is_forced(move):
            return False
        if isinstance(move, Build | Transform) and move.card not in self.situation.hands[LEARNER]:
            return False
        name = self.situation.position.boards[LEARNER].name
        is_own = isinstance(move, Build | Resolve) and move.player == name
        ends_round = isinstance(move, EndRound) and move.ending is None
        return is_own or ends_round or move in self.situation.actions(LEARNER)

    def _make(self, move: Move) -> None:
        self.situation = after = played_out(self.situation, [move])
        self.steps.append(Step(len(self.steps), move, None, after.position, after.events))

    def _let_others_reply(self) -> None:
        while self.verdict is None and self.situation.mover != LEARNER:
            self._make(self._search.reply(self.situation))


def solved(exercise: Exercise, language: str = DEFAULT_LANGUAGE) -> Attempt:
    """The exercise with its solution played."""
    attempt = Attempt(exercise, language)
    for move in exercise.solution:
        attempt.play(move)
    return attempt
