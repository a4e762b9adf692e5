import pytest

from companion import Activate, Build, Redefine, Research, Resolve
from companion.game.round_start import all_resolutions
from companion.rules import choices
from companion.rules.events import Changed, ConditionUnmet
from tests.tabletop import Table

BOARD = "civilization"
FOOD_OR_RAID = {"choice": [{"gain": {"food": 2}}, {"target": {"ships": -1}}]}
SECTORS = [{"gain": {"vp": 1}, "choice": [{"loyalty": -1}, {"food": 6}]}, {}, {}]
FOUR_FOOD = {"counter": "food", "at_least": 4}
RED = {"fort": {"colour": "red"}}


def test_the_chosen_option_runs_after_the_effects_own_parts():
    effect = {"gain": {"food": 1}, "choice": [{"draw": 1}, {"gain": {"vp": 1}, "per": "food"}]}
    assert Table(board={"activation": effect}).change(Activate("Ada", BOARD, choice=2)) == {
        "food": 1,
        "vp": 4,
    }


def test_an_effect_and_its_option_are_paid_for_together():
    effect = {"pay": {"food": 2}, "choice": [{"pay": {"food": 1}}, {"pay": {"food": 2}}]}
    table = Table(board={"activation": effect})
    assert table.refusals(Activate("Ada", BOARD, choice=2)) == ["cost.unaffordable"]
    assert table.change(Activate("Ada", BOARD, choice=1)) == {"food": -3}


@pytest.mark.parametrize("choice", [None, -1, 0, 3])
def test_a_choice_must_name_one_of_the_options(choice):
    table = Table(cards={"port": {"on_build": FOOD_OR_RAID}})
    assert table.refusals(Build("Ada", "port", 1, choice=choice, force=True)) == ["choice.invalid"]


def test_a_choice_that_nothing_needs_is_ignored():
    assert Table().change(Build("Ada", "hut", 1, choice=7)) == {"hand": -1}


def test_only_an_option_that_aims_at_someone_is_listed_with_targets():
    listed = choices.activations(Table(3, board={"activation": FOOD_OR_RAID}).position, 0)
    assert [(move.choice, move.target) for move in listed] == [(1, None), (2, "Ben"), (2, "Cleo")]


@pytest.mark.parametrize(("second", "refusals"), [({}, ["resolve.mandatory"]), ({"pay": {"vp": 9}}, [])])
def test_a_choice_can_be_skipped_only_if_every_option_costs(second, refusals):
    table = Table(board={"start_of_round": {"choice": [{"pay": {"food": 1}}, second]}})
    assert table.refusals(Resolve("Ada", BOARD, skip=True)) == refusals


def test_a_sectors_choice_is_pending_until_its_player_takes_one():
    table = Table(board={"mobilisation": SECTORS})
    assert (table.phase, table.ada.vp) == ("start", 1)
    assert table.refusals(Resolve("Ada", "mobilisation", skip=True)) == ["resolve.mandatory"]
    assert table.change(Resolve("Ada", "mobilisation", choice=2)) == {"food": 6}
    assert [event.cause for event in table.events(Changed)] == ["mobilisation"]
    assert (table.phase, table.ada.actions) == ("actions", 3)


def test_an_effect_resolved_first_does_not_change_the_sector_that_offers_the_choice():
    table = Table(board={"mobilisation": SECTORS, "start_of_round": {"gain": {"ships": 7}}})
    assert table.play(Resolve("Ada", BOARD)).change(Resolve("Ada", "mobilisation", choice=1)) == {
        "loyalty": -1
    }


def test_a_sectors_choice_is_dropped_if_the_redefined_board_has_none():
    table = Table(board={"mobilisation": SECTORS}, boards={"later": {}})
    assert table.play(Redefine("civilization", "settlers", "later")).phase == "actions"


def test_resolving_all_leaves_a_choice_to_its_player():
    table = Table(board={"mobilisation": SECTORS, "start_of_round": {"draw": 1}})
    assert all_resolutions(table.position, [0, 1]) == [Resolve("Ada", BOARD)]


def test_resolving_all_does_not_buy_the_only_affordable_option():
    table = Table(board={"start_of_round": {"choice": [{"pay": {"food": 1}}, {"pay": {"food": 9}}]}})
    assert all_resolutions(table.position, [0]) == []


@pytest.mark.parametrize(("food", "vp"), [(1, 0), (2, 1), (4, 1), (5, 0)])
def test_a_condition_includes_both_its_bounds(food, vp):
    effect = {"gain": {"vp": 1}, "only_if": {"counter": "food", "at_least": 2, "at_most": 4}}
    table = Table(board={"start_of_round": effect}).holding("Ada", food=food)
    assert table.play(Resolve("Ada", BOARD)).ada.vp == vp


def test_an_effect_whose_condition_fails_costs_nothing_and_asks_nothing():
    table = Table(board={"start_of_round": FOOD_OR_RAID | {"pay": {"tools": 1}, "only_if": FOUR_FOOD}})
    assert [move for move in choices.legal(table.position) if isinstance(move, Resolve)] == [
        Resolve("Ada", BOARD)
    ]
    assert table.change(Resolve("Ada", BOARD)) == {}
    assert table.events(ConditionUnmet) == [ConditionUnmet(0, ("civilization", "settlers"))]


def test_a_condition_is_read_before_the_price_is_paid():
    table = Table(board={"start_of_round": {"pay": {"food": 4}, "gain": {"vp": 1}, "only_if": FOUR_FOOD}})
    assert table.holding("Ada", food=4).change(Resolve("Ada", BOARD)) == {"food": -4, "vp": 1}


def test_a_card_counts_itself_for_its_condition_when_built():
    card = {"colour": "red", "on_build": {"gain": {"vp": 2}, "only_if": {"counter": "red", "at_least": 1}}}
    assert Table(cards={"fort": card}).play(Build("Ada", "fort", 1)).ada.vp == 2


def test_a_forced_activation_runs_despite_its_options_condition():
    table = Table(board={"activation": {"choice": [{}, {"gain": {"vp": 2}, "only_if": FOUR_FOOD}]}})
    assert table.refusals(Activate("Ada", BOARD, choice=1)) == []
    assert table.refusals(Activate("Ada", BOARD, choice=2)) == ["condition.unmet"]
    assert table.change(Activate("Ada", BOARD, choice=2, force=True)) == {"vp": 2}


def test_resolving_all_first_runs_the_effects_that_may_meet_a_condition():
    silo = {"start_of_round": {"gain": {"vp": 2}, "only_if": FOUR_FOOD}}
    table = Table(cards={"silo": silo}, board={"start_of_round": {"gain": {"food": 1}}})
    table.built("Ada", "silo").place("Ada", pending=(1, BOARD))
    assert table.play(*all_resolutions(table.position, [0])).ada.vp == 2


@pytest.mark.parametrize(("hand", "draw", "discard", "left"), [(0, 4, 1, 3), (1, 1, 5, 0)])
def test_the_discard_follows_the_draw_and_stops_at_an_empty_hand(hand, draw, discard, left):
    table = Table(board={"activation": {"draw": draw, "discard": discard}}).holding("Ada", hand=hand)
    assert table.play(Activate("Ada", BOARD)).ada.hand == left


@pytest.mark.parametrize(("choice", "change", "unmet"), [(1, {"vp": 3}, 0), (2, {"vp": 1}, 1)])
def test_only_the_option_whose_condition_fails_does_nothing(choice, change, unmet):
    options = [
        {"gain": {"vp": 2}, "only_if": {"counter": colour, "at_least": 1}} for colour in ("red", "blue")
    ]
    table = Table(board={"start_of_round": {"gain": {"vp": 1}, "choice": options}}, cards=RED)
    assert table.built("Ada", "fort").change(Resolve("Ada", BOARD, choice=choice)) == change
    assert len(table.events(ConditionUnmet)) == unmet


@pytest.mark.parametrize(("cards", "points"), [("fort", 1), ("hut", 0)])
def test_every_kind_of_ability_can_depend_on_a_colour(cards, points):
    effect = {"gain": {"vp": 1}, "only_if": {"counter": "red", "at_least": 1}}
    board = {
        "start_of_round": effect,
        "activation": effect,
        "triggers": [effect | {"when": "research"}],
        "end_of_game": [{"vp": 1, "only_if": effect["only_if"]}],
    }
    table = Table(board=board, cards=RED).built("Ada", cards)
    assert table.play(*all_resolutions(table.position, [0])).ada.vp == points
    assert table.refusals(Activate("Ada", BOARD)) == ([] if points else ["condition.unmet"])
    assert table.play(Research("Ada")).ada.vp == 2 * points
    assert table.ranking.scores[0].card_vp == points


@pytest.mark.parametrize(("choice", "refusals"), [(1, []), (2, ["target.invalid"])])
def test_only_an_option_that_aims_at_someone_needs_a_target(choice, refusals):
    assert (
        Table(board={"activation": FOOD_OR_RAID}).refusals(Activate("Ada", BOARD, choice=choice)) == refusals
    )
