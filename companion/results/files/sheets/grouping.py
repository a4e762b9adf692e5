"""Where one game ends and the next begins, in a sheet with a row for each player."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from itertools import accumulate, pairwise

from companion.formats.spreadsheets import Slip, folded
from companion.results.files.choices import Choices, Question
from companion.results.files.imported import reason, seating_faults
from companion.results.files.sheets.columns import Layout
from companion.results.files.sheets.headings import OCCASIONS, PLAYER_COUNTS, heading_of
from companion.results.files.sheets.rows import SAME_SITTING, DatedRow
from companion.results.files.sheets.seats import score_in, winners_marked
from companion.results.files.sheets.titles import is_ours
from companion.rules.setup import FEWEST_PLAYERS, MOST_PLAYERS, name_key

Rows = list[DatedRow]
_SIZES = range(FEWEST_PLAYERS, MOST_PLAYERS + 1)
_HALVES = (FEWEST_PLAYERS, FEWEST_PLAYERS)
_MOST_ROWS_ASKED, _MOST_OPTIONS = 16, 8


@dataclass
class Group:
    """The rows of one game, or with `faults` those that can't be told apart into games."""

    rows: Rows
    faults: list[Slip] = field(default_factory=list)


def is_other_game(row: DatedRow) -> bool:
    return bool(row.title) and not is_ours(row.title or "")


def _is_game(rows: Rows) -> bool:
    return len(rows) in _SIZES and len({row.name for row in rows}) == len(rows)


def _cut(rows: Rows, starts: Callable[[DatedRow, DatedRow], bool]) -> list[Rows]:
    pieces = [rows[:1]]
    for before, row in pairwise(rows):
        if starts(before, row):
            pieces.append([])
        pieces[-1].append(row)
    return pieces


def _in_sizes(rows: Rows, sizes: Sequence[int]) -> list[Rows]:
    return [rows[start:end] for start, end in pairwise(accumulate(sizes, initial=0))]


def _at_repeats(rows: Rows) -> list[Rows]:
    pieces: list[Rows] = [[]]
    names: set[str] = set()
    for row in rows:
        if row.name in names:
            pieces.append([])
            names.clear()
        pieces[-1].append(row)
        names.add(row.name)
    return pieces


def _by_time(rows: Rows) -> list[Rows]:
    moments = Counter(row.moment for row in rows)
    if None in moments or len(moments) == 1:
        return [rows]
    slack = timedelta() if min(moments.values()) > 1 else SAME_SITTING
    timed = sorted(rows, key=lambda row: (row.moment, row.row.number))
    pieces = _cut(timed, lambda a, b: bool(a.moment and b.moment and b.moment - a.moment > slack))
    if all(len(piece) == 1 for piece in pieces):
        return [rows]
    return [sorted(piece, key=lambda row: row.row.number) for piece in pieces]


def _text_at(row: DatedRow, letter: str) -> str:
    return next((cell.text for cell in row.row.cells if cell.column == letter), "")


def _at_changes(rows: Rows, letter: str) -> list[Rows]:
    """Cuts wherever the column is filled in, unless it repeats the cell above."""
    return _cut(rows, lambda a, b: _text_at(b, letter) not in ("", _text_at(a, letter)))


def _by_counts(rows: Rows, letter: str) -> list[Rows]:
    """As many rows to each game as its first one says that it had players."""
    sizes: list[int] = []
    start = 0
    while start < len(rows) and (size := _text_at(rows[start], letter)) in map(str, _SIZES):
        sizes.append(int(size))
        start += sizes[-1]
    return _in_sizes(rows, sizes) if start == len(rows) else [rows]


def _has_two_winners(rows: Rows) -> bool:
    """Whether each half is marked as won by its best total, and the two winners don't tie."""
    halves = _in_sizes(rows, _HALVES)
    if len(rows) != MOST_PLAYERS or not _each_has_its_winner(halves):
        return False
    best = [max(score_in(row.line["total"]) or 0 for row in half) for half in halves]
    return best[0] != best[1] and best == [
        score_in(row.line["total"]) for row in rows if winners_marked([row.line])
    ]


def _readings(rows: Rows) -> Iterator[tuple[int, ...]]:
    """Every way to take the rows, in their order, for whole games."""
    if not rows:
        yield ()
    for size in reversed(_SIZES):
        if size <= len(rows) and _is_game(rows[:size]):
            yield from ((size, *rest) for rest in _readings(rows[size:]))


def _each_has_its_winner(pieces: Sequence[Rows]) -> bool:
    return all(winners_marked([row.line for row in piece]) == 1 for piece in pieces)


def _only_repeats_part(rows: Rows) -> list[Rows] | None:
    """The games that repeated names alone mark out: no cut could as well have come a row earlier."""
    pieces = _at_repeats(rows)
    results = {frozenset((row.name, row.line["total"].text) for row in piece) for piece in pieces}
    if not all(map(_is_game, pieces)) or len(results) < len(pieces):  # the same rows may be pasted twice
        return None
    for piece, following in pairwise(pieces):
        if _is_game(piece[:-1]) and _is_game(piece[-1:] + following):
            return None
    # One name twice among four rows may be a slip of the pen.
    return pieces if len(rows) > MOST_PLAYERS or len({row.name for row in rows}) == FEWEST_PLAYERS else None


class Grouper:
    def __init__(self, layout: Layout, rows: Rows, choices: Choices) -> None:
        self._rows, self._choices = rows, choices
        unread = {
            folded(column.heading): column for column in layout.having("ignore") if not layout.is_told(column)
        }
        self._counts = [column.letter for name, column in unread.items() if name in PLAYER_COUNTS]
        self._occasions = [
            column.letter
            for name, column in unread.items()
            if name in OCCASIONS or heading_of(column.heading).role == "game"
        ]
        self.questions: list[Question] = []
        self._asked: Counter[str] = Counter()
        borders = [b for a, b in pairwise(rows) if self._key(a) != self._key(b) or b.restarts]
        # Whether this sheet parts its games by blank rows. None if it has no other border to tell by.
        self._gaps_part = all(row.after_gap for row in borders) if borders else None

    @staticmethod
    def _key(row: DatedRow) -> object:
        return row.when, name_key(row.label), row.title and name_key(row.title)

    def groups(self) -> list[Group]:
        keyed: dict[object, Rows] = {}
        for row in self._rows:
            keyed.setdefault(self._key(row), []).append(row)
        groups = [
            group
            for rows in keyed.values()
            for piece in _cut(rows, lambda _, row: row.restarts)
            for group in self._by_other_columns(piece) or self._parted(piece)
        ]
        groups.sort(key=lambda group: group.rows[0].row.number)
        self._doubt_neighbours_of_strays(groups)
        self._doubt_late_dates(groups)
        return groups

    def _by_other_columns(self, rows: Rows) -> list[Group]:
        """A round, a venue or a number of players parts the rows only where that leaves whole games."""
        readings = [
            *(_at_changes(rows, letter) for letter in self._occasions),
            *(_by_counts(rows, letter) for letter in self._counts),
        ]
        pieces = next((each for each in readings if len(each) > 1 and all(map(_is_game, each))), [])
        if not (pieces and _is_game(rows)) or is_other_game(rows[0]):
            return list(map(Group, pieces))
        return [] if _each_has_its_winner([rows]) else self._ask(rows, [_HALVES, (len(rows),)], _HALVES)

    def _parted(self, rows: Rows) -> Iterator[Group]:
        if rows[0].label and _is_game(rows):
            yield Group(rows)
            return
        for sitting in _by_time(rows):
            for piece in self._by_gaps(sitting):
                if isinstance(piece, Group):
                    yield piece
                elif is_other_game(piece[0]):
                    yield from map(Group, _at_repeats(piece))
                elif _is_game(piece) and _has_two_winners(piece):
                    yield from self._ask(piece, [_HALVES, (len(piece),)], _HALVES)
                elif len(piece) == 1 or _is_game(piece) or isinstance(piece[0].when, str):
                    yield Group(piece)
                else:
                    yield from self._by_names(piece)

    def _by_gaps(self, rows: Rows) -> Sequence[Rows | Group]:
        pieces = _cut(rows, lambda _, row: row.after_gap)
        if len(pieces) == 1 or any(len(piece) == 1 for piece in pieces):
            return [rows]
        if not _is_game(rows) or is_other_game(rows[0]):
            return pieces if self._gaps_part is not False or all(map(_is_game, pieces)) else [rows]
        if _each_has_its_winner([rows]):
            return [rows]
        if self._gaps_part or _each_has_its_winner(pieces):
            return pieces
        apart = tuple(map(len, pieces))
        return self._ask(rows, [apart, (len(rows),)], apart if self._gaps_part is None else None)

    def _by_names(self, rows: Rows) -> list[Group]:
        if pieces := _only_repeats_part(rows):
            return list(map(Group, pieces))
        readings = sorted(_readings(rows), key=len) if len(rows) <= _MOST_ROWS_ASKED else []
        marked = [sizes for sizes in readings if _each_has_its_winner(_in_sizes(rows, sizes))]
        if len(marked) == 1:
            return list(map(Group, _in_sizes(rows, marked[0])))
        if readings:
            return self._ask(rows, (marked or readings)[:_MOST_OPTIONS], None)
        return [Group(rows, self._too_many(rows))]

    @staticmethod
    def _too_many(rows: Rows) -> list[Slip]:
        if len(rows) <= MOST_PLAYERS:
            return []  # reading the seats names the one that is there twice
        (fault,) = seating_faults(len(rows))
        return [Slip(rows[0].row.number, None, "", fault.phrase, fault.facts), reason("several_games")]

    def _ask(
        self, rows: Rows, readings: Sequence[tuple[int, ...]], assumed: tuple[int, ...] | None
    ) -> list[Group]:
        def code(sizes: Sequence[int]) -> str:
            return "+".join(map(str, sizes))

        def option(sizes: Sequence[int]) -> Slip:
            games = (", ".join(row.line["player"].text for row in each) for each in _in_sizes(rows, sizes))
            return Slip(
                None, None, "", "plays.option.games", {"count": len(sizes), "games": " | ".join(games)}
            )

        self._asked[day := str(rows[0].day or "undated")] += 1
        span = {"first": rows[0].row.number, "last": rows[-1].row.number}
        question = Question(
            day if self._asked[day] == 1 else f"{day}/{self._asked[day]}",
            Slip(None, None, "", "plays.ask.games", span),
            {code(sizes): option(sizes) for sizes in readings},
            (assumed and code(assumed)) or None,
        ).answered_from(self._choices)
        self.questions.append(question)
        if question.answer is None:
            return [Group(rows, self._too_many(rows) or [reason("unclear", "", **span)])]
        return list(map(Group, _in_sizes(rows, [int(size) for size in question.answer.split("+")])))

    def _doubt_late_dates(self, groups: list[Group]) -> None:
        """A date beside the middle or the end of its game would put the first rows into the game before."""
        dated = [bool(row.line["date"].text) for row in self._rows]
        is_late = len(dated) > 1 and not dated[0] and (dated[1] or dated[-1])
        if is_late and not any(a and b for a, b in pairwise(dated)):
            for group in groups:
                if not (group.faults or group.rows[0].label):
                    group.faults.append(self._rows[0].line["date"].slip("plays.reason.late_date"))

    def _doubt_neighbours_of_strays(self, groups: list[Group]) -> None:
        """A lone row may belong to the game beside it, which would then lack a player."""
        group_of = {row: group for group in groups for row in group.rows}
        for index, row in enumerate(self._rows):
            if len(group_of[row].rows) > 1 or is_other_game(row):
                continue
            for other in self._rows[max(index - 1, 0) : index + 2]:
                group = group_of[other]
                has_room = 1 < len(group.rows) < MOST_PLAYERS and row.name not in (r.name for r in group.rows)
                if has_room and name_key(other.label) == name_key(row.label) and not group.faults:
                    if row.day is None:
                        group.faults.append(row.line["date"].slip("plays.reason.stray_row"))
                    elif row.day == other.day or _is_same_sitting(row, other):
                        group.faults.append(row.line["player"].slip("plays.reason.lone_row"))


def _is_same_sitting(row: DatedRow, other: DatedRow) -> bool:
    return bool(row.moment and other.moment and abs(row.moment - other.moment) <= SAME_SITTING)
