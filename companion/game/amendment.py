"""A change to the past, worked out in full before anything is stored."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from msgspec.structs import replace

from companion.box.edits import with_edit
from companion.game.entries import Amend
from companion.game.hand_counts import recounts
from companion.game.ledger import Ledger
from companion.rules import choices, referee
from companion.rules.amounts import Quantity
from companion.rules.events import Changed, Event
from companion.rules.moves import (
    Action,
    Adjust,
    CardPoints,
    EffectMove,
    EndRound,
    Kind,
    Move,
    Redefine,
    Set,
    Source,
    forced,
    is_forced,
    pieces_in,
)
from companion.rules.position import PieceRef, Position
from companion.rules.refusals import Refusal
from companion.rules.setup import NO_PIECES, Pieces, one_piece

PendingEffect = tuple[int, str, Source]  # a round, a player and their source
Unchosen = tuple[int, int]  # a round, and the number of a move in it that lacks its choice or target
_Numbered = tuple[int | None, Move, str | None]  # a move's present number, the move and its author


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
    """A missing start-of-round effect, choice or target that could have gone several ways."""

    due: PendingEffect | Unchosen
    ways: tuple[EffectMove, ...]


def unforced(move: Move) -> Move:
    return replace(move, force=False) if is_forced(move) else move


def _with_successors(move: Move, successors: Mapping[PieceRef, str]) -> Move:
    """The move, naming the version that now stands in for each of its pieces."""

    def latest(kind: Kind, piece_id: str) -> str:
        while (kind, piece_id) in successors:
            piece_id = successors[kind, piece_id]
        return piece_id

    if isinstance(move, Set):
        systems = move.systems and tuple(
            tuple(latest("card", card) for card in each) for each in move.systems
        )
        advisor = latest("advisor", move.advisor) if isinstance(move.advisor, str) else move.advisor
        return replace(move, systems=systems, advisor=advisor)
    for kind, piece_id in pieces_in(move)[:1]:
        move = replace(move, **{"old" if isinstance(move, Redefine) else kind: latest(kind, piece_id)})
    return move


def _later_moves(ledger: Ledger, change: Amendment) -> tuple[list[_Numbered], Pieces]:
    """The moves after the change, and the definitions that it needs.

    A redefinition that is put in or taken out changes which version of the piece the later moves mean.
    The fields that it changes also go onto the later versions, which would otherwise take them back.
    """
    setup, pieces, end = ledger.setup.including(change.pieces), change.pieces, change.kept + change.removed
    inserted = [move for move in change.inserted if isinstance(move, Redefine)]
    successors: dict[PieceRef, str] = {(move.kind, move.old): move.new for move in inserted}
    edits = {(move.kind, move.new): move for move in inserted}
    later: list[_Numbered] = []
    for step in ledger.steps[change.kept + 1 :]:
        move = step.move
        assert move is not None
        if step.number <= end or step.number in change.dropped:
            if isinstance(move, Redefine):
                successors[move.kind, move.new] = move.old
            continue
        move = _with_successors(move, successors)
        if isinstance(move, Redefine) and (edit := edits.get((move.kind, move.old))):
            known, edits[move.kind, move.new] = setup.of(move.kind), edit
            edited = with_edit(known[move.new], known[edit.old], known[edit.new])
            pieces = pieces.including(one_piece(move.new, edited))
        later.append((step.number, move, step.author))
    return later, pieces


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
        self.recounts: list[CardPoints] = []
        self.obstacle: Illegal | Undecided | None = None
        later, self._pieces = _later_moves(ledger, amendment)
        self.position = referee.opening(ledger.setup.including(self._pieces)).position
        self._replay(later)

    @property
    def entry(self) -> Amend:
        assert self.obstacle is None
        same = 0
        for (move, _), old in zip(self.moves, self._ledger.moves, strict=False):
            if move != old:
                break
            same += 1
        tail = self.moves[same:]
        return Amend(same, tuple(move for move, _ in tail), tuple(who for _, who in tail), self._pieces)

    def _replay(self, later: list[_Numbered]) -> None:
        change, kept = self._amendment, self._ledger.steps[: self._amendment.kept + 1]
        earlier = [(step.number, step.move, step.author) for step in kept if step.move is not None]
        inserted = [(None, move, self._author) for move in change.inserted]
        for number, move, author in [*earlier, *inserted, *later]:
            if number in change.dropped:
                continue
            if isinstance(move, Action | EndRound) and not self._resolve_missing(still_due=()):
                return
            # A stated number already includes an effect that the game didn't know of, so that goes first.
            states_numbers = isinstance(move, Set) and bool(move.holds)
            if number is not None and states_numbers and not self._resolve_missing(self._due_before(number)):
                return
            if number is not None and isinstance(move, EffectMove) and (ways := self._ways_to_choose(move)):
                unchosen = (self.position.round, number)
                answer = (
                    ways[0]
                    if len(ways) == 1 and ways[0].choice == move.choice
                    else change.answers.get(unchosen)
                )
                if answer is None or answer not in ways:
                    self.obstacle = Undecided(unchosen, ways)
                    return
                move = answer
            if number is not None and self._needs_force_no_longer(number, move):
                move = unforced(move)
            refusals = self._too_late(number) or referee.objections(self.position, move)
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
        self.recounts = recounts(now, self.position)
        for recount in self.recounts:
            self._play(recount, self._author)

    def _too_late(self, number: int | None) -> tuple[Refusal, ...]:
        """Numbers can be stated after the end, but a later round's must not pass for the last one's."""
        position = self.position
        if number is None or not position.ended_by:
            return ()
        is_later = self._ledger.position_at(number - 1).round > position.round
        return (Refusal("game.over", {}),) if is_later else ()

    def _due_before(self, number: int) -> list[PendingEffect]:
        """The effects that the table knew were still waiting when it made that move."""
        boards = self._ledger.position_at(number - 1).boards
        return [(self.position.round, board.name, source) for board in boards for source in board.pending]

    def _needs_force_no_longer(self, number: int, move: Move) -> bool:
        old = self._ledger.steps[number].move
        return (
            old is not None
            and is_forced(old)
            and bool(referee.objections(self._ledger.position_at(number - 1), unforced(old)))
            and not referee.objections(self.position, unforced(move))
        )

    def _ways_to_choose(self, move: EffectMove) -> tuple[EffectMove, ...]:
        """Empty unless the move's effect now has a choice or a target that the move doesn't name."""
        position = self.position
        codes = {refusal.code for refusal in referee.objections(position, move)}
        if not codes & {"choice.invalid", "target.invalid"}:
            return ()
        seat, effect = position.seat_of(move.player), choices.effect_of(position, move)
        ways = (
            replace(move, choice=choice, target=target)
            for choice, target in choices.ways_to_run(position, seat, effect)
            if "choice.invalid" in codes or choice == move.choice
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
