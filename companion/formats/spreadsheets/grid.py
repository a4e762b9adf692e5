"""Cells with the row numbers and column letters that a spreadsheet program shows."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from datetime import date, datetime, time
from functools import cache, reduce
from typing import Any

from msgspec import Struct

from companion.formats.spreadsheets.archives import require_bearable
from companion.formats.spreadsheets.slips import Slip, UnusableFile

CellValue = str | int | float | bool | date | datetime | None

MOST_ROWS, MOST_COLUMNS, MOST_CELLS = 100_000, 256, 1_000_000  # that hold something
# Formatting leaves empty cells behind, so these are far more generous.
LAST_ROW, MOST_EMPTY_CELLS = 1_048_576, 20_000_000
UNSAVED = "=?"  # stands for a formula that was saved without its value
LONGEST_CELL = 131_072  # characters, as in the csv module

_PADDING = re.compile(r"[\s\u200b\ufeff]*")
_WHOLE_NUMBER = re.compile(r"([+-]?) ?(\d{1,15})(?:[.,]0{1,2})?")  # 1.000 may be a thousand
_MINUS_SIGNS = str.maketrans("−–—‐‑", "-----")


@cache
def column_letters(number: int) -> str:
    before, last = divmod(number - 1, 26)
    return (column_letters(before) if before else "") + chr(ord("A") + last)


def column_number(letters: str) -> int:
    return reduce(lambda number, letter: number * 26 + ord(letter) - ord("@"), letters, 0)


def plain_digits(text: str) -> str:
    """With the signs, digits and spaces that autocorrection and other keyboards give made plain."""
    return " ".join(unicodedata.normalize("NFKC", text).translate(_MINUS_SIGNS).split())


class Cell(Struct, frozen=True):
    """`text` is trimmed. `value` is the same, unless a workbook holds a number, a date or a truth value."""

    row: int
    column: str
    text: str = ""
    value: CellValue = None

    @property
    def whole_number(self) -> int | None:
        found = _WHOLE_NUMBER.fullmatch(plain_digits(self.text))
        return int(found[1] + found[2]) if found else None

    def slip(self, phrase: str, *, nearest: str | None = None, **facts: Any) -> Slip:
        return Slip(self.row, self.column or None, self.text, phrase, facts, nearest)


class Row(Struct, frozen=True):
    number: int
    cells: tuple[Cell, ...]  # only those that hold something


class Sheet(Struct, frozen=True):
    name: str  # empty for CSV
    rows: tuple[Row, ...]  # only those that hold something
    hidden: bool = False

    @property
    def unsaved(self) -> list[Cell]:
        return [cell for row in self.rows for cell in row.cells if cell.text == UNSAVED]


def too_big() -> UnusableFile:
    return UnusableFile(
        "spreadsheet.too_big", {"rows": MOST_ROWS, "columns": MOST_COLUMNS, "cells": MOST_CELLS}
    )


class GridReader:
    """Turns values into rows. It counts across a file's sheets, so that many large ones are refused too."""

    def __init__(self) -> None:
        self._seen = self._filled = self._characters = 0

    def rows(self, lines: Iterable[Sequence[object]]) -> tuple[Row, ...]:
        rows = []
        for number, values in enumerate(lines, 1):
            self._seen += len(values) + 1
            if number > LAST_ROW or self._seen > MOST_EMPTY_CELLS:
                raise too_big()
            if values and (cells := self._cells(number, values)):
                rows.append(Row(number, cells))
                if len(rows) > MOST_ROWS:
                    raise too_big()
        return tuple(rows)

    def _cells(self, number: int, values: Sequence[object]) -> tuple[Cell, ...]:
        cells = []
        for index, value in enumerate(values, 1):
            if type(value) is str:
                self._count_text(number, value)
            if value is None or not (text := _text_of(value)):
                continue
            self._filled += 1
            if index > MOST_COLUMNS or self._filled > MOST_CELLS:
                raise too_big()
            kept = value if isinstance(value, int | float | date) else text
            cells.append(Cell(number, column_letters(index), text, kept))
        return tuple(cells)

    def _count_text(self, number: int, text: str) -> None:
        """A workbook stores a text once, however many cells show it."""
        if len(text) > LONGEST_CELL:
            raise UnusableFile("spreadsheet.long_cell", {"row": number})
        self._characters += len(text)
        require_bearable(self._characters)


def padding_of(text: str) -> int:
    """How many invisible characters the text starts with."""
    found = _PADDING.match(text)
    return found.end() if found else 0


def _text_of(value: object) -> str:
    match value:
        case str() if value.isascii():  # nearly every cell, and a file may have a million
            return value.strip()
        case str():
            return value[padding_of(value) : len(value) - padding_of(value[::-1])]
        case bool():
            return str(value).upper()
        case float():
            return f"{value:.15g}"  # the digits that Excel shows
        case datetime() if value.time() == time():
            return value.date().isoformat()
    return str(value)
