"""Tells what kind of file an import is by its content."""

import json
import re
from pathlib import PurePosixPath
from zipfile import ZipFile

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.formats.file_kinds import require_kind
from companion.formats.json_text import parse_json
from companion.formats.record import read_record
from companion.formats.spreadsheets import UnusableFile
from companion.formats.spreadsheets.archives import MEGABYTES, is_archive, open_archive, require_bearable
from companion.formats.spreadsheets.decoding import as_utf8, assumed_code_page, decoded
from companion.formats.spreadsheets.reading import is_office_file
from companion.results.files.bgg import read_bgg
from companion.results.files.bgstats import read_bgstats
from companion.results.files.choices import NO_CHOICES, Choices
from companion.results.files.imported import Imported, require_few_parts
from companion.results.files.sheets.reading import Recall, read_results

_JSON = re.compile(r'\{|\[\s*(?:[\[{"\]]|\d+\s*[,\]]|$)')  # a sheet's title may start with a bracket
_WRAPPED_JSON = re.compile(r"(?:```\w*|//.*\n)\s*\{")  # its error should be about JSON, not about columns
# A browser puts a sentence above XML, which is copied with it.
_XML = re.compile(r"<[?!a-zA-Z]|This XML file[^<]*<")
_RECORD_KEYS = frozenset({"format", "moves", "civilizations"})
_SUFFIXES = ((".json", ".bgsplay"), (".xml", ".csv", ".tsv", ".xlsx"))


def read_import(
    data: bytes, choices: Choices = NO_CHOICES, recall: Recall = lambda mark: NO_CHOICES
) -> Imported:
    """Why a file as a whole can't be used is its `problem`."""
    try:
        require_bearable(len(data))
        if is_archive(data) and not is_office_file((archive := open_archive(data)).namelist()):
            data = _only_file(archive)
        if is_archive(data):
            return read_results(data, choices, recall)
        found = _read_text(as_utf8(data, choices.encoding) if choices.encoding else data, choices, recall)
        if found.code_page and found.choices.encoding:  # as it was last time, unless saved as Unicode since
            return _read_text(as_utf8(data, found.choices.encoding), choices, recall)
        return found
    except CompanionError as problem:
        return Imported(problem=problem, choices=choices)


def _read_text(data: bytes, choices: Choices, recall: Recall) -> Imported:
    start = data[:4096].decode(json.detect_encoding(data), "replace").lstrip("\ufeff \t\r\n")
    if _XML.match(start):
        return replace(read_bgg(data), choices=choices)
    if _JSON.match(start) or _WRAPPED_JSON.match(start):
        found = replace(_read_json(data), choices=choices)
    else:
        found = read_results(data, choices, recall)
    return replace(found, code_page=assumed_code_page(data))


def _only_file(archive: ZipFile) -> bytes:
    files = [
        member
        for member in archive.infolist()
        if not member.filename.endswith("/") and not PurePosixPath(member.filename).name.startswith(".")
    ]
    likely = ([each for each in files if each.filename.lower().endswith(kind)] for kind in _SUFFIXES)
    chosen = next(filter(None, likely), files)
    if len(chosen) > 1 and all(each.filename.lower().endswith(".xml") for each in chosen):
        return b"\n".join(map(archive.read, chosen))  # pages of plays
    if len(chosen) != 1:
        raise UnusableFile("plays.zip_of_one")
    return archive.read(chosen[0])


def _read_json(data: bytes) -> Imported:
    require_few_parts(data, b"{[", b",")
    try:
        # Laxer than a record's reader, so that a flaw in one play's comment doesn't spoil an export.
        value = json.loads(decoded(data), strict=False)
    except (ValueError, RecursionError):
        value = parse_json(data, MEGABYTES)  # names the place
    if isinstance(value, dict):
        if "plays" in value and "moves" not in value:
            return read_bgstats(value)
        if "orion_library" in value:
            raise UnusableFile("plays.changed_export")
        require_kind(value, "record")
        if _RECORD_KEYS & value.keys():
            return Imported(records=(read_record(data),))
    raise UnusableFile("plays.other_json")
