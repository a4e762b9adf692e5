"""A game of which only the result is known: from another app, a sheet or a score pad."""

import datetime
import uuid
from collections.abc import Sequence
from typing import Any, Literal

from msgspec import Struct
from msgspec.structs import replace

from companion.rules.amounts import RESOURCES
from companion.rules.definitions import is_stand_in
from companion.rules.position import Position
from companion.rules.scoring import CRITERIA, PARTS_OF_TOTAL, Ranking, Score, rank

Points = int | float  # other apps allow halves
Source = Literal["pad", "sheet", "bgstats", "bgg"]
_NAMESPACE = uuid.UUID("7d1f4a52-93c6-4b0e-8a3d-5e2c60b9f417")


class SeatResult(Struct, frozen=True):
    """`None` is unknown, which is not 0. Two seats may share a name."""

    name: str
    source_id: str | None = None
    anonymous: bool = False
    total: Points | None = None
    vp: int | None = None
    loyalty: int | None = None
    card_vp: int | None = None
    resources: int | None = None
    winner: bool = False
    rank: int | None = None
    civilization: str | None = None
    started: bool = False
    other_ids: tuple[str, ...] = ()  # by which a second app knows this player

    @property
    def ids(self) -> tuple[str, ...]:
        return (self.source_id, *self.other_ids) if self.source_id else self.other_ids

    @property
    def sum_of_parts(self) -> int | None:
        if self.vp is None or self.loyalty is None or self.card_vp is None:
            return None
        return Score(self.name, self.vp, self.loyalty, 0, (), self.card_vp, False).total


class Mention(Struct, frozen=True):
    """One source's word on a play."""

    source: Source
    key: str
    said: str = ""  # a digest of what it last said, which a file that says the same doesn't say again
    modified: str = ""  # when, by its own clock
    sheet: str = ""  # the library's id for the sheet
    has_id: bool = False  # or else the key is made from the date, the names and the totals


class PlayResult(Struct, frozen=True):
    key: str  # the same whenever this play is read
    seats: tuple[SeatResult, ...]
    date: datetime.date | None = None
    time: datetime.time | None = None  # of the start, on the table's own clock
    title: str | None = None
    ignored: bool = False  # to be left out of statistics
    minutes: int | None = None
    rounds: int | None = None
    other_keys: tuple[str, ...] = ()  # what another source calls the same play
    order: int | None = None  # among the games of its day and time
    source: Source | None = None
    is_marked: bool = False  # its source names the winner, and doesn't leave that to the scores
    modified: str = ""
    mentions: tuple[Mention, ...] = ()

    @property
    def keys(self) -> tuple[str, ...]:
        return (self.key, *self.other_keys)


def stable_id(text: str) -> str:
    """A UUID for any id. One that is a UUID stays itself, so a play keeps its key through BG Stats."""
    try:
        return str(uuid.UUID(text))
    except ValueError:
        return str(uuid.uuid5(_NAMESPACE, text))


def decided(seats: Sequence[SeatResult]) -> tuple[SeatResult, ...]:
    """With totals, ranks and winners by the rules. A tie that the known numbers can't break is shared."""
    seats = _with_totals(seats)
    return tuple(
        replace(seat, rank=place, winner=place == 1) for seat, place in zip(seats, _ranks(seats), strict=True)
    )


def placed(seats: Sequence[SeatResult]) -> tuple[SeatResult, ...]:
    """Believes `winner`. Unless all have a rank, the winners come first and the rules rank the rest."""
    seats = _with_totals(seats)
    winners = sum(seat.winner for seat in seats)
    if not winners or all(seat.rank and (seat.rank == 1) == seat.winner for seat in seats):
        return seats
    others = [seat for seat in seats if not seat.winner]
    places = iter([1] if len(others) == 1 else _ranks(others))
    return tuple(
        replace(seat, rank=1 if seat.winner else winners + place if (place := next(places)) else None)
        for seat in seats
    )


def resources_needed(seats: Sequence[SeatResult]) -> tuple[int, ...]:
    """The seats, counted from 0, whose resources are unknown and would decide who wins."""
    seats = decided(seats)
    level = [index for index, seat in enumerate(seats) if seat.winner]
    if len(level) == 1 or any(seats[index].loyalty is None for index in level):
        return ()
    return tuple(index for index in level if seats[index].resources is None)


def ranking_from(seats: Sequence[SeatResult]) -> Ranking | None:
    """The tiebreak ladder, if the names differ and every number that it would show is known."""
    if not seats or len({seat.name for seat in seats}) < len(seats) or resources_needed(seats):
        return None
    if any(seat.sum_of_parts is None or seat.total not in (None, seat.sum_of_parts) for seat in seats):
        return None
    scores = (
        Score(seat.name, seat.vp or 0, seat.loyalty or 0, resources, (), seat.card_vp or 0, False)
        for seat, (_, resources) in zip(seats, _tiebreaks(_with_totals(seats)), strict=True)
    )
    return rank(list(scores))


def decided_by(seats: Sequence[SeatResult]) -> str | None:
    """As a ranking's. It is "tiebreak" if the numbers don't show which, and None if they don't fit."""
    seats = _with_totals(seats)
    totals = [seat.total for seat in seats if seat.total is not None]
    winners = [seat for seat in seats if seat.winner]
    if not winners or len(totals) < len(seats) or any(seat.total != max(totals) for seat in winners):
        return None
    if len(winners) > 1:
        return "shared"
    level = list(seats)
    for criterion in CRITERIA:
        values = [getattr(seat, criterion) for seat in level]
        if None in values or getattr(winners[0], criterion) < max(values):
            break
        level = [seat for seat in level if getattr(seat, criterion) == max(values)]
        if len(level) == 1:
            return criterion
    return "tiebreak"


def seats_from(ranking: Ranking) -> tuple[SeatResult, ...]:
    """A ranking's numbers as they stand. `seats_at` leaves out those that aren't known."""
    return tuple(
        SeatResult(
            score.name,
            total=score.total,
            vp=score.vp,
            loyalty=score.loyalty,
            card_vp=score.card_vp,
            resources=score.resources,
            winner=place == 1,
            rank=place,
        )
        for score, place in zip(ranking.scores, ranking.ranks, strict=True)
    )


def is_known(position: Position, seat: int, *values: str) -> bool:
    """By rounds, a number that wasn't stated in this round is only the last one carried on."""
    return not position.by_rounds or position.boards[seat].stated.issuperset(values)


def seats_at(position: Position, ranking: Ranking) -> tuple[SeatResult, ...]:
    """What is known of each player. Nobody has a rank or wins until the game is over and all is counted."""
    needs = {"total": PARTS_OF_TOTAL, "resources": RESOURCES} | {part: (part,) for part in PARTS_OF_TOTAL}
    seats = []
    for index, seat in enumerate(seats_from(ranking)):
        board = position.setup.civilizations[position.boards[index].civilization]
        unknown: dict[str, Any] = {key: None for key in needs if not is_known(position, index, *needs[key])}
        if ranking.incomplete or not position.ended_by:
            unknown |= {"rank": None, "winner": False}
        seats.append(replace(seat, civilization=None if is_stand_in(board) else board.name, **unknown))
    return tuple(seats)


def _with_totals(seats: Sequence[SeatResult]) -> tuple[SeatResult, ...]:
    return tuple(replace(seat, total=seat.sum_of_parts) if seat.total is None else seat for seat in seats)


def _tiebreaks(seats: Sequence[SeatResult]) -> list[tuple[int, int]]:
    """Each seat's loyalty and resources, or 0 where those of someone level with it are unknown."""
    usable = []
    for seat in seats:
        level = [other for other in seats if other.total == seat.total]
        if any(other.loyalty is None for other in level):
            usable.append((0, 0))
            continue
        known = all(other.resources is not None for other in level if other.loyalty == seat.loyalty)
        usable.append((seat.loyalty or 0, (seat.resources or 0) if known else 0))
    return usable


def _ranks(seats: Sequence[SeatResult]) -> Sequence[int | None]:
    totals = [seat.total for seat in seats if seat.total is not None]
    if not totals or len(totals) < len(seats):
        return [None] * len(seats)
    # A `Score` is whole and made of parts, so each total is stood in for by its place in the order.
    order = sorted(totals)
    scores = [
        Score(str(index), order.index(totals[index]) - loyalty, loyalty, resources, (), 0, False)
        for index, (loyalty, resources) in enumerate(_tiebreaks(seats))
    ]
    return rank(scores).ranks
