"""Why one move is better than another. Each reason is a fact that the referee has worked out."""

from collections.abc import Iterator, Sequence
from typing import Literal

from msgspec import Struct

from companion.analytics.worth import ACTION, HARM, points, worth_of
from companion.game.steps import Step
from companion.practice.appraisal import Appraiser
from companion.practice.lookahead import cards_kept
from companion.practice.reviewing.decisions import Decision
from companion.rules import choices, referee
from companion.rules.amounts import NOTHING, Amounts, total_of
from companion.rules.definitions import Kind, has_ability_in_play
from companion.rules.events import Changed, Mobilised
from companion.rules.moves import AnyAction, Build
from companion.rules.position import Position
from companion.rules.readings import income_of
from companion.rules.referee import Outcome
from companion.rules.scoring import score_of

_MOST_REASONS, _WORTH_SAYING = 2, 0.6  # points
ReasonKind = Literal["waste", "points", "income", "keeps", "brings", "cubes", "opens", "leaves", "harms"]


class Reason(Struct, frozen=True, omit_defaults=True):
    """What the better move has that the worse one lacks, or what the worse one wastes."""

    kind: ReasonKind
    count: int = 0
    against: int = 0
    round: int = 0
    amounts: Amounts = NOTHING
    piece: tuple[Kind, str] | None = None
    seat: int = 0


Weighted = tuple[float, Reason]


def _played(position: Position, move: AnyAction) -> Outcome:
    outcome = referee.play(position, move)
    assert isinstance(outcome, Outcome)
    return outcome


def _waste(outcome: Outcome, seat: int) -> Amounts:
    return total_of(
        event.waste for event in outcome.events if isinstance(event, Changed) and event.seat == seat
    )


def _of_numbers(before: Position, good: Outcome, bad: Outcome, seat: int, rounds: int) -> Iterator[Weighted]:
    setup, ours, theirs = before.setup, good.position.boards[seat], bad.position.boards[seat]
    if (waste := _waste(bad, seat)) and not _waste(good, seat):
        yield points(waste) + 1, Reason("waste", amounts=waste)
    now, gained, instead = (score_of(setup, each).total for each in (before.boards[seat], ours, theirs))
    if gained > instead:
        yield gained - instead, Reason("points", gained - now, instead - now)
    if rounds and (income := (income_of(setup, ours) - income_of(setup, theirs)).above_zero()):
        yield points(income) * rounds, Reason("income", rounds, amounts=income)
    more = (ours.holds - theirs.holds).above_zero()
    if (rounds or ours.holds.actions) and (kept := more - Amounts(loyalty=more.loyalty, vp=more.vp)):
        yield points(kept), Reason("leaves", amounts=kept)
    for other, (hit, spared) in enumerate(zip(good.position.boards, bad.position.boards, strict=True)):
        if other != seat and (harm := (spared.holds - hit.holds).above_zero()):
            yield HARM * points(harm) + 0.2, Reason("harms", amounts=harm, seat=other)


def _of_abilities(
    before: Position, good: Position, bad: Position, seat: int, rounds: int
) -> Iterator[Weighted]:
    had, has, lacks = (list(each.boards[seat].sources.values()) for each in (before, good, bad))
    for ref in has:
        piece = before.setup.of(ref[0])[ref[1]]
        if ref not in lacks and has_ability_in_play(piece) and (rounds or good.boards[seat].holds.actions):
            yield (
                worth_of(piece).each_round * min(rounds + 0.5, 4),
                Reason("keeps" if ref in had else "brings", piece=ref),
            )


def _can_build(position: Position, seat: int, card: str) -> bool:
    """Whenever the turn comes back, if nothing is taken meanwhile."""
    refusals = (referee.objections(position, move) for move in choices.builds(position, seat, card))
    return any(all(each.code == "turn.not_yours" for each in found) for found in refusals)


def _cubes_next_round(position: Position, seat: int, later: Sequence[Step]) -> int | None:
    """If the rest of the round could have gone as it did."""
    for move in filter(None, (step.move for step in later)):
        if isinstance(outcome := referee.play(position, move), tuple):
            return None
        for event in outcome.events:
            if isinstance(event, Mobilised) and event.seat == seat:
                return event.cubes
        position = outcome.position
    return None


def reasons_for(
    decision: Decision, better: AnyAction, worse: AnyAction, later: Sequence[Step]
) -> tuple[Reason, ...]:
    before = decision.position
    seat, rounds = before.seat_of(better.player), Appraiser(before.setup).rounds_to_come(before)
    good, bad = _played(before, better), _played(before, worse)
    found = [
        *_of_numbers(before, good, bad, seat, rounds),
        *_of_abilities(before, good.position, bad.position, seat, rounds),
    ]
    cubes, instead = (_cubes_next_round(each.position, seat, later) for each in (good, bad))
    if cubes and instead and cubes > instead:
        found.append((1.5 * ACTION * (cubes - instead), Reason("cubes", cubes, instead, before.round + 1)))
    for card in filter(None, dict.fromkeys(cards_kept(decision.held, better))):
        is_built = isinstance(worse, Build) and worse.card == card
        if (
            not is_built
            and _can_build(good.position, seat, card)
            and not _can_build(bad.position, seat, card)
        ):
            found.append((ACTION, Reason("opens", piece=("card", card))))
            break
    found.sort(key=lambda pair: -pair[0])
    return tuple(reason for weight, reason in found[:_MOST_REASONS] if weight >= _WORTH_SAYING)
