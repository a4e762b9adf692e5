"""A file past a limit is refused by name, by a command that has little memory and time."""

import json
import struct
import subprocess
import sys
import zlib
from contextlib import closing

import pytest

from companion.formats.spreadsheets import write_xlsx
from companion.library.past import read_past
from companion.library.store import Store
from tests.command_line import ROOT
from tests.companion.formats.made_up_files import unzipped, zipped
from tests.dashboards.small_game import END, small_game

pytest.importorskip("resource")
pytestmark = pytest.mark.skipif(sys.platform == "darwin", reason="macOS doesn't enforce RLIMIT_AS")

MB = 1 << 20
SHEET = "xl/worksheets/sheet1.xml"
HEADER = b"date,player,total\n"
EXPORT = b'{"orion_library":1,"players":{},"boxes":[],\n"results":[\n'
LAUGHS = b'<!DOCTYPE a [<!ENTITY e0 "ha">%b]>' % b"".join(
    b'<!ENTITY e%d "%b">' % (depth + 1, b"&e%d;" % depth * 10) for depth in range(9)
)


@pytest.fixture(scope="module")
def runner():
    command = [sys.executable, "-m", "tests.limits.capped"]
    with subprocess.Popen(
        command, cwd=ROOT, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as process:
        yield process


def run_capped(runner, home, *arguments):
    print(json.dumps([str(each) for each in (home, *arguments)]), file=runner.stdin, flush=True)
    return json.loads(runner.stdout.readline())


@pytest.fixture
def refusal(runner, tmp_path):
    """What a command says of a file. Zeros that take no room on disk fill it up to `megabytes`."""

    def ask(command, data, megabytes=None):
        path, home = tmp_path / "file", tmp_path / "home"
        with path.open("wb") as file:
            file.write(data)
            file.truncate(megabytes * MB if megabytes else None)
        status, said = run_capped(runner, home, *command.split(), path)
        path.unlink()
        assert status == 2, said
        with closing((store := Store(home)).database):
            assert (read_past(store.database).games, store.catalogue.pieces().cards) == ([], {})
        return said

    return ask


def workbook(*changes):
    parts = unzipped(write_xlsx({"Example": [["date", "player", "total", "name"]]}))
    for name, old, new in changes:
        assert old in parts[name]
        parts[name] = parts[name].replace(old, new, 1)
    return zipped(parts)


def with_rows(rows):
    return workbook((SHEET, b"</sheetData>", rows + b"</sheetData>"))


def one_sheet_many_times():
    entry = b'<sheet name="Again" sheetId="1" r:id="rId1" xmlns:r="%b"/>' % (
        b"http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    )
    return workbook(
        ("xl/workbook.xml", b"</sheets>", entry * 5000 + b"</sheets>"),
        (SHEET, b"</sheetData>", b"</sheetData>" + b"<a/>" * 50_000),
    )


def zip_of_zeros(megabytes, declared):
    """With a true checksum for as many bytes as it declares, if they are few."""
    packer = zlib.compressobj(wbits=-15)
    packed = (packer.compress(bytes(MB)) + packer.flush(zlib.Z_FULL_FLUSH)) * megabytes + packer.flush()
    facts = struct.pack(
        "<5H3I2H", 20, 0, 8, 0, 33, zlib.crc32(bytes(declared % MB)), len(packed), declared, 1, 0
    )
    member, listing = b"PK\3\4" + facts + b"a" + packed, b"PK\1\2\24\0" + facts + bytes(14) + b"a"
    return member + listing + b"PK\5\6" + struct.pack("<4H2IH", 0, 0, 1, 1, len(listing), len(member), 0)


def zip_of_many(members):
    data = zipped({"a": b""})
    start, end = data.index(b"PK\1\2"), data.index(b"PK\5\6")
    listing = data[start:end] * members
    return data[:start] + listing + b"PK\5\6" + struct.pack("<4H2IH", 0, 0, 1, 1, len(listing), start, 0)


PAST_A_LIMIT = {
    "moves": ("score", lambda: json.dumps(small_game(*[END] * 10_001)).encode(), "10000 moves"),
    "nested record": ("score", lambda: b"[" * (4 * MB), "nested too deeply"),
    "long number": ("score", lambda: b'{"format": %b}' % (b"9" * 4 * MB), "newer version"),
    "nested import": ("import", lambda: b'{"plays":' * MB, "nested too deeply"),
    "nested export": ("import", lambda: EXPORT + b"[" * MB, "damaged"),
    "long record": ("import", lambda: b'{"moves":[%b{}]}' % (b"{}," * 10 * MB), "too many parts"),
    "empty plays": ("import", lambda: b'{"plays":[%b0]}' % (b"0," * 3 * MB), "100000 plays"),
    "XML elements": ("import", lambda: b"<plays>" + b"<a>" * 10 * MB, "too many parts"),
    "XML entities": ("import", lambda: LAUGHS + b"<plays>&e9;</plays>", "entities"),
    "zip bomb": ("import", lambda: zip_of_zeros(2000, 2000 * MB), "100 MB"),
    "zip that understates": ("import", lambda: zip_of_zeros(2000, 10), "damaged"),
    "zip members": ("import", lambda: zip_of_many(1_000_000), "10000 files"),
    "rows": ("import", lambda: HEADER + b"a\n" * 45 * MB, "100000 rows"),
    "columns": ("import", lambda: HEADER + b"ab," * 10 * MB, "256 columns"),
    "cells": ("import", lambda: HEADER + (b"1," * 100 + b"\n") * 40_000, "1000000 cells"),
    "tables": ("import", lambda: b"Date,Ada,Ben\n,3,4\nDate,Ada,Eva\n,3,4\n" * 20_000, "200 tables"),
    "joined pages": ("import", lambda: b"<plays><play/></plays>" * 100_001, "100000 plays"),
    "xlsx entities": ("import", lambda: workbook((SHEET, b"<worksheet", LAUGHS + b"<worksheet")), "entities"),
    "xlsx far row": ("import", lambda: with_rows(b'<row r="999999999999"><c><v>1</v></c></row>'), "rows"),
    "xlsx long row": ("import", lambda: with_rows(b"<row>%b</row>" % (b"<c/>" * 4 * MB)), "too many parts"),
    "xlsx nesting": ("import", lambda: with_rows(b"<a>" * 4 * MB), "too many parts"),
    "xlsx long cell": (
        "import",
        lambda: with_rows(b'<row><c t="str"><v>%b</v></c></row>' % (b"a" * 200_000)),
        "Row 2 has a cell",
    ),
    "xlsx styles": (
        "import",
        lambda: workbook(("xl/styles.xml", b"</cellXfs>", b"<xf/>" * 2 * MB + b"</cellXfs>")),
        "too many parts",
    ),
    "xlsx sheet repeated": ("import", one_sheet_many_times, "damaged"),
    "pieces": ("cards import", lambda: b"[%b{}]" % (b"{}," * MB), "2000 entries"),
    "rewards": ("cards import", lambda: b'{"format":1,"rewards":[%b{}]}' % (b"{}," * MB), "2000 entries"),
    "cards": ("cards import", lambda: b"name\n" + b"a\n" * 2001, "2000 entries"),
    "open quotes": ("cards import", lambda: b"name,ability\n" + f"a,{'„' * 100_000}\n".encode() * 2, "Row 3"),
    "card text": (
        "cards import",
        lambda: workbook(
            (
                SHEET,
                b"</sheetData>",
                b'<row><c r="D2" t="str"><v>%b</v></c></row>' % (b"a" * 30_000) * 200 + b"</sheetData>",
            )
        ),
        "5 MB",
    ),
    "export of numbers": ("import", lambda: EXPORT + b"0," * 20 * MB + b'0],"games":[]}', "line 3"),
    "export of empty lines": ("import", lambda: EXPORT + b"{},\n" * 10 * MB + b'{}],"games":[]}', "line"),
    "short export of numbers": ("import", lambda: EXPORT + b"0," * MB + b'0],"games":[]}', "was not read"),
}


@pytest.mark.parametrize("name", PAST_A_LIMIT)
def test_a_file_past_a_limit_is_refused_cheaply(refusal, name):
    command, make, cause = PAST_A_LIMIT[name]
    assert cause in refusal(command, make())


@pytest.mark.parametrize(
    ("command", "start", "megabytes", "cause"),
    [
        ("score", b"{", 2000, "5 MB"),
        ("cards import", b"name\n", 2000, "5 MB"),
        ("import", HEADER, 2000, "100 MB"),
        ("import", EXPORT, 2000, "1000 MB"),
        ("import", EXPORT, 1000, "line 3"),
        ("import", b'{"orion_library":1,', 1000, "line 1"),
    ],
    ids=["record", "cards", "sheet", "export", "junk after a start", "junk"],
)
def test_a_huge_file_is_refused_without_being_loaded(refusal, command, start, megabytes, cause):
    assert cause in refusal(command, start, megabytes)


def test_a_sheet_with_nothing_but_namesakes_is_paired_off_within_the_cap(runner, tmp_path):
    for points in (1, 2):
        (tmp_path / "cards.csv").write_text("name,vp\n" + f"Twin,{points}\n" * 2000)
        status, said = run_capped(runner, tmp_path, "cards", "import", tmp_path / "cards.csv")
    assert (status, "2000 changed" in said.replace(",", "")) == (0, True), said
