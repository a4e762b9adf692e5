"""Text from bytes that don't say what their encoding is."""

import codecs
import json
import re

from companion.formats.spreadsheets.slips import UnusableFile
from companion.formats.validation import quoted

_CONTROL = re.compile(r"[\x00-\x08\x0e-\x19]")
_SAMPLE = 1 << 20
# Most bytes are a letter in both Windows code pages, so what stands beside them decides.
# Both patterns read the text as Windows-1250, in which Søren is "Sřren" and Hélène is "Hélčne".
_CENTRAL = re.compile(r"[šžťýůľłą]|[řč][aáeéiíouk]|[bdmnptv]ě\w|[áí][čř]", re.IGNORECASE)
_WESTERN = re.compile(
    r"[ŕăĺ]|ń[aeiou]|őe|ř[bdgjlnrs]|[bcdfghlmnrtv]č[lmnrstv]|ičr|\wň\b(?<![aáeěiíouůyý]ň)|[ao]ď[clns]",
    re.IGNORECASE,
)


def decoded(data: bytes) -> str:
    encoding = json.detect_encoding(data)  # knows each BOM, and UTF-16 without one
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8" or _has_utf8_letters(data):
            line = error.object.count(b"\n", 0, error.start) + 1
            raise UnusableFile("spreadsheet.encoding", {"line": line}) from None
        text = data.decode(_windows_code_page(data))
    if _CONTROL.search(text, 0, 4096) and len(_CONTROL.findall(text, 0, 4096)) * 20 > len(text[:4096]):
        raise UnusableFile("spreadsheet.not_text")
    return text.lstrip("\ufeff").rstrip("\x00\x1a")


def assumed_code_page(data: bytes) -> str | None:
    """The one that `decoded` takes these bytes to be in, unless they are Unicode or it refuses them."""
    try:
        text = decoded(data)
    except UnusableFile:
        return None
    is_unicode = json.detect_encoding(data) != "utf-8" or text in data.decode(errors="replace")
    return None if is_unicode else _windows_code_page(data).replace("cp", "Windows-")


def as_utf8(data: bytes, encoding: str) -> bytes:
    """For a file whose encoding the person has given."""
    try:
        return data.decode(encoding).lstrip("\ufeff").encode("utf-8-sig")
    except LookupError:
        raise UnusableFile("spreadsheet.unknown_encoding", {"name": quoted(encoding)}) from None
    except ValueError as error:
        line = data.count(b"\n", 0, getattr(error, "start", 0)) + 1
        raise UnusableFile("spreadsheet.wrong_encoding", {"name": quoted(encoding), "line": line}) from None


def _has_utf8_letters(data: bytes) -> bool:
    """UTF-8 with a damaged byte, which a code page would turn into nonsense throughout."""
    text = codecs.decode(data[:_SAMPLE], "utf-8", "replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - broken > broken


def _windows_code_page(data: bytes) -> str:
    sample = data[:_SAMPLE].decode("cp1250", "replace")
    western = len(_WESTERN.findall(sample)) > len(_CENTRAL.findall(sample))
    for encoding in ("cp1252", "cp1250") if western else ("cp1250", "cp1252"):
        try:
            data.decode(encoding)
        except UnicodeDecodeError:
            continue
        return encoding
    raise UnusableFile("spreadsheet.not_text")
