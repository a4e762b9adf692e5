"""Text from bytes that don't say what their encoding is."""

import codecs
import json
import re

from companion.formats.spreadsheets.slips import UnusableFile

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
        text = _windows_text(data)
    if _CONTROL.search(text, 0, 4096) and len(_CONTROL.findall(text, 0, 4096)) * 20 > len(text[:4096]):
        raise UnusableFile("spreadsheet.not_text")
    return text.lstrip("\ufeff").rstrip("\x00\x1a")


def _has_utf8_letters(data: bytes) -> bool:
    """UTF-8 with a damaged byte, which a code page would turn into nonsense throughout."""
    text = codecs.decode(data[:_SAMPLE], "utf-8", "replace")
    broken = text.count("\ufffd")
    return len(text) - len(text.encode("ascii", "ignore")) - broken > broken


def _windows_text(data: bytes) -> str:
    sample = data[:_SAMPLE].decode("cp1250", "replace")
    western = len(_WESTERN.findall(sample)) > len(_CENTRAL.findall(sample))
    for encoding in ("cp1252", "cp1250") if western else ("cp1250", "cp1252"):
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise UnusableFile("spreadsheet.not_text")
