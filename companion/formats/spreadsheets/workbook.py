"""Reading and writing xlsx. openpyxl is imported on use, since it would slow every start."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from datetime import datetime
from typing import Any

from companion.formats.json_text import whole_characters
from companion.formats.spreadsheets.grid import (
    LONGEST_CELL,
    MOST_COLUMNS,
    UNSAVED,
    CellValue,
    GridReader,
    Sheet,
    column_letters,
)
from companion.formats.spreadsheets.slips import UnusableFile
from companion.formats.spreadsheets.workbook_parts import MeasuredParts

# XML can't hold control characters, so xlsx spells them as _x000B_.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")
_NOT_IN_TITLES = re.compile(r"[\x00-\x1f\\/*?:\[\]']")
_WIDEST = 50


def read_xlsx(data: bytes) -> tuple[Sheet, ...]:
    """The archive's size must have been checked. A formula gives the value that was last saved."""
    from openpyxl.reader.excel import ExcelReader

    grid = GridReader()
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions, which aren't read
            reader = ExcelReader(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            reader.archive = parts = MeasuredParts(data)
            reader.read()
            return tuple(
                Sheet(sheet.title, grid.rows(_values(sheet, parts)), sheet.sheet_state != "visible")
                for sheet in reader.wb.worksheets
            )
    except UnusableFile:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it raise
        raise UnusableFile("spreadsheet.damaged") from error


def _values(sheet: Any, parts: MeasuredParts) -> Iterator[list[object]]:
    sheet.reset_dimensions()  # programs declare sizes that are too small, and absurdly large ones
    for number, row in enumerate(sheet.iter_rows(values_only=True), 1):
        values = [_unescaped(value) if type(value) is str else value for value in row]
        if unsaved := parts.unsaved.get(sheet._worksheet_path):
            for index in range(min(len(values), MOST_COLUMNS)):
                if f"{column_letters(index + 1)}{number}" in unsaved:
                    values[index] = UNSAVED
        yield values


def _unescaped(text: str) -> str:
    if len(text) > LONGEST_CELL:
        return text  # to be refused, before a shared one is searched once for each cell of its row
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)


def _storable(value: CellValue) -> CellValue:
    if isinstance(value, str):
        return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", whole_characters(value))
    return value.replace(tzinfo=None) if isinstance(value, datetime) else value


def write_xlsx(sheets: Mapping[str, Iterable[Sequence[CellValue]]]) -> bytes:
    """Worksheets by title. The first row of each is its header."""
    from openpyxl import Workbook
    from openpyxl.styles import Font

    book = Workbook()
    if sheets:
        book.remove(book.worksheets[0])
    for title, rows in sheets.items():
        sheet = book.create_sheet(_NOT_IN_TITLES.sub(" ", title)[:31])
        sheet.freeze_panes = "A2"
        widths: dict[int, int] = {}
        for number, row in enumerate(rows, 1):
            for index, value in enumerate(row, 1):
                if value is None:
                    continue
                cell = sheet.cell(number, index, _storable(value))
                if isinstance(value, str):
                    cell.data_type = "s"  # openpyxl takes "=1+1" for a formula and "#N/A" for an error
                    cell.quotePrefix = value.startswith(tuple("=+-@'"))  # stays text when edited
                if number == 1:
                    cell.font = Font(bold=True)
                widths[index] = max(widths.get(index, 8), len(str(value)))
        for index, width in widths.items():
            sheet.column_dimensions[column_letters(index)].width = min(width + 2, _WIDEST)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
