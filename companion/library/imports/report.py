"""What an import did with one file, or would do."""

import datetime
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from companion.errors import CompanionError, failure_sentence
from companion.library.imports.people import Person
from companion.results.corrections import Change
from companion.results.files import Imported
from companion.results.files.choices import Question
from companion.results.plays import SeatResult
from companion.wording.words import Words

# "kept" is known, and differs from the file. "deleted" is known, and stays deleted.
Fate = Literal["added", "corrected", "known", "kept", "deleted"]


def seats_text(seats: Sequence[SeatResult]) -> str:
    return ", ".join(f"{seat.name} {'?' if seat.total is None else seat.total}" for seat in seats)


def change_text(words: Words, change: Change) -> str:
    def shown(value: object) -> str:
        if isinstance(value, datetime.date):
            return words.date(value)
        if isinstance(value, datetime.time):
            return value.isoformat("minutes")
        if isinstance(value, bool):
            return words("importing.yes" if value else "importing.no")
        if isinstance(value, tuple):
            return words.all_of(value) or words("importing.nobody")
        return "?" if value is None else str(value)

    what = words(f"importing.what.{change.what}", player=change.player)
    return what if change.old is change.new is None else f"{what} {shown(change.old)} → {shown(change.new)}"


class ImportedGame(NamedTuple):
    fate: Fate
    date: datetime.date | None
    seats: tuple[SeatResult, ...]  # as the library has them afterwards
    changes: tuple[Change, ...] = ()  # those made, or if it is "kept", those not made

    def note(self, words: Words) -> str | None:
        changes = "; ".join(change_text(words, change) for change in self.changes)
        return words(f"importing.note.{self.fate}", changes=changes) if changes else None

    def line(self, words: Words) -> str:
        day = words.date(self.date) if self.date else words("history.undated")
        winners = words.all_of(seat.name for seat in self.seats if seat.winner)
        won = f" ({words('importing.won_by', names=winners)})" if winners else ""
        fate = self.note(words) or words(f"importing.fate.{self.fate}")
        return f"{day}: {seats_text(self.seats)}{won}. {fate}"


@dataclass
class ImportReport:
    name: str
    games: list[ImportedGame] = field(default_factory=list)
    catalogue: int = 0
    practice: int = 0
    found: Imported | None = None  # None for an exported library
    problem: CompanionError | None = None  # why nothing was read
    questions: list[Question] = field(default_factory=list)
    people: dict[str, Person] = field(default_factory=dict)
    new_players: list[str] = field(default_factory=list)
    failures: list[tuple[int | None, CompanionError]] = field(default_factory=list)

    def count(self, *fates: Fate) -> int:
        return sum(game.fate in fates for game in self.games)

    @property
    def added(self) -> int:
        return self.count("added")

    @property
    def known(self) -> int:
        return self.count("known", "kept", "deleted")

    @property
    def changes_library(self) -> bool:
        return bool(self.count("added", "corrected") or self.catalogue or self.practice)

    @property
    def nothing_usable(self) -> bool:
        return self.problem is not None or (self.found is not None and not self.games)

    @property
    def outcome(self) -> object:
        """Equal for two runs that did the same."""
        return self.games, self.catalogue, self.practice, self.people

    def headline(self, words: Words, *, preview: bool = False) -> str:
        tense = "would" if preview else "did"
        counts = {
            f"{tense}.add": self.added,
            f"{tense}.correct": self.count("corrected"),
            f"{tense}.know": self.known,
            "deleted": self.count("deleted"),
            f"{tense}.add_practice": self.practice,
            f"{tense}.add_entries": self.catalogue,
        }
        said = (key for key, count in counts.items() if count or key.endswith(".add"))
        return " ".join(words(f"importing.{key}", count=counts[key]) for key in said)

    def remarks(self, words: Words) -> Iterator[str]:
        """What was left out or assumed, and why."""
        if self.problem is not None:
            yield from failure_sentence(words, self.problem).splitlines()
        if self.found is not None:
            yield from self.found.remarks(words)
        for number, error in self.failures:
            cause = failure_sentence(words, error)
            yield cause if number is None else words("importing.left_out", number=number, cause=cause)
