import pytest

from companion import Adjust, Attack, Build, EndRound, Propaganda, Refused, Research, Trade, Transform
from companion.errors import CompanionError
from companion.lessons.attempt import Attempt, solved
from companion.lessons.course import course
from companion.rules.amounts import Amounts

PAGES = {page.id: page for lesson in course().values() for page in lesson.pages}


def test_a_refused_move_changes_nothing():
    attempt = Attempt(PAGES["arm"])
    with pytest.raises(Refused) as refused:
        attempt.play(Attack("Ada", "Ben"))
    assert (refused.value.rule, len(attempt.steps), attempt.verdict) == ("attack.stronger_target", 1, None)


@pytest.mark.parametrize(
    "move",
    [
        Attack("Ada", "Ben", force=True),
        EndRound(force=True),
        EndRound("cards"),
        Adjust("Ada", Amounts(vp=2)),
        Transform("Ada", gain=Amounts(vp=2)),
        Build("Ada", "slipway", 1),
        Research("Ben"),
    ],
    ids=repr,
)
def test_corrections_force_and_other_peoples_cards_are_no_part_of_an_exercise(move):
    with pytest.raises(CompanionError, match="isn't part of this exercise"):
        Attempt(PAGES["arm"]).play(move)


def test_a_card_leaves_the_hand_and_drawn_cards_stay_face_down():
    attempt = Attempt(PAGES["research"])
    attempt.play(Research("Ada"))
    attempt.play(Build("Ada", "scout-hangar", 1))
    assert (attempt.situation.hands[0], attempt.situation.position.boards[0].holds.hand) == ((), 2)


def test_an_opponent_with_nothing_to_gain_neither_trades_nor_researches():
    replies = [step.move for step in solved(PAGES["p-shield"]).steps[2:-1]]
    assert replies == [Propaganda("Ben")] * 2


def test_an_exercise_is_over_when_its_moves_are_used():
    attempt = Attempt(PAGES["first-build"])
    attempt.play(Research("Ada"))
    assert (attempt.verdict, [short.code for short in attempt.shortfalls]) == (False, ["too_few"])
    with pytest.raises(CompanionError):
        attempt.play(Research("Ada"))


def test_an_opponent_punishes_a_wrong_move():
    attempt = Attempt(PAGES["p-blockade"])
    attempt.play(Build("Ada", "sky-bridge", 1))
    assert attempt.steps[-1].move == Build("Ben", "choir-of-worlds", 1)
    attempt.play(EndRound())
    assert attempt.verdict is False


def test_a_shared_win_is_not_a_win():
    attempt = Attempt(PAGES["last-crumb"])
    attempt.play(Trade("Ada", "tools", "ships"))
    attempt.play(EndRound())
    assert (attempt.steps[-1].ranking.decided_by, attempt.verdict) == ("shared", False)
