"""Says which moves are best and why."""

from dataclasses import dataclass
from random import Random

from companion.analytics.worth import worth_of
from companion.practice import dealer
from companion.practice.appraisal import Appraiser, Prospects
from companion.practice.lookahead import BUDGET, LineOfPlay, best_lines, cards_kept
from companion.practice.moves import Discard, PracticeMove, Swap
from companion.practice.view import Sight
from companion.rules.amounts import RESOURCES
from companion.rules.position import Position
from companion.rules.referee import Outcome
from companion.rules.scoring import score_of

_WORTH_SAYING = 0.4  # points
NO_DIFFERENCE = 0.05


@dataclass(frozen=True)
class Advice:
    move: PracticeMove
    outcome: Outcome
    behind: float  # the best move, in estimated points
    reasons: tuple[str, ...]  # what it improves most: each is worded as `coach.reason.<name>`
    points: int  # what it does to the total
    then: tuple[tuple[Position, PracticeMove], ...]  # the plan that it opens, each move with its position


def _true_reasons(before: Position, after: Position, seat: int, points: int) -> dict[str, str]:
    """What may be said of each estimate that rose. One can rise for another cause than its name gives."""
    changes = [now.holds - then.holds for then, now in zip(before.boards, after.boards, strict=True)]
    change, board = changes.pop(seat), before.boards[seat]
    sources = after.boards[seat].sources.items()
    new = [worth_of(after.setup.of(ref[0])[ref[1]]) for source, ref in sources if board.source(source) != ref]
    is_true = {
        "income": True,
        "abilities": any(worth.each_round + worth.growth > 0 for worth in new),
        "resources": any(change[resource] > 0 for resource in RESOURCES),
        "hand": change.hand > 0,
        "rivals": any(amount < 0 for other in changes for _, amount in other.items()),
    }
    return {part: part for part in is_true if is_true[part]} | {
        "score": "score" if points > 0 else "lasting",  # the estimate makes light of loyalty early on
        "cubes": "cubes" if change.actions > 0 else "mobilisation",
    }


def _keeps_the_best(appraiser: Appraiser, sight: Sight, move: Swap | Discard) -> bool:
    rounds, kept = appraiser.rounds_to_come(sight.position), cards_kept(sight.hand, move)
    promise = {card: appraiser.keeping(card, rounds) for card in sight.hand}
    gone = move.cards if isinstance(move, Swap) else (move.card,)
    return bool(kept) and all(promise[card] >= promise[other] for card in kept for other in gone)


def advice_for(appraiser: Appraiser, sight: Sight, line: LineOfPlay, best: LineOfPlay) -> Advice:
    before, outcome = sight.position, dealer.as_seen(sight.position, line.move)
    assert isinstance(outcome, Outcome)
    behind = best.value - line.value
    if isinstance(line.move, Swap | Discard):
        keeps = behind <= NO_DIFFERENCE and _keeps_the_best(appraiser, sight, line.move)
        return Advice(line.move, outcome, behind, ("keeps",) if keeps else (), 0, line.then)
    after, seat, rounds = outcome.position, sight.seat, appraiser.rounds_to_come(before)
    had = appraiser.prospects(before.boards[seat], rounds, sight.hand)
    has = appraiser.prospects(after.boards[seat], rounds, cards_kept(sight.hand, line.move))
    gains = {part: now - then for part, now, then in zip(Prospects._fields, has, had, strict=True)}
    gains["rivals"] = appraiser.rivals(before, seat, rounds) - appraiser.rivals(after, seat, rounds)
    points = (
        score_of(after.setup, after.boards[seat]).total - score_of(before.setup, before.boards[seat]).total
    )
    true = _true_reasons(before, after, seat, points)
    ranked = sorted(true, key=gains.__getitem__, reverse=True)
    reasons = [true[part] for part in ranked if gains[part] >= _WORTH_SAYING]
    return Advice(line.move, outcome, behind, tuple(reasons[:2]), points, line.then)


def advise(sight: Sight, chance: Random) -> list[Advice]:
    """The promising moves, best first. It sees no more than the player does."""
    appraiser = Appraiser(sight.position.setup)
    lines = best_lines(appraiser, sight, chance, 2 * BUDGET)
    return [advice_for(appraiser, sight, line, lines[0]) for line in lines]
