"""The state behind a practice game's table."""

from collections.abc import Callable
from functools import partial
from typing import Generic, TypeVar

from companion.errors import CompanionError, Stale
from companion.game.entries import Entry
from companion.practice.coach import Advice, Mistake, advise, costliest
from companion.practice.deal import Cards, CardsDue
from companion.practice.game import PERSON, PracticeGame
from companion.practice.moves import PracticeMove
from companion.practice.view import sight_in
from companion.rules.setup import NO_PIECES, Pieces
from dashboards.addresses import practice_path
from dashboards.pages.table.roles import Role
from dashboards.pages.table.table import Table
from dashboards.ui.screen import Preferences
from dashboards.ui.tasks import Tasks

T = TypeVar("T")


class Thought(Generic[T]):
    """The coach's answer about one revision of the game. It is None until it is ready."""

    def __init__(self, revision: int) -> None:
        self.revision = revision
        self.answer: T | None = None


class PracticeTable(Table):
    game: PracticeGame
    corrects = False

    def __init__(self, game: PracticeGame, preferences: Preferences, tasks: Tasks) -> None:
        super().__init__(game, Role("seat", PERSON), preferences)
        self._tasks = tasks
        self._bot_thinks_of: tuple[str, int] | None = None
        self.swapping: set[int] = set()  # places in the hand
        self.hint: Thought[list[Advice]] = Thought(-1)
        self.review: Thought[list[Mistake]] = Thought(-1)
        self._wake_bots()

    @property
    def may_try(self) -> bool:
        return False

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

    def submit(self, entry: Entry, remember: Pieces = NO_PIECES) -> None:
        super().submit(entry, remember)
        self._wake_bots()

    def make(self, move: PracticeMove) -> None:
        """As of the position that the tap was made against."""
        revision = self._revision_tapped()
        if revision is None:
            raise Stale
        self.game.play([move], revision)
        self.swapping.clear()
        self.close()
        self._wake_bots()

    def _wake_bots(self) -> None:
        game = self.game
        if game.waits_for_bot and self._bot_thinks_of != (game.id, game.revision):
            self._bot_thinks_of = (game.id, game.revision)
            self._tasks.run("bots", game.bots_move(), partial(self._bot_moved, game, game.revision))

    def _bot_moved(self, game: PracticeGame, revision: int, move: PracticeMove | CompanionError) -> None:
        try:
            if isinstance(move, CompanionError):
                raise move
            game.play([move], revision)
        except Stale:
            pass  # an undo came first, or another page's bot
        except CompanionError as error:
            self.tell(error.sentence(self.words))
            self._bot_thinks_of = None  # so that the next ping tries again
            return
        self._wake_bots()

    def _think(self, thought: Thought[T], job: Callable[[], T]) -> None:
        def done(answer: T | CompanionError) -> None:
            if isinstance(answer, CompanionError):
                thought.revision = -1
                self.close()
                self.tell(answer.sentence(self.words))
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
            self._think(self.review, partial(costliest, self.game.match, PERSON))

    def try_again(self, number: int) -> None:
        self.game = self.game.again_from(number)
        self.hint, self.review = Thought(-1), Thought(-1)
        self.look_at(None)

    def refresh(self) -> None:
        try:
            super().refresh()
        except CompanionError as error:
            if error.problem == "no_such_game":  # deleted on another page: its address now gives the list
                self.destination = practice_path(self.game.id)
            raise
        self._wake_bots()

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Each page has a game of its own, which changes only by a tap, a ping or a task."""
        return self._tasks.watch(changed)
