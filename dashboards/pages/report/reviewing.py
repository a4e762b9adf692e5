"""The review of a report's game: not yet asked for, under way, or done."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Protocol

from companion.errors import CompanionError
from companion.game.steps import Step
from companion.library.summaries import Progress
from companion.practice.reviewing.whole_game import Reviews, Run
from companion.rules.moves import Action
from dashboards.ui.tasks import Tasks


class Reviewer(Protocol):
    def __call__(self, *, progress: Progress, run: Run) -> Reviews: ...


class Reviewing:
    def __init__(
        self, steps: Sequence[Step], tasks: Tasks, reviewer: Reviewer, kept: Reviews | None = None
    ) -> None:
        self._tasks, self._reviewer = tasks, reviewer
        self.has_moves = any(isinstance(step.move, Action) for step in steps)
        self.reviews, self._was_left = kept, False
        self.failure: CompanionError | None = None
        self.progress: tuple[int, int] | None = None

    def start(self) -> None:
        if self.reviews is None and self.progress is None and self.has_moves:
            self.progress, self.failure = (0, 0), None
            self._tasks.run("reviews", self._review, self._take)

    def _review(self) -> Reviews:
        if self._was_left:  # while it waited for its turn, and another report may be waiting now
            raise CompanionError("history.stopped")
        return self._reviewer(progress=partial(self._tasks.progress, self._show), run=self._tasks.apart)

    def start_unasked(self) -> None:
        """Only where the page stays usable meanwhile."""
        if self._tasks.is_in_background and self.failure is None:
            self.start()

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        stop, self._was_left = self._tasks.watch(changed), False

        def leave() -> None:
            self._was_left = True
            stop()

        return leave

    def _show(self, done: int, total: int) -> None:
        self.progress = (done, total)

    def _take(self, outcome: Reviews | CompanionError) -> None:
        self.progress = None
        if isinstance(outcome, CompanionError):
            self.failure = outcome
        else:
            self.reviews = outcome
