"""Finds the game that the library already has for each play of a file."""

import datetime
from collections.abc import Callable, Iterable, Sequence
from functools import cache
from itertools import islice
from typing import Literal, NamedTuple

from msgspec.structs import replace

from companion.game.summary import Summary
from companion.library.imports.likeness import Likeness, Stored, likeness, paired
from companion.library.imports.people import People
from companion.library.past import games_with_moves
from companion.library.store import Store
from companion.results.plays import PlayResult, SeatResult

_MOST_COMPARED = 50  # with one play, so that thousands on one date cost each of them alike
ALL_LIKENESSES: tuple[Likeness, ...] = ("equal", "close", "moved", "loose", "faint")


class Match(NamedTuple):
    stored: Stored
    how: Likeness | Literal["key"]
    pairing: list[int | None]


def play_of(key: str, names: Sequence[str], summary: Summary) -> PlayResult:
    """A game with moves, as a result."""
    seats = tuple(
        SeatResult(name, total=seat.total, winner=seat.winner, rank=seat.rank)
        for name, seat in zip(names, summary.seats, strict=True)
    )
    return PlayResult(key, seats, summary.date, summary.time)


def stored_results(store: Store, day: datetime.date | None = None) -> list[Stored]:
    """Without those that a game with moves stands in for."""
    ids, results = _ids(store), store.results.all(day)
    keys, with_moves = (store.results.keys(), store.results.keys_of_games()) if results else ({}, {})
    return [
        Stored(
            each.id,
            replace(
                each.play, other_keys=tuple(key for key in keys.get(each.id, ()) if key != each.play.key)
            ),
            [None if seat.anonymous else ids.get(seat.name) for seat in each.play.seats],
            each.names_as_written,
            is_deleted=each.status == "deleted",
        )
        for each in results
        if with_moves.keys().isdisjoint(each.play.keys)
    ]


def stored_games(store: Store) -> list[Stored]:
    ids = _ids(store)
    keys = {game_id: key for key, game_id in store.results.keys_of_games().items()}
    return [
        Stored(
            game.id,
            play_of(keys.get(game.id, game.id), game.names, game.summary),
            [ids.get(name) for name in game.names],
            game.names,
            has_moves=True,
            counts=game.aside is None,
        )
        for game in filter(None, games_with_moves(store.database))
    ]


def _ids(store: Store) -> dict[str, int]:
    return {name: player for player, name in store.players.names(made_up=True).items()}


def _totals(play: PlayResult) -> object:
    return tuple(sorted(seat.total for seat in play.seats if seat.total is not None))


def _day(play: PlayResult) -> object:
    return play.date


def _day_and_totals(play: PlayResult) -> object:
    return play.date, _totals(play)


# Where to look for each likeness, the surest first.
_SEARCHES: tuple[tuple[Likeness, Callable[[PlayResult], object]], ...] = (
    ("equal", _day_and_totals),
    ("equal", _day),
    ("close", _day),
    ("moved", _totals),
    ("loose", _day),
    ("faint", _day),
    ("faint", _totals),
)


def recognised(
    plays: Sequence[PlayResult],
    library: Iterable[Stored],
    people: People,
    sheet: str = "",
    accepted: Sequence[Likeness] = ALL_LIKENESSES,
) -> list[Match | None]:
    """No stored game is taken for two of the plays, unless their keys say so."""
    free = dict.fromkeys(sorted(library, key=lambda stored: stored.is_deleted))
    by_key = {key: stored for stored in free for key in stored.play.keys}
    known = cache(lambda name, ids, anonymous: people.known(SeatResult(name, None, anonymous, other_ids=ids)))

    def pairing(play: PlayResult, stored: Stored) -> list[int | None]:
        return paired(play, [known(seat.name, seat.ids, seat.anonymous) for seat in play.seats], stored)

    matches: list[Match | None] = []
    for play in plays:
        found = next((by_key[key] for key in play.keys if key in by_key), None)
        matches.append(Match(found, "key", pairing(play, found)) if found else None)
        if found:
            free.pop(found, None)
    for wanted, shelf_of in (search for search in _SEARCHES if search[0] in accepted):
        shelves: dict[object, dict[Stored, None]] = {}
        for stored in free:
            shelves.setdefault(shelf_of(stored.play), {})[stored] = None
        for index, play in enumerate(plays):
            shelf = {} if matches[index] else shelves.get(shelf_of(play), {})
            for stored in list(islice(shelf, _MOST_COMPARED)):
                if likeness(play, stored, seats := pairing(play, stored), sheet) == wanted:
                    matches[index] = Match(stored, wanted, seats)
                    del shelf[stored], free[stored]
                    break
    return matches
