"""Made-up results and games for the history."""

from datetime import date
from pathlib import Path

from companion.library.imports.importer import Importer
from companion.results.files import Choices, read_import
from companion.results.plays import PlayResult, SeatResult, decided
from tests.samples import sample

CASES = Path(__file__).parent / "imports"
SHEET = b"date,player,total\n2026-03-07,Ada,34\n2026-03-07,Ben,30\n2026-03-14,Ada,20\n2026-03-14,Ben,25\n"
AMBIGUOUS_SHEET = b"date,player,total\n03/04/2026,Ada,34\n03/04/2026,Ben,30\n"
AWKWARD_NAMES = ("$$x^2$$", "<b>", "=1+1")


def result(day, **totals):
    """Played on that day of January 2026."""
    seats = decided([SeatResult(name, total=total) for name, total in totals.items()])
    return PlayResult(f"{day}:{totals}", seats, date(2026, 1, day))


def real_evening(moves=None):
    """The example's moves, in a game that is not the example."""
    return sample("evening", moves) | {"title": "An example evening"}


def seats_of(*people):
    """From each one's name and source id. The first wins."""
    return decided([SeatResult(name, source, total=9 - seat) for seat, (name, source) in enumerate(people)])


def import_file(store, data, name="results.csv", **choices):
    """The report. A file that can't be used raises its problem."""
    report = Importer(store).add(name, data.encode() if isinstance(data, str) else data, Choices(**choices))
    if report.problem:
        raise report.problem
    return report


def read_plays(data, **choices):
    found = read_import(data.encode() if isinstance(data, str) else data, Choices(**choices))
    if found.problem:
        raise found.problem
    return found
