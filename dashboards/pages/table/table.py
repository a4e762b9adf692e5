"""The state behind the table page."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass

from msgspec.structs import replace

from companion.box.versions import catalogue_id, next_version, on_hand, versions_of
from companion.errors import CompanionError, Refused, Stale
from companion.game.entries import Entry, Play
from companion.game.ledger import Ledger
from companion.game.steps import Step
from companion.library.catalogue import Catalogue
from companion.rules import referee
from companion.rules.definitions import Kind, Piece
from companion.rules.moves import Redefine
from companion.rules.position import PieceRef, Position
from companion.rules.refusals import Refusal
from companion.rules.setup import NO_PIECES, Pieces, one_piece
from dashboards.pages.table.roles import Role
from dashboards.ui.screen import Charts, Preferences, Screen


@dataclass
class Trial:
    """Moves tried on a copy: a what-if, or the moves that an amendment will put in."""

    ledger: Ledger
    start: int
    entered: Callable[[Play, Pieces], None] | None = None  # takes the first entry instead of playing it
    replaces: bool = False  # that entry will stand in for the move after `start`


class Table(Screen):
    """Shows the game as it stands, an earlier position of it, or a trial."""

    charts: Charts | None = "live"
    corrects = True  # False where the cards are dealt: there is no cardboard to match

    def __init__(
        self, game: Ledger, role: Role, preferences: Preferences, catalogue: Catalogue | None = None
    ) -> None:
        super().__init__(preferences)
        self.game = game
        self.catalogue = catalogue
        self.past: int | None = None
        self.trial: Trial | None = None
        self.playing = False  # the past is being played back
        self._role = role
        self._acting: tuple[str, int] | None = None
        self._device = secrets.token_hex(8)
        self._views = 0
        self._tap = ("", "")

    @property
    def role(self) -> Role:
        """What may be done to the position on screen."""
        if self.trial is not None:
            return Role("keeper")
        return self._role if self.past is None and self.is_open else Role("watcher")

    @property
    def real_role(self) -> Role:
        return self._role if self.is_open else Role("watcher")

    @property
    def is_open(self) -> bool:
        """Whether the game takes changes from this device."""
        return True

    @property
    def may_look(self) -> bool:
        return True

    @property
    def may_try(self) -> bool:
        """Whether this device may try moves on a copy."""
        return True

    @property
    def ledger(self) -> Ledger:
        return self.game if self.trial is None else self.trial.ledger

    @property
    def steps(self) -> list[Step]:
        return self.ledger.steps if self.past is None else self.ledger.steps[: self.past + 1]

    @property
    def position(self) -> Position:
        return self.ledger.position_at(self.steps[-1].number)

    @property
    def view_version(self) -> str:
        return f"{self._views}.{self.ledger.revision}"

    @property
    def title(self) -> str:
        words, position = self.words, self.position
        name = words("table.round", round=position.round, rounds=position.setup.rules.rounds)
        if position.phase == "over":
            name = words("phase.over")
        elif self.role.seat is not None and self.role.seat == position.turn:
            name = words("table.your_turn")
        return f"{name} · {super().title}"

    @property
    def actor(self) -> int | None:
        """The seat that the pad moves for."""
        if self.role.seat is not None:
            return self.role.seat
        return (
            self._acting[1] if self._acting and self._acting[0] == self.view_version else self.position.turn
        )

    @property
    def acts_out_of_turn(self) -> bool:
        return self._acting is not None and self._acting[0] == self.view_version

    def act_as(self, seat: int | None) -> None:
        """For one move, whoever's turn it is."""
        self._views += 1
        self._acting = None if seat is None else (self.view_version, seat)
        self.close()

    def look_at(self, move: int | None) -> None:
        """An earlier position, or with None the game as it stands."""
        self._views += 1
        self.trial = None
        self.past = None if move is None else max(0, min(move, len(self.game.steps) - 1))
        self.playing &= self.past is not None and self.past < len(self.game.steps) - 1
        self.close()

    def try_from(
        self, move: int, entered: Callable[[Play, Pieces], None] | None = None, *, replaces: bool = False
    ) -> None:
        self.look_at(None)
        self.trial = Trial(self.game.branch(move), move, entered, replaces)

    def on_hand(self, kind: Kind) -> dict[str, Piece]:
        return on_hand(self.ledger.setup, self.ledger.moves, self.remembered, kind)

    def present_version(self, kind: Kind, piece_id: str) -> tuple[str, Piece]:
        """What a piece is now, after any redefinition since it was picked."""
        latest = versions_of(self.ledger.moves, kind, piece_id)[-1]
        for pieces in (self.ledger.setup, self.remembered):
            if latest in pieces.of(kind):
                return latest, pieces.of(kind)[latest]
        raise Stale

    @property
    def remembered(self) -> Pieces:
        return NO_PIECES if self.catalogue is None else self.catalogue.pieces()

    @property
    def remembers(self) -> bool:
        """A what-if teaches the catalogue nothing."""
        is_what_if = self.trial is not None and self.trial.entered is None
        return self.catalogue is not None and self.is_open and not is_what_if

    def catalogue_entry(self, ref: PieceRef, piece: Piece) -> Pieces:
        """What to remember of a changed piece. One from someone else's record stays out of the catalogue."""
        kind, entry = ref[0], catalogue_id(ref[1])
        was_blank = kind == "civilization" and self.present_version(*ref)[1].undescribed
        return one_piece(entry, piece) if was_blank or entry in self.remembered.of(kind) else NO_PIECES

    def redefinition(self, ref: PieceRef, piece: Piece) -> Play:
        new_id = next_version(self.ledger.setup, *ref)
        return Play((Redefine(ref[0], ref[1], new_id),), one_piece(new_id, piece))

    def position_with(self, pieces: Pieces, position: Position | None = None) -> Position:
        position = position or self.position
        return position if pieces == NO_PIECES else replace(position, setup=position.setup.including(pieces))

    def objections(self, play: Play) -> tuple[Refusal, ...]:
        position = self.position_with(play.pieces)
        *leading, last = play.moves
        for move in leading:
            outcome = referee.play(position, move)
            if isinstance(outcome, tuple):
                return outcome
            position = outcome.position
        return referee.objections(position, last)

    def _revision_tapped(self) -> int | None:
        """None for the second of two taps, of which the first switched the view."""
        views, _, revision = self._tap[0].partition(".")
        return int(revision) if views == str(self._views) else None

    def submit(self, entry: Entry, remember: Pieces = NO_PIECES) -> None:
        """Changes what is on screen, as of the position that the tap was made against."""
        revision = self._revision_tapped()
        if revision is None:
            return
        self.ledger.refresh()
        if not self.role.permits(self.ledger, entry):
            raise CompanionError("not_permitted" if self.role.seat is not None else "only_watching")
        if self.trial is not None and self.trial.entered is not None and isinstance(entry, Play):
            if refusals := self.objections(entry):
                raise Refused(refusals)
            self.trial.entered(entry, remember)
            return
        submission = ":".join((self._device, *self._tap))
        author = self._role.author
        self.ledger.submit(entry, author=author, against=revision, submission=submission, remember=remember)
        self.close()

    def tapped(self, view_version: str, key: str) -> None:
        self._tap = (view_version, key)

    def refresh(self) -> None:
        self.game.refresh()

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        return self.game.subscribe(changed)
