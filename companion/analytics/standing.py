"""The score to show for a game, when some of its numbers may not have been stated."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.game.steps import Step
from companion.game.tracking import round_ends, unstated
from companion.results.plays import SeatResult, seats_at
from companion.wording.results import describe_missing, headline
from companion.wording.words import Words

UNKNOWN = "?"


class Place(NamedTuple):
    """One player's numbers as text."""

    seat: int
    rank: int | None
    total: str
    vp: str
    loyalty: str
    card_vp: str


def latest_noted(steps: Sequence[Step]) -> Step:
    """The last step, or while a round is still being noted, the end of the last one that has everyone."""
    if steps[-1].position.ended_by or not steps[-1].position.by_rounds:
        return steps[-1]
    for step in reversed(round_ends(steps).values()):
        if not step.position.by_rounds or not any(map(unstated, step.position.boards)):
            return step
    return steps[-1]


def _total(seat: SeatResult, incomplete: bool) -> str:
    if seat.vp is None or seat.loyalty is None:
        return UNKNOWN
    return f"{seat.vp + seat.loyalty + (seat.card_vp or 0)}{'*' * incomplete}"


def places_at(step: Step) -> list[Place]:
    """In seat order. Nobody has a rank while a number is awaited."""
    ranking = step.ranking
    return [
        Place(
            index,
            None if ranking.awaited else ranking.ranks[index],
            _total(seat, ranking.scores[index].incomplete),
            *(UNKNOWN if part is None else str(part) for part in (seat.vp, seat.loyalty, seat.card_vp)),
        )
        for index, seat in enumerate(seats_at(step.position, ranking))
    ]


def ranked_places(step: Step) -> list[Place]:
    return sorted(places_at(step), key=lambda place: place.rank or 0)


def standing_headline(words: Words, steps: Sequence[Step]) -> str:
    position, ranking = steps[-1].position, steps[-1].ranking
    if ranking.awaited and not position.ended_by:
        return words("table.round", round=position.round, rounds=position.setup.rules.rounds)
    return headline(
        words, ranking, over=bool(position.ended_by and (ranking.awaited or not ranking.incomplete))
    )


def standing_remarks(words: Words, steps: Sequence[Step]) -> Iterator[str]:
    """What the numbers of `latest_noted` lack."""
    step = latest_noted(steps)
    if step is not steps[-1]:
        yield words("report.as_of", round=step.position.round)
    if step.position.ended_by and step.ranking.awaited:
        yield from (describe_missing(words, score) for score in step.ranking.scores if score.missing)
    elif any(place.total.endswith("*") and place.card_vp == UNKNOWN for place in places_at(step)):
        yield words("report.without_cards")
    elif step.ranking.incomplete:
        yield words("report.not_all_noted" if step.ranking.awaited else "result.incomplete")
