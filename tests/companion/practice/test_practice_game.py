import pytest

from companion import Adjust, Amounts, CompanionError, Stale
from companion.library.practice import PracticeRows
from companion.library.store import Store
from companion.practice import GreedyBot
from companion.practice.game import PracticeGame, new_opening
from companion.rules.values import Rules


@pytest.fixture
def rows(tmp_path):
    return PracticeRows(Store(tmp_path).database)


def started(rows):
    return PracticeGame.start(new_opening(["Ada", "Bot"], "random", Rules(), "seed"), rows)


def play_on(game, moves):
    for _ in range(moves):
        move = game.bots_move()() if game.waits_for_bot else GreedyBot().choose(game.match.view())
        game.play([move], game.revision)
    return game


def test_a_resumed_game_has_the_same_hands_and_goes_on_as_it_would_have(rows):
    first = play_on(started(rows), 25)
    resumed = PracticeGame.resume(rows, first.id)
    assert resumed.match.deal == first.match.deal and resumed.record.moves == first.record.moves
    assert play_on(resumed, 20).match.moves == play_on(started(None), 45).match.moves


def test_a_move_made_against_an_older_position_is_refused_on_a_second_page(rows):
    first = play_on(started(rows), 10)
    second = PracticeGame.resume(rows, first.id)
    move, seen = second.match.view().moves[0], second.revision
    play_on(first, 1)
    with pytest.raises(Stale):
        second.play([move], seen)
    assert second.match.moves == first.match.moves


def test_undo_goes_back_to_before_the_persons_latest_move(rows):
    game = play_on(started(rows), 12)
    while game.waits_for_bot:
        play_on(game, 1)
    before = game.match.deal
    play_on(game, 1)
    while game.waits_for_bot:
        play_on(game, 1)
    game.undo(game.revision)
    assert PracticeGame.resume(rows, game.id).match.deal == before
    assert game.position == before.position


def test_nothing_can_be_corrected(rows):
    game = play_on(started(rows), 6)
    with pytest.raises(CompanionError, match="only legal moves"):
        game.play([Adjust("Ada", Amounts(vp=9))], game.revision)


def test_trying_again_is_another_game_and_leaves_this_one(rows):
    game = play_on(started(rows), 20)
    again = game.again_from(8)
    resumed = PracticeGame.resume(rows, again.id)
    assert resumed.record.moves == game.record.moves[:7]
    assert resumed.match.deal == game.match.deals[len(resumed.match.moves)]
    assert len(PracticeGame.resume(rows, game.id).match.moves) == 20
