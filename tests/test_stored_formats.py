"""Files as each format version stored them. They are never made again: later versions must open them.

The records in tests/games serve the same purpose.
"""

import json
from pathlib import Path

import pytest

from companion import Game, Library
from companion.game.entries import Undo
from companion.library.imports.undo import undo_import
from companion.library.practice import PracticeRows
from companion.library.store import Store
from companion.practice.game import PracticeGame
from tests.command_line import run
from tests.past_games import import_file

FIXTURES = Path(__file__).parent / "fixtures"


def card_names(home):
    return sorted(card["name"] for card in json.loads(run("cards", "list", "--json", home=home).out))


EXAMPLE_CARDS = sorted(card["name"] for card in Game.example().to_dict()["cards"].values())


@pytest.mark.parametrize(("command", "file"), [("restore", "library-1.sqlite3"), ("import", "export-1.json")])
def test_a_version_1_library_opens_whole(tmp_path, command, file):
    assert run(command, FIXTURES / file, home=tmp_path).status == 0
    games = json.loads(run("games", "--json", home=tmp_path).out)
    assert sorted([(seat["name"], seat["total"]) for seat in game["players"]] for game in games) == [
        [("Ada", 30), ("Běla", 30), ("Cyril", 23)],
        [("Ada", 31), ("Ben", -3)],
    ]
    with Library(tmp_path) as library:
        assert library.open(library.ids()[0]).moves == Game.example().moves
    assert card_names(tmp_path) == EXAMPLE_CARDS


def test_a_version_1_practice_game_is_dealt_the_same_cards_again_through_its_reshuffles(tmp_path):
    assert run("restore", FIXTURES / "library-1.sqlite3", home=tmp_path).status == 0
    rows = PracticeRows(Store(tmp_path).database)
    game = PracticeGame.resume(rows, rows.ids()[0])
    assert (len(game.match.moves), game.position.round) == (150, 3)
    assert game.match.deal.hands[0][:3] == ("mirror-shield", "forbidden-engine", "patent-office")


def test_a_version_1_box_file_opens_whole(tmp_path):
    assert run("cards", "import", FIXTURES / "box-1.json", home=tmp_path).status == 0
    assert card_names(tmp_path) == EXAMPLE_CARDS


def test_a_version_2_library_keeps_its_games_its_choices_and_what_an_undo_takes_from_the_box(tmp_path):
    assert run("restore", FIXTURES / "library-2.sqlite3", home=tmp_path).status == 0
    store = Store(tmp_path)
    by_moves, by_rounds = map(store.open, store.game_ids())
    assert (by_rounds.setup.first_player, by_rounds.steps[-1].totals[0]) == ("Cyril", 94)
    assert (store.last_choice("tracking"), store.learn_key) == ("rounds", "3004D871F67C16919F138782FF00E5D0")
    assert store.catalogue.pieces().cards["lab"].vp == 3
    by_moves.submit(Undo())
    assert store.catalogue.pieces().cards["lab"].vp == 0


def test_a_version_2_library_knows_its_sheet_and_its_former_names_and_can_undo_its_imports(tmp_path):
    assert run("restore", FIXTURES / "library-2.sqlite3", home=tmp_path).status == 0
    store = Store(tmp_path)
    (game,) = import_file(store, "Tag,Spieler,Punkte\n2026-03-01,Dana,35\n2026-03-01,Eva,30").games
    assert (game.fate, game.seats[0].name) == ("known", "Daniela")
    undo_import(store.database)
    assert store.results.all()[0].play.seats[0].total == 34


def test_a_version_1_result_is_recognised_in_a_sheet(tmp_path):
    assert run("restore", FIXTURES / "library-1.sqlite3", home=tmp_path).status == 0
    assert import_file(Store(tmp_path), "date,Ben,Ada\n2026-01-01,-3,31").known == 1
