"""Takes typed text apart word by word, and says what is wrong where it can't go on."""

import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from difflib import get_close_matches
from typing import NamedTuple

from companion.errors import CompanionError
from companion.formats.notation.vocabulary import Vocabulary
from companion.formats.spreadsheets import Cell, Slip, folded
from companion.formats.validation import quoted
from companion.rules.amounts import LARGEST, Malformed
from companion.wording.words import Words

_TOKEN = re.compile(
    r'(?P<text>"(?:[^"]|"")*"|[“„][^“”„]*[“”])|(?P<number>\d+)|(?P<word>(?:[^\W\d_]|[\u0300-\u036f])+)'
    r"|(?P<sign>->|=>|>=|<=|\.\.|\n|[^\s_\u200b\ufeff])"
)
_SAME_SIGN = dict.fromkeys("−–—‐‑", "-") | {"→": "->", "=>": "->", "≥": ">=", "≤": "<=", "×": "*", "\n": ";"}
_LONGEST_PHRASE = 3  # words


class _TextSlip(Slip, frozen=True):
    def sentence(self, words: Words) -> str:
        facts = {"cause": words(self.phrase, **self.facts)}
        return Slip(self.row, self.column, self.text, "notation.in_text", facts, self.nearest).sentence(words)


class Mistyped(CompanionError):
    def __init__(self, phrase: str, nearest: str | None = None, **facts: object) -> None:
        super().__init__(phrase, facts)
        self.nearest = nearest

    def sentence(self, words: Words) -> str:
        return Slip(None, None, "", self.problem, self._facts, self.nearest).sentence(words)

    def in_cell(self, cell: Cell) -> Slip:
        return _TextSlip(cell.row, cell.column or None, cell.text, self.problem, self._facts, self.nearest)


@contextmanager
def making_sense() -> Iterator[None]:
    """Around building a definition, which has objections of its own."""
    try:
        yield
    except Malformed as fault:
        raise Mistyped(f"error.record.{fault.problem}") from None


def within(number: int, least: int = -LARGEST) -> int:
    if not least <= number <= LARGEST:
        raise Mistyped("error.record.out_of_range", value=number, least=least, most=LARGEST)
    return number


class Token(NamedTuple):
    kind: str
    text: str


class Scanner:
    """Its methods take what they are asked for if it comes next, and otherwise take nothing."""

    def __init__(self, text: str) -> None:
        self._tokens = [Token(str(found.lastgroup), found[0]) for found in _TOKEN.finditer(text)]
        self.place = 0

    @property
    def next(self) -> Token:
        return self._tokens[self.place] if self.place < len(self._tokens) else Token("end", "")

    @property
    def done(self) -> bool:
        return self.next.kind == "end"

    def sees(self, *signs: str) -> bool:
        text = unicodedata.normalize("NFKC", self.next.text)
        return self.next.kind == "sign" and _SAME_SIGN.get(text, text) in signs

    def sign(self, *signs: str) -> bool:
        self.place += (seen := self.sees(*signs))
        return seen

    def word(self, vocabulary: Vocabulary) -> str | None:
        """The meaning of the longest phrase that comes next."""
        for length in range(_LONGEST_PHRASE, 0, -1):
            run = self._tokens[self.place : self.place + length]
            spelling = folded("".join(token.text for token in run))
            if len(run) == length and spelling in vocabulary and all(token.kind == "word" for token in run):
                self.place += length
                return vocabulary[spelling][0]
        return None

    def number(self, least: int = -LARGEST) -> int | None:
        start = self.place
        self.sign("+")
        sign = -1 if self.sign("-") else 1
        if self.next.kind != "number":
            self.place = start
            return None
        digits = self.next.text
        self.place += 1
        return within(sign * int(digits.lstrip("0")[:20] or 0), least)

    def text(self) -> str | None:
        kind, text = self.next
        if kind != "text":
            return None
        self.place += 1
        return text[1:-1].replace('""', '"') if text[0] == '"' else text[1:-1]

    def need_word(self, vocabulary: Vocabulary, what: str) -> str:
        if (meaning := self.word(vocabulary)) is None:
            raise self.expected(what, vocabulary)
        return meaning

    def need_number(self, least: int = -LARGEST) -> int:
        if (number := self.number(least)) is None:
            raise self.expected("number")
        return number

    def need_end(self, what: str, vocabulary: Vocabulary | None = None) -> None:
        if not self.done:
            raise self.expected(what, vocabulary)

    def expected(self, what: str, vocabulary: Vocabulary | None = None) -> Mistyped:
        known = {spelling: shown for spelling, (_, shown) in (vocabulary or {}).items() if len(spelling) > 1}
        close = get_close_matches(folded(self.next.text), known, n=1, cutoff=0.65)
        nearest = known[close[0]] if close and close[0] != folded(self.next.text) else None
        return Mistyped(f"notation.expected.{what}", nearest, found=quoted(self.next.text or "…"))
