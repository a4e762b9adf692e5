"""Reading and writing CSV."""

import csv
import io
import re
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import islice

from companion.formats.spreadsheets.decoding import decoded
from companion.formats.spreadsheets.grid import (
    MOST_EMPTY_CELLS,
    CellValue,
    GridReader,
    Sheet,
    padding_of,
    too_big,
)
from companion.formats.spreadsheets.slips import UnusableFile

_DELIMITERS = "\t;,|"  # the rarest in ordinary text first, since it wins a tie
_DECLARED = re.compile(r'"?sep=([^\r\n"])"?[,;\t ]*(?:\r\n|\r|\n)', re.IGNORECASE)
# An apostrophe keeps a spreadsheet program from running these. It is among them so that it comes back.
_GUARDED = tuple("=+-@'＝＋－＠")
_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
_MOST_FIELDS = 500_000  # in one record, which is built whole; delimiters in quotes count too
_END = "\ud800"  # in no decoded text


def read_csv(data: bytes, is_header: Callable[[str], bool]) -> Sheet:
    text = decoded(data)
    if declared := _DECLARED.match(text):
        delimiter, text = declared[1], text[declared.end() :]  # Excel doesn't count this line as a row
    else:
        delimiter = max(_DELIMITERS, key=lambda each: _fit(text[:65536], each, is_header))
    if text.count(delimiter) > MOST_EMPTY_CELLS:
        raise too_big()
    return Sheet("", GridReader().rows(_records(text, delimiter)))


def _records(text: str, delimiter: str) -> Iterator[list[str]]:
    # Strict mode would refuse a space after a closing quote, so a last line shows up an unclosed one.
    number, width = 1, 0

    def lines() -> Iterator[str]:
        nonlocal width
        for line in _LINE.finditer(text):  # a StringIO would copy the text, at 4 bytes a character
            width += text.count(delimiter, *line.span())
            if width > _MOST_FIELDS:
                raise too_big()
            yield line[0]
        yield _END

    with suppress(csv.Error):
        for fields in csv.reader(lines(), delimiter=delimiter, skipinitialspace=True):
            if fields == [_END]:
                return
            if fields and fields[-1].endswith(_END):
                break
            yield [_unguarded(field) for field in fields]
            number, width = number + 1, 0
    raise UnusableFile("spreadsheet.open_quote", {"row": number})


def _fit(sample: str, delimiter: str, is_header: Callable[[str], bool]) -> tuple[int, int, int]:
    """How well a delimiter splits the text: by the headers that it finds, then by how even the rows are."""
    records: list[list[str]] = []
    with suppress(UnusableFile):
        records.extend(islice(_records(sample, delimiter), 200))
    headers = max((sum(map(is_header, fields)) for fields in records), default=0)
    widths = Counter(len(fields) for fields in records if len(fields) > 1)
    width, rows = widths.most_common(1)[0] if widths else (0, 0)
    return headers, rows, width


def _looks_like_formula(text: str) -> bool:
    return text.startswith(_GUARDED, padding_of(text))


def _unguarded(field: str) -> str:
    return field[1:] if field.startswith("'") and _looks_like_formula(field[1:]) else field


def write_csv(rows: Iterable[Sequence[CellValue]], *, delimiter: str = ",") -> bytes:
    """UTF-8 with a BOM, without which Excel takes it for a Windows code page."""
    text = io.StringIO(newline="")
    # All text is quoted, so that a program that expects another delimiter is less apt to split it.
    writer = csv.writer(text, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    for row in rows:
        writer.writerow(
            f"'{value}" if isinstance(value, str) and _looks_like_formula(value) else value for value in row
        )
    return text.getvalue().encode("utf-8-sig", "replace")
