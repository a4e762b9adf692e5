"""Moves made on a copy of the game: a what-if, or what a change to the past will put in."""

from collections.abc import Callable

from companion.errors import Stale
from companion.game.amendment import Amendment
from companion.game.entries import Amend, Play, Redo, Undo
from companion.rules.moves import Action, Redefine
from dashboards.pages.table.roles import KEEPER
from dashboards.pages.table.session import NO_EXTRAS, Allowed, Extras, Session, Submission
from dashboards.pages.table.sessions.live import LedgerSession


class CopySession(LedgerSession):
    """A copy of the game up to move `start`. It reads the box, and never writes to it."""

    def __init__(self, game: Session, start: int) -> None:
        assert game.ledger is not None
        self.game, self.original, self.start = game, game.ledger, start
        self.ledger, self.box = game.ledger.branch(start), game.box

    @property
    def allows(self) -> Allowed:
        real = self.game.allows
        return Allowed(KEEPER, real.game_role, corrections=True, what_if=real.what_if)

    def _play_on_the_copy(self, submission: Submission) -> None:
        author = self.game.allows.game_role.author
        self.ledger.submit(
            submission.entry, author=author, against=submission.against, submission=submission.id
        )


class WhatIfSession(CopySession):
    name = "what_if"

    def submit(self, submission: Submission) -> bool:
        self._play_on_the_copy(submission)
        submission.extras.mark_saved()
        return True


class ChangeSession(CopySession):
    """Takes one move, and whatever pieces are described on the way to it, and has `preview` show the change.

    Nothing reaches the game or the box until the preview is confirmed, and then all of it does.
    """

    replaces_moves = True

    def __init__(
        self, game: Session, start: int, removed: int, preview: Callable[[Amendment, Extras], None]
    ) -> None:
        super().__init__(game, start)
        self.name = "change" if removed else "insert"
        self._removed, self._preview = removed, preview
        self._last_seen = game.steps[start + removed]
        self._described: list[tuple[Play, Extras]] = []
        self._undone: list[tuple[Play, Extras]] = []

    def can(self, entry: Undo | Redo) -> bool:
        return bool(self._described if isinstance(entry, Undo) else self._undone)

    def submit(self, submission: Submission) -> bool:
        entry = submission.entry
        if isinstance(entry, Amend):
            return self.game.submit(submission)
        if not self.original.continues(self._last_seen):
            raise Stale("change_outdated")
        if isinstance(entry, Play) and not self._only_describes(entry):
            self._offer(entry, submission.extras)
            return False
        if not isinstance(entry, Play) and not self.can(entry):
            return True
        revision = self.revision
        self._play_on_the_copy(submission)
        if self.revision == revision:
            return True  # the same tap again
        if isinstance(entry, Play):
            self._described, self._undone = [*self._described, (entry, submission.extras)], []
        elif isinstance(entry, Undo):
            self._undone.append(self._described.pop())
        else:
            self._described.append(self._undone.pop())
        return True

    def _only_describes(self, play: Play) -> bool:
        return isinstance(play.moves[0], Redefine) and not any(
            isinstance(move, Action) for move in play.moves
        )

    def _offer(self, play: Play, extras: Extras) -> None:
        self.ledger.branch(len(self.steps) - 1).submit(play)  # raises if the rules refuse it
        amendment, together = Amendment(self.start, self._removed), NO_EXTRAS
        for part, its_extras in (*self._described, (play, extras)):
            amendment.inserted += part.moves
            amendment.pieces = amendment.pieces.including(part.pieces)
            together = together.plus(its_extras)
        self._preview(amendment, together)
