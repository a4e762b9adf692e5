"""Weighs a seat's moves: at a glance, or by playing on over sampled hidden cards."""

from collections.abc import Iterator, Sequence
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from companion.practice import dealer
from companion.practice.appraisal import Appraiser
from companion.practice.deal import NO_CARD, Cards, Deal, without
from companion.practice.moves import Discard, PracticeMove, Swap
from companion.practice.view import Sight
from companion.rules.actions import check_system
from companion.rules.moves import Build, Hire, Trade, Transform
from companion.rules.position import Position

BUDGET = 1500  # moves tried for one decision. Work, unlike time, is the same on every machine.
_MOVES_PLANNED = 6
_MOST_SAMPLES = 8
_BEAM, _BEAM_IN_LAST_ROUND = 2, 4  # only in the last is a plan's worth exact enough to repay a wider look
_LONGEST_PLAN = 40  # a user's cards may hand out actions without end
_HASTE = 0.05  # between plans that end alike, do the best thing first


Made = tuple[tuple[Position, PracticeMove], ...]  # each move with the position that it is made in


class LineOfPlay(NamedTuple):
    value: float
    move: PracticeMove
    then: Made = ()  # this round's next actions, as far as they need no unseen card


def _best_first(lines: list[LineOfPlay]) -> list[LineOfPlay]:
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


def at_a_glance(appraiser: Appraiser, sight: Sight) -> list[LineOfPlay]:
    """Legal moves, best first, by the position that each leaves. A card yet to be drawn is a plain one."""
    moves, lines = _sensible(appraiser, sight.position, sight.seat, sight.candidates()), []
    for move in moves:
        outcome = dealer.as_seen(sight.position, move)
        if not isinstance(outcome, tuple):
            lead = appraiser.lead(outcome.position, sight.seat, cards_kept(sight.hand, move))
            lines.append(LineOfPlay(lead, move))
    return _best_first(lines)


def idea_of(position: Position, move: PracticeMove) -> object:
    """Equal for moves that differ only in whom they aim at, or in which card is spent for the same reward."""
    if isinstance(move, Transform) and move.card is not None:
        return position.setup.cards[move.card].transform
    return replace(move, target=None) if hasattr(move, "target") else move


def _cheapest_transforms(
    appraiser: Appraiser, position: Position, moves: list[PracticeMove]
) -> list[PracticeMove]:
    """For each reward, only the card that is least worth keeping."""
    rounds = appraiser.rounds_to_come(position)
    transforms = [move for move in moves if isinstance(move, Transform)]
    transforms.sort(key=lambda move: -appraiser.keeping(move.card or NO_CARD, rounds))
    cheapest = {idea_of(position, move): move for move in transforms}
    return [*(move for move in moves if not isinstance(move, Transform)), *cheapest.values()]


class _Plan(NamedTuple):
    value: float
    deal: Deal
    moves: Made


class Planner:
    """Plays out the round: one seat by a narrow beam, and the others by what looks best to them."""

    def __init__(self, appraiser: Appraiser, position: Position, seat: int) -> None:
        self._appraiser, self._seat = appraiser, seat
        self._width = _BEAM if appraiser.rounds_to_come(position) else _BEAM_IN_LAST_ROUND
        self.work = 0

    def _after(self, deal: Deal, mover: int, move: PracticeMove) -> Deal | None:
        self.work += 1
        appraiser, after = self._appraiser, dealer.tried(deal, mover, move)
        while isinstance(after, Deal) and after.dues:
            seat, rounds = after.dues[0].seat, appraiser.rounds_to_come(after.position)
            worst = min(after.hands[seat], key=lambda card: appraiser.keeping(card, rounds))
            after = dealer.tried(after, seat, Discard(after.position.boards[seat].name, worst))
        return after if isinstance(after, Deal) else None

    def _lead(self, deal: Deal, seat: int) -> float:
        return self._appraiser.lead(deal.position, seat, deal.hands[seat])

    def _moves(self, deal: Deal, seat: int) -> list[PracticeMove]:
        moves = dealer.candidates(deal.position, seat, deal.hands[seat], None)
        if seat != self._seat:  # these seldom look best, and trying them is half of the work
            moves = [move for move in moves if not isinstance(move, (Trade, Hire))]
        return _cheapest_transforms(
            self._appraiser, deal.position, _sensible(self._appraiser, deal.position, seat, moves)
        )

    def _answered(self, deal: Deal) -> Deal:
        """After the others have moved, up to the seat's next turn or the round's end."""
        while (seat := deal.position.turn) is not None and seat != self._seat:
            answers = filter(None, [self._after(deal, seat, move) for move in self._moves(deal, seat)])
            deal = max(answers, key=partial(self._lead, seat=seat))
        return deal

    def _longer(self, plan: _Plan, moves: list[PracticeMove]) -> Iterator[_Plan]:
        for move in moves:
            if deal := self._after(plan.deal, self._seat, move):
                yield _Plan(self._lead(deal, self._seat), deal, (*plan.moves, (plan.deal.position, move)))

    def plan(self, deal: Deal, first: PracticeMove) -> _Plan:
        """The best end of the round that the beam finds after this move."""
        beam, finished = list(self._longer(_Plan(0, deal, ()), [first])), []
        while beam:
            longer: dict[object, _Plan] = {}  # by what they come to, since orders of the same moves end alike
            for _, reached, moves in beam:
                answered = self._answered(reached)
                plan = _Plan(self._lead(answered, self._seat), answered, moves)
                if answered.position.turn is None or len(moves) >= _LONGEST_PLAN:
                    finished.append(plan)
                    continue
                for each in self._longer(plan, self._moves(answered, self._seat)):
                    longer.setdefault((each.value, each.deal.position.boards[self._seat].holds), each)
            beam = sorted(longer.values(), key=lambda plan: -plan.value)[: self._width]
        return max(finished, key=lambda plan: plan.value)


def _common_start(plans: Sequence[_Plan], hand: Cards) -> Made:
    common = []
    for (position, move), *others in zip(*(plan.moves[1:] for plan in plans), strict=False):
        card = getattr(move, "card", None)
        if any(other != move for _, other in others) or (card and card not in hand):
            break
        common.append((position, move))
    return tuple(common)


def best_lines(appraiser: Appraiser, sight: Sight, chance: Random, budget: int) -> list[LineOfPlay]:
    """Best first. The likeliest actions are planned on the same samples of hidden cards."""
    glanced = at_a_glance(appraiser, sight)
    if not budget or sight.dues or sight.position.phase != "actions":
        return glanced
    ideas: dict[object, LineOfPlay] = {}
    for line in glanced:
        ideas.setdefault(idea_of(sight.position, line.move), line)
    lines = list(ideas.values())[:_MOVES_PLANNED]
    planner = Planner(appraiser, sight.position, sight.seat)
    samples: list[list[_Plan]] = []
    while not samples or (planner.work < budget and len(samples) < _MOST_SAMPLES):
        world = sight.imagined(chance)
        samples.append([planner.plan(world, line.move) for line in lines])
    planned = []
    for line, plans in zip(lines, zip(*samples, strict=True), strict=True):
        mean = sum(plan.value for plan in plans) / len(plans)
        then = _common_start(plans, sight.hand)
        planned.append(LineOfPlay(mean + _HASTE * (line.value - lines[0].value), line.move, then))
    return _best_first(planned)
