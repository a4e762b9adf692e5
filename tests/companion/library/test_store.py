import json

import pytest

from companion import Amounts, Attack, Build, CompanionError, InvalidRecord, Refused, Research
from companion.box.edits import BoxEdit
from companion.formats.record import load_record, record_from
from companion.game.entries import Play
from companion.library.database import library_path
from companion.rules.definitions import Card
from companion.rules.setup import one_piece
from companion.rules.values import Rules
from tests.tabletop import GAMES, record, record_of

RESEARCH = Play((Research("Ada"),))


def test_the_environment_chooses_the_folder(monkeypatch, home):
    monkeypatch.setenv("ORION_COMPANION_HOME", str(home))
    assert library_path().parent == home


@pytest.mark.parametrize(
    "data",
    [
        load_record(GAMES / "every-effect-1.game.json"),
        record_from(record_of("#2", "'小明\" 🚀", moves=[Attack("#2", "'小明\" 🚀")])),
    ],
)
def test_a_record_comes_back_as_it_was_added(store, open_store, data):
    assert open_store().open(store.add(data).id).record == data


def test_a_stored_game_holds_every_rule_value_so_new_defaults_cannot_change_it(store, ledger):
    ((opening,),) = store.database.run("SELECT opening FROM games")
    assert tuple(json.loads(opening)["setup"]["rules"]) == Rules.__struct_fields__


def test_an_illegal_record_is_not_stored(store):
    with pytest.raises(Refused):
        store.add(load_record(GAMES / "out-of-turn.game.json"))
    assert store.game_ids() == []


@pytest.mark.parametrize("keys", [{}, {"id": "evening"}])
def test_adding_a_record_twice_stores_it_once(store, keys):
    first, second = (store.add(record_from(record(**keys))).id for _ in range(2))
    assert store.game_ids() == [first] == [second]


@pytest.mark.parametrize("keys", [{}, {"id": "evening"}])
def test_adding_a_games_own_export_stores_nothing(store, keys):
    ledger = store.add(record_from(record(**keys)))
    ledger.submit(RESEARCH)
    assert store.add(ledger.record).id == ledger.id


def test_another_record_with_the_same_id_replaces_no_game(store):
    ledger = store.add(record_from(record(id="evening")))
    ledger.submit(RESEARCH)
    assert store.add(record_from(record(id="evening"))).id != ledger.id
    assert len(store.open(ledger.id).moves) == 1


def test_a_past_game_does_not_change_with_the_catalogue(store, ledger, open_store):
    farm = one_piece("farm", Card(name="Farm", vp=1))
    ledger.submit(Play((Build("Ada", "farm", 1),), farm), box_edits=[BoxEdit(after=farm)])
    assert store.catalogue.pieces() == farm
    store.catalogue.remember(one_piece("farm", Card(name="Farm", vp=9)))
    other = open_store()
    assert other.catalogue.pieces().cards["farm"].vp == 9
    assert other.open(ledger.id).steps[-1].ranking.scores[0].card_vp == 1


def test_a_reward_is_remembered_once(store):
    for reward in (Amounts(food=1), Amounts(vp=2), Amounts(food=1)):
        store.catalogue.remember_reward(reward)
    assert store.catalogue.rewards() == [Amounts(food=1), Amounts(vp=2)]


def test_one_name_in_two_spellings_is_one_player(store, ledger):
    store.add(record_from(record_of(" ada ", "Cleo")))
    assert sorted(store.players.names().values()) == ["Ada", "Ben", "Cleo"]


def test_renaming_a_player_keeps_their_history(store, ledger, open_store):
    ledger.submit(Play((Attack("Ada", "Ben"),)))
    store.players.rename(store.players.id_for("Ada"), "Adele")
    store.refresh_open_games()
    for each in (ledger, open_store().open(ledger.id)):
        assert (each.setup.names, each.moves[0].player) == (("Adele", "Ben"), "Adele")
        assert each.position.boards[0].holds.vp == 2


@pytest.mark.parametrize("name", ["BEN", "", "n" * 41])
def test_a_new_name_must_be_valid_and_free(store, ledger, name):
    with pytest.raises(InvalidRecord):
        store.players.rename(store.players.id_for("Ada"), name)
    assert store.open(ledger.id).setup.names == ("Ada", "Ben")


@pytest.mark.parametrize(("status", "listed"), [("abandoned", True), ("deleted", False)])
def test_a_game_put_aside_takes_no_moves_until_it_is_restored(store, ledger, open_store, status, listed):
    open_store().set_status(ledger.id, status)
    with pytest.raises(CompanionError, match=status):
        ledger.submit(RESEARCH)
    assert (ledger.id in store.game_ids(), ledger.id in store.game_ids(deleted=True)) == (listed, not listed)
    store.set_status(ledger.id, "kept")
    ledger.submit(RESEARCH)
    assert (store.game_ids(), len(ledger.moves)) == ([ledger.id], 1)


def test_adding_a_deleted_record_brings_it_back(store, ledger):
    store.set_status(ledger.id, "deleted")
    store.add(ledger.record)
    assert store.game_ids() == [ledger.id]


def test_renewing_the_links_changes_both_keys(store, ledger):
    before = ledger.label
    store.renew_links(ledger.id)
    assert len({before.play_key, before.watch_key, ledger.label.play_key, ledger.label.watch_key}) == 4


def test_an_unknown_game_is_named_as_such(store):
    with pytest.raises(CompanionError, match="no such game"):
        store.open("nothing")
