"""Turning "this is what changed" into a move, and into what its card is thought to do."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from msgspec.structs import asdict, replace

from companion.box.versions import catalogue_id
from companion.game.descriptions import from_now_on
from companion.game.entries import Play
from companion.game.round_start import round_opening
from companion.game.steps import Step
from companion.inference.readings import as_seen, readings
from companion.rules import referee
from companion.rules.amounts import LARGEST, NOTHING, QUANTITIES, Amounts
from companion.rules.definitions import (
    COUNTERS,
    MOST_SIGHTINGS,
    Activation,
    Civilization,
    Effect,
    Learnt,
    Piece,
    Sighting,
)
from companion.rules.effects import needs_target
from companion.rules.moves import SHOWN, Activate, Adjust, Build, EffectMove, Move, Resolve, Source, forced
from companion.rules.position import PieceRef, Position
from companion.rules.ranges import after_gain, range_of
from companion.rules.readings import count, piece_at
from companion.rules.setup import Pieces, one_piece

EffectMoment = Literal["on_build", "activation", "start_of_round"]
Changes = Sequence[Amounts]  # by seat
_MOMENTS: dict[type, EffectMoment] = {Build: "on_build", Activate: "activation", Resolve: "start_of_round"}
_MOST_READINGS = 3


class Reading(NamedTuple):
    effect: Effect
    varies: bool = False


def moment_of(move: EffectMove) -> EffectMoment:
    return _MOMENTS[type(move)]


def piece_behind(position: Position, move: EffectMove) -> PieceRef | None:
    if isinstance(move, Build):
        return "card", move.card
    return position.boards[position.seat_of(move.player)].source(move.source)


def including(position: Position, pieces: Pieces) -> Position:
    return replace(position, setup=position.setup.including(pieces))


def after(position: Position, *moves: Move) -> Position | None:
    """As if the table had insisted on each move. None if even that is refused."""
    for move in moves:
        outcome = referee.play(position, move)
        if isinstance(outcome, tuple) and referee.can_force(outcome):
            outcome = referee.play(position, forced(move))
        if isinstance(outcome, tuple):
            return None
        position = outcome.position
    return position


def differences(before: Position, later: Position) -> list[Amounts]:
    return [now.holds - was.holds for was, now in zip(before.boards, later.boards, strict=True)]


def among_opponents(changes: Changes, seat: int) -> tuple[Amounts, Amounts]:
    """What happened to all the opponents, and what to one of them."""
    theirs = [change for each, change in enumerate(changes) if each != seat]
    others, target = dict[str, int](), dict[str, int]()
    for quantity in QUANTITIES:
        if amounts := [change[quantity] for change in theirs if change[quantity]]:
            (others if len(amounts) > 1 else target)[quantity] = max(amounts, key=abs)
    return Amounts(**others), Amounts(**target)


def _storable(amounts: Amounts) -> Amounts:
    """Sums in a game can pass the largest number that a file may hold."""
    return Amounts(*(max(-LARGEST, min(LARGEST, amounts[each])) for each in QUANTITIES))


def with_learnt(piece: Piece, learnt: Learnt, **fields: object) -> Piece:
    rest = (each for each in piece.learnt if each.moment != learnt.moment)
    return replace(piece, learnt=(*rest, learnt), **fields)


def with_sightings_of(box: Pieces, ref: PieceRef, piece: Piece) -> Piece:
    """With what the box has seen of it, wherever the box makes the same guess."""
    boxed = box.of(ref[0]).get(catalogue_id(ref[1]))
    if not piece.undescribed or boxed is None or boxed.learnt == piece.learnt:
        return piece
    agreed = (each for each in boxed.learnt if getattr(boxed, each.moment) == getattr(piece, each.moment))
    return replace(piece, learnt=tuple({each.moment: each for each in (*piece.learnt, *agreed)}.values()))


def with_sighting(seen: Sequence[Sighting], new: Sighting) -> tuple[Sighting, ...]:
    """When there are too many, one whose result is repeated goes first."""
    kept = [*(each for each in seen if each != new), new]
    if len(kept) > MOST_SIGHTINGS:
        results = [(each.gain, each.others, each.target) for each in kept]
        del kept[next((index for index, each in enumerate(results) if each in results[index + 1 :]), 0)]
    return tuple(kept)


@dataclass(frozen=True)
class Showing:
    """One use of a piece's effect. `move` is None for a start-of-round effect that the game didn't expect."""

    position: Position
    seat: int
    ref: PieceRef
    piece: Piece
    move: EffectMove | None
    changes: Changes  # what the effect did, beyond the move's own price and cube
    cube: Literal["action", "supply"] | None = None  # of an activation, if it was said
    is_correction: bool = False  # it replaces what was seen in this very situation

    @property
    def moment(self) -> EffectMoment:
        return "start_of_round" if self.move is None else moment_of(self.move)

    def _with_effect(self, effect: Effect) -> Effect:
        if self.moment != "activation":
            return effect
        old = self.piece.activation or Activation()
        assert isinstance(self.move, Activate)
        uses = max(old.uses, self.position.boards[self.seat].activated.count(self.move.source) + 1)
        return Activation(**asdict(effect), cube=self.cube or old.cube, uses=uses)

    @cached_property
    def without_effect(self) -> Position:
        """Where the move alone leads."""
        if self.move is None:
            return self.position
        silent = replace(self.piece, **{self.moment: self._with_effect(Effect())})
        position = including(self.position, one_piece(self.ref[1], silent))
        return after(position, replace(self.move, target=None, choice=None)) or position

    @cached_property
    def _wanted(self) -> list[Amounts]:
        rules, boards = self.position.setup.rules, self.without_effect.boards
        return [after_gain(rules, b.holds, change)[0] for b, change in zip(boards, self.changes, strict=True)]

    @cached_property
    def sighting(self) -> Sighting:
        setup, board = self.without_effect.setup, self.without_effect.boards[self.seat]
        theirs = [holds for seat, holds in enumerate(self._wanted) if seat != self.seat]
        others, target = among_opponents(self.changes, self.seat)
        return Sighting(
            gain=_storable(self.changes[self.seat]),
            others=_storable(others),
            target=_storable(target),
            holds=_storable(board.holds),
            counts=tuple((each, min(n, LARGEST)) for each in COUNTERS if (n := count(setup, board, each, 1))),
            stopped=tuple(q for q in QUANTITIES if any(h[q] in range_of(setup.rules, q) for h in theirs)),
        )

    @property
    def earlier(self) -> tuple[Sighting, ...]:
        learnt = self.piece.learnt_of(self.moment)
        seen, situation = learnt.seen if learnt else (), (self.sighting.holds, self.sighting.counts)
        return tuple(
            each for each in seen if not (self.is_correction and (each.holds, each.counts) == situation)
        )

    @property
    def _hits_unevenly(self) -> bool:
        """Several opponents, but not all alike. No effect can say that."""
        seen, theirs = (
            self.sighting,
            [change for seat, change in enumerate(self.changes) if seat != self.seat],
        )
        free = [quantity for quantity, _ in seen.others.items() if quantity not in seen.stopped]
        return any(change[quantity] != seen.others[quantity] for change in theirs for quantity in free)

    @cached_property
    def readings(self) -> list[Reading]:
        """The best first. There is more than one only if the effect isn't always the same."""
        rules, may_pay = self.position.setup.rules, self.moment != "on_build"
        fitting = readings(rules, with_sighting(self.earlier, self.sighting), may_pay=may_pay)
        varies = Reading(as_seen(rules, self.sighting, may_pay=may_pay), varies=True)
        learnt = self.piece.learnt_of(self.moment)
        if self._hits_unevenly:
            return [varies]
        if fitting and fitting[0].per is None and not (learnt and learnt.varies):
            return [Reading(fitting[0])]
        counting = [Reading(effect) for effect in fitting[:_MOST_READINGS]]
        return [varies, *counting] if learnt and learnt.varies else [*counting, varies]

    def learnt_piece(self, reading: Reading) -> Piece:
        learnt = Learnt(self.moment, with_sighting(self.earlier, self.sighting), reading.varies)
        is_needed = reading.effect != Effect() or reading.varies or isinstance(self.move, Activate | Resolve)
        effect = self._with_effect(reading.effect) if is_needed else None
        return with_learnt(self.piece, learnt, **{self.moment: effect})

    def play(self, piece: Piece, piece_id: str | None = None) -> Play:
        """The move with that version of the piece, and whatever it takes to end as the table showed.

        With a `piece_id`, a card is built as a new one.
        """
        described, new_id = learning(self.position, self.ref, piece)
        if piece_id is not None:
            described, new_id = Play((), one_piece(piece_id, piece)), piece_id
        start = including(self.position, described.pieces)
        ways = [(*described.moves, *move) for move in self._moves(piece, new_id)]
        ended = [(*moves, *self._rest(after(start, *moves))) for moves in ways]
        return Play(min(ended, key=len), described.pieces)

    def _moves(self, piece: Piece, piece_id: str) -> Iterator[tuple[Move, ...]]:
        move = self.move
        if move is None:
            yield ()
            return
        if isinstance(move, Build):
            move = replace(move, card=piece_id)
        aims = self.position.opponents_of(self.seat) if needs_target(getattr(piece, self.moment)) else [None]
        for target in aims:
            yield (replace(move, target=target, choice=None, note=SHOWN),)

    def _rest(self, reached: Position | None) -> list[Adjust]:
        if reached is None:
            return []
        gaps = (
            (board.name, wanted - board.holds)
            for board, wanted in zip(reached.boards, self._wanted, strict=True)
        )
        return [Adjust(name, gap, note=SHOWN) for name, gap in gaps if gap != NOTHING]


def learning(position: Position, ref: PieceRef, new: Piece) -> tuple[Play, str]:
    """What gives the game that version of a piece, and the id that it then has."""
    old = position.setup.of(ref[0]).get(ref[1])
    if old is None or old == new:
        return Play((), one_piece(ref[1], new)), ref[1]
    play = from_now_on(position, ref, old, new)
    return play, next(iter(play.pieces.of(ref[0])))


def is_unexpected(steps: Sequence[Step], seat: int, source: Source) -> bool:
    """Whether this round began without that source's effect, and it may still be owed.

    Once it has been learnt, only another copy's can be.
    """
    opening, position = round_opening(steps), steps[-1].position
    then = opening and piece_at(opening.position.setup, opening.position.boards[seat], source)
    now, ref = piece_at(position.setup, position.boards[seat], source), position.boards[seat].source(source)
    copies = [each for board in position.boards for each in board.sources.values()].count(ref) if ref else 0
    return bool(then and now and not then.start_of_round and (not now.start_of_round or copies > 1))


def shown_sector(position: Position, seat: int, board: Civilization, more: Amounts) -> tuple[Piece, Play]:
    """The board whose present sector gives that much more, and the entry that says so."""
    held = position.boards[seat]
    sectors, old = list(board.mobilisation), board.mobilisation[held.sector]
    sectors[held.sector] = replace(
        old, actions=max(0, board.cubes(held.sector) + more.actions), gain=old.gain + replace(more, actions=0)
    )
    new = with_learnt(board, Learnt("mobilisation"), mobilisation=tuple(sectors))
    play = learning(position, ("civilization", held.civilization), new)[0]
    change = after_gain(position.setup.rules, held.holds, more)[0] - held.holds
    rest = (Adjust(held.name, change, note=SHOWN),) if change else ()
    return new, replace(play, moves=(*play.moves, *rest))


def repeats(position: Position, play: Play) -> Iterator[tuple[PieceRef, EffectMoment, Sighting]]:
    """The guesses that the table accepts with these moves. A later reading must fit them too."""
    now: Position | None = including(position, play.pieces)
    for move in play.moves:
        before, now = now, now and after(now, move)
        if before is None or now is None or not isinstance(move, EffectMove) or move.note == SHOWN:
            continue
        ref, seat = piece_behind(before, move), before.seat_of(move.player)
        if ref is None or getattr(move, "skip", False):
            continue
        piece = before.setup.of(ref[0])[ref[1]]
        if piece.learnt_of(moment_of(move)) and getattr(piece, moment_of(move)):
            showing = Showing(before, seat, ref, piece, move, ())
            changes = differences(showing.without_effect, now)
            yield ref, showing.moment, Showing(before, seat, ref, piece, move, changes).sighting
