"""Leaves out what a sheet lists and nobody played: absent players, and a form that was sent twice."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from itertools import groupby, pairwise

from companion.formats.spreadsheets import Line, Slip
from companion.results.files.choices import Choices, Question, options_named
from companion.results.files.imported import reason
from companion.results.files.sheets.grouping import is_other_game
from companion.results.files.sheets.rows import SAME_SITTING, DatedRow
from companion.results.files.sheets.seats import PARTS, is_absent, is_blank, score_in, winners_marked
from companion.rules.setup import FEWEST_PLAYERS, name_key


@dataclass
class Game:
    first: DatedRow
    seats: list[Line]
    faults: list[Slip] = field(default_factory=list)


def _ask(key: str, row: int, options: tuple[str, str], choices: Choices) -> Question:
    """The first option is assumed."""
    about = Slip(row, None, "", f"plays.ask.{key}")
    return Question(key, about, options_named(*options), options[0]).answered_from(choices)


def _has_no_result(row: DatedRow) -> bool:
    return all(is_absent(row.line[role]) for role in ("total", *PARTS, "place")) and not winners_marked(
        [row.line]
    )


def without_absent(rows: Sequence[DatedRow], choices: Choices) -> tuple[list[DatedRow], list[Question]]:
    """Some groups list everyone for every game, and give scores only to those who played."""
    idle: list[DatedRow] = []
    for _, same in groupby(rows, lambda row: (row.when, row.label, row.title)):
        listed = list(same)
        if any(row.line["total"].text for row in listed) and not is_other_game(listed[0]):
            found = list(filter(_has_no_result, listed))
            idle += found if len(listed) - len(found) >= FEWEST_PLAYERS else []
    unsure = [row for row in idle if is_blank(row.line["total"])]
    asked = [_ask("empty", row.row.number, ("unknown", "absent"), choices) for row in unsure[:1]]
    absent = set(idle) - set(unsure if asked and asked[0].answer == "unknown" else ())
    for row, following in pairwise(rows):
        if row in absent:  # it may be the row that shows where its game begins
            following.restarts |= row.restarts
            following.after_gap |= row.after_gap
    return [row for row in rows if row not in absent], asked


def leave_out_resent(games: Sequence[Game], choices: Choices) -> list[Question]:
    """A form that is sent twice, or by two players, has the same result again within minutes."""
    asked: list[Question] = []
    latest: dict[object, datetime] = {}
    for game in games:
        first = game.first
        result = frozenset((name_key(each["player"].text), score_in(each["total"])) for each in game.seats)
        if first.moment is None or is_other_game(first) or any(total is None for _, total in result):
            continue
        before = latest.get(key := (first.day, first.label, result))
        latest[key] = first.moment
        if before and abs(first.moment - before) <= SAME_SITTING:
            asked = asked or [_ask("resent", first.row.number, ("once", "both"), choices)]
            if asked[0].answer == "once":
                game.faults.append(reason("repeated"))
    return asked
