"""Reads a sheet of results."""

from collections.abc import Callable, Iterator, Sequence

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.formats.spreadsheets import Sheet, SheetSlips, Slip, UnusableFile, folded
from companion.formats.spreadsheets.reading import read_sheets_headed
from companion.formats.validation import quoted
from companion.results.files.choices import NO_CHOICES, Choices, Question, SheetMark, SheetView
from companion.results.files.dates import Calendar
from companion.results.files.identity import ContentKeys
from companion.results.files.imported import Imported, Skipped, gathered, reason, seating_faults
from companion.results.files.sheets.columns import Layout, column_keys
from companion.results.files.sheets.game_rows import GameRows
from companion.results.files.sheets.grouping import Grouper, is_other_game
from companion.results.files.sheets.headings import heading_of
from companion.results.files.sheets.order import in_order_played
from companion.results.files.sheets.rows import DatedRow, dated_rows, lines_of
from companion.results.files.sheets.seats import read_seats
from companion.results.files.sheets.tables import Table, chosen_sheet, mark_of, tables_of
from companion.results.files.sheets.titles import sections_of
from companion.results.files.sheets.unplayed import Game, leave_out_resent, without_absent
from companion.results.plays import PlayResult

Recall = Callable[[SheetMark], Choices]  # what was chosen when this sheet was last imported


def read_results(data: bytes, given: Choices, recall: Recall) -> Imported:
    sheets = read_sheets_headed(data, lambda text: heading_of(text).role is not None)
    sheet, others = chosen_sheet(sheets, None)
    mark = mark_of(tables := tables_of(sheet))
    choices = given.over(earlier := recall(mark))
    if choices.worksheet is not None:
        sheet, others = chosen_sheet(sheets, choices.worksheet)
        tables = tables_of(sheet)
    names = tuple(each.name for each in sheets if each.rows and each.name)
    if given.worksheet is not None and names and folded(given.worksheet) != folded(sheet.name):
        raise UnusableFile("plays.no_worksheet", {"name": quoted(given.worksheet), "known": ", ".join(names)})
    choices = replace(choices, columns=earlier.columns | _by_key(given, tables[0]).columns)
    layouts = [Layout(table, choices) for table in tables]
    view = SheetView(mark, tuple(layouts[0].columns.values()), sheet.name, names)
    notes = [*_unsaved(sheet, layouts), *(Slip(None, None, name, "plays.unread_sheet") for name in others)]
    try:
        _require_results(layouts[0])
        dates = (line["date"] for layout in layouts for _, line in lines_of(layout))
        calendar = Calendar(dates, given.date_order, earlier.date_order)
        found = _read(layouts, calendar, sections_of(sheet.rows), choices, notes)
    except CompanionError as problem:
        return Imported(problem=problem, sheet=view, choices=choices)
    return replace(found, sheet=replace(view, date_order=calendar.order_used), choices=choices)


def _by_key(given: Choices, table: Table) -> Choices:
    """A person names a column by its heading or its letter."""
    keys, columns = column_keys(table), {}
    for name, role in given.columns.items():
        key = next(
            (key for key in (name, f"{folded(name)}#1") if key in keys.values()), keys.get(name.upper())
        )
        if key is None:
            raise UnusableFile("plays.no_column", {"name": quoted(name)})
        columns[key] = role
    return replace(NO_CHOICES, columns=columns)


def _require_results(layout: Layout) -> None:
    if {"cost#1", "cena#1"} & {column.key for column in layout.columns.values()} and layout.faults:
        raise UnusableFile("file_kind.cards")
    if not any(column.role != "ignore" for column in layout.columns.values()):
        raise UnusableFile("spreadsheet.no_header", {"columns": "date, player"})
    if layout.faults:
        raise SheetSlips(layout.faults)


def _unsaved(sheet: Sheet, layouts: Sequence[Layout]) -> Iterator[Slip]:
    read = {letter for layout in layouts for letter, c in layout.columns.items() if c.role != "ignore"}
    return (cell.slip("spreadsheet.unsaved_formula") for cell in sheet.unsaved if cell.column in read)


def _read(
    layouts: Sequence[Layout],
    calendar: Calendar,
    sections: dict[int, str],
    choices: Choices,
    notes: list[Slip],
) -> Imported:
    games: list[Game] = []
    questions: dict[str, Question] = {}
    for layout in layouts:
        if layout.faults:
            notes.append(Slip(layout.table.header.number, None, "", "plays.unread_table"))
            continue
        notes += layout.notes
        found, asked = _games(layout, list(dated_rows(layout, calendar, sections, notes)), choices, notes)
        games += found
        questions |= {question.key: question for question in (*layout.questions, *asked)}
    if not games:
        raise UnusableFile("plays.no_plays")
    if any(questions[key].answer is None for key in ("game", "numbers") if key in questions):
        return Imported(questions=tuple(questions.values()))  # these are about every row
    questions |= {question.key: question for question in leave_out_resent(games, choices)}
    order, keys = in_order_played([game.first for game in games]), ContentKeys()
    plays = []
    for number, game in enumerate(games, 1):
        play = _play(number, game, keys)
        if isinstance(play, PlayResult):
            play = replace(play, order=order[game.first][0], time=order[game.first][1])
        plays.append(play)
    return replace(gathered(plays, notes), questions=tuple(questions.values()))


def _games(
    layout: Layout, rows: list[DatedRow], choices: Choices, notes: list[Slip]
) -> tuple[list[Game], list[Question]]:
    if layout.shape == "rows":
        rows, asked = without_absent(rows, choices)
        grouper = Grouper(layout, rows, choices)
        games = [
            Game(each.rows[0], [row.line for row in each.rows], each.faults) for each in grouper.groups()
        ]
        return games, [*asked, *grouper.questions]
    table = GameRows(layout, [row for row in rows if not is_other_game(row)], choices)
    if sums := table.row_of_sums(rows):
        rows.remove(sums)
        notes.append(Slip(sums.row.number, None, "", "plays.unread_row"))
    return [Game(row, table.seats(row)) for row in rows], table.questions


def _play(number: int, game: Game, keys: ContentKeys) -> PlayResult | Skipped | None:
    first, row = game.first, game.first.row.number
    if is_other_game(first):
        return None
    if first.title is None:
        return Skipped(number, first.day, (reason("unknown_game"),))
    if isinstance(first.when, str):
        return Skipped(number, None, (Slip(row, first.line["date"].column, first.when, "plays.reason.date"),))
    if game.faults:
        return Skipped(number, first.day, tuple(game.faults))
    slips = [Slip(row, None, "", each.phrase, each.facts) for each in seating_faults(len(game.seats))]
    seats, is_marked = read_seats(game.seats, slips) if not slips else ((), False)
    if slips:
        return Skipped(number, first.day, tuple(slips))
    key = keys.next_for(first.day, seats)
    return PlayResult(key, seats, first.day, title=first.label or None, source="sheet", is_marked=is_marked)
