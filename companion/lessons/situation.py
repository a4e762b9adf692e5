"""A position with the hands face up. The engine counts cards; this remembers which they are."""

from collections.abc import Iterator
from dataclasses import dataclass

from companion.lessons.pages import LEARNER
from companion.rules import choices, referee
from companion.rules.events import Event
from companion.rules.moves import AnyAction, Build, EndRound, Move, Transform, player_of
from companion.rules.position import Position
from companion.rules.refusals import Refusal


@dataclass(frozen=True, eq=False)
class Situation:
    position: Position
    hands: tuple[tuple[str, ...], ...]  # cards drawn since are face down, and so not here
    events: tuple[Event, ...] = ()  # of the move that led here
    made: int = 0  # the learner's moves so far
    round_ended: bool = False

    @property
    def mover(self) -> int:
        """Whose decision is next. Ending the round is the learner's."""
        waiting = (seat for seat, board in enumerate(self.position.boards) if board.pending)
        return next(waiting, LEARNER) if self.position.turn is None else self.position.turn

    def actions(self, seat: int) -> list[AnyAction]:
        """The actions that this hand and this offer could name, legal or not."""
        return choices.action_candidates(self.position, seat, self.hands[seat], self.position.offer)

    def _candidates(self) -> Iterator[Move]:
        position, seat = self.position, self.mover
        if position.phase == "actions":
            yield from self.actions(seat)
        for source in position.boards[seat].pending:
            yield from choices.resolutions(position, seat, source)
        yield EndRound()

    def continuations(self) -> Iterator[tuple[Move, "Situation"]]:
        """Each legal move, and where it leads."""
        for move in self._candidates():
            if isinstance(after := self.after(move), Situation):
                yield move, after

    def after(self, move: Move) -> "Situation | tuple[Refusal, ...]":
        outcome = referee.play(self.position, move)
        if isinstance(outcome, tuple):
            return outcome
        name = player_of(move)
        seat = LEARNER if name is None else self.position.seat_of(name)
        hands = [list(hand) for hand in self.hands]
        if isinstance(move, Build | Transform) and move.card in hands[seat]:
            hands[seat].remove(move.card)
        # A discard takes the face-down cards first, and then the last of the others.
        boards = outcome.position.boards
        kept = tuple(tuple(hand[: board.holds.hand]) for hand, board in zip(hands, boards, strict=True))
        made = self.made + (seat == LEARNER)
        return Situation(outcome.position, kept, outcome.events, made, isinstance(move, EndRound))
