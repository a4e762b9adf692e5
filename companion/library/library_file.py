"""The file that holds a whole library: JSON, with each game as an ordinary record."""

import io
import re
from typing import IO, Annotated, Any, Literal

import msgspec
from msgspec import Meta, Raw, Struct

from companion.errors import CompanionError, InvalidRecord
from companion.formats.consistency import check_name
from companion.formats.json_text import MEGABYTE
from companion.formats.validation import Path, quoted
from companion.library.known_sheets import KnownSheet
from companion.results.plays import PlayResult
from companion.rules.amounts import Amounts
from companion.rules.setup import FEWEST_PLAYERS, MOST_PLAYERS, Pieces

FORMAT = 1
MEGABYTES = 1000  # above other imports' limit, since whatever was exported has to come back
LINE_MEGABYTES = 20  # the most that is decoded before it is known to be an export
MOST_DAMAGED = 1000  # entries; a file with more is junk
MOST_BOXES = 1000
_START = re.compile(rb'(?:\xef\xbb\xbf)?(?=\s*\{\s*"orion_library"\s*:\s*(\d{1,9}))')
_ID = r"\A[0-9a-zA-Z_-]{1,64}\Z"
_LARGEST = 10**15  # what other imports allow; far more would overflow the history's columns


def _require_countable(value: Struct, path: Path) -> None:
    for key in value.__struct_fields__:
        if isinstance(number := getattr(value, key), int | float) and abs(number) > _LARGEST:
            facts = {"value": quoted(number), "least": -_LARGEST, "most": _LARGEST}
            raise InvalidRecord("out_of_range", facts, (*path, key))


class BoxEntry(Struct, frozen=True):
    name: Annotated[str, Meta(max_length=200)]
    deleted: bool
    pieces: Pieces
    rewards: list[Amounts]


class GameEntry(Struct, frozen=True):
    id: Annotated[str, Meta(pattern=_ID)]
    status: Literal["kept", "abandoned", "deleted"]
    kind: Literal["played", "example", "bot"]
    touched: float
    record: Raw
    digest: str | None = None  # of the file that it came from, which may have had other names
    box: Annotated[int, Meta(ge=0)] = 0  # its place among the file's boxes


class ResultEntry(Struct, frozen=True):
    status: Literal["kept", "deleted"]
    touched: float
    play: PlayResult

    def check(self) -> None:
        seats = self.play.seats
        if not FEWEST_PLAYERS <= len(seats) <= MOST_PLAYERS:
            problem = "too_few" if len(seats) < FEWEST_PLAYERS else "too_many"
            facts = {"found": len(seats), "least": FEWEST_PLAYERS, "most": MOST_PLAYERS}
            raise InvalidRecord(problem, facts, ("seats",))
        for index, seat in enumerate(seats):
            _require_countable(seat, ("seats", index))
            check_name(seat.name, (), ("seats", index, "name"))
        _require_countable(self.play, ())
        if self.play.time is not None and self.play.time.tzinfo is not None:
            raise InvalidRecord("time", {"value": self.play.time}, ("time",))


class PracticeEntry(Struct, frozen=True):
    practice: Annotated[str, Meta(pattern=_ID)]
    touched: float
    opening: Raw
    moves: Raw


class LibraryFile(Struct, frozen=True):
    """Boxes, games and results are decoded one by one, so that a bad one spoils no other."""

    orion_library: int
    players: dict[str, list[str]]  # the ids that other apps have for a name
    boxes: Annotated[list[Raw], Meta(max_length=MOST_BOXES)]
    results: list[Raw]
    games: list[Raw]
    practice: list[Raw] = []
    former_names: dict[str, str] = {}
    sheets: list[Raw] = []
    choices: dict[str, str] = {}


def is_library_file(start: bytes) -> bool:
    return _START.match(start) is not None


def read_library_file(data: bytes) -> LibraryFile:
    start = _START.match(data)
    assert start is not None
    check_outline(io.BytesIO(data), len(data))
    file: LibraryFile = decoded(memoryview(data)[start.end() :], LibraryFile)
    return file


def check_outline(file: IO[bytes], size: int) -> None:
    """Refuses junk without holding it: a large export must have an entry on each line, as it was written."""
    if size > MEGABYTES * MEGABYTE:
        raise InvalidRecord("too_large", {"limit": MEGABYTES})
    longest = LINE_MEGABYTES * MEGABYTE
    if (start := _START.match(file.read(longest))) and int(start[1]) > FORMAT:
        raise InvalidRecord("newer", {"format": int(start[1])})
    if size <= longest:
        return
    file.seek(0)
    damaged = damaged_bytes = 0
    for number, line in enumerate(iter(lambda: file.readline(longest + 1), b""), 1):
        if number > 1 and not _is_entry(line):
            damaged, damaged_bytes = damaged + 1, damaged_bytes + len(line)
        if max(len(line), damaged_bytes) > longest or damaged > MOST_DAMAGED:
            raise CompanionError("history.export_layout", {"line": number, "limit": LINE_MEGABYTES})


def _is_entry(line: bytes) -> bool:
    try:
        shapes = {b'{"id"': GameEntry, b'{"pra': PracticeEntry, b'{"she': KnownSheet}
        decoded(line.rstrip(b",\r\n"), shapes.get(line[:5], ResultEntry))
    except CompanionError:
        return False
    return True


def decoded(data: bytes | Raw | memoryview, shape: type) -> Any:
    try:
        return msgspec.json.decode(data, type=shape)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise CompanionError("history.damaged_export", {"cause": error}) from None
