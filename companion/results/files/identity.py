"""How our game and its plays are recognised."""

import json
from collections import Counter
from collections.abc import Iterable

from companion.formats.spreadsheets import folded
from companion.results.plays import SeatResult, stable_id
from companion.rules.setup import name_key

BGG_ID = 193322
GAME_NAME = "Master of Orion: The Board Game"


def is_our_game(bgg_id: int | None, *names: str) -> bool:
    if bgg_id:
        return bgg_id == BGG_ID
    return any(ours in folded(name) for name in names for ours in ("masteroforion", "mastersoforion"))


def bgg_key(play_id: int) -> str:
    return stable_id(f"bgg:{play_id}")


class ContentKeys:
    """Keys for one file's plays that have no id. Two with the same result are still two."""

    def __init__(self) -> None:
        self._seen: Counter[str] = Counter()

    def next_for(self, when: object, seats: Iterable[SeatResult]) -> str:
        content = json.dumps([str(when), sorted((name_key(seat.name), str(seat.total)) for seat in seats)])
        self._seen[content] += 1
        return stable_id(f"{content}#{self._seen[content]}")
