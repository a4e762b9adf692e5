"""Which numbers a piece that isn't fully known could have changed since they were last stated."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from companion.box.guesses import is_blank
from companion.game.steps import Step
from companion.inference.showing import moment_of, piece_behind
from companion.rules.amounts import PAYABLE, Quantity
from companion.rules.definitions import Moment, Piece
from companion.rules.events import Changed, RoundStarted
from companion.rules.moves import SHOWN, Action, Build, EffectMove, Set
from companion.rules.position import PieceRef, Position

Known = Callable[[PieceRef], Piece]  # a piece, with all that has been learnt of it since
SCORED: frozenset[Quantity] = frozenset({"vp", "loyalty"})  # a doubt about these is one about the total
_ALL = frozenset(PAYABLE)


class Doubt(NamedTuple):
    """One player's. Only their own pieces count, and guesses that are known to reach them."""

    numbers: frozenset[Quantity] = frozenset()
    silent: frozenset[tuple[PieceRef, Moment]] = frozenset()  # these did nothing, if the numbers are right


class _Chance(NamedTuple):
    seat: int
    numbers: frozenset[Quantity]
    unseen: tuple[PieceRef, Moment] | None = None


def _touched(step: Step, seat: int, piece: PieceRef | None = None) -> frozenset[Quantity]:
    changes = (each for each in step.events if isinstance(each, Changed) and each.seat == seat)
    return _ALL & {
        quantity
        for each in changes
        if piece is None or (each.piece == piece and each.cause != "build")
        for quantity, _ in (each.change + each.waste).items()
    }


def _chances(step: Step, before: Position, known: Known) -> Iterator[_Chance]:
    move, position = step.move, step.position

    def unseen(
        seat: int, refs: Sequence[PieceRef], moment: Moment, numbers: frozenset[Quantity]
    ) -> list[_Chance]:
        chances = []
        for ref in refs:
            now, then = known(ref), position.setup.of(ref[0])[ref[1]]
            if now.undescribed and is_blank(now, moment) and not now.learnt_of(moment):
                chances.append(_Chance(seat, numbers, (ref, moment)))
            elif now.learnt_of(moment) and is_blank(then, moment) and not is_blank(now, moment):
                chances.append(_Chance(seat, numbers))  # it was learnt only later, so it may have been missed
        return chances

    if any(isinstance(event, RoundStarted) for event in step.events):
        for seat, board in enumerate(position.boards):
            yield from unseen(seat, [*board.sources.values()], "start_of_round", _ALL)
    if isinstance(move, Action):
        seat = position.seat_of(move.player)
        yield from unseen(seat, [*before.boards[seat].sources.values()], "modifiers", _touched(step, seat))
        if isinstance(move, Build):
            yield from unseen(seat, [("card", move.card)], "on_build", _ALL)
    if isinstance(move, EffectMove) and move.note != SHOWN:
        ref = piece_behind(before, move)
        if ref is not None and known(ref).learnt_of(moment_of(move)):
            yield from (_Chance(seat, _touched(step, seat, ref)) for seat in range(len(position.boards)))


def doubts(steps: Sequence[Step], known: Known) -> list[Doubt]:
    """In seat order."""
    position = steps[-1].position
    seats = range(len(position.boards))
    unstated, found = [_ALL for _ in seats], [Doubt() for _ in seats]
    for step in reversed(steps):
        if step.position.by_rounds or not any(unstated):
            break
        if isinstance(step.move, Set):
            seat = position.seat_of(step.move.player)
            unstated[seat] = unstated[seat].difference(step.move.holds)
        for seat, numbers, source in _chances(step, steps[max(0, step.number - 1)].position, known):
            # Once a number was restated, right numbers no longer show that the piece left it alone.
            silent = {source} if source and numbers <= unstated[seat] else set()
            found[seat] = Doubt(found[seat].numbers | (numbers & unstated[seat]), found[seat].silent | silent)
    return found
