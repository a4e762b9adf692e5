"""A game against bots, as a session: the person's moves, the bots' answers and the coach."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Generic, TypeVar, cast

from companion.errors import CompanionError, Stale
from companion.game.entries import Play, Redo, Undo
from companion.game.steps import Step
from companion.practice.coach import Advice, advise
from companion.practice.deal import Cards, CardsDue
from companion.practice.game import PERSON, PracticeGame
from companion.practice.moves import PracticeMove
from companion.practice.reviewing.verdicts import Review
from companion.practice.view import sight_in
from companion.rules.moves import AnyAction, Move
from companion.rules.setup import Setup
from dashboards.pages.table.roles import Role
from dashboards.pages.table.session import Allowed, Session, Submission
from dashboards.pages.table.table import Table
from dashboards.ui.screen import Screen
from dashboards.ui.tasks import Tasks

T = TypeVar("T")
_SEAT = Role("seat", PERSON)


def make(table: Table, move: PracticeMove) -> None:
    """A swap or a discard is no move of a record's, but a practice session takes it as one."""
    table.submit(Play((cast(Move, move),)))


class Thought(Generic[T]):
    """The coach's answer about one revision of the game. It is None until it is ready."""

    def __init__(self, revision: int) -> None:
        self.revision = revision
        self.answer: T | None = None


class PracticeSession(Session):
    name, allows = "practice", Allowed(_SEAT, _SEAT)

    def __init__(
        self,
        game: PracticeGame,
        screen: Screen,
        tasks: Tasks,
        switch_to: Callable[[PracticeGame], None],
        ended: Callable[[], None] = lambda: None,
    ) -> None:
        """`switch_to` shows another game in its place. Call `wake_bots` once the screen is ready."""
        self.game, self._screen, self._tasks = game, screen, tasks
        self._switch_to, self._ended = switch_to, ended
        self._bot_thinks_of: int | None = None
        self.swapping: set[int] = set()  # places in the hand
        self.hint: Thought[list[Advice]] = Thought(-1)
        self.review: Thought[Review] = Thought(-1)

    @property
    def setup(self) -> Setup:
        return self.game.setup

    @property
    def steps(self) -> Sequence[Step]:
        return self.game.steps

    @property
    def revision(self) -> int:
        return self.game.revision

    def candidates(self, seat: int) -> Sequence[Move]:
        return [move for move in sight_in(self.game.match.view()).candidates() if isinstance(move, AnyAction)]

    def can(self, entry: Undo | Redo) -> bool:
        return isinstance(entry, Undo) and bool(self.game.persons_moves)

    @property
    def hand(self) -> Cards:
        return self.game.match.deal.hands[PERSON]

    @property
    def is_mine(self) -> bool:
        return self.game.match.deal.mover is not None and not self.game.waits_for_bot

    @property
    def due(self) -> CardsDue | None:
        """The person's cards to swap or discard, if that comes next."""
        dues = self.game.match.deal.dues
        return dues[0] if dues and self.is_mine else None

    def submit(self, submission: Submission) -> bool:
        entry = submission.entry
        if isinstance(entry, Play):  # the dealer refuses a correction or a forced move
            self.game.play(cast(Sequence[PracticeMove], entry.moves), submission.against)
        elif isinstance(entry, Undo):
            self.game.undo(submission.against)
        else:
            raise CompanionError("practice.by_the_rules")
        self.swapping.clear()
        self.wake_bots()
        if self.game.position.phase == "over":
            self._ended()
        return True

    def wake_bots(self) -> None:
        game = self.game
        if game.waits_for_bot and self._bot_thinks_of != game.revision:
            self._bot_thinks_of = game.revision
            self._tasks.run("bots", game.bots_move(), partial(self._bot_moved, game.revision))

    def _bot_moved(self, revision: int, move: PracticeMove | CompanionError) -> None:
        try:
            if isinstance(move, CompanionError):
                raise move
            self.game.play([move], revision)
        except Stale:
            pass  # an undo came first, or another page's bot
        except CompanionError as error:
            self._screen.tell(error.sentence(self._screen.words))
            self._bot_thinks_of = None  # so that the next ping tries again
            return
        self.wake_bots()

    def _think(self, thought: Thought[T], job: Callable[[], T]) -> None:
        def done(answer: T | CompanionError) -> None:
            if isinstance(answer, CompanionError):
                thought.revision = -1
                self._screen.close()
                self._screen.tell(answer.sentence(self._screen.words))
            else:
                thought.answer = answer

        self._tasks.run("bots", job, done)

    def ask_for_hint(self) -> None:
        if self.hint.revision != self.game.revision:
            view, self.hint = self.game.match.view(), Thought(self.game.revision)
            self._think(self.hint, partial(advise, sight_in(view), view.chance))

    def ask_for_review(self) -> None:
        if self.review.revision != self.game.revision:
            self.review = Thought(self.game.revision)
            self._think(self.review, self.game.persons_review())

    def try_again(self, number: int) -> None:
        self._switch_to(self.game.again_from(number))
