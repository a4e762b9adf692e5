"""How much a play in a file looks like one that the library has."""

import datetime
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Literal

from companion.results.files.identity import is_content_key
from companion.results.plays import PlayResult, Source
from companion.rules.setup import name_key

# The same numbers; enough of them the same; the same but for the date; only the same day and people;
# or the same totals under other names or a day apart, or enough of them under another label or time.
Likeness = Literal["equal", "close", "moved", "loose", "faint"]
_SAME_SITTING = datetime.timedelta(minutes=30)
_SeatTest = Callable[[int, int], bool]  # of a seat in the file, and a stored one


@dataclass(eq=False)
class Stored:
    id: str
    play: PlayResult  # with its players' present names, and all its keys
    players: Sequence[int | None]
    names_as_written: Sequence[str]
    has_moves: bool = False
    is_deleted: bool = False
    counts: bool = True  # not an example or an unfinished game

    @property
    def source(self) -> Source | None:
        """Release 1 didn't store it, so there it is told by the key."""
        play = self.play
        if play.source or self.has_moves:
            return play.source
        if play.time:
            return "bgstats"
        if is_content_key(play, self.names_as_written):
            return "sheet"
        return "bgg" if play.key[14:15] == "5" else "pad"  # the pad's are random UUIDs

    @property
    def was_entered_here(self) -> bool:
        return self.has_moves or self.source == "pad"

    def is_from(self, sheet: str) -> bool:
        return any(mention.source == "sheet" and mention.sheet == sheet for mention in self.play.mentions)


def paired(play: PlayResult, players: Sequence[int | None], stored: Stored) -> list[int | None]:
    """For each of the play's seats, the stored one of the same person."""
    theirs = stored.play.seats

    def is_same_player(seat: int, other: int) -> bool:
        return players[seat] is not None and players[seat] == stored.players[other]

    def is_same_name(seat: int, other: int) -> bool:
        return name_key(play.seats[seat].name) == name_key(stored.names_as_written[other])

    def is_same(test: _SeatTest, seat: int, other: int, *, is_last_try: bool) -> bool:
        if play.seats[seat].anonymous or theirs[other].anonymous:
            are_guests = play.seats[seat].anonymous and theirs[other].anonymous
            return are_guests and (is_last_try or play.seats[seat].total == theirs[other].total)
        return test(seat, other)

    def paired_by(*tests: _SeatTest) -> list[int | None]:
        pairing: list[int | None] = [None] * len(play.seats)
        for test in tests:
            for seat in (seat for seat, other in enumerate(pairing) if other is None):
                free = (other for other in range(len(theirs)) if other not in pairing)
                same = (other for other in free if is_same(test, seat, other, is_last_try=test is tests[-1]))
                pairing[seat] = next(same, None)
        return pairing

    by_player = paired_by(is_same_player, is_same_name)
    if _totals_agreed(play, stored, by_player) == len(play.seats):
        return by_player
    # After two players swapped names here, a file may have the old ones or the new.
    by_name = paired_by(is_same_name, is_same_player)
    return max(by_player, by_name, key=lambda pairing: _totals_agreed(play, stored, pairing))


def _totals_agreed(play: PlayResult, stored: Stored, pairing: Sequence[int | None]) -> int:
    return sum(
        at is not None and seat.total is not None and seat.total == stored.play.seats[at].total
        for seat, at in zip(play.seats, pairing, strict=True)
    )


def paired_by_totals(play: PlayResult, stored: Stored, pairing: Sequence[int | None]) -> list[int | None]:
    """Also those seats where only the name differs."""
    whole = list(pairing)
    for seat in (seat for seat, other in enumerate(pairing) if other is None):
        same = (at for at, other in enumerate(stored.play.seats) if other.total == play.seats[seat].total)
        whole[seat] = next((other for other in same if other not in whole), None)
    return whole


def contradicts(play: PlayResult, stored: Stored, pairing: Sequence[int | None]) -> bool:
    if len(play.seats) != len(stored.play.seats) or None in pairing:
        return True
    pairs = [
        (seat, stored.play.seats[at]) for seat, at in zip(play.seats, pairing, strict=True) if at is not None
    ]
    names_winner = play.is_marked and stored.counts and any(seat.winner for seat in play.seats)
    return any(
        (None not in (new.total, old.total) and new.total != old.total)
        or (names_winner and new.winner != old.winner)
        for new, old in pairs
    )


def likeness(play: PlayResult, stored: Stored, pairing: Sequence[int | None], sheet: str) -> Likeness | None:
    old, size, is_own = stored.play, len(play.seats), stored.is_from(sheet)
    agreed = _totals_agreed(play, stored, pairing)
    are_same_people = None not in pairing and size == len(old.seats)
    is_equal = are_same_people and agreed == size
    if play.date != old.date:
        if is_own or not is_equal:
            return "moved" if is_equal else None
        # A game that ends after midnight has one date in one app, and the next in another.
        is_next_day = play.date and old.date and abs((play.date - old.date).days) == 1
        is_other_source = play.source != stored.source and not _are_told_apart(play, stored, is_equal=True)
        return "faint" if is_next_day and is_other_source and stored.counts else None
    if _are_told_apart(play, stored, is_equal=is_equal) and not (is_equal and is_own):
        return "faint" if is_own and are_same_people and 2 * agreed >= size else None
    if is_equal:
        return "equal"
    if not stored.counts or (play.date is None and not is_own):
        return None
    totals, old_totals = (Counter(seat.total for seat in each.seats) for each in (play, old))
    is_shuffled = totals == old_totals and None not in totals
    if not are_same_people:
        is_renamed = is_shuffled and agreed == size - 1
        if is_renamed or agreed == min(size, len(old.seats)):
            return "close"
        return "faint" if is_shuffled and play.date else None
    if not contradicts(play, stored, pairing):
        return "equal"  # as far as either knows
    return "close" if 2 * agreed >= size or is_shuffled else "loose"


def _are_told_apart(play: PlayResult, stored: Stored, *, is_equal: bool) -> bool:
    """Two sources' clocks and labels may differ about one game. Within one, they part two games."""
    old = stored.play
    if play.source != "sheet" and not is_content_key(play):
        has_other_id = any(each.source == play.source and each.has_id for each in old.mentions)
        if has_other_id or (not old.mentions and stored.source == play.source):
            return True
    if play.source != stored.source:
        return False
    if play.time and old.time:
        first, second = (datetime.datetime.combine(datetime.date.min, each) for each in (play.time, old.time))
        if abs(first - second) > _SAME_SITTING:
            return True
    return not is_equal and bool(play.title and old.title) and play.title != old.title
