"""Gives each row its day, time, label and title, which may be written once for the rows below."""

from bisect import bisect
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from itertools import takewhile

from companion.formats.spreadsheets import Cell, Line, Row, Slip
from companion.results.files.dates import Calendar, certain_day, readings, time_in
from companion.results.files.fields import text_of
from companion.results.files.sheets.columns import Layout
from companion.results.files.sheets.headings import ALSO_NAMES, SUMMARIES, may_be_name, words_of
from companion.results.files.sheets.seats import is_blank
from companion.results.files.sheets.tables import role_across
from companion.results.files.sheets.titles import is_label
from companion.rules.setup import name_key

_ABOUT_THE_GAME = {"date", "time", "game", "title"}
_DITTOS = frozenset({'"', "''", "〃", "-||-", '-"-', "-ii-", "dtto", "ditto"})
_SENTENCE = 4  # words
SAME_SITTING = timedelta(minutes=30)  # players who each fill in a form do so within this


@dataclass(eq=False)
class DatedRow:
    row: Row
    line: Line  # its cells that aren't one seat's
    when: date | str | None  # text that is no date is kept, to be reported
    moment: datetime | None = None
    label: str = ""
    title: str | None = ""  # None where the other games have one
    restarts: bool = False  # what is written once for each game is written again here
    after_gap: bool = False

    @property
    def day(self) -> date | None:
        return self.when if isinstance(self.when, date) else None

    @property
    def name(self) -> str:
        return name_key(self.line["player"].text)


def lines_of(layout: Layout) -> Iterator[tuple[Row, Line]]:
    letters: dict[str, str] = {c.role: c.letter for c in layout.columns.values() if not c.seat}
    letters.pop("ignore", None)
    roles = {letter: role for role, letter in letters.items()}
    for row in layout.table.rows:
        cells = {roles[cell.column]: cell for cell in row.cells if cell.column in roles}
        if cells.keys().isdisjoint(("game", "title")) and (role := role_across(row)):
            cells = {role: row.cells[0]}
        for role_above in _ABOUT_THE_GAME.intersection(cells):
            if cells[role_above].text.casefold() in _DITTOS:
                del cells[role_above]
        yield row, Line(row.number, cells, letters)


def _is_summary(cell: Cell, *, unless_name: bool = False) -> bool:
    words = words_of(cell.text)
    return bool(words) and words[0] in SUMMARIES and not (unless_name and words[0] in ALSO_NAMES)


def _heads_summary(layout: Layout, row: Row, line: Line, seated: Container[str]) -> bool:
    """Whether a row without a date begins the totals, which go on until the next game."""
    if len(row.cells) == 1:
        return _is_summary(row.cells[0], unless_name=True)
    if layout.shape == "rows":
        is_headed = _is_summary(line["date"]) or _is_summary(line["game"], unless_name=True)
        return is_headed and bool(line["player"].text)
    before_scores = takewhile(lambda cell: cell.column not in seated, row.cells)
    return any(_is_summary(cell) for cell in before_scores if cell is not line.cells.get("winner"))


def _names_nobody(row: Row, line: Line, *, is_dated: bool) -> bool:
    """A game's total, or a note, among rows for each player."""
    player = line["player"].text
    if is_dated:
        return words_of(player) in (["total"], ["celkem"])
    if not player:
        return (
            line.cells.keys().isdisjoint(("game", "title", "time"))
            or bool(line["date"].text)
            or _is_summary(line["game"])
        )
    is_note = len(row.cells) == 1 and len(player.split()) >= _SENTENCE
    return is_note or _is_summary(line["player"], unless_name=True)


def _is_just_past_midnight(moment: datetime | None, above: DatedRow) -> bool:
    """Players who each fill in a form may do so on two dates."""
    return bool(moment and above.moment and timedelta() < moment - above.moment <= SAME_SITTING)


def _moment(line: Line, when: date | str | None) -> datetime | None:
    """A form's timestamp may be of a later day than the game."""
    text = line["time"].text
    clock = (
        time_in(line["date"].text) or time_in(text.replace(".", ":", text.count(".") == 1)) or time_in(text)
    )
    if clock is None or clock == time() or not isinstance(when, date):
        return None
    later = [day for day in readings(text).values() if day >= when] or [certain_day(text) or when]
    return datetime.combine(min(later), clock)


def dated_rows(
    layout: Layout, calendar: Calendar, sections: Mapping[int, str], notes: list[Slip]
) -> Iterator[DatedRow]:
    lines = [(row, line) for row, line in lines_of(layout) if row.number not in sections]
    labels = [line["game"].text for _, line in lines if line["game"].text]
    are_numbered = layout.shape != "rows" and 2 * sum(
        any(map(str.isdigit, label)) for label in labels
    ) >= len(labels)
    has_titles, section_starts = bool(layout.having("title")), list(sections)
    seated = {column.letter for column in layout.columns.values() if column.seat}
    days = {line["date"].text for _, line in lines} - {""}
    titled = {line["date"].text for _, line in lines if line["title"].text} - {""}
    above, last_number = DatedRow(Row(0, ()), Line(0, {}, {}), None), layout.table.header.number
    # Where the rows above each spell out their date, an empty one is unknown and not "as above".
    times_written, in_summary, is_heading, has_gap = 0, False, False, False
    for row, line in lines:
        has_gap, last_number = has_gap or row.number > last_number + 1, row.number
        cell, label = line["date"], text_of(line["game"].text)
        when = None if is_blank(cell) else calendar.day(cell) or cell.text
        is_dated = isinstance(when, date)
        is_caption = bool(label) and not is_dated and not is_label(label)
        in_summary = not is_dated and (
            (in_summary and (is_caption or not label)) or _heads_summary(layout, row, line, seated)
        )
        has_seats = any(each.column in seated for each in row.cells) or bool(
            line.cells.keys() - _ABOUT_THE_GAME
        )
        if not (has_seats or line.cells):
            continue
        if (
            in_summary
            or (is_caption and are_numbered and not may_be_name(label))  # "High score", but not "Revenge"
            or (layout.shape == "rows" and _names_nobody(row, line, is_dated=is_dated))
            or (isinstance(when, str) and not has_seats)
        ):
            notes.append(Slip(row.number, None, "", "plays.unread_row"))
            has_gap = True
            continue
        same_label = bool(label) and name_key(label) == name_key(above.label)
        moment = _moment(line, when)
        if (
            layout.shape == "rows"
            and label == above.label
            and time_in(cell.text)
            and _is_just_past_midnight(moment, above)
        ):
            when = above.when
        wrote_date, wrote_label = bool(above.line["date"].text), bool(above.line["game"].text)
        if cell.text:
            times_written = times_written + 1 if when == above.when and wrote_date and not is_heading else 1
        elif layout.shape != "rows" and not is_heading:
            when = None if has_gap and not label else above.when
        elif times_written == 1 or same_label:
            when = above.when
        if when is None and not (cell.text or label) and has_gap and times_written and has_seats:
            # Below a blank row, sums and counts look just like a game.
            notes.append(Slip(row.number, None, "", "plays.undated_row"))
            continue
        goes_on = when == above.when and not (cell.text and not wrote_date and not same_label)
        here = DatedRow(
            row, line, when, moment if is_dated else _moment(line, when), label, text_of(line["title"].text)
        )
        here.restarts = is_heading or not goes_on or (bool(label) and not wrote_label)
        here.after_gap = has_gap
        if goes_on and (layout.shape == "rows" or is_heading):
            here.label = label or above.label
            here.moment = here.moment or (above.moment if here.label == above.label else None)
        elif is_heading and wrote_label:
            here.label = label or above.label
        if not here.title and has_titles:
            here.title = above.title or None if when == above.when or 2 * len(titled) <= len(days) else None
        elif not here.title and (section := bisect(section_starts, row.number)):
            here.title = sections[section_starts[section - 1]]
        # Sorted by player, a sheet has each game's rows apart, and a new day starts nothing.
        here.restarts &= when == above.when and (is_heading or not (wrote_date and cell.text) or bool(label))
        above, is_heading, has_gap = here, not has_seats, has_gap and not has_seats
        if has_seats:
            yield here
