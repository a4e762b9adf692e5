"""One game in the forms that other programs take."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise
from typing import get_type_hints

from msgspec.structs import replace

from companion.analytics.finding_sentences import describe_finding
from companion.analytics.findings import findings_of
from companion.analytics.tallies import LONGEST_TURN, TABLES, Tallies, time_of
from companion.formats.spreadsheets import CellValue, write_csv, write_xlsx
from companion.game.steps import Step
from companion.results.plays import PlayResult, seats_at
from companion.rules.moves import JOINING
from companion.wording.words import Words

LONGEST_ROUND = 60 * 60  # seconds; by rounds, nothing is entered while one is played


def _table(tallies: Tallies, name: str) -> list[Sequence[CellValue]]:
    return [list(get_type_hints(TABLES[name])), *getattr(tallies, name)]


def table_csv(tallies: Tallies, name: str) -> bytes:
    return write_csv(_table(tallies, name))


def report_xlsx(words: Words, tallies: Tallies) -> bytes:
    """The findings, then a worksheet for each frame."""
    findings: list[Sequence[CellValue]] = [("kind", "move", "text")]
    findings += (
        (finding.kind, finding.move, describe_finding(words, tallies, finding))
        for finding in findings_of(tallies)
    )
    return write_xlsx({"findings": findings} | {name: _table(tallies, name) for name in TABLES})


def minutes_played(steps: Sequence[Step]) -> int | None:
    """From the first timed move to the last, less the breaks. It is unknown for a game joined late."""
    if any(step.move and step.move.note == JOINING for step in steps[:2]):
        return None
    timed = [(time, step.position.by_rounds) for step in steps if (time := time_of(step))]
    waits = (
        ((later - earlier).total_seconds(), LONGEST_ROUND if by_rounds else LONGEST_TURN)
        for (earlier, by_rounds), (later, _) in pairwise(timed)
    )
    return round(sum(wait for wait, longest in waits if 0 <= wait <= longest) / 60) or None


def play_result(steps: Sequence[Step], key: str) -> PlayResult:
    """`key` stands in for a game that has no id. One with no date gets that of its first timed move."""
    last = steps[-1].position
    setup = last.setup
    began = (
        datetime.fromisoformat(setup.played_at)
        if setup.played_at
        else next(filter(None, map(time_of, steps)), None)
    )
    seats = tuple(
        replace(seat, started=index == steps[0].position.first)
        for index, seat in enumerate(seats_at(last, steps[-1].ranking))
    )
    return PlayResult(
        setup.id or key,
        seats,
        date=began.date() if began else None,
        time=began.time() if began else None,
        title=setup.title,
        minutes=minutes_played(steps),
        rounds=last.round,
    )
