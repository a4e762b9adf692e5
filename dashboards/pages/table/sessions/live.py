"""The game as it stands."""

from collections.abc import Callable, Sequence

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.game.entries import Redo, Undo
from companion.game.ledger import Ledger
from companion.game.steps import Step
from companion.library.catalogue import Catalogue
from companion.rules import choices
from companion.rules.definitions import Advisor, Card
from companion.rules.moves import Move, Track
from companion.rules.position import Position
from companion.rules.setup import Pieces, Setup
from dashboards.pages.table.roles import KEEPER, Role
from dashboards.pages.table.session import Allowed, Session, Submission

# Hands are secret, so these stand for whatever a player may hold that the companion hasn't met.
_UNSEEN = "\0"
_UNSEEN_PIECES = Pieces(cards={_UNSEEN: Card("")}, advisors={_UNSEEN: Advisor("")})


def with_unseen(position: Position) -> Position:
    """The position on which a ledger's candidates can be judged."""
    return replace(position, setup=position.setup.including(_UNSEEN_PIECES))


def on_cardboard(role: Role) -> Allowed:
    return Allowed(role, role, corrections=True, amendments=True, what_if=True)


class LedgerSession(Session):
    """What the sessions share that show a ledger's latest position."""

    ledger: Ledger

    @property
    def setup(self) -> Setup:
        return self.ledger.setup

    @property
    def steps(self) -> Sequence[Step]:
        return self.ledger.steps

    @property
    def revision(self) -> int:
        return self.ledger.revision

    def candidates(self, seat: int) -> Sequence[Move]:
        position = with_unseen(self.ledger.position)
        return choices.action_candidates(position, seat, [_UNSEEN], position.setup.advisors)

    def can(self, entry: Undo | Redo) -> bool:
        """Not the `track` that a game was set up with: a stray undo would make it another kind of game."""
        splice = self.ledger.reversal(entry)
        is_set_up = (
            splice is not None and splice.author is None and isinstance(entry, Undo) and splice.start == 1
        )
        return splice is not None and not (is_set_up and isinstance(self.steps[1].move, Track))


class LiveSession(LedgerSession):
    name = "live"

    def __init__(self, ledger: Ledger, allowed: Callable[[], Allowed], box: Catalogue | None = None) -> None:
        """`allowed` is asked each time, since a device's seat and a game's links can change."""
        self.ledger, self._allowed, self.box = ledger, allowed, box

    @property
    def allows(self) -> Allowed:
        return self._allowed()

    def submit(self, submission: Submission) -> bool:
        self.ledger.refresh()
        role = KEEPER if submission.as_keeper and self.allows.take_over else self.allows.role
        if not role.permits(self.ledger, submission.entry):
            raise CompanionError("not_permitted" if role.seat is not None else "only_watching")
        self.ledger.submit(
            submission.entry,
            author=role.author,
            against=submission.against,
            submission=submission.id,
            box_edits=submission.extras.box_edits,
        )
        submission.extras.mark_saved()
        return True
