"""JSON as editors save it, with errors that name the place."""

import json
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from companion.errors import InvalidRecord

MEGABYTE = 1024 * 1024
_LONGEST_NUMBER = 40  # characters; converting far longer ones takes quadratic time
_ESCAPED_SURROGATE = re.compile(r"\\u[dD][89a-fA-F]")


@contextmanager
def opened(path: Path) -> Iterator[IO[bytes]]:
    try:
        with path.open("rb") as file:
            yield file
    except FileNotFoundError:
        raise InvalidRecord("no_such_file") from None
    except OSError as error:
        raise InvalidRecord("unreadable", {"cause": error.strerror}) from None


def read_bytes(path: Path, megabytes: int) -> bytes:
    """The file, or enough of it to show that it is past the limit."""
    with opened(path) as file:
        return file.read(megabytes * MEGABYTE + 1)


def whole_characters(text: str) -> str:
    """Half of an emoji can be neither stored nor sent, so it becomes a question mark."""
    return text.encode(errors="replace").decode()


def parse_json(data: bytes, megabytes: int) -> Any:
    if len(data) > megabytes * MEGABYTE:
        raise InvalidRecord("too_large", {"limit": megabytes})
    try:
        text = data.decode(json.detect_encoding(data)).lstrip("\ufeff")
    except UnicodeDecodeError as error:
        raise InvalidRecord("encoding", {"line": data.count(b"\n", 0, error.start) + 1}) from None
    if not text.strip():
        raise InvalidRecord("empty")
    try:
        value = json.loads(text, object_pairs_hook=_object, parse_int=_integer, parse_float=_decimal)
        if _ESCAPED_SURROGATE.search(text):
            json.dumps(value, ensure_ascii=False).encode()
    except json.JSONDecodeError as error:
        raise InvalidRecord(
            "json", {"line": error.lineno, "column": error.colno, "cause": error.msg}
        ) from None
    except RecursionError:
        raise InvalidRecord("too_deep") from None
    except UnicodeEncodeError:
        raise InvalidRecord("half_character") from None
    return value


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        ((key, _),) = Counter(key for key, _ in pairs).most_common(1)
        raise InvalidRecord("repeated_key", {"key": json.dumps(key[:60])})
    return found


def _integer(text: str) -> int:
    return int(text[:_LONGEST_NUMBER])  # still out of every range, and is reported as that


def _decimal(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() else number
