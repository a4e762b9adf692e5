"""A change to the past, worked out in full before anything is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from companion.game.entries import Amend
from companion.game.ledger import Ledger
from companion.rules import choices, referee
from companion.rules.amounts import Quantity
from companion.rules.events import Changed, Event
from companion.rules.moves import Action, Adjust, EffectMove, EndRound, Move, Source, forced
from companion.rules.position import Position
from companion.rules.refusals import Refusal
from companion.rules.setup import NO_PIECES, Pieces

PendingEffect = tuple[int, str, Source]  # a round, a player and their source
Unchosen = tuple[int, int]  # a round, and the number of a move in it that lacks its choice


@dataclass
class Amendment:
    """After move `kept`, `removed` moves give way to `inserted`. Moves go by their present numbers."""

    kept: int
    removed: int = 0
    inserted: tuple[Move, ...] = ()
    pieces: Pieces = NO_PIECES
    forced: set[int] = field(default_factory=set)
    dropped: set[int] = field(default_factory=set)
    answers: dict[PendingEffect | Unchosen, EffectMove] = field(default_factory=dict)


@dataclass(frozen=True)
class Illegal:
    """The first move that the change makes illegal. `number` is None for an inserted one."""

    number: int | None
    move: Move
    refusals: tuple[Refusal, ...]


@dataclass(frozen=True)
class Undecided:
    """A missing start-of-round effect, or a move's missing choice, that could have gone several ways."""

    due: PendingEffect | Unchosen
    ways: tuple[EffectMove, ...]


class Plan:
    """Replays an amendment as far as it goes."""

    def __init__(self, ledger: Ledger, amendment: Amendment, author: str | None) -> None:
        self._ledger, self._amendment, self._author = ledger, amendment, author
        self.moves: list[tuple[Move, str | None]] = []
        self.added: list[
            tuple[Position, EffectMove]
        ] = []  # the missing resolves, each with where it was made
        self.stand_ins: list[int] = []  # corrections that did by hand what those resolves now do
        self.forced = 0
        self.obstacle: Illegal | Undecided | None = None
        self.position = referee.opening(ledger.setup.including(amendment.pieces)).position
        self._replay()

    @property
    def entry(self) -> Amend:
        assert self.obstacle is None
        same = 0
        for (move, _), old in zip(self.moves, self._ledger.moves, strict=False):
            if move != old:
                break
            same += 1
        tail = self.moves[same:]
        return Amend(
            same, tuple(move for move, _ in tail), tuple(who for _, who in tail), self._amendment.pieces
        )

    def _replay(self) -> None:
        change = self._amendment
        old = [(step.number, step.move, step.author) for step in self._ledger.steps if step.move is not None]
        inserted = [(None, move, self._author) for move in change.inserted]
        for number, move, author in [*old[: change.kept], *inserted, *old[change.kept + change.removed :]]:
            if number in change.dropped:
                continue
            if isinstance(move, Action | EndRound) and not self._resolve_missing(still_due=()):
                return
            if number is not None and isinstance(move, EffectMove) and (ways := self._ways_to_choose(move)):
                unchosen = (self.position.round, number)
                if (answer := change.answers.get(unchosen)) is None or answer not in ways:
                    self.obstacle = Undecided(unchosen, ways)
                    return
                move = answer
            refusals = referee.objections(self.position, move)
            if refusals and not (number in change.forced and referee.can_force(refusals)):
                self.obstacle = Illegal(number, move, refusals)
                return
            self.forced += bool(refusals)
            self._play(forced(move) if refusals else move, author)
        # In the present round an effect can simply wait, unless a correction may have done its work.
        now = self._ledger.position
        if not change.removed and self._corrections_this_round():
            self._resolve_missing(
                [(now.round, board.name, source) for board in now.boards for source in board.pending]
            )

    def _ways_to_choose(self, move: EffectMove) -> tuple[EffectMove, ...]:
        """Empty unless the move's effect now has a choice that the move doesn't make."""
        position = self.position
        if all(refusal.code != "choice.invalid" for refusal in referee.objections(position, move)):
            return ()
        seat, effect = position.seat_of(move.player), choices.effect_of(position, move)
        ways = (
            replace(move, choice=choice, target=target)
            for choice, target in choices.ways_to_run(position, seat, effect)
        )
        return tuple(way for way in ways if referee.can_force(referee.objections(position, way)))

    def _corrections_this_round(self) -> dict[int, Adjust]:
        return {
            step.number: step.move
            for step in self._ledger.steps
            if isinstance(step.move, Adjust) and step.position.round == self.position.round
        }

    def _play(self, move: Move, author: str | None) -> tuple[Event, ...]:
        outcome = referee.play(self.position, move)
        assert isinstance(outcome, referee.Outcome)
        self.moves.append((move, author))
        self.position = outcome.position
        return outcome.events

    def _resolve_missing(self, still_due: Sequence[PendingEffect]) -> bool:
        """Puts in a resolve for each effect that nobody resolved. False if one needs a decision."""
        for seat, board in enumerate(self.position.boards):
            ready = choices.ready_sources(self.position, seat)
            for source in sorted(board.pending, key=lambda source: source not in ready):
                before, due = self.position, (self.position.round, board.name, source)
                if due in still_due:
                    continue
                ways = [
                    way
                    for way in choices.resolutions(before, seat, source)
                    if not referee.objections(before, way)
                ]
                chosen = ways[0] if len(ways) == 1 else self._amendment.answers.get(due)
                if chosen is None or chosen not in ways:
                    self.obstacle = Undecided(due, tuple(ways))
                    return False
                self.added.append((before, chosen))
                self._find_stand_ins(self._play(chosen, self._author))
        return True

    def _find_stand_ins(self, events: tuple[Event, ...]) -> None:
        names = self.position.setup.names
        # With the correction still in, a cap may swallow the effect, so waste counts too.
        done: dict[tuple[str, Quantity], int] = {}
        for event in events:
            if isinstance(event, Changed):
                for quantity, amount in (event.change + event.waste).items():
                    key = (names[event.seat], quantity)
                    done[key] = done.get(key, 0) + amount
        for number, move in self._corrections_this_round().items():
            parts = {(move.player, quantity): amount for quantity, amount in move.change.items()}
            if parts and parts.items() <= done.items() and number not in self.stand_ins:
                self.stand_ins.append(number)
                done = {key: amount for key, amount in done.items() if key not in parts}
