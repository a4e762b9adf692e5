"""What a play becomes when a source has a new word on it, and what that changes."""

import datetime
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from companion.results.plays import PlayResult, SeatResult, decided, placed

Pairing = Sequence[int | None]  # for each seat of the new word, the same one in the old
_PARTS = ("vp", "loyalty", "card_vp")
_FACTS = ("total", *_PARTS, "resources", "civilization")


class Change(NamedTuple):
    what: str  # a fact of a seat, or "date", "time", "players", "winner" or "ignored"
    old: object
    new: object
    player: str = ""


def _seat_corrected(old: SeatResult, new: SeatResult) -> SeatResult:
    """What the new word leaves out stays, except parts of a total that it changes."""
    kept = [fact for fact in _FACTS if getattr(new, fact) is None]
    if new.total not in (None, old.total) and old.total is not None:
        kept = [fact for fact in kept if fact not in _PARTS]
    return replace(new, **{fact: getattr(old, fact) for fact in kept})


def _deciding(seat: SeatResult | None) -> object:
    return seat and (seat.total, seat.loyalty, seat.resources)


def in_turn_order(old: PlayResult, new: PlayResult, pairing: Pairing) -> tuple[PlayResult, list[int]]:
    """The new word, seated as the old if only that knows who began; and where each seat was before."""
    order = list(range(len(new.seats)))
    if any(seat.started for seat in new.seats) or not any(seat.started for seat in old.seats):
        return new, order
    order.sort(key=lambda seat: (pairing[seat] is None, pairing[seat]))
    seats = (
        replace(new.seats[seat], started=(at := pairing[seat]) is not None and old.seats[at].started)
        for seat in order
    )
    return replace(new, seats=tuple(seats)), order


def corrected(old: PlayResult, new: PlayResult, pairing: Pairing) -> PlayResult:
    """It has the old one's keys and mentions, and the new one's names."""
    before = [None if index is None else old.seats[index] for index in pairing]
    seats = [_seat_corrected(was, seat) if was else seat for was, seat in zip(before, new.seats, strict=True)]
    is_same_source, is_marked = old.source == new.source, new.is_marked
    are_alike = len(seats) == len(old.seats) and list(map(_deciding, before)) == list(map(_deciding, seats))
    if new.is_marked:
        ranked = placed(seats)
    elif are_alike and not (old.is_marked and is_same_source and _names_one_winner(new)):
        pairs = zip(seats, filter(None, before), strict=True)
        ranked, is_marked = (
            tuple(replace(s, winner=was.winner, rank=was.rank) for s, was in pairs),
            old.is_marked,
        )
    else:
        ranked = decided(seats)
    return replace(
        old,
        seats=ranked,
        date=new.date or old.date,
        time=(new.time or old.time) if is_same_source else (old.time or new.time),
        title=new.title or old.title,
        ignored=old.ignored if new.source == "sheet" else new.ignored,
        minutes=new.minutes or old.minutes,
        rounds=new.rounds or old.rounds,
        order=new.order if is_same_source or old.order is None else old.order,
        source=new.source,
        is_marked=is_marked,
    )


def _names_one_winner(play: PlayResult) -> bool:
    return sum(seat.winner for seat in play.seats) == 1


def changes_between(old: PlayResult, new: PlayResult) -> Iterator[Change]:
    """Those that a person would want to hear of. Both have their players' present names."""
    if old.date != new.date:
        yield Change("date", old.date, new.date)
    if isinstance(old.time, datetime.time) and old.time != new.time:
        yield Change("time", old.time, new.time)
    if _names(old) != _names(new):
        yield Change("players", _names(old), _names(new))
    before = sorted(old.seats, key=lambda seat: seat.name)
    for seat in new.seats:
        if was := next((each for each in before if each.name == seat.name), None):
            before.remove(was)  # guests share a name
            facts = ((fact, getattr(was, fact), getattr(seat, fact)) for fact in _FACTS)
            yield from (Change(*each, seat.name) for each in facts if each[1] != each[2])
    if _names(old, winners=True) != _names(new, winners=True):
        yield Change("winner", _names(old, winners=True), _names(new, winners=True))
    if old.ignored != new.ignored:
        yield Change("ignored", old.ignored, new.ignored)


def _names(play: PlayResult, *, winners: bool = False) -> tuple[str, ...]:
    return tuple(sorted(seat.name for seat in play.seats if seat.winner or not winners))
