"""Weighs a seat's moves: at a glance, or by playing on over sampled hidden cards."""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from companion.practice import dealer
from companion.practice.appraisal import Appraiser
from companion.practice.deal import Cards, Deal, without
from companion.practice.moves import Discard, PracticeMove, Swap
from companion.practice.view import Sight
from companion.rules import referee
from companion.rules.actions import check_system
from companion.rules.layout import laid_out
from companion.rules.moves import AnyAction, Build, EndRound, Transform
from companion.rules.position import Position

BUDGET = 1500  # moves tried for one decision. Work, unlike time, is the same on every machine.
_MOVES_PLANNED = 5
_MOST_SAMPLES = 8
_CUBES_TO_LOOK_INTO_NEXT_ROUND = 2
_BEAM_IN_LAST_ROUND = 5  # only there is a plan's worth exact enough to repay a wider look
_LONGEST_PLAN = 40  # a user's cards may hand out actions without end
_HASTE = 0.05  # between plans that end alike, do the best thing first: the others may spoil it


Made = tuple[tuple[Position, PracticeMove], ...]  # each move with the position that it is made in


class Line(NamedTuple):
    value: float
    move: PracticeMove
    then: Made = ()  # this round's next actions, as far as they need no unseen card


def _best_first(lines: list[Line]) -> list[Line]:
    return sorted(lines, key=lambda line: -line.value)


def _sensible(
    appraiser: Appraiser, position: Position, seat: int, moves: list[PracticeMove]
) -> list[PracticeMove]:
    """Builds only on the best place: a new system, or else the fullest whose top card does least."""
    board = position.boards[seat]
    places = [(-1.0, 0, len(board.systems) + 1)]
    places += [
        (appraiser.system(cards).each_round, -len(cards), number)
        for number, cards in enumerate(board.systems, 1)
    ]
    best = next(
        (number for *_, number in sorted(places) if not any(check_system(position.setup, board, number))), 0
    )
    return [move for move in moves if not isinstance(move, Build) or move.system == best]


def cards_kept(hand: Cards, move: PracticeMove) -> Cards:
    if isinstance(move, Swap):
        for card in move.cards:
            hand = without(hand, card)
        return hand
    return without(hand, move.card) if isinstance(move, (Build, Transform, Discard)) and move.card else hand


def at_a_glance(appraiser: Appraiser, sight: Sight, also: PracticeMove | None = None) -> list[Line]:
    """Legal moves, best first, by the position that each leaves. A card yet to be drawn is a plain one."""
    moves, lines = _sensible(appraiser, sight.position, sight.seat, sight.candidates()), []
    for move in moves if also is None or also in moves else [*moves, also]:
        position = sight.position
        if not isinstance(move, (Swap, Discard)):
            outcome = referee.play(position, move)
            if isinstance(outcome, tuple):
                continue
            position = outcome.position
        lines.append(Line(appraiser.lead(position, sight.seat, cards_kept(sight.hand, move)), move))
    return _best_first(lines)


class _Plan(NamedTuple):
    value: float
    deal: Deal
    moves: Made


class _Planner:
    """Plays one seat on while the others stand still: their moves seldom change which of its own is best."""

    def __init__(self, appraiser: Appraiser, sight: Sight) -> None:
        self._appraiser, self._seat, position = appraiser, sight.seat, sight.position
        cubes = position.boards[sight.seat].holds.actions
        self._last_round = position.round + (cubes <= _CUBES_TO_LOOK_INTO_NEXT_ROUND)
        self._width = 1 if appraiser.rounds_to_come(position) else _BEAM_IN_LAST_ROUND
        self.work = 0

    def alone(self, deal: Deal) -> Deal:
        boards = (
            board if seat == self._seat else replace(board, holds=replace(board.holds, actions=0), pending=())
            for seat, board in enumerate(deal.position.boards)
        )
        return replace(deal, position=laid_out(deal.position, boards))

    def _after(self, plan: _Plan, move: PracticeMove) -> _Plan | None:
        self.work += 1
        appraiser, after = self._appraiser, dealer.tried(plan.deal, self._seat, move)
        while isinstance(after, Deal) and after.dues:
            seat, rounds = after.dues[0].seat, appraiser.rounds_to_come(after.position)
            worst = min(after.hands[seat], key=lambda card: appraiser.keeping(card, rounds))
            after = dealer.tried(after, seat, Discard(after.position.boards[seat].name, worst))
        if isinstance(after, tuple):
            return None
        if isinstance(move, EndRound):
            after = self.alone(after)
        return _Plan(
            appraiser.lead(after.position, self._seat, after.hands[self._seat]),
            after,
            (*plan.moves, (plan.deal.position, move)),
        )

    def _next_moves(self, plan: _Plan) -> list[PracticeMove]:
        position, seat = plan.deal.position, self._seat
        if position.phase == "end":
            return [EndRound()] if position.round < self._last_round else []
        if plan.deal.mover != seat or len(plan.moves) >= _LONGEST_PLAN:
            return []
        return _sensible(
            self._appraiser, position, seat, dealer.candidates(position, seat, plan.deal.hands[seat], None)
        )

    def plan(self, deal: Deal, first: PracticeMove) -> _Plan:
        """The best that a beam of the best-looking moves reaches after this one."""
        beam, finished = list(filter(None, [self._after(_Plan(0, deal, ()), first)])), []
        while beam:
            longer: dict[object, _Plan] = {}  # by what they come to, since orders of the same moves end alike
            for plan in beam:
                if not (moves := self._next_moves(plan)):
                    finished.append(plan)
                for each in filter(None, [self._after(plan, move) for move in moves]):
                    longer.setdefault((each.value, each.deal.position.boards[self._seat].holds), each)
            beam = sorted(longer.values(), key=lambda plan: -plan.value)[: self._width]
        return max(finished, key=lambda plan: plan.value)


def _common_start(plans: Sequence[_Plan], hand: Cards) -> Made:
    common = []
    for (position, move), *others in zip(*(plan.moves[1:] for plan in plans), strict=False):
        card = getattr(move, "card", None)
        if (
            not isinstance(move, AnyAction)
            or any(other != move for _, other in others)
            or (card and card not in hand)
        ):
            break
        common.append((position, move))
    return tuple(common)


def _idea_of(move: PracticeMove) -> object:
    """Equal for moves that differ only in whom they aim at."""
    return replace(move, target=None) if hasattr(move, "target") else move


def best_lines(
    appraiser: Appraiser, sight: Sight, chance: Random, budget: int, also: PracticeMove | None = None
) -> list[Line]:
    """Best first. The likeliest actions, and `also`, are planned on the same samples of hidden cards."""
    glanced = at_a_glance(appraiser, sight, also)
    if sight.dues or sight.position.phase != "actions":
        return glanced
    ideas: dict[object, Line] = {}
    for line in glanced:
        ideas.setdefault(_idea_of(line.move), line)
    likeliest = list(ideas.values())[:_MOVES_PLANNED]
    lines = [line for line in glanced if line in likeliest or line.move == also]
    planner = _Planner(appraiser, sight)
    samples: list[list[_Plan]] = []
    while not samples or (planner.work < budget and len(samples) < _MOST_SAMPLES):
        world = planner.alone(sight.imagined(chance))
        samples.append([planner.plan(world, line.move) for line in lines])
    planned = []
    for line, plans in zip(lines, zip(*samples, strict=True), strict=True):
        mean = sum(plan.value for plan in plans) / len(plans)
        then = _common_start(plans, sight.hand)
        planned.append(Line(mean + _HASTE * (line.value - lines[0].value), line.move, then))
    return _best_first(planned)
