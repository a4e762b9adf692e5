"""How our game and its plays are recognised."""

import json
from collections import Counter
from collections.abc import Iterable, Sequence

from msgspec.structs import replace

from companion.formats.spreadsheets import folded
from companion.results.plays import PlayResult, SeatResult, stable_id
from companion.rules.setup import name_key

BGG_ID = 193322
GAME_NAME = "Master of Orion: The Board Game"
_MOST_ALIKE = 3  # games of one day with the same players and totals


def is_our_game(bgg_id: int | None, *names: str) -> bool:
    if bgg_id:
        return bgg_id == BGG_ID
    return any(ours in folded(name) for name in names for ours in ("masteroforion", "mastersoforion"))


def bgg_key(play_id: int) -> str:
    return stable_id(f"bgg:{play_id}")


def bgg_account(username: str) -> tuple[str, ...]:
    """BG Stats has it too, so it tells that a player there and one on the site are one person."""
    return (stable_id(f"bgg-name:{username.casefold()}"),) if username else ()


class ContentKeys:
    """Keys for one file's plays that have no id. Two with the same result are still two."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def next_for(self, when: object, seats: Iterable[SeatResult]) -> str:
        content = json.dumps([str(when), sorted((name_key(seat.name), str(seat.total)) for seat in seats)])
        self._seen[content] += 1
        return stable_id(f"{content}#{self._seen[content]}")


def is_content_key(play: PlayResult, names: Sequence[str] = ()) -> bool:
    """Whether the play came without an id. `names` are those that it had then."""
    seats = [replace(seat, name=name) for seat, name in zip(play.seats, names, strict=False)] or play.seats
    keys = ContentKeys()
    when = (play.date, play.time) if play.source == "bgstats" else play.date
    return any(keys.next_for(when, seats) == play.key for _ in range(_MOST_ALIKE))
