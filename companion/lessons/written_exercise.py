"""An exercise that was written in Python. It is checked as a page of a lesson's file is."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec.structs import replace

from companion.api.game import Game
from companion.api.snapshot import Snapshot, position_of
from companion.errors import InvalidRecord
from companion.formats.record import plain
from companion.formats.validation import convert
from companion.lessons.checks import check_page
from companion.lessons.pages import Exercise
from companion.lessons.real_positions import set_at

Table = Game | Snapshot | Mapping[str, Any] | Sequence[Mapping[str, Any]]


def written_exercise(table: Table, hands: Mapping[str, Sequence[str]] | None, **keys: object) -> Exercise:
    """The `keys` are the page's."""
    start = table.now if isinstance(table, Game) else table
    scene = {} if isinstance(start, Snapshot) else start if isinstance(start, Mapping) else {"seats": start}
    try:
        data = plain({"kind": "exercise", "id": "exercise", "title": "", "text": "", **keys})
        data["table"] = plain({**scene, "hands": hands} if hands else scene)
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidRecord("other", {"cause": str(error)}) from None
    page = convert(data, Exercise)
    # A move that was taken from a game has its time and its note, which no tap could repeat.
    page = replace(page, solution=tuple(replace(move, at=None, note=None) for move in page.solution))
    if isinstance(start, Snapshot):
        page = set_at(page, position_of(start), ("table",))
    check_page(page, set(), ())
    return page
