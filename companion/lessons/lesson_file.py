"""Reads one lesson's file, and names every slip in it."""

import tomllib
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

from msgspec.structs import replace

from companion.api.game import Game
from companion.api.snapshot import position_of
from companion.errors import CompanionError, InvalidRecord, failure_sentence
from companion.formats.json_text import MEGABYTE, read_bytes
from companion.formats.validation import Path as Place
from companion.formats.validation import convert, quoted
from companion.lessons.checks import check_page, check_text
from companion.lessons.pages import FORMAT, Lesson, Page, Staged
from companion.lessons.real_positions import set_at
from companion.rules.position import Position
from companion.wording.words import words_in

T = TypeVar("T")
_MEGABYTES = 1


def _parsed(path: Path) -> dict[str, Any]:
    data = read_bytes(path, _MEGABYTES)
    if len(data) > _MEGABYTES * MEGABYTE:
        raise InvalidRecord("too_large", {"limit": _MEGABYTES})
    try:
        parsed = tomllib.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise InvalidRecord("lesson.encoding", {"line": data.count(b"\n", 0, error.start) + 1}) from None
    except ValueError as error:
        raise InvalidRecord("lesson.toml", {"cause": str(error)}) from None
    except RecursionError:
        raise InvalidRecord("too_deep") from None
    if isinstance(parsed.get("format"), int) and parsed["format"] > FORMAT:
        raise InvalidRecord("newer", {"format": parsed["format"]})
    return parsed


def _position_in(file: Path, move: int | None, place: Place) -> Position:
    try:
        game = Game.load(file)
    except (CompanionError, ValueError) as error:  # the latter, for a name that no file can have
        cause = failure_sentence(words_in(), error) if isinstance(error, CompanionError) else str(error)
        raise InvalidRecord(
            "lesson.game", {"name": quoted(file.name), "cause": cause}, (*place, "game")
        ) from None
    if move is not None and move > len(game.moves):
        facts = {"value": move, "least": 0, "most": len(game.moves)}
        raise InvalidRecord("out_of_range", facts, (*place, "move"))
    return position_of(game.at(-1 if move is None else move))


def _page(data: object, folder: Path, taken: set[str], place: Place) -> Page:
    page: Page = convert(data, cast(Any, Page), place)
    if isinstance(page, Staged) and page.table.game is not None:
        table = (*place, "table")
        page = set_at(page, _position_in(folder / page.table.game, page.table.move, table), table)
    check_page(page, taken, place)
    return page


def read_lesson(path: Path, taken: set[str] | None = None) -> Lesson:
    """Raises `CompanionError` with a line for each page that has a slip. `taken` gathers a course's ids."""
    slips: dict[str, None] = {}

    def tried(read: Callable[[], T]) -> T | None:
        try:
            return read()
        except InvalidRecord as slip:
            slips[str(slip)] = None
            return None

    data = tried(partial(_parsed, path))
    lesson = None if data is None else tried(partial(convert, data, Lesson))
    for key in ("title", "summary") if lesson else ():
        tried(partial(check_text, getattr(lesson, key), (key,)))
    listed, ids = (data or {}).get("pages"), set() if taken is None else taken
    pages = [
        tried(partial(_page, page, path.parent, ids, ("pages", number)))
        for number, page in enumerate(listed if isinstance(listed, list) else ())
    ]
    if slips or lesson is None:
        cause = "".join(f"\n  {slip}" for slip in slips) if len(slips) > 1 else next(iter(slips))
        raise CompanionError("lesson.file", {"file": path.name, "cause": cause})
    return replace(lesson, pages=tuple(filter(None, pages)))
