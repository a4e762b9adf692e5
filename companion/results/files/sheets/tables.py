"""Finds the tables in a workbook: each is a header and the rows below it."""

import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from companion.formats.arithmetic import parse_score
from companion.formats.spreadsheets import Cell, Row, Sheet, UnusableFile, folded
from companion.results.files.choices import SEAT_ROLES, Role, SheetMark
from companion.results.files.dates import readings
from companion.results.files.sheets.headings import heading_of
from companion.results.files.sheets.titles import is_ours

_ROWS_SEARCHED = 100
MOST_TABLES = 200
_KEY_ROLES = ("date", "time", "game", "player")
_GAME_HEADING = re.compile(
    r"(?:game|play|match|table|hra|partie|stůl) ?#? ?\d+\W*|\d+\. (?:hra|partie)", re.I
)
_NOT_PLAIN = re.compile(r"[^a-z0-9]")


class Table(NamedTuple):
    header: Row
    rows: list[Row]


class Fit(NamedTuple):
    """How much a row looks like a header of results. The larger, the better."""

    says_when: bool
    says_who_or_which: bool
    known: int
    cells: int


def _fit(row: Row) -> Fit:
    roles = [role for cell in row.cells if (role := heading_of(cell.text).role)]
    is_wide = len(row.cells) > 1
    says_when = is_wide and bool({"date", "time"} & {*roles}) and not any(readings(c.text) for c in row.cells)
    return Fit(says_when, is_wide and any(role in _KEY_ROLES for role in roles), len(roles), len(row.cells))


def _is_words(row: Row) -> bool:
    return len(row.cells) > 1 and not any(
        not cell.text[0].isalpha() and (parse_score(cell.text) is not None or readings(cell.text))
        for cell in row.cells
    )


def _joined(upper: Row, lower: Row) -> Row | None:
    """A header of two rows, as merged cells make: a name over "Score", or "Scores" over the names."""
    if lower.number != upper.number + 1 or not (_is_words(upper) and _is_words(lower)):
        return None
    headings = [heading for cell in lower.cells if (heading := heading_of(cell.text)).role in SEAT_ROLES]
    has_group = any(heading_of(cell.text).role in SEAT_ROLES for cell in upper.cells)
    is_repeated = len(set(headings)) < len(headings) and not any(heading.number for heading in headings)
    lacks_date = {c.column for c in lower.cells}.isdisjoint(
        c.column for c in upper.cells if heading_of(c.text).role in _KEY_ROLES
    )
    if not (is_repeated or (has_group and _fit(upper).says_when and lacks_date)):
        return None
    above, below = ({cell.column: cell.text for cell in row.cells} for row in (upper, lower))
    cells, group = [], ""
    for letter in in_order(above | below):
        group = above.get(letter, group)
        text = below.get(letter, group)
        if letter in below and (both := heading_of(f"{group} {text}")).role and (both.name or both.number):
            text = f"{group} {text}"
        cells.append(Cell(lower.number, letter, text))
    return Row(lower.number, tuple(cells))


def role_across(row: Row) -> Role | None:
    """What a heading across the table says of the rows below it."""
    if len(row.cells) != 1:
        return None
    if _GAME_HEADING.fullmatch(text := row.cells[0].text):
        return "game"
    return "date" if readings(text) and not text.isdecimal() else None


def in_order(letters: Iterable[str]) -> list[str]:
    return sorted(letters, key=lambda letter: (len(letter), letter))


def _header_of(sheet: Sheet) -> Row:
    rows = sheet.rows[:_ROWS_SEARCHED]
    joined = [header for upper, lower in pairwise(rows) if (header := _joined(upper, lower))]
    best = max([*joined, *rows], key=_fit)
    if _fit(best).says_who_or_which:
        return best
    return max(filter(_is_words, rows), key=lambda row: len(row.cells), default=best)


def chosen_sheet(sheets: Sequence[Sheet], wanted: str | None) -> tuple[Sheet, list[str]]:
    """The worksheet to read, and the names of the others that have results too."""
    fits = [(sheet, _fit(_header_of(sheet))) for sheet in sheets if sheet.rows]
    if not fits:
        raise UnusableFile("spreadsheet.empty")
    best, _ = max(
        fits,
        key=lambda pair: (
            wanted is not None and folded(pair[0].name) == folded(wanted),
            pair[1].says_when,
            pair[1].says_who_or_which,
            len(pair[0].rows) > 1,
            not pair[0].hidden,
            is_ours(pair[0].name),
            pair[1].known,
        ),
    )
    others = [sheet for sheet, fit in fits if fit.says_when and len(sheet.rows) > 1 and not sheet.hidden]
    return best, [sheet.name for sheet in others if sheet is not best]


def tables_of(sheet: Sheet) -> list[Table]:
    """Seasons that were pasted together repeat the header, perhaps with other players in it."""
    header = _header_of(sheet)
    # Where each game is a small table of its own, its date stands above the header.
    above = [row for row in sheet.rows[:_ROWS_SEARCHED] if row.number < header.number][-1:]
    is_dated = any(heading_of(cell.text).role in ("date", "time", "game") for cell in header.cells)
    tables = [Table(header, [row for row in above if role_across(row) and not is_dated])]
    for row in sheet.rows:
        if row.number <= tables[0].header.number:
            continue
        if not (_is_words(row) and _fit(row).says_who_or_which and _is_header_below(row, tables[-1].header)):
            tables[-1].rows.append(row)
        elif list(_texts(row)) != list(_texts(tables[-1].header)):
            tables.append(Table(row, []))
            if len(tables) > MOST_TABLES:
                raise UnusableFile("plays.too_many_tables", {"limit": MOST_TABLES})
    return tables


def _is_header_below(row: Row, header: Row) -> bool:
    """One word isn't enough: Den may be a player, and "Player 1" a winner."""
    headings = [heading_of(cell.text) for cell in row.cells]
    plain = [heading.role for heading in headings if heading.role and not heading.number]
    is_repeated = not set(_texts(header)).isdisjoint(_texts(row))
    return is_repeated or len(set(plain)) > 1 or (headings[0].role in ("date", "player") and bool(plain))


def _texts(row: Row) -> Iterator[tuple[str, str]]:
    return ((cell.column, folded(cell.text)) for cell in row.cells)


def mark_of(tables: Sequence[Table]) -> SheetMark:
    """From ASCII letters and digits alone, which are the same whatever the encoding is taken to be."""

    def digest(row: Row) -> str:
        text = _NOT_PLAIN.sub("", "".join(cell.text for cell in row.cells).lower())
        return f"{zlib.crc32(text.encode()):08x}"

    return SheetMark(digest(tables[0].header), tuple(digest(row) for table in tables for row in table.rows))
