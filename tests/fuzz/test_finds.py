"""Inputs that once gave a traceback or left something half stored."""

import json
import secrets
from contextlib import closing

import pytest

from companion.errors import CompanionError, InvalidRecord
from companion.formats.box_exchange import read_delivery
from companion.formats.notation.card_line import read_card_line
from companion.formats.notation.reading import read_abilities
from companion.game.entries import Redo, Undo
from companion.library.box_import import import_into
from companion.library.store import Store
from companion.wording.words import words_in
from tests.fuzz.seeds import EXPORTS
from tests.past_games import import_file

HALF = "\ud83d"


@pytest.fixture
def store(tmp_path):
    with closing((store := Store(tmp_path)).database):
        yield store


def test_half_a_character_in_a_card_line_becomes_a_question_mark():
    assert read_card_line(f"Farm {HALF},b2t")["name"] == "Farm ?"


def test_a_slip_that_quotes_half_a_character_can_be_printed():
    with pytest.raises(CompanionError) as slip:
        read_abilities(f"start: {HALF}")
    assert b'found "\\ud83d"' in str(slip.value).encode()


def test_a_name_with_half_a_character_is_refused(store):
    with pytest.raises(InvalidRecord, match="half of"):
        store.boxes.create(f"Box {HALF}")


@pytest.mark.parametrize("key", ["total", "rank", "loyalty"])
def test_an_exported_result_with_a_number_that_no_column_holds_is_left_out(store, key):
    export = json.loads(EXPORTS[1]) | {"games": []}
    export["results"][0]["play"]["seats"][0][key] = 2**63
    report = import_file(store, json.dumps(export).encode())
    assert report.added == 0
    assert f"seats.1.{key}: {2**63} is outside the limit" in next(report.remarks(words_in()))


def test_an_exported_game_that_is_known_already_adds_no_players(store):
    export = json.loads(EXPORTS[1]) | {"results": [], "players": {}}
    import_file(store, json.dumps(export).encode())
    (game,) = store.game_ids()
    store.open(game).submit(Undo())
    store.open(game).submit(Redo())
    again = json.dumps(export).replace('"g1"', '"other"').replace('"Ben"', '"Benjamin"')
    assert import_file(store, again.encode()).known == 1
    assert store.database.run("SELECT name FROM players WHERE name = 'Benjamin'") == []


def test_a_file_full_of_namesakes_costs_each_of_them_alike(store):
    players = [{"id": number, "uuid": str(number), "name": "Ada"} for number in range(1, 301)]
    plays = [
        {"gameRefId": 1, "playerScores": [{"playerRefId": n}, {"playerRefId": n + 1}]}
        for n in range(1, 301, 2)
    ]
    statements = []
    store.database._connection.set_trace_callback(statements.append)
    import_file(
        store,
        json.dumps({"games": [{"id": 1, "bggId": 193322}], "players": players, "plays": plays}).encode(),
    )
    assert len(set(store.players.names().values())) == 300
    assert len(statements) < 300 * 40


def test_a_card_is_not_lost_when_its_new_id_is_drawn_twice(store, monkeypatch):
    draws = iter("aababc")
    monkeypatch.setattr(secrets, "token_hex", lambda size: next(draws))
    import_into(store.catalogue, read_delivery(b"name,vp\nTwin,1\nTwin,2"))
    import_into(store.catalogue, read_delivery(b"name,vp\nTwin,1\nTwin,2\nTwin,3"))
    assert [card.vp for card in store.catalogue.pieces().cards.values()] == [1, 2, 3]
