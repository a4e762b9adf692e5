"""Judges each of a player's decisions, and looks again at those that may be worth telling."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from math import hypot, sqrt
from statistics import mean, stdev
from typing import NamedTuple, TypeVar

from msgspec import Struct

from companion.game.steps import Step
from companion.library.summaries import Progress, unwatched
from companion.practice.appraisal import Appraiser
from companion.practice.deal import Cards
from companion.practice.reviewing.decisions import Decision, decisions_of
from companion.practice.reviewing.reasons import Reason, reasons_for
from companion.practice.reviewing.weighing import gains_over_made, promising
from companion.rules.moves import Action, AnyAction, Build, Hire, player_of
from companion.rules.setup import Pieces

VERSION = 1  # raise it when the verdicts change, and stored ones are made again
COSTLIEST = 3
_MOVES_WEIGHED, _FIRST_SAMPLES = 4, 2
_LOSSES_RECHECKED, _GAINS_RECHECKED, _FRESH_SAMPLES = 6, 2, 8
# Points that the rules of thumb are off by, however many samples are taken. In the last round they need few.
_THUMB, _THUMB_IN_LAST_ROUND, _HALF_KNOWN = 1.0, 0.4, 1.2
_STANDS_OUT, _LEAST_TOLD = 1.5, 1.5  # times its uncertainty; points
T = TypeVar("T")


class Verdict(Struct, frozen=True):
    move: int
    other: AnyAction  # the best of those that the player surely had
    loss: float  # against it, in points. Below 0 the move made was the better.
    uncertainty: float  # one standard error
    is_half_known: bool
    is_rechecked: bool
    reasons: tuple[Reason, ...] = ()

    @property
    def stands_out(self) -> bool:
        return self.is_rechecked and abs(self.loss) >= max(_LEAST_TOLD, _STANDS_OUT * self.uncertainty)


class Review(Struct, frozen=True):
    """One player's."""

    verdicts: tuple[Verdict, ...]
    unjudged: int  # actions that were forced, or made with a piece that isn't fully known

    @property
    def costliest(self) -> list[Verdict]:
        """A card or an advisor that was put off for several turns is one mistake."""
        losses: dict[object, Verdict] = {}
        for each in sorted(self.verdicts, key=lambda each: -each.loss):
            if each.stands_out and each.loss > 0:
                losses.setdefault(each.other if isinstance(each.other, Build | Hire) else each.move, each)
        return list(losses.values())[:COSTLIEST]

    @property
    def best(self) -> Verdict | None:
        gains = (each for each in self.verdicts if each.stands_out and each.loss < 0)
        return min(gains, key=lambda each: each.loss, default=None)


class Weighed(NamedTuple):
    moves: list[AnyAction]  # the best first
    gains: list[float]  # of that one, in each sample


def _weighed(decision: Decision, moves: Sequence[AnyAction] | None, samples: int) -> Weighed:
    moves = moves or promising(decision, _MOVES_WEIGHED) or decision.others[:1]
    gains = gains_over_made(decision, moves, samples, f"review {samples}")
    order = sorted(range(len(moves)), key=lambda index: -mean(gains[index]))
    return Weighed([moves[index] for index in order], gains[order[0]])


def _verdict(decision: Decision, weighed: Weighed, steps: Sequence[Step]) -> Verdict:
    position, gains = decision.position, weighed.gains
    thumb = _THUMB if Appraiser(position.setup).rounds_to_come(position) else _THUMB_IN_LAST_ROUND
    uncertainty = hypot(stdev(gains) / sqrt(len(gains)), thumb, _HALF_KNOWN * decision.is_half_known)
    loss, other = round(mean(gains), 2), weighed.moves[0]
    better, worse = (other, decision.made) if loss > 0 else (decision.made, other)
    reasons = reasons_for(decision, better, worse, steps[decision.number + 1 :])
    is_rechecked = len(gains) == _FRESH_SAMPLES
    return Verdict(
        decision.number, other, loss, round(uncertainty, 2), decision.is_half_known, is_rechecked, reasons
    )


def here(job: Callable[[], T]) -> T:
    return job()


def review_of(
    steps: Sequence[Step],
    seat: int,
    box: Pieces,
    *,
    hands: Mapping[int, Cards] | None = None,
    progress: Progress = unwatched,
    run: Callable[[Callable[[], Weighed]], Weighed] = here,
) -> Review:
    """The same record gives the same review. `run` may do each piece of work in another process."""
    decisions = list(decisions_of(steps, seat, box, hands))
    weighed, total = [], len(decisions) + 2 * (_LOSSES_RECHECKED + _GAINS_RECHECKED)
    for done, decision in enumerate(decisions):
        progress(done, total)
        weighed.append(run(partial(_weighed, decision, None, _FIRST_SAMPLES)))
    # Fresh samples, since the largest of many rough figures is largely luck.
    order = sorted(range(len(decisions)), key=lambda index: -mean(weighed[index].gains))
    for done, index in enumerate(dict.fromkeys([*order[:_LOSSES_RECHECKED], *order[-_GAINS_RECHECKED:]])):
        progress(len(decisions) + 2 * done, total)
        weighed[index] = run(partial(_weighed, decisions[index], weighed[index].moves[:2], _FRESH_SAMPLES))
    name = steps[0].position.boards[seat].name
    actions = sum(isinstance(step.move, Action) and player_of(step.move) == name for step in steps)
    verdicts = tuple(_verdict(*pair, steps) for pair in zip(decisions, weighed, strict=True))
    return Review(verdicts, actions - len(verdicts))
