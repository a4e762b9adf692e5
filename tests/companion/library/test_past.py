import pytest
from msgspec.structs import replace

from companion import CompanionError, Research
from companion.formats.record import record_from
from companion.game.entries import Play, Undo
from companion.game.summary import summary_of_game
from companion.library import summaries
from companion.library.past import read_past
from companion.results.plays import PlayResult, stable_id
from companion.rules.action_table import VERBS
from tests.past_games import real_evening, result, seats_of


def names_in(store):
    return [game.names for game in read_past(store.database).games]


def test_reading_the_past_replays_only_the_games_that_changed(store, ledger, monkeypatch):
    evening = store.add(record_from(real_evening()))
    replayed, real = [], summaries.StoredLedger
    monkeypatch.setattr(summaries, "StoredLedger", lambda *given: replayed.append(given[1]) or real(*given))
    assert [game.aside for game in read_past(store.database).games] == ["unfinished", None]
    evening.submit(Undo())
    for _ in range(2):
        assert [game.aside for game in read_past(store.database).games] == ["unfinished"] * 2
    assert replayed == [evening.id]


def test_a_move_writes_no_summary(store, ledger):
    ledger.submit(Play((Research("Ada"),)))
    assert store.database.run("SELECT revision FROM summaries") == [(0,)]


@pytest.mark.parametrize("harm", ["DELETE FROM summaries", "UPDATE summaries SET summary = x'00'"])
def test_lost_summaries_are_made_again(store, harm):
    store.add(record_from(real_evening()))
    before = read_past(store.database)
    store.database.run(harm)
    assert read_past(store.database) == before


def test_a_summary_from_before_an_action_was_added_is_made_again(store, monkeypatch):
    with monkeypatch.context() as earlier:
        earlier.setattr("companion.game.summary.VERBS", VERBS[:-1])
        game = store.add(record_from(real_evening()))
    assert summaries.read_summaries(store.database) == {game.id: summary_of_game(game)}


def test_a_damaged_game_is_counted_and_hides_no_other(store, ledger):
    store.results.add(result(1, Cleo=2, Dan=1))
    store.database.run("UPDATE games SET opening = '{', revision = 1")
    assert (read_past(store.database).unreadable, names_in(store)) == (1, [("Cleo", "Dan")])


def test_a_play_is_known_by_any_of_its_keys(store):
    play = result(1, Ada=2, Ben=1)
    copies = (
        replace(play, key="site"),
        replace(play, key="app", other_keys=("site",)),
        replace(play, key="app"),
    )
    assert [store.results.add(each)[1] for each in copies] == [True, False, False]


def test_a_result_gives_way_to_the_same_game_with_moves(store):
    evening = real_evening()
    store.results.add(replace(result(1, Ada=2, Ben=1), key=stable_id(evening["id"])))
    store.add(record_from(evening))
    assert [game.has_moves for game in read_past(store.database).games] == [True]


def test_namesakes_with_different_sources_stay_apart_in_every_play(store):
    store.results.add(PlayResult("1", seats_of(("Ada", "x"), ("Ben", None))))
    store.results.add(PlayResult("2", seats_of(("Ada", "y"), ("Ben", "z"))))
    store.results.add(PlayResult("3", seats_of(("Ada", None), ("Ada", "y"), ("Adele", "x"))))
    assert names_in(store) == [("Ada", "Ben"), ("Ada (2)", "Ben"), ("Ada (3)", "Ada (2)", "Ada")]


def test_a_namesakes_number_fits_within_the_longest_name(store):
    store.results.add(PlayResult("1", seats_of(("n" * 40, None), ("n" * 40, None))))
    assert names_in(store) == [("n" * 40, "n" * 36 + " (2)")]


def test_merging_moves_games_results_and_sources(store, ledger):
    store.results.add(PlayResult("1", seats_of(("Adele", "x"), ("Ben", None))))
    store.players.merge(store.players.id_for("Adele"), store.players.id_for("Ada"))
    store.results.add(PlayResult("2", seats_of(("Adele", "x"), ("Ben", None))))
    assert names_in(store) == [("Ada", "Ben")] * 3
    assert sorted(store.players.names().values()) == ["Ada", "Ben"]


@pytest.mark.parametrize("pair", [("Ada", "Ben"), ("Cleo", "Dan")])
def test_two_who_sat_in_one_game_cannot_be_merged(store, ledger, pair):
    store.results.add(result(1, Cleo=2, Dan=1))
    with pytest.raises(CompanionError, match="sat in the same game"):
        store.players.merge(*map(store.players.id_for, pair))
    assert names_in(store) == [("Ada", "Ben"), ("Cleo", "Dan")]
