"""A whole box as one JSON file, to hand to a friend."""

import json
from typing import Any

from msgspec import Struct
from msgspec.structs import fields

from companion.errors import CompanionError, InvalidRecord
from companion.formats.file_kinds import require_kind
from companion.formats.json_text import parse_json
from companion.formats.spreadsheets.slips import MOST_LISTED
from companion.formats.validation import convert
from companion.rules.amounts import Amounts, Positive, Value
from companion.rules.definitions import KINDS, PIECE_TYPES, Advisor, Card, Civilization, Kind, Piece
from companion.rules.setup import Pieces
from companion.wording.words import Words

FORMAT = 1
MEGABYTES = 5
MOST_PIECES = 2000


class BoxContents(Value, frozen=True, kw_only=True):
    """It has no ids: they mean something only in the library that gave them."""

    name: str = ""
    cards: tuple[Card, ...] = ()
    advisors: tuple[Advisor, ...] = ()
    civilizations: tuple[Civilization, ...] = ()
    rewards: tuple[Amounts, ...] = ()

    @classmethod
    def of_box(cls, name: str, pieces: Pieces, rewards: list[Amounts]) -> "BoxContents":
        return cls(
            name=name,
            cards=tuple(pieces.cards.values()),
            advisors=tuple(pieces.advisors.values()),
            civilizations=tuple(pieces.civilizations.values()),
            rewards=tuple(rewards),
        )

    def of(self, kind: Kind) -> tuple[Piece, ...]:
        pieces: tuple[Piece, ...] = getattr(self, f"{kind}s")
        return pieces


class _File(BoxContents, frozen=True, kw_only=True):
    format: Positive


class BoxFaults(CompanionError):
    """What is wrong with each faulty piece of a box file, a line for each."""

    def __init__(self, faults: list[InvalidRecord]) -> None:
        super().__init__("box.faults")
        self._faults = faults

    def sentence(self, words: Words) -> str:
        lines = [fault.sentence(words) for fault in self._faults[:MOST_LISTED]]
        if more := len(self._faults) - len(lines):
            lines.append(words("spreadsheet.more_slips", count=more))
        return "\n".join(lines)


def require_few_enough(pieces: int) -> None:
    if pieces > MOST_PIECES:
        raise CompanionError("box.too_many", {"limit": MOST_PIECES})


def _faults_of_pieces(data: dict[str, Any]) -> list[InvalidRecord]:
    listed = {kind: pieces for kind in KINDS if isinstance(pieces := data.get(f"{kind}s"), list)}
    require_few_enough(sum(map(len, listed.values())))
    if isinstance(rewards := data.get("rewards"), list):
        require_few_enough(len(rewards))
    faults = []
    for kind, pieces in listed.items():
        for index, piece in enumerate(pieces):
            path = (f"{kind}s", index)
            try:
                name = convert(piece, PIECE_TYPES[kind], path).name
                if name.isspace() or (kind == "civilization" and not name):  # set-up picks a board by name
                    faults.append(InvalidRecord("missing_key", {"name": '"name"'}, path))
            except InvalidRecord as fault:
                faults.append(fault)
    return faults


def read_box(data: bytes) -> BoxContents:
    """A bare list of cards, as `cards list --json` prints it, will do too."""
    parsed = parse_json(data, MEGABYTES)
    if isinstance(parsed, list):
        parsed = {"format": FORMAT, "cards": parsed}
    if isinstance(parsed, dict):
        require_kind(parsed, "box")
        if isinstance(parsed.get("format"), int) and parsed["format"] > FORMAT:
            raise InvalidRecord("newer", {"format": parsed["format"]})
        if faults := _faults_of_pieces(parsed):
            raise BoxFaults(faults)
    file = convert(parsed, _File)
    return BoxContents(**{field: getattr(file, field) for field in BoxContents.__struct_fields__})


def without_defaults(value: object) -> Any:
    """As plain data. msgspec would keep a value that only equals its default, such as an empty cost."""
    if isinstance(value, Struct):
        pairs = ((field, getattr(value, field.name)) for field in fields(value))
        return {field.name: without_defaults(each) for field, each in pairs if each != field.default}
    return [without_defaults(each) for each in value] if isinstance(value, tuple) else value


def write_box(contents: BoxContents) -> bytes:
    """One line for each piece, so that it reads and diffs well."""
    sections = []
    for key, value in ({"format": FORMAT} | without_defaults(contents)).items():
        text = json.dumps(value, ensure_ascii=False)
        if isinstance(value, list):
            lines = (f"    {json.dumps(item, ensure_ascii=False)}" for item in value)
            text = "[\n" + ",\n".join(lines) + "\n  ]"
        sections.append(f'  "{key}": {text}')
    return ("{\n" + ",\n".join(sections) + "\n}\n").encode()
