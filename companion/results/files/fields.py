"""Values from other apps, whose types vary by version and platform. What makes no sense is unknown."""

import re
import unicodedata

from companion.formats.json_text import whole_characters
from companion.rules.setup import LONGEST_NAME

_COUNT = re.compile(r"\d{1,15}")
_CONTROL = re.compile(r"[\x00-\x1f\x7f]")


def text_of(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int | float):
        return ""
    return " ".join(_CONTROL.sub(" ", whole_characters(str(value))).split())


def name_of(value: object) -> str:
    """Cut to the length that a player's name may have."""
    return unicodedata.normalize("NFC", text_of(value))[:LONGEST_NAME].strip()


def count_of(value: object) -> int | None:
    """A positive whole number. Both apps write 0 for unknown."""
    text = text_of(value).removesuffix(".0")
    return int(text) or None if _COUNT.fullmatch(text) else None


def flag_of(value: object) -> bool:
    return value is True or text_of(value).casefold() in ("1", "1.0", "true", "yes")
