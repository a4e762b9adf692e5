"""The order of one day's games, whichever way their sheet is sorted."""

import datetime
import re
from collections.abc import Sequence
from itertools import pairwise

from companion.results.files.sheets.rows import DatedRow


def _numbers(row: DatedRow) -> list[int]:
    return [int(number) for number in re.findall(r"\d{1,15}", f"{row.label} {row.title or ''}")]


def in_order_played(games: Sequence[DatedRow]) -> dict[DatedRow, tuple[int, datetime.time | None]]:
    """Each game's place in its day, from 1, and its time if all of that day have one."""
    days = [game.day for game in games if game.day]
    is_newest_first = sum((a > b) - (a < b) for a, b in pairwise(days)) > 0
    by_day: dict[object, list[DatedRow]] = {}
    for game in reversed(games) if is_newest_first else games:
        by_day.setdefault(game.day, []).append(game)
    found = {}
    for day, same in by_day.items():
        if all(map(_numbers, same)):
            same.sort(key=_numbers)
        moments = {game: game.moment for game in same if game.moment}
        if len(moments) == len(same):
            same.sort(key=moments.__getitem__)
        is_timed = len(moments) == len(same) and all(each.date() == day for each in moments.values())
        for place, game in enumerate(same, 1):
            found[game] = (place, moments[game].time() if is_timed else None)
    return found
