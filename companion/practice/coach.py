"""Says which moves are best and why, and which of a player's moves cost most."""

from dataclasses import dataclass
from random import Random

from companion.practice import dealer
from companion.practice.appraisal import Appraiser, Prospects
from companion.practice.lookahead import BUDGET, LineOfPlay, best_lines, cards_kept
from companion.practice.match import Match
from companion.practice.moves import PracticeMove
from companion.practice.view import Sight, sight_of
from companion.rules.moves import Action
from companion.rules.position import Position
from companion.rules.referee import Outcome

_WORTH_SAYING = 0.4  # points
NO_DIFFERENCE = 0.05


@dataclass(frozen=True)
class Advice:
    move: PracticeMove
    outcome: Outcome
    behind: float  # the best move, in estimated points
    reasons: tuple[str, ...]  # what it improves most: fields of `Prospects`, or "rivals"
    then: tuple[tuple[Position, PracticeMove], ...]  # the plan that it opens, each move with its position


@dataclass(frozen=True)
class Mistake:
    number: int  # of the match's moves
    before: Position
    made: Advice
    better: Advice


def _advice(appraiser: Appraiser, sight: Sight, line: LineOfPlay, best: LineOfPlay) -> Advice:
    before, outcome = sight.position, dealer.as_seen(sight.position, line.move)
    assert isinstance(outcome, Outcome)
    after, seat, rounds = outcome.position, sight.seat, appraiser.rounds_to_come(before)
    had = appraiser.prospects(before.boards[seat], rounds, sight.hand)
    has = appraiser.prospects(after.boards[seat], rounds, cards_kept(sight.hand, line.move))
    gains = {part: now - then for part, now, then in zip(Prospects._fields, has, had, strict=True)}
    gains["rivals"] = appraiser.rivals(before, seat, rounds) - appraiser.rivals(after, seat, rounds)
    reasons = [
        part for part in sorted(gains, key=gains.__getitem__, reverse=True) if gains[part] >= _WORTH_SAYING
    ]
    return Advice(line.move, outcome, best.value - line.value, tuple(reasons[:2]), line.then)


def advise(sight: Sight, chance: Random, also: PracticeMove | None = None) -> list[Advice]:
    """The promising moves, and `also`, best first. It sees no more than the player does."""
    appraiser = Appraiser(sight.position.setup)
    lines = best_lines(appraiser, sight, chance, 2 * BUDGET, also)
    return [_advice(appraiser, sight, line, lines[0]) for line in lines]


def costliest(match: Match, seat: int, most: int = 3) -> list[Mistake]:
    """Each action is judged by what its player could see then, not by how the cards fell."""
    mistakes = []
    for number, (deal, move) in enumerate(zip(match.deals, match.moves, strict=False)):
        if deal.mover == seat and isinstance(move, Action):
            advice = advise(sight_of(deal, seat), match.view(number).chance, move)
            made = next(each for each in advice if each.move == move)
            if made.behind > NO_DIFFERENCE:
                mistakes.append(Mistake(number, deal.position, made, advice[0]))
    return sorted(mistakes, key=lambda mistake: -mistake.made.behind)[:most]
