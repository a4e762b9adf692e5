"""What can be wrong with a file as a whole, and with its cells."""

from collections.abc import Iterable
from typing import Any

from msgspec import Struct

from companion.errors import CompanionError
from companion.formats.validation import quoted
from companion.wording.words import Words

MOST_LISTED = 200


class UnusableFile(CompanionError):
    """Nothing can be read from the file."""


class Slip(Struct, frozen=True):
    """One thing to mend. The phrase gets `facts`, and the cell's text in quotes as `{text}`."""

    row: int | None
    column: str | None
    text: str
    phrase: str
    facts: dict[str, Any] = {}
    nearest: str | None = None

    def sentence(self, words: Words) -> str:
        facts = {
            key: fact.sentence(words) if isinstance(fact, CompanionError) else fact
            for key, fact in self.facts.items()
        }
        cause = words(self.phrase, **{"text": quoted(self.text), **facts})
        if self.nearest:
            cause += " " + words("error.did_you_mean", nearest=quoted(self.nearest))
        if self.row is None:
            return cause
        place = "spreadsheet.at_cell" if self.column else "spreadsheet.at_row"
        return words(place, row=self.row, column=self.column, cause=cause)


class SheetSlips(CompanionError):
    """Every slip at once and in reading order, so that one round of mending is enough."""

    def __init__(self, slips: Iterable[Slip]) -> None:
        super().__init__("spreadsheet.slips")
        self.slips = tuple(
            sorted(slips, key=lambda slip: (slip.row or 0, len(slip.column or ""), slip.column or ""))
        )
        self.args = (self.slips,)

    def sentence(self, words: Words) -> str:
        lines = [slip.sentence(words) for slip in self.slips[:MOST_LISTED]]
        if len(lines) == 1:
            return lines[0]
        if more := len(self.slips) - len(lines):
            lines.append(words("spreadsheet.more_slips", count=more))
        return "\n".join([words("error.spreadsheet.slips", count=len(self.slips)), *lines])
