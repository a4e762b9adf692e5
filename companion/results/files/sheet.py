"""Reads a sheet of results: one row for each player of each game."""

from collections.abc import Iterator, Sequence
from datetime import date
from difflib import SequenceMatcher
from typing import NamedTuple

from companion.formats.spreadsheets import (
    HeadedRows,
    Line,
    SheetSlips,
    Slip,
    UnusableFile,
    folded,
    read_table,
)
from companion.results.files.dates import Calendar, DateOrder
from companion.results.files.fields import text_of
from companion.results.files.identity import ContentKeys
from companion.results.files.imported import Imported, Skipped, gathered, reason, seating_faults
from companion.results.files.sheet_seats import PARTS, is_blank, read_seats
from companion.results.plays import PlayResult
from companion.rules.setup import MOST_PLAYERS, name_key

COLUMNS = {
    "date": (
        "day",
        "played",
        "played on",
        "played at",
        "play date",
        "date played",
        "datum",
        "datum hry",
        "den",
    ),
    "player": ("name", "player name", "hráč", "hráčka", "jméno", "jméno hráče"),
    "total": (
        "score",
        "points",
        "total score",
        "total points",
        "celkem",
        "body",
        "body celkem",
        "skóre",
        "součet",
    ),
    "game": ("game id", "game no", "game number", "play", "match", "hra", "číslo hry", "partie"),
    "civilization": ("civilisation", "civ", "race", "faction", "civilizace", "rasa", "frakce"),
    "vp": ("victory points", "vb", "vítězné body"),
    "loyalty": ("morale", "loajalita", "věrnost", "morálka"),
    "card_vp": ("card points", "cards", "structure points", "body za karty", "vb za karty", "karty"),
    "resources": ("suroviny", "zdroje"),
    "winner": ("win", "won", "vítěz", "výhra"),
}
_FOOTERS = frozenset({"total", "totals", "sum", "average", "celkem", "soucet", "prumer"})


class _Game(NamedTuple):
    when: date | str | None  # text that is no date is kept, to be reported
    label: str


def read_results(data: bytes, date_order: DateOrder | None = None) -> Imported:
    table = read_table(data, COLUMNS, ("date", "player"))
    notes = _check_header(table)
    calendar = Calendar((line["date"] for line in table.lines), date_order)
    games: dict[_Game, list[Line]] = {}
    seated = list(_seated(table.lines, calendar, notes))
    for game, line in seated:
        games.setdefault(game, []).append(line)
    if not games:
        raise UnusableFile("plays.no_plays")
    doubts = _doubts(seated, games)
    keys = ContentKeys()
    plays = [
        _play(number, game, lines, doubts.get(game, []), keys)
        for number, (game, lines) in enumerate(games.items(), 1)
    ]
    return gathered(plays, notes)


def _check_header(table: HeadedRows) -> list[Slip]:
    """Columns of the owner's own are only noted. A misspelt one could change who won, so it is an error."""
    missing = list(table.missing)
    if "total" not in table.letters and not table.letters.keys() >= set(PARTS):
        missing.append(Slip(table.header_row, None, "total", "plays.no_total"))
    misspelt = [
        slip for slip in table.unknown if slip.nearest and (missing or _is_typo(slip.text, slip.nearest))
    ]
    if slips := [*missing, *table.repeated, *misspelt]:
        raise SheetSlips(slips)
    return [
        *(Slip(slip.row, slip.column, slip.text, "plays.unread_column") for slip in table.unknown),
        *(Slip(None, None, name, "plays.unread_sheet") for name in table.other_sheets),
    ]


def _is_typo(text: str, meant: str) -> bool:
    return SequenceMatcher(None, folded(text), folded(meant)).ratio() >= 0.8


def _seated(lines: Sequence[Line], calendar: Calendar, notes: list[Slip]) -> Iterator[tuple[_Game, Line]]:
    """Each player's row with its game. A date or a label may be written once, or merged, for many rows."""
    above = _Game(None, "")
    # Where the rows above each spell out their date, an empty one is unknown and not "as above".
    times_written = 0
    for line in lines:
        cell, label = line["date"], name_key(text_of(line["game"].text))
        when = None if is_blank(cell) else calendar.day(cell) or cell.text
        if not isinstance(when, date) and _is_footer(line):
            notes.append(Slip(line.number, None, "", "plays.unread_row"))
            continue
        if cell.text:
            times_written = times_written + 1 if when == above.when else 1
        elif times_written == 1 or (label and label == above.label):
            when = above.when
        above = _Game(when, label or (above.label if when == above.when else ""))
        if line.cells.keys() - {"date", "game"}:
            yield above, line


def _is_footer(line: Line) -> bool:
    if not line["player"].text:
        return not line["game"].text or bool(line["date"].text)
    return any(folded(line[key].text) in _FOOTERS for key in ("date", "player"))


def _doubts(seated: list[tuple[_Game, Line]], games: dict[_Game, list[Line]]) -> dict[_Game, list[Slip]]:
    """A lone row without a good date may belong to the game beside it, which would lack a player."""
    doubts: dict[_Game, list[Slip]] = {}
    for index, (game, line) in enumerate(seated):
        if isinstance(game.when, date) or len(games[game]) > 1:
            continue
        for other in {other for other, _ in seated[max(index - 1, 0) : index + 2]} - {game}:
            if other.label != game.label or len(games[other]) >= MOST_PLAYERS:
                continue
            if name_key(line["player"].text) not in (name_key(each["player"].text) for each in games[other]):
                doubts.setdefault(other, []).append(line["date"].slip("plays.reason.stray_row"))
    return doubts


def _play(
    number: int, game: _Game, lines: list[Line], doubts: list[Slip], keys: ContentKeys
) -> PlayResult | Skipped:
    day = game.when if isinstance(game.when, date) else None
    first = lines[0]
    slips = [Slip(first.number, None, "", each.phrase, each.facts) for each in seating_faults(len(lines))]
    if isinstance(game.when, str):
        slips = [Slip(first.number, first["date"].column, game.when, "plays.reason.date")]
    if len(lines) > MOST_PLAYERS:
        return Skipped(number, day, (*slips, *([reason("several_games")] if day else [])))
    seats, in_rows = read_seats(lines)
    if slips := slips + doubts + in_rows:
        return Skipped(number, day, tuple(slips))
    title = text_of(first["game"].text)
    return PlayResult(keys.next_for(day, seats), seats, date=day, title=title or None)
