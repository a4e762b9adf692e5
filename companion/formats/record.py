"""The game record, `*.game.json`."""

import json
import operator
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from companion.errors import InvalidRecord
from companion.formats.consistency import MOST_MOVES, checked_moves, checked_setup
from companion.formats.file_kinds import require_kind
from companion.formats.json_text import parse_json, read_bytes
from companion.formats.validation import convert
from companion.rules.action_table import ACTION_TABLE
from companion.rules.amounts import Positive
from companion.rules.definitions import KINDS, Civilization
from companion.rules.moves import Move, verb_of
from companion.rules.setup import Setup

FORMAT = 1
MEGABYTES = 5
_NEVER_TARGETED = tuple(verb_of(rule.move) for rule in ACTION_TABLE if not rule.takes_target)
_KEY_ORDER = ("id", "title", "played_at", "rules", "civilizations", "cards", "advisors", "offer", "players")
_LEADING_KEYS = ("do", "player", "name")


class Record(Struct, frozen=True):
    setup: Setup
    moves: tuple[Move, ...] = ()


class _File(Setup, frozen=True, kw_only=True):
    format: Positive
    civilizations: dict[str, Civilization]
    moves: tuple[Move, ...]


def load_record(path: Path) -> Record:
    return read_record(read_bytes(path, MEGABYTES))


def read_record(data: bytes) -> Record:
    return _from_json(parse_json(data, MEGABYTES))


def record_from(data: Any) -> Record:
    """A record from a dictionary. Its moves are well formed, but not yet known to be legal."""
    return _from_json(_as_if_read(data, ()))


def _from_json(data: Any) -> Record:
    require_kind(data, "record")
    if isinstance(data, dict):
        if isinstance(data.get("format"), int) and data["format"] > FORMAT:
            raise InvalidRecord("newer", {"format": data["format"]})
        if isinstance(moves := data.get("moves"), list):
            if len(moves) > MOST_MOVES:
                raise InvalidRecord("too_many_moves", {"limit": MOST_MOVES})
            data = data | {"moves": [_without_idle_target(move) for move in moves]}
    file = convert(data, _File)
    setup = checked_setup(Setup(**{field: getattr(file, field) for field in Setup.__struct_fields__}))
    return Record(setup, checked_moves(setup, file.moves))


def _without_idle_target(move: Any) -> Any:
    if isinstance(move, dict) and move.get("do") in _NEVER_TARGETED:
        return {key: value for key, value in move.items() if key != "target"}
    return move


def plain(value: object) -> Any:
    """A value as JSON would give it back."""
    return msgspec.json.decode(msgspec.json.encode(value, enc_hook=operator.index))  # NumPy's integers too


def _as_if_read(value: object, path: tuple[str | int, ...]) -> Any:
    """msgspec checks plain data, and trusts its own objects."""
    try:
        return plain(value)
    except (TypeError, ValueError, RecursionError) as error:
        raise InvalidRecord("other", {"cause": str(error)}, path) from None


def well_formed(move: Move, index: int) -> Move:
    """Checks a move made in Python as if it had been read from a file."""
    if not isinstance(move, Move):
        raise TypeError(f"expected a move such as Research('Ada'), got {move!r}")
    path = ("moves", index)
    return convert(_as_if_read(move, path) | {"do": verb_of(move)}, type(move), path)


def record_data(record: Record) -> dict[str, Any]:
    setup = plain(record.setup) | {"rules": plain(record.setup.rules)}
    ordered = {key: setup.pop(key) for key in _KEY_ORDER if key in setup}
    return {"format": FORMAT, **ordered, **setup, "moves": plain(record.moves)}


def write_record(record: Record) -> bytes:
    """One line for each definition, player and move, so that it reads and diffs well."""
    sections = []
    for key, value in record_data(record).items():
        if key in (f"{kind}s" for kind in KINDS) and value:
            lines = (f"    {_line(piece_id)}: {_line(piece)}" for piece_id, piece in value.items())
            text = "{\n" + ",\n".join(lines) + "\n  }"
        elif key in ("players", "moves") and value:
            text = "[\n" + ",\n".join(f"    {_line(item)}" for item in value) + "\n  ]"
        else:
            text = _line(value)
        sections.append(f"  {_line(key)}: {text}")
    return ("{\n" + ",\n".join(sections) + "\n}\n").encode()


def _line(value: Any) -> str:
    if isinstance(value, dict):
        value = {key: value[key] for key in _LEADING_KEYS if key in value} | value
    return json.dumps(value, ensure_ascii=False)
