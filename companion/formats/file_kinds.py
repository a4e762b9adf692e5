"""Tells our JSON files apart, so that one given in the wrong place is sent to the right one."""

from typing import Literal

from companion.errors import InvalidRecord

FileKind = Literal["export", "record", "plays", "box"]
_BOX_KEYS = ("cards", "advisors", "civilizations", "rewards")


def _kind_of(value: object) -> FileKind | None:
    if not isinstance(value, dict):
        return None
    if "orion_library" in value:
        return "export"
    if "moves" in value and ("players" in value or "format" in value):
        return "record"
    if "plays" in value:
        return "plays"
    is_listed = any(isinstance(value.get(key), list) for key in _BOX_KEYS) or "name" in value
    return (
        "box" if "format" in value and is_listed and value.keys().isdisjoint(("players", "moves")) else None
    )


def require_kind(value: object, wanted: FileKind) -> None:
    """One of no known kind is left to its reader, which can say what is wrong with it."""
    if (kind := _kind_of(value)) not in (None, wanted):
        raise InvalidRecord(f"is_{kind}")
