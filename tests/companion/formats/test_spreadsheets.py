import io
from datetime import date, datetime

import pytest
from openpyxl import load_workbook

from companion.errors import CompanionError
from companion.formats.spreadsheets import (
    Cell,
    SheetSlips,
    UnusableFile,
    read_sheets,
    read_table,
    write_csv,
    write_xlsx,
)
from tests.companion.formats.made_up_files import mangled, unzipped, zipped

COLUMNS = {"name": ["název"], "min_loyalty": ["nejnižší loajalita"], "cost": []}
BOOK = write_xlsx({"Cards": [["name", "cost"], ["Farm", 2]]})
WORKSHEET = "xl/worksheets/sheet1.xml"
AWKWARD = [
    "=1+1",
    "+x",
    "-x",
    "@x",
    "'x",
    "''",
    "'=1",
    "-5",
    "#N/A",
    'a "b";,\nc',
    "星🚀",
    "_x000D_",
    "a\x0bb",
]


def texts(data):
    return [[cell.text for cell in row.cells] for row in read_sheets(data)[0].rows]


def book_with(old, new):
    parts = unzipped(BOOK)
    assert old in parts[WORKSHEET]
    return zipped(parts | {WORKSHEET: parts[WORKSHEET].replace(old, new)})


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1250"])
@pytest.mark.parametrize(("delimiter", "newline"), [(",", "\n"), (";", "\r\n"), ("\t", "\r")])
def test_every_way_of_saving_csv_gives_the_same_cells(encoding, delimiter, newline):
    text = 'Název|cost¶Věž řeky|2¶ "Dva,\nřádky" | 3 '.replace("|", delimiter).replace("¶", newline)
    assert texts(text.encode(encoding)) == [["Název", "cost"], ["Věž řeky", "2"], ["Dva,\nřádky", "3"]]


@pytest.mark.parametrize(
    ("name", "encoding"),
    [(name, "cp1252") for name in ("Søren", "Hélène", "Muñoz", "João", "Zoë", "Niccolò", "Anaïs")]
    + [(name, "cp1250") for name in ("Jiří", "Čeněk", "Vlček", "Soňa", "Řehoř", "Paweł", "Láďa")],
)
def test_the_two_windows_code_pages_are_told_apart(name, encoding):
    assert texts(f"name\n{name}".encode(encoding))[1] == [name]


def test_a_sep_line_sets_the_delimiter_and_is_no_row():
    (row,) = read_sheets(b"sep=;\r\na,b,c;d")[0].rows
    assert (row.number, [cell.text for cell in row.cells]) == (1, ["a,b,c", "d"])


def test_cells_keep_their_places_under_titles_and_blank_rows():
    text = "Our cards, all, of them\n\n;NAZEV;;Min Loyalty\n;;;\n;Farm, big, old;;−2\n"
    table = read_table(text.encode(), COLUMNS, ["name"])
    (line,) = table.lines
    assert (table.header_row, line.number, line["min_loyalty"].column) == (3, 5, "D")
    assert (line["name"].text, line["min_loyalty"].whole_number, line["cost"].text) == (
        "Farm, big, old",
        -2,
        "",
    )


def test_the_worksheet_with_the_headers_is_the_one_read():
    rows = [["name", "cost"], ["Farm", 2]]
    table = read_table(
        write_xlsx({"About": [["name"], ["Ada"]], "Cards": rows, "Old": rows}), COLUMNS, ["cost"]
    )
    assert (table.sheet, table.other_sheets) == ("Cards", ("Old",))


def test_all_slips_of_a_header_are_listed_at_once():
    table = read_table(b"name,cosst,Nazev\n", COLUMNS, ["name", "cost"])
    assert str(SheetSlips(table.slips)).splitlines() == [
        "The sheet has 3 things to mend:",
        'Row 1: The column "cost" is missing.',
        'Row 1, column B: The column "cosst" is unknown. Did you mean "cost"?',
        'Row 1, column C: "Nazev" means the same as column A. Remove or rename one of them.',
    ]


@pytest.mark.parametrize(
    ("text", "number"), [("+3", 3), ("2,0", 2), ("2.5", None), ("1.000", None), ("", None)]
)
def test_only_a_plainly_whole_number_is_one(text, number):
    assert Cell(1, "A", text).whole_number == number


def test_a_workbook_keeps_numbers_and_dates():
    (row,) = read_sheets(write_xlsx({"A": [[-3, 2.5, date(2026, 3, 7), None, True]]}))[0].rows
    assert [cell.value for cell in row.cells] == [-3, 2.5, datetime(2026, 3, 7), True]
    assert [cell.text for cell in row.cells] == ["-3", "2.5", "2026-03-07", "TRUE"]


@pytest.mark.parametrize("write", [write_csv, lambda rows: write_xlsx({"A": rows})])
def test_text_comes_back_unchanged(write):
    rows = [[text, "x"] for text in AWKWARD]
    assert texts(write(rows)) == rows


def test_text_is_never_written_as_a_formula_and_numbers_stay_numbers():
    assert write_csv([["=1+1", "\t@x", -3]]).decode("utf-8-sig") == '"\'=1+1","\'\t@x",-3\r\n'
    sheet = load_workbook(io.BytesIO(write_xlsx({"A": [["=1+1", -3]]}))).active
    assert [cell.data_type for cell in sheet[1]] == ["s", "n"]


@pytest.mark.parametrize("declared", [b"A1:A1", b"A1:XFD1048576"])
def test_a_wrongly_declared_size_does_not_matter(declared):
    assert texts(book_with(b"A1:B2", declared)) == [["name", "cost"], ["Farm", "2"]]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "empty"),
        (lambda: b"a,b\n1,2", "No row of headers"),
        (lambda: b'name\nFarm\n"Dock\nYard', "Row 3 has a quotation mark"),
        (lambda: "name\nVěž řeky\n".encode() + b"\xe8", "Line 3"),
        (lambda: b"\x89PNG\r\n\x1a\n\x00\x00\x00\rIHDR\x00\x00", "neither a text file"),
        (lambda: b"\xd0\xcf\x11\xe0\xa1\xb1", r"\.xls\)"),
        (lambda: zipped({"content.xml": ""}), r"\.ods"),
        (lambda: zipped({"word/document.xml": ""}), "not an Excel workbook"),
        (lambda: BOOK[:-40], "damaged"),
        (lambda: zipped({WORKSHEET: bytes(101 << 20)}), "100 MB"),
        (lambda: b"x," * 300, "256 columns"),
        (lambda: book_with(b'<row r="2"', b'<row r="2000000000"'), "100000 rows"),
        (lambda: book_with(b"<worksheet", b'<!DOCTYPE w [<!ENTITY a "b">]><worksheet'), "entities"),
    ],
)
def test_an_unusable_file_is_refused_by_name(make, cause):
    with pytest.raises(UnusableFile, match=cause):
        read_table(make(), COLUMNS)


def test_a_damaged_file_is_read_or_refused_in_words():
    parts = unzipped(BOOK)
    files = [*mangled(BOOK, 100), *mangled(write_csv([["name", "cost"], AWKWARD]), 300)]
    files += [zipped(parts | {WORKSHEET: sheet}) for sheet in mangled(parts[WORKSHEET], 60)]
    for data in files:
        try:
            assert read_table(data, COLUMNS).letters
        except CompanionError as error:
            assert str(error).endswith(".")
