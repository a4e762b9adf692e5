"""Measures each part of a workbook before openpyxl builds it: `<a/>` is 4 bytes, and 100 once read."""

import io
from collections import Counter
from contextlib import suppress
from typing import IO, Any
from xml.parsers import expat
from zipfile import BadZipFile, ZipFile, ZipInfo

from companion.formats.json_text import MEGABYTE
from companion.formats.spreadsheets.slips import UnusableFile

MOST_ELEMENTS = 5_000_000
MOST_HELD = 300_000  # of them at once: rows and shared strings are dropped one by one, and the rest is kept
_DROPPED = ("row", "si")
_MOST_OPENINGS = 4  # a worksheet is opened twice; more means that many sheets point to one part


class MeasuredParts(ZipFile):
    """Only the parts that are opened count, so pictures and pivot caches cost nothing."""

    def __init__(self, data: bytes) -> None:
        super().__init__(io.BytesIO(data))
        self._openings: Counter[str | ZipInfo] = Counter()
        self._elements = self._held = self._depth = self._held_outside = 0
        self.unsaved: dict[str, set[str]] = {}  # by part, the cells whose formula has no saved value
        self._cell: dict[str, str] = {}
        self._awaits_value = False

    def open(self, name: str | ZipInfo, *args: Any, **options: Any) -> IO[bytes]:
        self._admit(name, _DROPPED)
        return super().open(name)

    def read(self, name: str | ZipInfo, pwd: bytes | None = None) -> bytes:
        self._admit(name, ())
        return super().open(name).read()

    def _admit(self, name: str | ZipInfo, dropped: tuple[str, ...]) -> None:
        self._openings[name] += 1
        if self._openings[name] > _MOST_OPENINGS:
            raise BadZipFile(name)
        if self._openings[name] > 1:
            return
        parser = expat.ParserCreate()
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.EntityDeclHandler = _refuse_entities
        self._dropped, self._depth, self._parser = dropped, 0, parser
        self._unsaved = self.unsaved[str(name)] = set()
        with super().open(name) as part, suppress(expat.ExpatError):  # openpyxl will stop there too
            while piece := part.read(MEGABYTE):
                before = self._elements
                parser.Parse(piece)
                if len(piece) == MEGABYTE and self._elements == before:  # one endless tag or text
                    raise UnusableFile("spreadsheet.too_many_parts")

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        tag = tag.rpartition(":")[2]
        if tag == "c":
            self._cell = attributes
        elif tag == "f":
            self._awaits_value = self._cell.get("t") not in ("str", "inlineStr")  # text may be empty
        elif tag == "v" and self._awaits_value:
            self._parser.CharacterDataHandler = self._value
        if self._depth:
            self._depth += 1
        elif tag in self._dropped:
            self._depth, self._held_outside = 1, self._held
        self._elements += 1
        self._held += 1
        if self._elements > MOST_ELEMENTS or self._held > MOST_HELD:
            raise UnusableFile("spreadsheet.too_many_parts")

    def _value(self, text: str) -> None:
        self._awaits_value, self._parser.CharacterDataHandler = False, None

    def _end(self, tag: str) -> None:
        if self._awaits_value and tag.rpartition(":")[2] == "c":
            self._unsaved.add(self._cell.get("r", ""))
            self._value("")
        if self._depth:
            self._depth -= 1
            if not self._depth:
                self._held = self._held_outside


def _refuse_entities(*declaration: object) -> None:
    raise UnusableFile("spreadsheet.entities")
