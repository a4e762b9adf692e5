import pytest

from companion import Adjust, Amounts, CompanionError, Stale
from companion.entries import Amend, Play, Undo
from companion.library.practice import PracticeRows
from companion.library.store import Store
from companion.practice import GreedyBot
from companion.practice.sitting import Sitting, new_opening
from companion.rules.values import Rules


@pytest.fixture
def rows(tmp_path):
    return PracticeRows(Store(tmp_path).database)


def started(rows):
    return Sitting.start(new_opening(["Ada", "Bot"], "random", Rules(), "seed"), rows)


def play_on(sitting, moves):
    for _ in range(moves):
        move = sitting.bots_move()() if sitting.waits_for_bot else GreedyBot().choose(sitting.match.view())
        sitting.play([move], sitting.revision)
    return sitting


def test_a_resumed_game_has_the_same_hands_and_goes_on_as_it_would_have(rows):
    first = play_on(started(rows), 25)
    resumed = Sitting.resume(rows, first.id)
    assert resumed.match.deal == first.match.deal and resumed.moves == first.moves
    assert play_on(resumed, 20).match.moves == play_on(started(None), 45).match.moves


def test_a_move_made_against_an_older_position_is_refused_on_a_second_page(rows):
    first = play_on(started(rows), 10)
    second = Sitting.resume(rows, first.id)
    move, seen = second.match.view().moves[0], second.revision
    play_on(first, 1)
    with pytest.raises(Stale):
        second.play([move], seen)
    assert second.match.moves == first.match.moves


def test_undo_goes_back_to_before_the_persons_latest_move(rows):
    sitting = play_on(started(rows), 12)
    while sitting.waits_for_bot:
        play_on(sitting, 1)
    before = sitting.match.deal
    play_on(sitting, 1)
    while sitting.waits_for_bot:
        play_on(sitting, 1)
    sitting.submit(Undo())
    assert Sitting.resume(rows, sitting.id).match.deal == before
    assert sitting.position == before.position


@pytest.mark.parametrize("entry", [Play((Adjust("Ada", Amounts(vp=9)),)), Amend(0)])
def test_nothing_can_be_corrected(rows, entry):
    sitting = play_on(started(rows), 6)
    with pytest.raises(CompanionError, match="only legal moves"):
        sitting.submit(entry)


def test_trying_again_is_another_game_and_leaves_this_one(rows):
    sitting = play_on(started(rows), 20)
    again = sitting.again_from(8)
    assert Sitting.resume(rows, again.id).match.deal == sitting.match.deals[8]
    assert len(Sitting.resume(rows, sitting.id).match.moves) == 20
