"""Finds the header row, and gives the cells below it by what they mean."""

import unicodedata
from collections.abc import Collection, Iterable, Mapping, Sequence
from difflib import get_close_matches

from msgspec import Struct

from companion.formats.spreadsheets.grid import UNSAVED, Cell, Row, Sheet
from companion.formats.spreadsheets.slips import Slip, UnusableFile

Columns = Mapping[str, Iterable[str]]  # a column's key, and its other spellings
_ROWS_SEARCHED = 100


class Line(Struct, frozen=True):
    """A row below the header. `line["cost"]` is an empty cell where there is none."""

    number: int
    cells: dict[str, Cell]
    letters: dict[str, str]

    def __getitem__(self, key: str) -> Cell:
        return self.cells.get(key) or Cell(self.number, self.letters.get(key, ""))


class HeadedRows(Struct, frozen=True):
    """The caller decides which of the header's slips are errors."""

    sheet: str
    header_row: int
    letters: dict[str, str]  # of the columns that were found
    lines: tuple[Line, ...]
    unknown: tuple[Slip, ...]
    repeated: tuple[Slip, ...]
    missing: tuple[Slip, ...]
    other_sheets: tuple[str, ...]  # which have the required columns too, and were not read
    unsaved: tuple[Slip, ...]  # formulas without a value, which are read as empty

    @property
    def slips(self) -> tuple[Slip, ...]:
        return self.unknown + self.repeated + self.missing


def folded(text: str) -> str:
    """Without case, accents, spaces or punctuation."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", text[:200]).casefold()))


def spellings_of(columns: Columns) -> dict[str, tuple[str, str]]:
    """Each folded spelling, with its column's key and the spelling as given."""
    return {folded(each): (key, each) for key, others in columns.items() for each in (*others, key)}


def find_table(sheets: Sequence[Sheet], columns: Columns, required: Collection[str] = ()) -> HeadedRows:
    """The header is the row that names the most columns, on the worksheet that has the best one."""
    spellings = spellings_of(columns)

    def keys_in(row: Row) -> set[str]:
        return {spellings[name][0] for cell in row.cells if (name := folded(cell.text)) in spellings}

    def fit(sheet: Sheet, row: Row) -> tuple[bool, bool, bool, int]:
        keys = keys_in(row)
        return bool(keys) and keys.issuperset(required), bool(keys), row is not sheet.rows[-1], len(keys)

    found = [
        (sheet, max(sheet.rows[:_ROWS_SEARCHED], key=lambda row: len(keys_in(row))))
        for sheet in sheets
        if sheet.rows
    ]
    if not found:
        raise UnusableFile("spreadsheet.empty")
    sheet, header = max(found, key=lambda pair: (*fit(*pair)[:3], not pair[0].hidden, fit(*pair)))
    if not keys_in(header):
        raise UnusableFile("spreadsheet.no_header", {"columns": ", ".join(required or columns)})
    letters, unknown, repeated = _read_header(header, spellings)
    missing = tuple(
        Slip(header.number, None, key, "spreadsheet.missing_column") for key in required if key not in letters
    )
    others = tuple(
        other.name for other, row in found if other is not sheet and not other.hidden and all(fit(other, row))
    )
    lines = _lines_below(sheet, header, letters)
    unsaved = tuple(
        cell.slip("spreadsheet.unsaved_formula") for cell in sheet.unsaved if cell.column in letters.values()
    )
    return HeadedRows(sheet.name, header.number, letters, lines, unknown, repeated, missing, others, unsaved)


def _read_header(
    header: Row, spellings: dict[str, tuple[str, str]]
) -> tuple[dict[str, str], tuple[Slip, ...], tuple[Slip, ...]]:
    letters: dict[str, str] = {}
    strangers, repeated = [], []
    for cell in header.cells:
        if (spelling := spellings.get(folded(cell.text))) is None:
            strangers.append(cell)
        elif (first := letters.setdefault(spelling[0], cell.column)) != cell.column:
            repeated.append(cell.slip("spreadsheet.repeated_column", first=first))
    absent = {name: shown for name, (key, shown) in spellings.items() if key not in letters}
    unknown = []
    for cell in strangers:
        close = get_close_matches(folded(cell.text), absent, n=1, cutoff=0.75)
        unknown.append(cell.slip("spreadsheet.unknown_column", nearest=absent[close[0]] if close else None))
    return letters, tuple(unknown), tuple(repeated)


def _lines_below(sheet: Sheet, header: Row, letters: dict[str, str]) -> tuple[Line, ...]:
    keys = {letter: key for key, letter in letters.items()}
    heading = [cell.text for cell in header.cells]
    lines = []
    for row in sheet.rows:
        # Sheets that were pasted together repeat the header.
        if row.number <= header.number or (len(heading) > 1 and heading == [cell.text for cell in row.cells]):
            continue
        if cells := {
            keys[cell.column]: cell for cell in row.cells if cell.column in keys and cell.text != UNSAVED
        }:
            lines.append(Line(row.number, cells, letters))
    return tuple(lines)
