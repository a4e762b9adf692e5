"""What is worth saying about a game. Each finding is true of any game that it is made for."""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import Literal, NamedTuple

from companion.analytics.tallies import Tallies, ahead_at
from companion.game.steps import Step
from companion.rules import referee
from companion.rules.amounts import NOTHING, RESOURCES, Amounts, Quantity, only, total_of
from companion.rules.definitions import Piece
from companion.rules.moves import Adjust, CardPoints, Redefine
from companion.rules.rounds import has_collapsed
from companion.rules.scoring import ranking_of

FindingKind = Literal["lead", "margin", "swing", "piece", "waste"]
_NEAR = 10  # more loyalty or resources than this is no near miss


class Finding(NamedTuple):
    kind: FindingKind
    move: int
    players: tuple[str, ...] = ()
    points: int = 0
    amounts: Amounts = NOTHING
    piece: Piece | str = ""
    overtaken: tuple[str, ...] = ()  # who led until the card points were added
    copies: int = 1  # of the piece


def is_final(step: Step) -> bool:
    """Whether the game is over and all its points are counted."""
    return step.position.phase == "over" and not step.ranking.incomplete


def findings_of(tallies: Tallies) -> list[Finding]:
    steps = tallies.steps
    found = [_lead(steps) if tallies.tracking == "moves" else _noted_lead(tallies), _margin(steps[-1])]
    if tallies.tracking != "rounds":
        found += [_swing(steps), _best_piece(tallies), _waste(tallies)]
    return [finding for finding in found if finding is not None]


def _lead(steps: Sequence[Step]) -> Finding:
    """The move since which the same players have ranked first."""
    leaders, played = steps[-1].ranking.leaders, steps
    if is_final(steps[-1]):
        uncounted = next(step for step in reversed(steps) if not isinstance(step.move, CardPoints))
        if not set(leaders) & set(ahead := uncounted.ranking.leaders):
            return Finding("lead", steps[-1].number, leaders, overtaken=ahead)
        if ahead == leaders:  # whoever is counted first may lead for a moment
            played = steps[: uncounted.number + 1]
    since = max((step.number + 1 for step in played if step.ranking.leaders != leaders), default=0)
    return Finding("lead", since, leaders)


def _noted_lead(tallies: Tallies) -> Finding | None:
    """The point of the trajectory since which the same players led wherever every score is known."""
    last, course = tallies.steps[-1], tallies.course
    known = [(point.step, ahead) for point in course.points[1:] if (ahead := ahead_at(point))]
    if not known or (last.position.ended_by and not is_final(last)):
        return None
    since, leaders = (last, last.ranking.leaders) if is_final(last) else known[-1]
    if is_final(last) and not course.has_card_points and not set(leaders) & set(known[-2][1]):
        return Finding("lead", last.number, leaders, overtaken=known[-2][1])
    for step, ahead in reversed(known):
        if ahead != leaders:
            break
        since = step
    return Finding("lead", since.number, leaders)


def _would_lead(last: Step, name: str, more: Amounts) -> bool:
    """The referee refuses a gain beyond a cap, and the scoring counts what cards make of it."""
    outcome = referee.play(last.position, Adjust(name, more))
    if isinstance(outcome, tuple):
        return False
    ranking = ranking_of(outcome.position)
    return ranking.leaders == (name,) and not ranking.awaited


def _shortfalls(last: Step) -> Iterator[tuple[tuple[int, ...], str, Amounts]]:
    """Gains that would put somebody else alone in first place, each after a key that sorts them."""
    position, ranking = last.position, last.ranking
    for board, score, rank in zip(position.boards, ranking.scores, ranking.ranks, strict=True):
        if ranking.leaders == (board.name,):
            continue
        gap = max(last.totals) - score.total
        # More loyalty for a player who collapsed would have changed when the game ended.
        small: list[Quantity] = (
            [*RESOURCES] if has_collapsed(position.setup, board) else ["loyalty", *RESOURCES]
        )
        tries: dict[Quantity, range] = dict.fromkeys(small, range(1, min(gap + 1, _NEAR) + 1))
        tries["vp"] = range(max(gap, 1), gap + 2)
        for order, (quantity, counts) in enumerate(tries.items()):
            for count in counts:
                if _would_lead(last, board.name, only(quantity, count)):
                    yield (count, rank, order), board.name, only(quantity, count)
                    break


def _margin(last: Step) -> Finding | None:
    if last.ranking.awaited:
        return None
    nearest = min(_shortfalls(last), key=lambda shortfall: shortfall[0], default=None)
    return nearest and Finding("margin", last.number, (nearest[1],), amounts=nearest[2])


def _swing(steps: Sequence[Step]) -> Finding | None:
    """The move that most changed the gap between two players; the latest, of several."""
    biggest = None
    for before, step in pairwise(steps):
        if before.position.by_rounds or step.position.by_rounds:
            continue  # no one move made the difference
        gains = [after - earlier for earlier, after in zip(before.totals, step.totals, strict=True)]
        swing, names = max(gains) - min(gains), step.position.setup.names
        # Describing or counting cards brings in points that an earlier move had earned.
        if swing >= (biggest.points if biggest else 1) and not isinstance(step.move, Redefine | CardPoints):
            # Of those who gained least, the best placed is the rival who matters.
            rival = min(range(len(gains)), key=lambda seat: (gains[seat], -before.totals[seat]))
            biggest = Finding("swing", step.number, (names[gains.index(max(gains))], names[rival]), swing)
    return biggest


def _best_piece(tallies: Tallies) -> Finding | None:
    best = max(tallies.listed_accounts, key=lambda piece: piece.points, default=None)
    if best is None or best.points <= 0:
        return None
    piece, copies = best.definition.name or best.definition, best.copies if best.piece[0] == "card" else 1
    return Finding(
        "piece", best.move, (tallies.setup.names[best.seat],), best.points, piece=piece, copies=copies
    )


def _size(amounts: Amounts) -> int:
    return sum(amount for _, amount in amounts.items())


def _waste(tallies: Tallies) -> Finding:
    """Who had no room for the most, linked to the move at which most didn't fit."""
    losses = [change for change in tallies.events if change.waste]
    if not losses:
        return Finding("waste", tallies.steps[-1].number)
    lost = {
        seat: total_of(loss.waste for loss in losses if loss.seat == seat)
        for seat in sorted({loss.seat for loss in losses})
    }
    seat = max(lost, key=lambda each: _size(lost[each]))
    worst = max((loss for loss in losses if loss.seat == seat), key=lambda loss: _size(loss.waste))
    return Finding("waste", worst.move, (tallies.setup.names[seat],), amounts=lost[seat])
