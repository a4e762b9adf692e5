import io
import json
from contextlib import closing

import pytest
from openpyxl import load_workbook

from companion.library.store import Store
from companion.rules.amounts import Amounts
from companion.rules.definitions import Advisor, Civilization
from companion.rules.setup import Pieces
from tests.command_line import run
from tests.example_deck import as_pieces, example_cards


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def cards(home):
    return lambda *arguments: run("cards", *arguments, home=home)


@pytest.fixture
def bring(cards, tmp_path):
    def imported(text, *flags, encoding="utf-8"):
        (tmp_path / "in.csv").write_bytes(text.encode(encoding))
        return cards("import", tmp_path / "in.csv", *flags)

    return imported


@pytest.fixture
def listed(cards):
    return lambda *flags: json.loads(cards("list", "--json", *flags).out)


@pytest.fixture
def store(home):
    store = Store(home)
    with closing(store.database):
        yield store


@pytest.mark.parametrize("suffix", ["csv", "xlsx", "json"])
def test_ninety_cards_go_out_and_come_back_unchanged_and_only_once(cards, store, tmp_path, suffix):
    deck, file = example_cards(), tmp_path / f"box.{suffix}"
    store.catalogue.remember(as_pieces(deck))
    assert cards("export", file).status == 0
    assert "90 added" in cards("import", file, "--box", "Copy", "--new").out
    assert "0 added, 0 changed, 90 unchanged" in cards("import", file, "--box", "copy").out
    assert tuple(store.boxes.named("Copy").pieces().cards.values()) == deck


def test_a_box_file_carries_advisors_boards_and_rewards(cards, store, tmp_path):
    sage, board = Advisor("Sage", vp=2), Civilization("Settlers", Amounts())
    store.catalogue.remember(Pieces(advisors={"a": sage}, civilizations={"c": board}))
    store.catalogue.remember_reward(Amounts(vp=1))
    cards("export", tmp_path / "box.json")
    cards("import", tmp_path / "box.json", "--box", "Copy", "--new")
    copy = store.boxes.named("Copy")
    assert [*copy.pieces().advisors.values(), *copy.pieces().civilizations.values(), *copy.rewards()] == [
        sage,
        board,
        Amounts(vp=1),
    ]
    assert json.loads((tmp_path / "box.json").read_bytes())["format"] == 1


def test_a_name_like_a_formula_is_text_in_a_workbook(cards, bring, tmp_path):
    bring("name\n=1+1")
    cards("export", tmp_path / "out.xlsx")
    cell = load_workbook(io.BytesIO((tmp_path / "out.xlsx").read_bytes())).active["A2"]
    assert (cell.value, cell.data_type) == ("=1+1", "s")


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16", "utf-8-sig"])
def test_a_czech_sheet_with_a_title_and_blank_rows_is_read(bring, listed, encoding):
    bring(
        "Naše karty;;\r\n\r\nNÁZEV;Barva;Cena;Příjem;VB;Počet\r\nDůl;žlutá;2 lodě;-;1;2\r\n;;\r\n",
        encoding=encoding,
    )
    assert listed() == [{"name": "Důl", "colour": "yellow", "cost": {"ships": 2}, "vp": 1, "copies": 2}]


def test_all_slips_are_listed_with_their_place_and_nothing_is_stored(bring, listed):
    ran = bring("name,color,cost,incom,vp\nGood,red,,,\nBad,blu,2 tols,,two\n,,-1 food,,\n")
    assert (ran.status, listed()) == (2, [])
    lines = ran.err.splitlines()[1:]
    assert [line.split(": ")[1] for line in lines] == [
        f"Row {cell[1]}, column {cell[0]}" for cell in ("D1", "B3", "C3", "E3", "A4", "C4")
    ]
    assert '"2 tols"' in lines[2] and 'Did you mean "tools"?' in lines[2]


def test_a_column_of_the_users_own_is_skipped_with_a_remark(bring, listed):
    ran = bring("name,sleeve\nFarm,matte")
    assert (ran.status, '"sleeve"' in ran.err, listed()) == (0, True, [{"name": "Farm"}])


def test_a_row_of_totals_is_no_card(bring, listed):
    ran = bring("name,colour,copies\nTotal,red,2E+00\nCelkem:,,2")
    assert ("Row 3" in ran.err, listed()) == (True, [{"name": "Total", "colour": "red", "copies": 2}])


def test_a_sheet_changes_only_what_it_has_columns_for(bring, listed):
    bring("name,vp,ability\nFarm,1,end: 2 vp")
    assert "1 changed" in bring("name,vp\nFarm,3").out
    assert listed() == [{"name": "Farm", "vp": 3, "end_of_game": [{"vp": 2}]}]


def test_namesakes_keep_their_own_entries_whatever_the_order(bring, listed):
    bring("name,colour,vp\nTwin,red,1\nTwin,blue,2")
    assert "0 added, 1 changed, 1 unchanged" in bring("name,colour,vp\nTwin,blue,5\nTwin,red,1").out
    assert [(card["colour"], card["vp"]) for card in listed()] == [("red", 1), ("blue", 5)]


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ('{"format": 2, "decks": 1}', ["newer version"]),
        ('{"format": 1, "moves": []}', ["game record"]),
        (
            '{"format": 1, "cards": [{"name": "A", "incom": {}}, {"name": " "}]}',
            ["cards.1", '"income"', "cards.2"],
        ),
    ],
)
def test_a_bad_box_file_says_why_and_leaves_no_new_box(bring, store, text, said):
    ran = bring(text, "--box", "Friend", "--new")
    assert (ran.status, [each for each in said if each not in ran.err], len(store.boxes.names())) == (
        2,
        [],
        1,
    )


def test_an_unknown_box_is_refused_with_the_known_ones(cards):
    ran = cards("list", "--box", "Your bx")
    assert (ran.status, '"Your box"' in ran.err) == (2, True)


def test_an_export_replaces_a_file_only_when_forced(cards, bring, tmp_path):
    bring("name\nFarm")
    file = tmp_path / "in.csv"
    assert (cards("export", file, "--template").status, file.read_text()) == (2, "name\nFarm")
    assert cards("export", file, "--template", "--force").status == 0
    assert len(file.read_bytes().splitlines()) == 1


def test_the_list_reads_each_card_out(cards, bring):
    bring("name,cost,copies,ability\nFarm,1t,2,end: 2 vp")
    assert cards("list").out == "2 x Farm: Cost 1 tool; End of game: 2 VP.\n"
