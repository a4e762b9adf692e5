"""Dates as people spell them. Where day and month could be either way round, nothing is guessed."""

import re
import unicodedata
from collections.abc import Iterable
from datetime import date, time, timedelta
from functools import cache, lru_cache
from typing import Literal

from babel.dates import get_day_names, get_month_names

from companion.errors import CompanionError
from companion.formats.spreadsheets import Cell, folded
from companion.formats.spreadsheets.grid import plain_digits
from companion.formats.validation import quoted

DateOrder = Literal["dmy", "mdy"]
Readings = dict[DateOrder, date]

YEARS = range(1950, 2200)  # outside them a date is a placeholder or a slip
_EXCEL_EPOCH = date(1899, 12, 30)
_TIME = re.compile(
    r"(?:(?<=\d)t|\b)(\d{1,2}):(\d\d)(?::(\d\d)(?:[.,]\d+)?)?(?: ?([ap])\.? ?m\b\.?)?"
    r"(?: ?(?:z|utc|gmt|[cew]es?t|sel?c|[bij]st|(?:a?[ecmpw]|nz)[sd]t)\b)?(?: ?[+-]\d\d?(?::?\d\d)?$)?"
)
_SERIAL = re.compile(r"(\d{5})(?:[.,](\d+))?")
_COMPACT = re.compile(r"(\d{4})(\d\d)(\d\d)(?:t?\d{4,6}z?)?")
_FILLERS = frozenset({"st", "nd", "rd", "th", "of", "the", "at", "v", "ve", "dne", "hod", "tues", "thurs"})
_LOCALES = ("en", "cs")


class AmbiguousDate(CompanionError):
    """The file can be read once the order of day and month is given."""

    def __init__(self, row: int, value: str) -> None:
        super().__init__("plays.ambiguous_date", {"row": row, "value": quoted(value)})
        self.args = (row, value)
        self.row, self.value = row, value


class Calendar:
    """Reads one file's dates, each in the light of the others."""

    def __init__(
        self, cells: Iterable[Cell], order: DateOrder | None = None, usual: DateOrder | None = None
    ) -> None:
        """`order` is the person's word. The `usual` one yields to what the dates show."""
        self.order_used: DateOrder | None = None
        self._usual = usual
        self._found = {text: readings(text) for text in {cell.text for cell in cells}}
        self._orders = {dotted: order or self._order_shown(dotted) for dotted in (True, False)}

    def _order_shown(self, dotted: bool) -> DateOrder | None:
        clues = {
            next(iter(found))
            for text, found in self._found.items()
            if len(found) == 1 and _is_dotted(text) == dotted
        }
        if dotted and not clues:
            return self._usual or "dmy"  # as everyone who writes dates with dots has it
        return clues.pop() if len(clues) == 1 else self._usual

    def day(self, cell: Cell) -> date | None:
        found = self._found[cell.text]
        if len(set(found.values())) < 2:
            return next(iter(found.values()), None)
        if order := self._orders[_is_dotted(cell.text)]:
            self.order_used = order
            return found[order]
        raise AmbiguousDate(cell.row, cell.text)


def certain_day(text: str) -> date | None:
    """A date that has no others beside it to tell its order."""
    found = readings(text)
    if _is_dotted(text) and "dmy" in found:
        return found["dmy"]
    days = set(found.values())
    return days.pop() if len(days) == 1 else None


def time_in(text: str) -> time | None:
    if serial := _SERIAL.fullmatch(text):
        minutes = round(float(f"0.{serial[2] or 0}") * 24 * 60)
        return time(*divmod(minutes, 60)) if 0 < minutes < 24 * 60 else None
    if not (found := _TIME.search(_plain(text))):
        return None
    hour = int(found[1]) % 12 + 12 * (found[4] == "p") if found[4] else int(found[1])
    try:
        return time(hour, int(found[2]), int(found[3] or 0))
    except ValueError:
        return None


@lru_cache(maxsize=4096)
def readings(text: str) -> Readings:
    """The date under each order that gives one. Where the order doesn't matter, both give the same."""
    text = _TIME.sub(" ", _plain(text)).strip()
    if serial := _SERIAL.fullmatch(text):
        day = _EXCEL_EPOCH + timedelta(int(serial[1]))
        return _either_way(str(day.year), day.month, day.day)
    if compact := _COMPACT.fullmatch(text):
        return _either_way(compact[1], int(compact[2]), int(compact[3]))
    numbers = re.findall(r"\d+", text)
    words = [word for word in re.findall(r"[^\W\d_]+", text) if word not in _idle_words()]
    if len(words) == 1 and words[0] in _months() and len(numbers) == 2:
        year, day_text = numbers if len(numbers[0]) == 4 else numbers[::-1]
        return _either_way(year, _months()[words[0]], int(day_text))
    if words or len(numbers) != 3:
        return {}
    first, second, third = map(int, numbers)
    if len(numbers[0]) == 4:
        return _either_way(numbers[0], second, third)
    both: dict[DateOrder, date | None] = {
        "dmy": _date(numbers[2], second, first),
        "mdy": _date(numbers[2], first, second),
    }
    return {order: found for order, found in both.items() if found}


def _plain(text: str) -> str:
    letters = unicodedata.normalize("NFD", plain_digits(text[:80]).casefold())
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _is_dotted(text: str) -> bool:
    return re.search(r"\d\. ?\d\d?\. ?\d", _plain(text)) is not None


def _either_way(year: str, month: int, day: int) -> Readings:
    found = _date(year, month, day)
    return {"dmy": found, "mdy": found} if found else {}


def _date(year: str, month: int, day: int) -> date | None:
    number = int(year)
    if len(year) == 2:
        number += 2000 if number < 69 else 1900
    try:
        return date(number, month, day) if number in YEARS else None
    except (ValueError, OverflowError):
        return None


@cache
def _months() -> dict[str, int]:
    return {"sept": 9} | {
        folded(name): number
        for locale in _LOCALES
        for width in ("wide", "abbreviated")
        for context in ("format", "stand-alone")  # Czech has "března" and "březen"
        for number, name in get_month_names(width, context, locale).items()
    }


@cache
def _idle_words() -> frozenset[str]:
    return _FILLERS | {
        folded(name)
        for locale in _LOCALES
        for width in ("wide", "abbreviated")
        for name in get_day_names(width, locale=locale).values()
    }
