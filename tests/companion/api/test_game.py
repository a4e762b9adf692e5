import pickle
import sqlite3

import pandas as pd
import pytest

import companion
from companion import (
    Adjust,
    Amounts,
    Attack,
    Build,
    CompanionError,
    EndRound,
    Game,
    InvalidRecord,
    Library,
    Redefine,
    Refused,
    Research,
    Stale,
    StorageError,
    Trade,
    Transform,
)
from tests.tabletop import GAMES, record, record_of


@pytest.fixture
def game():
    return Game(record())


def test_the_public_names_stay():
    moves = "Activate Adjust Attack Build CardPoints EndRound Hire Mulligan"
    moves += " Propaganda Redefine Research Resolve Trade Transform"
    others = "Amounts CompanionError Game InvalidRecord Library Refused Stale StorageError"
    assert {*moves.split(), *others.split()} <= set(companion.__all__) <= set(dir(companion))


def test_one_except_clause_catches_every_error():
    assert all(issubclass(error, CompanionError) for error in (InvalidRecord, Refused, Stale, StorageError))


def test_the_example_is_a_finished_game():
    game = Game.example()
    assert game.now.phase == "over"
    assert game.standings().winners == (game.standings().players[0].name,)


def test_a_move_gives_a_new_position_and_leaves_the_old_one(game):
    before = game.now
    game.play(Attack("Ada", "Ben"))
    assert (before.turn, before.players["Ada"].vp) == ("Ada", 0)
    assert (game.now.turn, game.now.players["Ada"].vp, game.moves) == ("Ben", 2, (Attack("Ada", "Ben"),))


def test_a_refusal_has_a_rule_facts_and_a_sentence(game):
    with pytest.raises(Refused, match="It is Ada's turn") as caught:
        game.play(Research("Ben"))
    assert (caught.value.rule, caught.value.facts) == ("turn.not_yours", {"player": "Ben", "turn": "Ada"})
    assert game.moves == ()


@pytest.mark.parametrize("move", [Research("Ben"), Research("Zoe")])
def test_an_error_can_cross_between_processes(game, move):
    with pytest.raises(CompanionError) as caught:
        game.play(move)
    assert str(pickle.loads(pickle.dumps(caught.value))) == str(caught.value)


def test_loading_stops_at_the_first_illegal_move():
    with pytest.raises(Refused) as caught:
        Game.load(GAMES / "activation-once-a-round.game.json")
    assert (caught.value.rule, caught.value.move) == ("activate.used", 3)


@pytest.mark.parametrize(
    ("move", "cause"),
    [
        (Research(1), "player: Expected text"),
        (Research("Adda"), 'Did you mean "Ada"'),
        (Research("Ada", force="yes"), "force: Expected true or false"),
        (Research("Ada", at="noon"), "not an ISO 8601 time"),
        (Research("Ada", note=object()), "can't be read"),
        (Research("Ada", note="\ud83d"), "can't be read"),
        (Build("Ada", "hut", "1"), "system: Expected a whole number"),
        (Build("Ada", "hut", True), "system: Expected a whole number"),
        (Build("Ada", "hutt", 1), 'no card "hutt"'),
        (Trade("Ada", "food", "gold"), '"gold" is not one of'),
        (Transform("Ada"), "either"),
        (Adjust("Ada", Amounts(vp=0.5)), "change.vp: Expected a whole number"),
        (Adjust("Ada", Amounts(vp=1000)), "outside the limit"),
        (Adjust("Ada", {"points": 1}), 'Unknown key "points"'),
        (Redefine("civilization", "plain", "settlers"), "already in use"),
    ],
)
def test_a_move_made_in_python_is_checked_like_one_in_a_file(game, move, cause):
    for attempt in (game.play, game.now.why_not, lambda move: Game(record(moves=[move]))):
        with pytest.raises(InvalidRecord, match=cause):
            attempt(move)
    assert game.moves == ()


@pytest.mark.parametrize("move", ["research", Research, {"do": "research", "player": "Ada"}, None])
def test_what_is_no_move_is_a_type_error(game, move):
    with pytest.raises(TypeError, match="expected a move"):
        game.play(move)


def test_a_number_taken_from_a_data_frame_is_a_number(game):
    game.play(Adjust("Ada", Amounts(vp=pd.Series([1, 2]).sum())))
    assert game.now.players["Ada"].vp == 3


def test_a_game_saves_and_loads(game, tmp_path):
    game.play(Research("Ada", note="Příliš 🚀", at="2026-03-07T19:30:00+01:00"))
    game.save(str(tmp_path / "a.game.json"))
    assert Game.load(str(tmp_path / "a.game.json")) == game == Game(game.to_dict())
    assert game != Game(record())


def test_at_looks_back_from_either_end(game):
    game.play(Research("Ada"))
    assert [game.at(move).players["Ada"].hand for move in (0, 1, -1, -2)] == [5, 7, 7, 5]
    for move in (2, -3):
        with pytest.raises(IndexError, match=f"no move {move}"):
            game.at(move)


def test_a_branch_leaves_the_real_game_untouched(game):
    game.play(Research("Ada"))
    what_if = game.branch(0)
    what_if.play(Attack("Ada", "Ben"))
    game.branch().undo()
    assert (game.moves, what_if.moves) == ((Research("Ada"),), (Attack("Ada", "Ben"),))


def test_undo_and_redo_cross_every_rounds_end_and_the_games_end():
    game = Game.example()
    history = [game.at(move) for move in range(len(game.moves) + 1)]
    for earlier in reversed(history[:-1]):
        game.undo()
        assert game.now == earlier
    with pytest.raises(CompanionError, match="nothing to undo"):
        game.undo()
    for _ in history[1:]:
        game.redo()
    assert game == Game.example()


def test_a_new_move_leaves_nothing_to_redo(game):
    game.play(Research("Ada"))
    game.undo()
    game.play(Attack("Ada", "Ben"))
    with pytest.raises(CompanionError, match="nothing to redo"):
        game.redo()


def test_why_not_lists_every_rule_in_the_way(game):
    assert [error.rule for error in game.now.why_not(Trade("Ben", "food", "food"))] == [
        "trade.not_allowed",
        "turn.not_yours",
    ]
    assert game.now.why_not(Research("Ada")) == []
    assert Research("Ada") in game.now.legal_moves()


def test_nobody_has_won_until_the_game_is_over():
    game = Game(record(rules={"rounds": 1}))
    game.play(Adjust("Ben", Amounts(vp=1)))
    standings = game.standings()
    assert (standings.winners, standings.decided_by, standings.headline) == ((), None, "Ben leads")
    game.play(EndRound(force=True))
    standings = game.standings()
    assert (standings.winners, standings.decided_by, game.now.ended_by) == (
        ("Ben",),
        "total",
        ("last_round",),
    )
    assert [player.name for player in standings.players] == ["Ben", "Ada"]


def test_a_notebook_draws_names_as_text():
    html = Game(record_of("<i>Ada", "Ben"))._repr_html_()
    assert "&lt;i&gt;Ada" in html
    assert "<i>Ada" not in html


def test_the_trajectory_has_a_row_for_each_move_and_player_with_negative_and_zero_totals(game):
    game.play(Adjust("Ada", Amounts(loyalty=-13)))
    game.play(Adjust("Ben", Amounts(loyalty=-12, vp=2)))
    frame = game.frames.trajectory
    assert list(frame.columns) == ["move", "round", "player", "vp", "loyalty", "card_vp", "total", "rank"]
    assert frame["total"].tolist() == [10, 10, -3, 10, -3, 0]
    assert frame.iloc[-1].tolist() == [2, 1, "Ben", 2, -2, 0, 0, 1]


def test_the_trajectory_ends_on_the_standings():
    game = Game.example()
    last = game.frames.trajectory.groupby("player")["total"].last().to_dict()
    assert last == {player.name: player.total for player in game.standings().players}


def test_a_game_opened_from_the_library_stores_each_move(game, tmp_path):
    with Library(tmp_path) as library:
        game_id = library.add(game)
        library.open(game_id).play(Research("Ada"))
    with Library(str(tmp_path)) as library:
        assert library.ids() == [game_id]
        assert library.open(game_id).now.turn == "Ben"
    assert game.moves == ()


def test_a_move_on_a_position_that_the_program_has_not_seen_is_stale(game, tmp_path):
    with Library(tmp_path) as one, Library(tmp_path) as other:
        mine = one.open(one.add(game))
        other.open(other.ids()[0]).play(Research("Ada"))
        with pytest.raises(Stale):
            mine.undo()
        assert len(mine.moves) == 1


def test_a_closed_library_is_not_called_damaged(game, tmp_path):
    with Library(tmp_path) as library:
        stored = library.open(library.add(game))
    with pytest.raises(sqlite3.ProgrammingError, match="closed"):
        stored.standings()
