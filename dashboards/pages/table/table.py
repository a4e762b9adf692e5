"""One session on one device's screen. A dialog holds the table that it opened on, and can reach no other."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, TypeVar

from msgspec.structs import replace

from companion.box.edits import BoxEdit
from companion.box.versions import catalogue_id, is_placed, on_hand, present_id
from companion.errors import Stale
from companion.game.entries import Entry, Play
from companion.game.line_up import board_named
from companion.game.steps import Step
from companion.inference.doubt import Doubt, Known, doubts
from companion.inference.questions import Questions, questions
from companion.inference.showing import learning, with_sightings_of
from companion.rules import referee
from companion.rules.definitions import KINDS, Civilization, Kind, Piece
from companion.rules.moves import Move, Redefine, pieces_in
from companion.rules.position import PieceRef, Position
from companion.rules.refusals import Refusal
from companion.rules.setup import NO_PIECES, Pieces, Setup
from dashboards.pages.table.roles import Role
from dashboards.pages.table.session import NO_EXTRAS, Allowed, Extras, Session, Submission
from dashboards.ui.drafts import Draft
from dashboards.ui.screen import Screen

T = TypeVar("T")


class Table:
    def __init__(self, screen: Screen, session: Session, leave: Callable[[], None] | None = None) -> None:
        """The screen shows it from now on. `leave` goes back to the game as it stands."""
        screen.switch_view()
        self.screen, self.session, self.leave = screen, session, leave or screen.close
        self.open, self.push, self.back, self.close = screen.open, screen.push, screen.back, screen.close
        self.page_drafts: dict[str, Draft[Any]] = {}
        self._view = screen.view
        self._acting: tuple[int, int] | None = None  # a revision, and who acts out of turn on it
        self._doubts: tuple[Step, list[Doubt]] | None = None

    @property
    def allows(self) -> Allowed:
        return self.session.allows

    @property
    def role(self) -> Role:
        return self.session.allows.role

    @property
    def setup(self) -> Setup:
        return self.session.setup

    @property
    def steps(self) -> Sequence[Step]:
        return self.session.steps

    @property
    def moves(self) -> list[Move]:
        return [step.move for step in self.steps if step.move is not None]

    @property
    def position(self) -> Position:
        return self.position_at(-1)

    def position_at(self, number: int) -> Position:
        """With every definition that the session has now, also those that came later."""
        position, setup = self.steps[number].position, self.setup
        return position if position.setup is setup else replace(position, setup=setup)

    def position_with(self, pieces: Pieces, position: Position | None = None) -> Position:
        position = position or self.position
        return position if pieces == NO_PIECES else replace(position, setup=position.setup.including(pieces))

    @property
    def out_of_turn(self) -> int | None:
        """The seat that is about to take one more action."""
        return self._acting[1] if self._acting and self._acting[0] == self.session.revision else None

    @property
    def actor(self) -> int | None:
        """The seat that the pad moves for."""
        seats = (self.role.seat, self.out_of_turn, self.steps[-1].position.turn)
        return next((seat for seat in seats if seat is not None), None)

    @property
    def own_seats(self) -> list[int]:
        """Those that this device moves for."""
        return [seat for seat in range(len(self.setup.players)) if self.role.moves_for(seat)]

    def act_as(self, seat: int | None) -> None:
        """For one move, whoever's turn it is."""
        self._acting = None if seat is None else (self.session.revision, seat)
        self.close()

    @property
    def in_box(self) -> Pieces:
        return NO_PIECES if self.session.box is None else self.session.box.pieces()

    def on_hand(self, kind: Kind) -> dict[str, Piece]:
        """Without the cards whose price nobody has given."""
        in_box = self.in_box
        known = on_hand(self.setup, self.moves, in_box, kind)
        return {
            key: piece
            for key, piece in known.items()
            if not is_placed(key) or catalogue_id(key) in in_box.cards
        }

    def present_version(self, kind: Kind, piece_id: str) -> tuple[str, Piece]:
        """What a piece is now, after any redefinition since it was picked."""
        latest = present_id(self.setup, self.moves, kind, piece_id)
        piece = self.setup.of(kind).get(latest) or self.in_box.of(kind).get(latest)
        if piece is None:
            raise Stale("gone")
        return latest, piece

    @property
    def is_half_known(self) -> bool:
        """Whether the game has a piece that isn't fully known."""
        setup = self.setup
        return any(piece.undescribed for kind in KINDS for piece in setup.of(kind).values())

    def studied(self, ref: PieceRef) -> Piece:
        """A piece as it is now. The box also has the sightings that changed no guess."""
        return with_sightings_of(self.in_box, ref, self.present_version(*ref)[1])

    @property
    def known(self) -> Known:
        """`studied`, for asking about many of the game's pieces at one moment."""
        box, setup = self.in_box, self.setup
        redefinitions = [step.move for step in self.steps if isinstance(step.move, Redefine)]

        @cache
        def known(ref: PieceRef) -> Piece:
            piece = setup.of(ref[0]).get(present_id(setup, redefinitions, *ref)) or self.studied(ref)
            return with_sightings_of(box, ref, piece)

        return known

    @property
    def doubts(self) -> list[Doubt]:
        """In seat order."""
        step = self.steps[-1]
        if self._doubts is None or self._doubts[0] is not step:
            found = doubts(self.steps, self.known) if self.is_half_known else []
            self._doubts = step, found or [Doubt() for _ in step.position.boards]
        return self._doubts[1]

    def questions(self, play: Play, *, of_pieces: bool = True) -> Questions:
        """For the first of the moves that is refused."""
        position = self.position_with(play.pieces)
        for move in play.moves if self.allows.corrections and self.is_half_known else ():
            if isinstance(outcome := referee.play(position, move), tuple):
                return self._questions(position, move, self.known if of_pieces else None)
            position = outcome.position
        return Questions([], [])

    def _questions(self, position: Position, move: Move, known: Known | None) -> Questions:
        in_play = {ref for board in self.position.boards for ref in board.pieces}
        # A version that the entry itself brings isn't known yet, and isn't blamed.
        with_new = known and (lambda ref: known(ref) if ref in in_play else position.setup.of(ref[0])[ref[1]])
        numbers, pieces = questions(position, move, self.doubts, with_new)
        return Questions(
            [each for each in numbers if self.role.moves_for(position.seat_of(each.player))],
            [each for each in pieces if each.ref in in_play],
        )

    def lesson(self, ref: PieceRef, new: Piece) -> tuple[Play, Extras]:
        """What teaches the game and the box that version of a piece."""
        return learning(self.position, ref, new)[0], Extras((self.box_edit(ref, self.studied(ref), new),))

    def box_edit(self, ref: PieceRef, old: Piece, new: Piece) -> BoxEdit:
        """What the box learns from a changed piece. One from someone else's record stays out of it."""
        if isinstance(old, Civilization) and old.undescribed:
            # Set-up knows a board by its name, and the box may have got this one since.
            board_id, board = board_named(self.in_box, old.name)
            return BoxEdit.of(catalogue_id(ref[1]) if board.undescribed else board_id, None, new)
        is_first_word = is_placed(ref[1]) and catalogue_id(ref[1]) not in self.in_box.cards
        return BoxEdit.of(catalogue_id(ref[1]), None if is_first_word else old, new)

    def draft(self, name: str, fresh: T, shape: Any = None) -> Draft[T]:
        return self.screen.drafts.open(f"{self.session.name}.{name}", fresh, shape)

    def page_draft(self, name: str, fresh: T, shape: Any = None) -> Draft[T]:
        """For a form on the page itself, which is drawn again and again."""
        if name not in self.page_drafts:
            self.page_drafts[name] = self.draft(name, fresh, shape)
        return self.page_drafts[name]

    def permits(self, entry: Entry, role: Role | None = None) -> bool:
        ledger = self.session.ledger
        return ledger is None or (role or self.role).permits(ledger, entry)

    def require_current(self, play: Play) -> None:
        """For a move that has waited in a dialog while its piece may have been described."""
        for kind, piece_id in pieces_in(play.moves[0])[:1] or pieces_in(play.moves[-1])[:1]:
            if present_id(self.setup, self.moves, kind, piece_id) != piece_id:
                raise Stale("gone")

    def objections(self, play: Play) -> tuple[Refusal, ...]:
        position = self.position_with(play.pieces)
        *leading, last = play.moves
        for move in leading:
            outcome = referee.play(position, move)
            if isinstance(outcome, tuple):
                return outcome
            position = outcome.position
        return referee.objections(position, last)

    def submit(
        self,
        entry: Entry,
        extras: Extras = NO_EXTRAS,
        *,
        against: int | None = None,
        as_keeper: bool = False,
        then: Callable[[], None] | None = None,
    ) -> bool:
        """As of the position that was tapped, unless the entry was made `against` another revision.

        Once the session has taken it, the dialogs close, or `then` is done instead. Returns whether it has.
        """
        screen, tap = self.screen, self.screen.tap
        if screen.view != self._view:
            raise Stale("gone")
        revision = tap.revision if against is None else against
        tap_id = f"{screen.device}:{tap.view_version}:{tap.key}"
        if is_taken := self.session.submit(Submission(entry, extras, revision, tap_id, as_keeper)):
            (then or self.close)()
        return is_taken
