"""Positions to look at, on which no move can be made."""

from collections.abc import Sequence

from companion.errors import CompanionError
from companion.game.entries import Amend
from companion.game.steps import Step
from companion.rules.setup import Setup
from dashboards.pages.table.roles import WATCHER
from dashboards.pages.table.session import Allowed, Session, Submission


class PastSession(Session):
    """Another session after one of its moves. An amendment that is confirmed here goes to that one."""

    name = "past"

    def __init__(self, game: Session, move: int) -> None:
        self._game, self._move = game, move
        self.box, self.ledger = game.box, game.ledger

    @property
    def setup(self) -> Setup:
        return self._game.setup

    @property
    def steps(self) -> Sequence[Step]:
        return self._game.steps[: self._move + 1]

    @property
    def revision(self) -> int:
        return self._game.revision

    @property
    def allows(self) -> Allowed:
        return self._game.allows._replace(role=WATCHER)

    def submit(self, submission: Submission) -> bool:
        if not isinstance(submission.entry, Amend):
            raise CompanionError("only_watching")
        return self._game.submit(submission)


class StillSession(Session):
    """Steps that never change: a report's, or a lesson's scene."""

    name, revision, allows = "still", 0, Allowed()

    def __init__(self, setup: Setup, steps: Sequence[Step]) -> None:
        self._setup, self._steps = setup, steps

    @property
    def setup(self) -> Setup:
        return self._setup

    @property
    def steps(self) -> Sequence[Step]:
        return self._steps

    def submit(self, submission: Submission) -> bool:
        raise CompanionError("only_watching")
