"""Tells CSV from xlsx by content, since a file's name is often wrong or missing."""

from collections.abc import Callable, Collection

from companion.formats.spreadsheets.archives import is_archive, open_archive, require_bearable
from companion.formats.spreadsheets.csv_text import read_csv
from companion.formats.spreadsheets.grid import Sheet
from companion.formats.spreadsheets.headers import Columns, HeadedRows, find_table, folded, spellings_of
from companion.formats.spreadsheets.slips import UnusableFile
from companion.formats.spreadsheets.workbook import read_xlsx

_OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # .xls, and also an xlsx with a password


def is_office_file(names: Collection[str]) -> bool:
    return "[Content_Types].xml" in names or "content.xml" in names


def read_sheets(data: bytes, columns: Columns | None = None) -> tuple[Sheet, ...]:
    """Every worksheet, or the one sheet of a CSV file, whose delimiter `columns` helps to tell."""
    spellings = spellings_of(columns or {})
    return read_sheets_headed(data, lambda text: folded(text) in spellings)


def read_sheets_headed(data: bytes, is_heading: Callable[[str], bool]) -> tuple[Sheet, ...]:
    require_bearable(len(data))
    if data.startswith(_OLD_OFFICE):
        raise UnusableFile("spreadsheet.xls")
    if not is_archive(data):
        return (read_csv(data, is_heading),)
    names = open_archive(data).namelist()
    if "content.xml" in names:
        raise UnusableFile("spreadsheet.ods")
    if not any(name.startswith("xl/") and name.endswith(".xml") for name in names):
        raise UnusableFile("spreadsheet.not_workbook")
    return read_xlsx(data)


def read_table(data: bytes, columns: Columns, required: Collection[str] = ()) -> HeadedRows:
    return find_table(read_sheets(data, columns), columns, required)
