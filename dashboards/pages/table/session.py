"""What a table shows and takes moves for: the live game, a past position, a what-if and so on."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

from companion.box.edits import BoxEdit
from companion.game.entries import Entry, Redo, Undo
from companion.game.ledger import Ledger
from companion.game.steps import Step
from companion.library.catalogue import Catalogue
from companion.rules.moves import Move
from companion.rules.setup import Setup
from dashboards.pages.table.roles import WATCHER, Role
from dashboards.ui.drafts import Draft


class Allowed(NamedTuple):
    role: Role = WATCHER  # on the position that is shown
    game_role: Role = WATCHER  # in the real game
    corrections: bool = False  # there is cardboard to match, so numbers can be set and moves forced
    amendments: bool = False  # the past can be changed from here
    what_if: bool = False
    take_over: Callable[[], None] | None = None  # makes a seat the scorekeeper


class Extras(NamedTuple):
    """What goes with an entry: its edits to the box, and the drafts that it saves."""

    box_edits: tuple[BoxEdit, ...] = ()
    drafts: tuple[Draft[Any], ...] = ()

    def plus(self, more: "Extras") -> "Extras":
        return Extras(self.box_edits + more.box_edits, self.drafts + more.drafts)

    def mark_saved(self) -> None:
        for draft in self.drafts:
            draft.mark_saved()


NO_EXTRAS = Extras()


class Submission(NamedTuple):
    entry: Entry
    extras: Extras
    against: int  # the revision that the entry was made for
    id: str  # the same however often one tap arrives
    as_keeper: bool = False  # a seat goes ahead with what only the scorekeeper may do


class Session(Protocol):
    name: str  # keeps its drafts apart from other sessions'
    box: Catalogue | None = None  # where its players' other cards are known from
    replaces_moves: bool = False  # what is entered here corrects what was entered before
    ledger: Ledger | None = None  # the entries behind its steps, if there are any

    @property
    def setup(self) -> Setup: ...

    @property
    def steps(self) -> Sequence[Step]: ...

    @property
    def revision(self) -> int: ...

    @property
    def allows(self) -> Allowed: ...

    def candidates(self, seat: int) -> Sequence[Move]:
        """The actions that the seat could name, legal or not."""
        return ()

    def can(self, entry: Undo | Redo) -> bool:
        """Whether there is anything to undo or to redo."""
        return False

    def submit(self, submission: Submission) -> bool:
        """Takes the entry, or raises. Returns False if it has opened a dialog to ask something first."""
