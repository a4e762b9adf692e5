"""Reads the rows of one game in a sheet of results."""

import re
from collections.abc import Sequence
from decimal import Decimal
from functools import lru_cache

from msgspec.structs import replace

from companion.formats.arithmetic import parse_score
from companion.formats.spreadsheets import Cell, Line, Slip, folded
from companion.formats.spreadsheets.grid import UNSAVED
from companion.results.files.choices import Role
from companion.results.files.fields import name_of, text_of
from companion.results.plays import Points, SeatResult, decided, placed
from companion.rules.setup import LONGEST_NAME, name_key

PARTS: tuple[Role, ...] = ("vp", "loyalty", "card_vp")
LARGEST_PART = 999
_UNKNOWN = frozenset({"", "-", "–", "—", "?", "n/a", "na", "#n/a", "null", "none", "nan", UNSAVED})
_YES = frozenset(
    {"1", "y", "yes", "true", "x", "w", "win", "won", "winner", "a", "ano", "pravda", "vitez", "vyhra"}
)
_NO = frozenset({"0", "n", "no", "false", "l", "loss", "lost", "ne", "nepravda", "prohra"})
_ACCOUNTING = re.compile(r"\(([\d.,]+)\)|([\d.,]+) ?[-−]")  # number formats show -3 as (3) or 3-
_SCIENTIFIC = re.compile(r"[-+]?\d(?:[.,]\d{1,20})?E[-+]\d\d?", re.IGNORECASE)
_UNIT = re.compile(r"(?<=\d) ?(?:pts?|points?|vps?|vb|b|bod[yů]?)\.?$", re.IGNORECASE)
_TICKS = tuple("*✓✔✅☑★🏆")
_ABSENT = frozenset({"", "x", "na", "dnp", "absent", "away", "null", "none", "nan", "nehral", "nehrala"})
_DRAWS = frozenset({"tie", "tied", "draw", "shared", "remiza"})
_BETWEEN_NAMES = re.compile(r"[,;/&+]| and | a ", re.IGNORECASE)
_PLACE = re.compile(r"[=T]?(\d)(?:\.0?|st|nd|rd|th|\. místo)?=?", re.IGNORECASE)


def is_blank(cell: Cell) -> bool:
    return cell.text.casefold() in _UNKNOWN


def is_absent(cell: Cell) -> bool:
    """In a player's own column. A question mark is a score that nobody remembers."""
    is_unreadable = cell.text == UNSAVED or cell.text.startswith(("?", "##"))  # "###" is a narrow column
    return not is_unreadable and folded(cell.text) in _ABSENT


def score_in(cell: Cell) -> Points | None:
    return _score(cell.text)


@lru_cache(maxsize=4096)
def _score(written: str) -> Points | None:
    text = _UNIT.sub("", written.rstrip(" " + "".join(_TICKS)))
    if _SCIENTIFIC.fullmatch(text):
        text = f"{Decimal(text.replace(',', '.')).normalize():f}"
    negative = _ACCOUNTING.fullmatch(text)
    return parse_score(f"-{negative[1] or negative[2]}" if negative else text)


def read_seats(lines: Sequence[Line], slips: list[Slip]) -> tuple[tuple[SeatResult, ...], bool]:
    """The seats, and whether the sheet itself says who won."""
    names = [name_key(name_of(line["player"].text)) for line in lines]
    seats = []
    for index, line in enumerate(lines):
        player = line["player"]
        if not names[index] or name_key(text_of(player.text)) != names[index]:
            slips.append(player.slip("error.record.name_length", most=LONGEST_NAME))
        elif names[index] in names[:index]:
            slips.append(player.slip("plays.reason.same_player"))
        seat = SeatResult(
            name_of(player.text),
            total=_total(line["total"], slips),
            vp=_part(line["vp"], slips),
            loyalty=_part(line["loyalty"], slips),
            card_vp=_part(line["card_vp"], slips),
            resources=_part(line["resources"], slips),
            civilization=None if is_blank(line["civilization"]) else text_of(line["civilization"].text),
        )
        if None not in (seat.total, seat.sum_of_parts) and seat.total != seat.sum_of_parts:
            slips.append(line["total"].slip("plays.reason.sum", sum=seat.sum_of_parts))
        seats.append(seat)
    winners, places = _winners(lines, names, slips), _places(lines, seats)
    if places:
        seats = [replace(seat, rank=place) for seat, place in zip(seats, places, strict=True)]
        winners = {index for index, place in enumerate(places) if place == 1} if winners is None else winners
    if winners is None:
        return decided(seats), False
    return placed([replace(seat, winner=index in winners) for index, seat in enumerate(seats)]), True


def _total(cell: Cell, slips: list[Slip]) -> Points | None:
    total = score_in(cell)
    if total is None and not is_blank(cell):
        slips.append(cell.slip("plays.reason.number"))
    return total


def _part(cell: Cell, slips: list[Slip]) -> int | None:
    number = score_in(cell)
    if isinstance(number, int) and abs(number) <= LARGEST_PART:
        return number
    if not is_blank(cell):
        slips.append(cell.slip("plays.reason.whole_number", most=LARGEST_PART))
    return None


def _place(line: Line) -> int:
    found = _PLACE.fullmatch(line["place"].text)
    return int(found[1]) if found else 0


def _places(lines: Sequence[Line], seats: Sequence[SeatResult]) -> list[int] | None:
    """Only where they fit the totals: a "position" may be a seat at the table."""
    places = list(map(_place, lines))
    if min(places) != 1:
        return None
    ranked = sorted(
        (place, -seat.total) for place, seat in zip(places, seats, strict=True) if seat.total is not None
    )
    totals = [total for _, total in ranked]
    return places if totals == sorted(totals) else None


def _says_yes(cell: Cell) -> bool | None:
    answer = folded(cell.text) if cell.whole_number is None else str(cell.whole_number)
    if answer in _YES or cell.text.startswith(_TICKS):
        return True
    return False if answer in _NO else None


def is_outcome(cell: Cell) -> bool:
    """Whether it says in words who won or lost."""
    return not cell.text[0].isdigit() and (_says_yes(cell) is not None or folded(cell.text) in _DRAWS)


def winners_marked(lines: Sequence[Line]) -> int:
    """How many of these rows say that they won."""
    return sum(
        bool(_says_yes(line["winner"]))
        or name_key(line["winner"].text) == name_key(line["player"].text)
        or (not line["winner"].text and _place(line) == 1)
        for line in lines
    )


def _named(cell: Cell, names: list[str]) -> set[int] | None:
    whole = name_key(text_of(cell.text))
    named = [whole] if whole in names else [name_key(part) for part in _BETWEEN_NAMES.split(whole)]
    return {names.index(name) for name in named} if all(name in names for name in named) else None


def _begun_by(cell: Cell, names: list[str]) -> set[int]:
    """The seats whose initial or first name the cell holds."""
    start = name_key(cell.text).rstrip(".")
    return {
        index for index, name in enumerate(names) if start and start in (name[:1], name.partition(" ")[0])
    }


def _winners(lines: Sequence[Line], names: list[str], slips: list[Slip]) -> set[int] | None:
    """The seats that are marked or named, or `None` if the sheet leaves it to the scores."""
    marks: list[tuple[int | None, Cell]] = [
        *enumerate(line["winner"] for line in lines),
        (None, lines[0]["winners"]),
    ]
    marks = [(index, cell) for index, cell in marks if not is_blank(cell)]
    winners = {index for index, line in enumerate(lines) if line["total"].text.endswith(_TICKS)}
    if any(folded(cell.text) in _DRAWS and not _named(cell, names) for _, cell in marks):
        return None
    for index, cell in marks:
        if named := _named(cell, names):
            winners |= named
        elif index is None and len(begun := _begun_by(cell, names)) == 1:
            winners |= begun
        elif index is None or _says_yes(cell) is None:
            slips.append(cell.slip("plays.reason.winner"))
        elif _says_yes(cell):
            winners.add(index)
    return winners if marks or winners else None
