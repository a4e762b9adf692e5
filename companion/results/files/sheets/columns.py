"""What each column of a table means: from its heading, what it holds, and what the person said."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from difflib import SequenceMatcher, get_close_matches
from itertools import groupby, islice, pairwise
from typing import Literal

from msgspec.structs import replace

from companion.formats.spreadsheets import Cell, Slip, folded
from companion.formats.spreadsheets.grid import column_number
from companion.formats.spreadsheets.headers import spellings_of
from companion.results.files.choices import SEAT_ROLES, Choices, Column, Question, Role, options_named
from companion.results.files.dates import readings, time_in
from companion.results.files.sheets.headings import (
    ALSO_NAMES,
    COLUMNS,
    OUTCOMES,
    PLAYER_COUNTS,
    heading_of,
    is_numbering,
    may_be_name,
    may_head_scores,
    place_named,
    seat_lettered,
)
from companion.results.files.sheets.seats import PARTS, is_absent, is_blank, is_outcome, score_in
from companion.results.files.sheets.tables import Table, in_order, role_across
from companion.results.files.sheets.titles import are_titles
from companion.results.files.sheets.worked_out import Scores, is_running_total, worked_out
from companion.rules.setup import MOST_PLAYERS

# A row for each player; or for each game, with groups of columns or a column for each player.
Shape = Literal["rows", "groups", "names"]
_SAMPLE = 200  # cells of a column that tell what it holds
_EARLIEST_HOUR = 6  # a "time" of 1:30 is a length


def column_keys(table: Table) -> dict[str, str]:
    """By letter, also for those with no heading."""
    headings = {cell.column: folded(cell.text) or cell.text for cell in table.header.cells}
    seen: Counter[str] = Counter()
    keys = {}
    for letter in in_order({*headings, *(cell.column for row in table.rows for cell in row.cells)}):
        seen[heading := headings.get(letter, "")] += 1
        keys[letter] = f"{heading}#{seen[heading]}"
    return keys


class Layout:
    def __init__(self, table: Table, choices: Choices) -> None:
        self.table, self._choices = table, choices
        self.questions: list[Question] = []
        self.faults: list[Slip] = []
        self._cells: dict[str, list[Cell]] = {}
        for row in table.rows:
            for cell in row.cells:
                self._cells.setdefault(cell.column, []).append(cell)
        headings = {cell.column: cell.text for cell in table.header.cells}
        self.columns = {
            letter: Column(letter, headings.get(letter, ""), key, next(iter(self._texts(letter)), "")[:60])
            for letter, key in column_keys(table).items()
        }
        self._told = {c.letter: choices.columns[c.key] for c in self._all() if c.key in choices.columns}
        self._aside: set[str] = set()  # understood, and of no use
        self.places: dict[str, int] = {}  # by seat, where the headings are "1st" and "2nd"
        self._read_headings()
        self._find_places()
        self._leave_out_side_table()
        self._find_dates()
        self.shape = self._find_seats()
        self._find_outcome()
        self._find_labels()
        self._check()

    def _all(self) -> list[Column]:
        return list(self.columns.values())

    def having(self, *roles: Role) -> list[Column]:
        return [column for column in self._all() if column.role in roles]

    def is_told(self, column: Column) -> bool:
        return column.letter in self._told

    def _unknown(self) -> list[Column]:
        taken = self._told.keys() | self._aside
        return [column for column in self.having("ignore") if column.letter not in taken]

    def _texts(self, letter: str) -> list[str]:
        return [cell.text for cell in self._cells.get(letter, ())[:_SAMPLE]]

    def _mostly(self, column: Column, fits: Callable[[Cell], object]) -> bool:
        cells = self._sample(column)
        return bool(cells) and 2 * sum(bool(fits(cell)) for cell in cells) >= len(cells)

    def _sample(self, column: Column) -> list[Cell]:
        cells = self._cells.get(column.letter, ())
        return list(islice((cell for cell in cells if not (is_blank(cell) or is_absent(cell))), _SAMPLE))

    def _holds_numbers(self, column: Column) -> bool:
        return self._mostly(column, lambda cell: score_in(cell) is not None)

    def _scores(self, column: Column, most: int | None = None) -> Scores:
        """The first `most` scores of a column, without the undated rows, which may be its totals."""
        rows = {
            cell.row
            for c in self.having("date")[:1]
            for cell in self._cells.get(c.letter, ())[:most]
            if any(map(str.isdigit, cell.text))
        }
        cells = self._cells.get(column.letter, ())[:most]
        return {
            cell.row: score
            for cell in cells
            if (cell.row in rows or not rows) and (score := score_in(cell)) is not None
        }

    def _set(self, column: Column, role: Role, seat: str = "") -> None:
        self.columns[column.letter] = replace(column, role=role, seat=seat)

    def _drop(self, columns: Iterable[Column]) -> None:
        for column in columns:
            if column.letter not in self._told:
                self._set(column, "ignore")
                self._aside.add(column.letter)

    def _read_headings(self) -> None:
        for column in self._all():
            heading = heading_of(column.heading)
            role = self._told.get(column.letter, heading.role or "ignore")
            seat = heading.name or (column.heading if role == "scores" else heading.number)
            self._set(column, role, seat if role in (*SEAT_ROLES, "scores") else "")
        # "Place" may be where they played.
        self._drop(
            c for c in self.having("place") if not self._mostly(c, lambda cell: cell.text[0].isdigit())
        )

    def _find_places(self) -> None:
        """Names under "1st" and "2nd", or "Winner" and "Loser", each with a score beside it."""
        pairs = [
            (place, names, scores)
            for names, scores in pairwise(self._all())
            if (place := place_named(names.heading))
            and may_head_scores(scores.heading)
            and not self._holds_numbers(names)
            and (self._holds_numbers(scores) or not self._sample(names))
            and self._told.keys().isdisjoint((names.letter, scores.letter))
        ]
        places = [place for place, _, _ in pairs]
        if len(pairs) > 1 and places == [*range(1, len(pairs) + 1)] and not self.having("player"):
            for place, names, scores in pairs:
                self._set(names, "player", str(place))
                self._set(scores, "total", str(place))
                self.places[str(place)] = place

    def _find_outcome(self) -> None:
        """A "result" is a win or a loss in some sheets, and the score in others."""
        for column in self._unknown() if self.shape == "rows" else ():
            if folded(column.heading) in OUTCOMES and (cells := self._sample(column)):
                if all(map(is_outcome, cells)) and not self.having("winner"):
                    self._set(column, "winner")
                elif not self.having("total", "winner", "place", *PARTS) and any(
                    (score_in(cell) or 0) > MOST_PLAYERS
                    for cell in cells  # or they may be places
                ):
                    self._set(column, "total")

    def _leave_out_side_table(self) -> None:
        """A leaderboard beside the games has a column of players too."""
        columns = self._all()
        for index, (left, right) in enumerate(pairwise(columns), 1):
            before, after = columns[:index], columns[index:]
            is_apart = column_number(right.letter) > column_number(left.letter) + 1
            if is_apart and self._is_side_table(before, after):
                self._drop(after)
                return

    def _is_side_table(self, before: Sequence[Column], after: Sequence[Column]) -> bool:
        roles = {column.role for column in before}
        players = [column for column in after if column.role == "player" and not column.seat]
        if {"player", "total"} <= roles:
            first = next(column for column in before if column.role == "player")
            # Another seat of the same games has the same headings, and is filled in on the same rows.
            return bool(players) and not (
                {column.heading for column in after} <= {c.heading for c in before if c.role != "date"}
                and [cell.row for cell in self._sample(players[0])]
                == [cell.row for cell in self._sample(first)]
            )
        names = {column.heading for column in before if column.heading and column.role == "ignore"}
        is_repeated = sum(column.heading in names for column in after) > 1
        return bool(players or is_repeated) and "date" in roles and sum(map(self._holds_scores, before)) > 1

    def _find_dates(self) -> None:
        def holds_dates(column: Column) -> bool:
            return self._mostly(column, lambda cell: readings(cell.text) and not cell.text.isdecimal())

        def is_time_of_day(cell: Cell) -> bool:
            time = time_in(cell.text.replace(".", ":", cell.text.count(".") == 1))
            return bool(readings(cell.text) or (time and time.hour >= _EARLIEST_HOUR))

        if len(dates := self.having("date")) > 1:  # one may be the day of the week
            self._drop(column for column in dates if any(map(holds_dates, dates)) and not holds_dates(column))
        if not self.having("date"):
            stamps = [
                c
                for c in self.having("time")
                if not self.table.rows or self._mostly(c, lambda cell: readings(cell.text))
            ]
            for column in [*stamps, *filter(holds_dates, self._unknown())][:1]:
                self._set(column, "date")
        self._drop(column for column in self.having("time") if not self._mostly(column, is_time_of_day))
        self._drop(self.having("time")[1:])

    def _find_seats(self) -> Shape:
        players = self.having("player")
        if self.having("scores") or not players:
            self._find_named_seats()
            return "names" if len(self.seats) > 1 else "rows"
        for column in self.having(*SEAT_ROLES) if not self.places else ():
            if name := heading_of(column.heading).name:
                if (seat := seat_lettered(name)) and seat in {player.seat for player in players}:
                    self._set(column, column.role, seat)
                else:
                    self._drop([column])
        numbered = [column for column in players if column.seat]
        is_grouped = len(numbered) > 1 or any(
            len(self.having(role)) == len(players) > 1 for role in SEAT_ROLES[1:]
        )
        if not is_grouped and sum(column.letter in self._told for column in players) < 2:
            self._drop(column for column in self.having(*SEAT_ROLES) if column.seat)
            for column in self.having(*SEAT_ROLES):
                self._set(column, column.role)
            return "rows"
        if len(numbered) > 1:
            self._drop(column for column in players if not column.seat)  # whoever filled in the form
        for role in SEAT_ROLES:
            self._share_out(role)
        return "groups"

    def _share_out(self, role: Role) -> None:
        """Columns that aren't all numbered go to the players in their order."""
        players, columns = self.having("player"), self.having(role)
        seats = [column.seat for column in players]
        if role == "player" and (not all(seats) or len(set(seats)) < len(seats)):
            seats = [str(number) for number in range(1, len(players) + 1)]
        if len(columns) == len(seats) and {column.seat for column in columns} != set(seats):
            for column, seat in zip(columns, seats, strict=True):
                self._set(column, role, seat)
        self._drop(c for c in self.having(role) if c.seat not in seats and (role, c.seat) != ("winner", ""))

    def _holds_scores(self, column: Column) -> bool:
        return may_be_name(column.heading) and self._holds_numbers(column)

    def _find_named_seats(self) -> None:
        self._leave_out_extremes()
        named = {heading_of(c.heading).name for c in self.having("total", *PARTS)} - {""}
        if len(named) < 2 and not self._lists_players():
            winners = {
                folded(text) for column in self.having("winner") for text in self._texts(column.letter)
            }
            found = [
                column
                for column in self._unknown()
                if column.heading and (self._holds_scores(column) or folded(column.heading) in winners)
            ]
            derived = self._worked_out(found)
            letters = {column.letter for column in found} - derived
            edges = sorted(map(column_number, letters)) or [0]
            for column in self._unknown():
                # A column between two players' is a player's, whatever was mistyped in it.
                is_between = edges[0] < column_number(column.letter) < edges[-1]
                if column.letter in letters or (is_between and may_be_name(column.heading)):
                    self._set(column, "scores", column.heading)
        self._find_running_totals()
        scored = {folded(column.seat) for column in self.having("scores", "total", *PARTS)} - {""}
        if len(scored) > 1:
            self._drop(
                column
                for column in self.having(*SEAT_ROLES)
                if folded(column.seat) not in scored and (column.role, column.seat) != ("winner", "")
            )

    def _worked_out(self, columns: Sequence[Column]) -> set[str]:
        suspects = {c.letter for c in columns if folded(c.seat or c.heading) in ALSO_NAMES}
        return worked_out({column.letter: self._scores(column, _SAMPLE) for column in columns}, suspects)

    def _leave_out_extremes(self) -> None:
        """Max may have a "Max score" only where others have theirs, and if it isn't always the best."""
        totals = [column for column in self.having("total") if column.seat]
        if doubted := [column for column in totals if folded(column.seat) in ALSO_NAMES]:
            derived = self._worked_out(totals)
            self._drop(column for column in doubted if doubted == totals or column.letter in derived)

    def _find_running_totals(self) -> None:
        """Beside "Ada", "Ada total" may be her sum so far. If it isn't, the person must say which counts."""
        totals = {folded(column.seat): column for column in self.having("total") if column.seat}
        for column in self._unknown():
            if (total := totals.get(folded(column.heading))) and self._holds_numbers(column):
                if is_running_total(self._scores(total), self._scores(column)):
                    self._drop([total])
                if total.letter not in self._told:
                    self._set(column, "scores", column.heading)

    def _lists_players(self) -> bool:
        """Whether a column of unknown heading may name a player on each row, so that no row is a game."""
        days = {cell.row: cell.text for c in self.having("date") for cell in self._cells.get(c.letter, ())}
        for column in self._unknown():
            cells = self._cells.get(column.letter, [])
            is_full = len(cells) == len(self.table.rows) > 1
            if is_full and not self._holds_numbers(column):
                by_day = [[c.text for c in same] for _, same in groupby(cells, lambda c: days.get(c.row))]
                if len(days) < len(cells) or all(len(set(texts)) > 1 for texts in by_day):
                    return may_be_name(column.heading)
        return False

    @property
    def seats(self) -> list[str]:
        """Where a row is a whole game."""
        seats: dict[str, str] = {}
        for column in self._all():
            if column.seat:
                seats.setdefault(folded(column.seat) or column.seat, column.seat)
        return list(seats.values())

    def _find_labels(self) -> None:
        days = {cell.row: cell.text for c in self.having("date") for cell in self._cells.get(c.letter, ())}
        for column in [*self.having("game"), *self._unknown()]:
            if column.letter in self._told:
                continue
            texts = [(days.get(cell.row, ""), cell.text) for cell in self._cells.get(column.letter, ())]
            titles = are_titles([pair for pair in texts if pair[0]] or texts)
            if titles is None and column.role == "game":
                titles = self._ask_if_titles(column)
            if titles and not self.having("title"):
                self._set(column, "title")
            elif is_numbering(column.heading) and not self.having("game") and self._numbers_games(column):
                self._set(column, "game")
        self._drop(sorted(self.having("game"), key=lambda c: -len(set(self._texts(c.letter))))[1:])

    def _ask_if_titles(self, column: Column) -> bool:
        about = self._slip(column, "plays.ask.titles", sample=column.sample)
        question = Question("game", about, options_named("labels", "titles")).answered_from(self._choices)
        self.questions.append(question)
        return question.answer == "titles"

    def _numbers_games(self, column: Column) -> bool:
        texts = self._texts(column.letter)
        is_written_once = 2 * len(self._cells.get(column.letter, ())) <= len(self.table.rows)
        return self.shape != "rows" or is_written_once or 2 * len(list(groupby(texts))) <= len(texts)

    def _slip(self, column: Column, phrase: str, **facts: object) -> Slip:
        return Slip(self.table.header.number, column.letter, column.heading, phrase, facts)

    def _check(self) -> None:
        """The owner's own columns are only noted. A misspelt one could change who won, so it is an error."""
        roles, row = {column.role for column in self._all()}, self.table.header.number
        missing = []
        if self.shape == "rows" and "player" not in roles:
            missing.append(Slip(row, None, "player", "plays.no_players"))
        if roles.isdisjoint(("date", "game")) and not any(map(role_across, self.table.rows[:1])):
            missing.append(Slip(row, None, "date", "spreadsheet.missing_column"))
        if roles.isdisjoint(("total", "scores", "winner", "place")) and not roles >= set(PARTS):
            missing.append(Slip(row, None, "total", "plays.no_total"))
        first: dict[tuple[Role, str], str] = {}
        for column in self._all():
            meaning = (
                "total" if column.role == "scores" else column.role,
                folded(column.seat) or column.seat,
            )
            if column.role != "ignore" and first.setdefault(meaning, column.letter) != column.letter:
                self.faults.append(self._slip(column, "spreadsheet.repeated_column", first=first[meaning]))
        absent = {name: shown for name, (role, shown) in spellings_of(COLUMNS).items() if role not in roles}
        for column in self._unknown():
            for close in get_close_matches(name := folded(column.heading), absent, n=1, cutoff=0.75):
                matters = (
                    heading_of(close).role not in ("time", "title", "place") and name not in PLAYER_COUNTS
                )
                if missing or (
                    matters and SequenceMatcher(None, name, close).ratio() >= 0.8 and len(name) > 2
                ):
                    slip = self._slip(column, "spreadsheet.unknown_column")
                    self.faults.append(replace(slip, nearest=absent[close]))
        self.faults += missing

    @property
    def notes(self) -> list[Slip]:
        unread = [c for c in self.having("ignore") if c.heading and c.letter not in self._told]
        notes = [self._slip(column, "plays.unread_column") for column in unread]
        if guessed := [c.heading for c in self.having("scores") if c.letter not in self._told]:
            notes.insert(0, Slip(None, None, "", "plays.read_as_players", {"names": ", ".join(guessed)}))
        return notes
