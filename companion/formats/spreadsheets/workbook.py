"""Reading and writing xlsx."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from datetime import datetime
from typing import Any

from defusedxml import DefusedXmlException
from openpyxl import Workbook, load_workbook
from openpyxl.styles import Font
from openpyxl.utils import get_column_letter

from companion.formats.spreadsheets.grid import GridReader, Sheet, Value
from companion.formats.spreadsheets.slips import UnusableFile

# XML can't hold control characters, so xlsx spells them as _x000B_.
_NEEDS_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_ESCAPE = re.compile(r"_x(00[01][0-9A-F]|005F|FFF[EF])_")
_NOT_IN_TITLES = re.compile(r"[\x00-\x1f\\/*?:\[\]']")
_WIDEST = 50


def read_xlsx(data: bytes) -> tuple[Sheet, ...]:
    """The archive's size must have been checked. A formula gives the value that was last saved."""
    grid = GridReader()
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # about styles and extensions, which aren't read
            closing(
                load_workbook(io.BytesIO(data), read_only=True, data_only=True, keep_links=False)
            ) as book,
        ):
            return tuple(
                Sheet(sheet.title, grid.rows(_values(sheet)), sheet.sheet_state != "visible")
                for sheet in book.worksheets
            )
    except UnusableFile:
        raise
    except Exception as error:  # openpyxl lets through whatever a damaged part makes it raise
        entities = any(isinstance(each, DefusedXmlException) for each in (error, error.__cause__))
        raise UnusableFile("spreadsheet.entities" if entities else "spreadsheet.damaged") from None


def _values(sheet: Any) -> Iterator[list[object]]:
    sheet.reset_dimensions()  # programs declare sizes that are too small, and absurdly large ones
    for row in sheet.iter_rows(values_only=True):
        yield [_unescaped(value) if type(value) is str else value for value in row]


def _unescaped(text: str) -> str:
    return _ESCAPE.sub(lambda found: chr(int(found[1], 16)), text)


def _storable(value: Value) -> Value:
    if isinstance(value, str):
        whole = value.encode(errors="replace").decode()
        return _NEEDS_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", whole)
    return value.replace(tzinfo=None) if isinstance(value, datetime) else value


def write_xlsx(sheets: Mapping[str, Iterable[Sequence[Value]]]) -> bytes:
    """Worksheets by title. The first row of each is its header."""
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
            sheet.column_dimensions[get_column_letter(index)].width = min(width + 2, _WIDEST)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()
