"""What an import found, and what it left out."""

import datetime
from collections.abc import Iterable, Iterator

from msgspec import Struct

from companion.errors import CompanionError
from companion.formats.record import Record
from companion.formats.spreadsheets import Slip, UnusableFile
from companion.results.files.choices import NO_CHOICES, Choices, Question, SheetView
from companion.results.plays import PlayResult
from companion.rules.setup import FEWEST_PLAYERS, MOST_PLAYERS
from companion.wording.words import Words

MOST_PLAYS = 100_000
# What a reader builds is up to 30 times the size of `{}` or `<a/>`. Real files of 100 MB stay under these.
MOST_CONTAINERS, MOST_VALUES = 2_000_000, 10_000_000


class Skipped(Struct, frozen=True):
    number: int  # the play's place in the file, from 1
    date: datetime.date | None
    reasons: tuple[Slip, ...]

    def sentence(self, words: Words) -> str:
        cause = " ".join(reason.sentence(words) for reason in self.reasons)
        if self.date is None:
            return words("plays.skipped_undated", number=self.number, cause=cause)
        return words("plays.skipped", number=self.number, date=words.date(self.date), cause=cause)


class Imported(Struct, frozen=True):
    records: tuple[Record, ...] = ()  # well formed, but not yet replayed
    plays: tuple[PlayResult, ...] = ()
    other_games: int = 0
    skipped: tuple[Skipped, ...] = ()
    notes: tuple[Slip, ...] = ()  # columns, rows and worksheets that were not read
    questions: tuple[Question, ...] = ()
    sheet: SheetView | None = None
    choices: Choices = NO_CHOICES  # those given, over those remembered
    code_page: str | None = None  # the one that was assumed
    is_page: bool = False  # of BoardGameGeek's plays, so it may well have none of ours
    problem: CompanionError | None = None  # why nothing was read; a choice may mend it

    def remarks(self, words: Words) -> Iterator[str]:
        """A sentence for everything that was left out or assumed."""
        if self.code_page and not self.problem:
            yield words("plays.code_page", name=self.code_page)
        yield from (each.sentence(words) for each in self.notes)
        yield from (each.sentence(words) for each in self.skipped)
        if self.other_games:
            yield words("plays.other_games", count=self.other_games)
        if not (self.records or self.plays or self.questions or self.problem):
            yield words("plays.nothing_usable")


def require_few_parts(data: bytes, containers: bytes, values: bytes) -> None:
    """Before parsing: by the characters that open a container, and the one that goes with each value."""
    if sum(map(data.count, containers)) > MOST_CONTAINERS or data.count(values) > MOST_VALUES:
        raise UnusableFile("spreadsheet.too_many_parts")


def require_few_plays(plays: int) -> None:
    if plays > MOST_PLAYS:
        raise UnusableFile("plays.too_many", {"limit": MOST_PLAYS})


def reason(name: str, text: str = "", **facts: object) -> Slip:
    return Slip(None, None, text, f"plays.reason.{name}", facts)


def seating_faults(seats: int) -> tuple[Slip, ...]:
    if FEWEST_PLAYERS <= seats <= MOST_PLAYERS:
        return ()
    if not seats:
        return (reason("no_players"),)
    return (reason("player_count", count=seats, least=FEWEST_PLAYERS, most=MOST_PLAYERS),)


def gathered(outcomes: Iterable[PlayResult | Skipped | None], notes: Iterable[Slip] = ()) -> Imported:
    """`None` stands for a play of another game."""
    plays: dict[str, PlayResult] = {}
    skipped, others = [], 0
    for number, outcome in enumerate(outcomes, 1):
        if outcome is None:
            others += 1
        elif isinstance(outcome, Skipped):
            skipped.append(outcome)
        elif plays.setdefault(outcome.key, outcome) is not outcome:
            skipped.append(Skipped(number, outcome.date, (reason("repeated"),)))
    return Imported((), tuple(plays.values()), others, tuple(skipped), tuple(notes))
