"""What a person can tell an import, and what it may have to ask."""

from typing import Literal, get_args

from msgspec import Struct
from msgspec.structs import replace

from companion.formats.spreadsheets import Slip
from companion.results.files.dates import DateOrder

SeatRole = Literal[
    "player", "total", "vp", "loyalty", "card_vp", "resources", "civilization", "winner", "place"
]
# `game` is a label and `title` says what was played. A column of `scores` is headed by its player's name.
Role = Literal["date", "time", "game", "title", SeatRole, "scores", "ignore"]
SEAT_ROLES: tuple[Role, ...] = get_args(SeatRole)
ROLES: tuple[Role, ...] = get_args(Role)


class Choices(Struct, frozen=True, omit_defaults=True):
    date_order: DateOrder | None = None
    encoding: str | None = None
    worksheet: str | None = None
    columns: dict[str, Role] = {}  # by a column's key, heading or letter
    answers: dict[str, str] = {}  # by a question's key
    players: dict[str, str] = {}  # a name in the file, and the library's name for that person

    def over(self, earlier: "Choices") -> "Choices":
        return Choices(
            self.date_order or earlier.date_order,
            self.encoding or earlier.encoding,
            self.worksheet or earlier.worksheet,
            earlier.columns | self.columns,
            earlier.answers | self.answers,
            earlier.players | self.players,
        )


NO_CHOICES = Choices()


class Question(Struct, frozen=True):
    """Where there are two readings. Without an `answer`, what it is about stays out."""

    key: str
    about: Slip
    options: dict[str, Slip]
    answer: str | None = None
    is_assumed: bool = True  # nobody gave the answer

    def answered_from(self, choices: Choices) -> "Question":
        given = choices.answers.get(self.key)
        return replace(self, answer=given, is_assumed=False) if given in self.options else self


def options_named(*names: str) -> dict[str, Slip]:
    return {name: Slip(None, None, "", f"plays.option.{name}") for name in names}


class Column(Struct, frozen=True):
    letter: str
    heading: str
    key: str  # stays the same when columns are moved
    sample: str = ""
    role: Role = "ignore"
    seat: str = ""  # whose it is where a row is a whole game: a number or a name


class SheetMark(Struct, frozen=True):
    """What tells that two files are one sheet, before and after it was added to or corrected."""

    header: str
    rows: tuple[str, ...]  # a digest of each


class SheetView(Struct, frozen=True):
    """How a sheet was understood."""

    mark: SheetMark
    columns: tuple[Column, ...]
    worksheet: str
    worksheets: tuple[str, ...]
    date_order: DateOrder | None = None  # the one that was used, if any date reads two ways
