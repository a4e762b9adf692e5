"""The seats of a sheet in which each row is a whole game."""

from collections.abc import Sequence

from companion.formats.spreadsheets import Cell, Line, Slip, folded
from companion.results.files.choices import Choices, Question, options_named
from companion.results.files.sheets.columns import Layout
from companion.results.files.sheets.headings import heading_of
from companion.results.files.sheets.rows import DatedRow
from companion.results.files.sheets.seats import PARTS, is_absent, score_in

_FEWEST_FOR_SUMS = 2  # games above a row of totals


class GameRows:
    def __init__(self, layout: Layout, rows: Sequence[DatedRow], choices: Choices) -> None:
        self._is_named = layout.shape == "names"
        self._letters: dict[str, dict[str, str]] = {seat: {} for seat in layout.seats}
        spelling = {folded(seat) or seat: seat for seat in self._letters}
        for column in layout.columns.values():
            if column.seat:
                role = "total" if column.role == "scores" else column.role
                self._letters[spelling[folded(column.seat) or column.seat]][role] = column.letter
        self._seat_of = {letter: seat for seat, each in self._letters.items() for letter in each.values()}
        self._order = {seat: index for index, seat in enumerate(self._letters)}
        self._places = layout.places
        self.questions: list[Question] = []
        self._zero_is_absent = self._are_places = False
        self._ask(layout, rows, choices)

    def _ask(self, layout: Layout, rows: Sequence[DatedRow], choices: Choices) -> None:
        games = [[score_in(line["total"]) for line in self.seats(row)] for row in rows]
        asked: list[tuple[str, tuple[str, str], str | None]] = []
        if games and all(1 in game and {*game} <= {*range(1, len(game) + 1)} for game in games):
            asked.append(("numbers", ("places", "scores"), None))
        is_full = all(len(game) == len(self._letters) for game in games)
        if self._is_named and is_full and len(self._letters) > 2 and any(0 in game for game in games):
            asked.append(("zero", ("scores", "absent"), "scores"))
        for key, options, assumed in asked:
            about = Slip(layout.table.header.number, None, "", f"plays.ask.{key}")
            self.questions.append(
                Question(key, about, options_named(*options), assumed).answered_from(choices)
            )
        answers = {question.answer for question in self.questions}
        self._zero_is_absent, self._are_places = "absent" in answers, "places" in answers

    def seats(self, row: DatedRow) -> list[Line]:
        """Each as a row of its own would be."""
        by_letter, number = {cell.column: cell for cell in row.row.cells}, row.row.number
        lines = {}
        filled = {self._seat_of[letter] for letter in by_letter if letter in self._seat_of}
        for seat in sorted(filled, key=self._order.__getitem__):
            letters = self._letters[seat]
            cells = {
                role: cell
                for role, letter in letters.items()
                if (cell := by_letter.get(letter)) and not (role != "winner" and is_absent(cell))
            }
            scores = [score_in(cells[role]) for role in ("total", *PARTS) if role in cells]
            if self._is_named:
                if not scores or (self._zero_is_absent and set(scores) == {0}):
                    continue
                cells["player"] = Cell(number, next(iter(letters.values())), seat)
            elif "player" not in cells and set(scores) <= {0}:
                continue
            if self._are_places and "total" in cells:
                cells["place"] = cells.pop("total")
            if seat in self._places:
                cells["place"] = Cell(number, letters["player"], str(self._places[seat]))
                cells["winner"] = Cell(number, letters["player"], "yes" if self._places[seat] == 1 else "no")
            lines[seat] = Line(number, cells, letters)
        if (winner := row.line["winner"]).text:
            seat = winner.text if winner.text.isdecimal() else heading_of(winner.text).number
            if seat in lines and not self._is_named:
                winner = Cell(number, winner.column, lines[seat]["player"].text)
            for line in lines.values():
                line.cells["winners"] = winner
        return list(lines.values())

    def row_of_sums(self, rows: Sequence[DatedRow]) -> DatedRow | None:
        """The first or the last row, if it is an unlabelled total of the others."""
        if not self._is_named or len(rows) <= _FEWEST_FOR_SUMS:
            return None
        for row in (row for row in (rows[-1], rows[0]) if not row.line["date"].text):
            sums: dict[str, float] = {}
            for line in (line for other in rows if other is not row for line in self.seats(other)):
                sums[line["player"].text] = sums.get(line["player"].text, 0) + (score_in(line["total"]) or 0)
            if all(sums.get(line["player"].text, 0) == score_in(line["total"]) for line in self.seats(row)):
                return row
        return None
