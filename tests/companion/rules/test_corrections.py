import pytest

from companion import Activate, Adjust, Amounts, CardPoints, Hire, Redefine, Research, Resolve
from tests.tabletop import Table

OLD = {"start_of_round": {"gain": {"vp": 1}}, "activation": {"gain": {"vp": 1}}}
NEW = {"start_of_round": {"gain": {"vp": 5}}, "activation": {"gain": {"vp": 5}}}
RELEARN = Redefine("civilization", "settlers", "learnt")


def finished(**keys):
    return Table(rules={"rounds": 1}, **keys).end_round()


def test_an_adjustment_costs_no_action_and_leaves_the_cursor():
    table = Table(3).play(Adjust("Ben", Amounts(food=-3, loyalty=-30)))
    assert (table.ben.food, table.ben.loyalty, table.ben.actions, table.turn) == (0, -20, 3, "Ada")


@pytest.mark.parametrize(
    "change", [Amounts(loyalty=1), Amounts(hand=-6), Amounts(actions=-4), Amounts(vp=1, tools=8)]
)
def test_an_adjustment_must_stay_in_range(change):
    assert Table().refusals(Adjust("Ada", change)) == ["adjust.out_of_range"]


def test_giving_someone_a_cube_reopens_the_actions():
    assert Table().without_cubes().play(Adjust("Ben", Amounts(actions=1))).turn == "Ben"


def test_an_adjustment_after_the_end_changes_the_score_and_never_reopens_the_game():
    table = finished().play(Adjust("Ben", Amounts(vp=2, actions=1)))
    assert (table.phase, table.turn, table.ranking.leaders) == ("over", None, ("Ben",))


def test_points_counted_by_hand_are_set_not_added():
    assert finished().play(CardPoints("Ada", 7), CardPoints("Ada", -3)).ranking.scores[0].total == 7


def test_a_redefined_card_is_replaced_everywhere():
    table = (
        Table(cards={"villa": {}})
        .built("Ada", "hut hut")
        .built("Ben", "hut")
        .play(Redefine("card", "hut", "villa"))
    )
    assert [board.built for board in table.position.boards] == [["villa", "villa"], ["villa"]]


def test_a_redefinition_leaves_other_cards_alone():
    table = Table(cards={"villa": {}, "dock": {}}).built("Ada", "hut dock")
    assert table.play(Redefine("card", "hut", "villa")).board("Ada").built == ["villa", "dock"]


def test_a_redefined_civilization_is_replaced_for_everyone_and_gives_no_new_start():
    table = Table(3, boards={"learnt": {"start": {"food": 9}}}).play(
        Redefine("civilization", "plain", "learnt")
    )
    assert [board.civilization for board in table.position.boards] == ["settlers", "learnt", "learnt"]
    assert table.ben.food == 3


@pytest.mark.parametrize("offer", [{}, {"offer": ["sage"]}])
def test_a_redefined_advisor_is_replaced_in_play_and_on_offer(offer):
    table = Table(advisors={"sage": {}, "seer": {}}, **offer).play(
        Hire("Ada", "sage"), Redefine("advisor", "sage", "seer")
    )
    assert (table.board("Ada").advisor, table.position.offer) == ("seer", ("seer",))


def test_a_redefinition_touches_only_its_own_kind():
    table = (
        Table(advisors={"hut": {}, "seer": {}}).built("Ada", "hut").play(Redefine("advisor", "hut", "seer"))
    )
    assert table.board("Ada").built == ["hut"]


def test_activations_already_used_stay_used():
    table = Table(board={"activation": {}}, boards={"learnt": NEW})
    table.play(Activate("Ada", "civilization"), Research("Ben"), RELEARN)
    assert table.refusals(Activate("Ada", "civilization")) == ["activate.used"]


def test_a_pending_effect_runs_as_newly_defined():
    assert Table(board=OLD, boards={"learnt": NEW}).play(RELEARN, Resolve("Ada", "civilization")).ada.vp == 5


def test_a_pending_effect_is_dropped_if_the_new_definition_has_none():
    assert Table(board=OLD, boards={"learnt": {}}).play(RELEARN).phase == "actions"


def test_a_newly_learnt_start_effect_first_falls_due_next_round():
    table = Table(boards={"learnt": NEW}).play(RELEARN)
    assert table.phase == "actions"
    assert table.end_round().phase == "start"


def test_a_redefinition_after_the_end_changes_the_score():
    table = finished(boards={"learnt": {"end_of_game": [{"vp": 4}]}}).play(RELEARN)
    assert table.ranking.scores[0].total == 14
