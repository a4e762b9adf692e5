import pytest

from companion import EndRound, Research, Resolve
from companion.rules.choices import plain_resolutions
from tests.tabletop import Table

FREE = {"start_of_round": {"gain": {"food": 4}}}
PAID = {"start_of_round": {"pay": {"food": 3}, "gain": {"vp": 2}}}
AIMED = {"start_of_round": {"target": {"loyalty": -1}}}
FARM = {"farm": {"income": {"food": 2}}}


@pytest.mark.parametrize(("rules", "food"), [({}, 9), ({"resource_max": 20}, 11)])
def test_every_built_card_gives_income_up_to_the_cap(rules, food):
    assert Table(cards=FARM, rules=rules).built("Ada", "farm farm farm", "farm").end_round().ada.food == food


def test_income_is_paid_in_each_resource():
    table = Table(cards={"port": {"income": {"food": 1, "ships": 2, "tools": 3}}}).built("Ada", "port port")
    ada = table.end_round().ada
    assert (ada.food, ada.ships, ada.tools) == (5, 6, 8)


def test_incomes_are_summed_before_the_cap_applies():
    table = Table(cards=FARM | {"city": {"income": {"food": -2}}}).built("Ada", "farm city")
    assert table.holding("Ada", food=9).end_round().ada.food == 9


@pytest.mark.parametrize("resource", ["food", "ships", "tools"])
@pytest.mark.parametrize(("highest", "cubes"), [(0, 3), (3, 3), (4, 4), (6, 4), (7, 5), (9, 5)])
def test_the_highest_resource_picks_the_sector(resource, highest, cubes):
    assert Table(board={"start": {resource: highest}}).ada.actions == cubes


def test_income_comes_before_mobilisation():
    assert Table(cards=FARM).built("Ada", "farm").end_round().ada.actions == 4


def test_a_sector_gives_its_cubes_and_then_its_gain():
    sectors = [{"actions": 1, "gain": {"food": 6, "actions": -3, "hand": 1}}, {"actions": 4}, {"actions": 5}]
    ada = Table(board={"mobilisation": sectors}).ada
    assert (ada.actions, ada.food, ada.hand) == (0, 9, 6)


def test_the_phase_is_start_until_every_effect_is_resolved_in_any_order():
    table = Table(boards={"settlers": FREE, "plain": FREE}).play(Resolve("Ben", "civilization"))
    assert (table.phase, table.turn) == ("start", None)
    assert table.refusals(Resolve("Ben", "civilization")) == ["resolve.not_pending"]
    assert table.play(Resolve("Ada", "civilization")).turn == "Ada"


def test_only_sources_fall_due():
    table = Table(cards={"well": FREE}, advisors={"sage": FREE}).built("Ada", "well hut", "well")
    assert table.place("Ada", advisor="sage").end_round().board("Ada").pending == (2, "advisor")


def test_a_start_effect_never_changes_the_sector():
    ada = Table(board=FREE).play(Resolve("Ada", "civilization")).ada
    assert (ada.food, ada.actions) == (7, 3)


@pytest.mark.parametrize(("skip", "change"), [(False, {"food": -3, "vp": 2}), (True, {})])
def test_a_start_effect_that_costs_something_may_be_skipped(skip, change):
    table = Table(board=PAID)
    assert table.change(Resolve("Ada", "civilization", skip=skip)) == change
    assert table.phase == "actions"


def test_a_start_effect_that_is_too_dear_can_only_be_skipped():
    table = Table(board=PAID).holding("Ada", food=2)
    assert table.refusals(Resolve("Ada", "civilization")) == ["cost.unaffordable"]
    assert table.refusals(Resolve("Ada", "civilization", skip=True)) == []


def test_a_start_effect_may_need_a_target():
    table = Table(board=AIMED)
    assert table.refusals(Resolve("Ada", "civilization")) == ["target.invalid"]
    assert table.change(Resolve("Ada", "civilization", "Ben"), "Ben") == {"loyalty": -1}


@pytest.mark.parametrize(("players", "aimed"), [(2, [Resolve("Ada", 3, "Ben")]), (3, [])])
def test_effects_that_leave_no_choice_can_be_resolved_at_once(players, aimed):
    table = Table(players, cards={"well": FREE, "shop": PAID, "gun": AIMED}).built(
        "Ada", "well", "shop", "gun"
    )
    assert plain_resolutions(table.end_round().position, [0, 1]) == [Resolve("Ada", 1), *aimed]


@pytest.mark.parametrize(("rules", "rounds"), [({}, 8), ({"rounds": 2}, 2)])
def test_the_game_ends_after_the_last_round(rules, rounds):
    position = Table(rules=rules).play(*[EndRound(force=True)] * rounds).position
    assert (position.round, position.ended_by) == (rounds, ("last_round",))


@pytest.mark.parametrize(
    ("rules", "loyalty", "ended_by"),
    [({}, 0, ()), ({}, -1, ("loyalty",)), ({"collapse_at": 0}, 0, ("loyalty",))],
)
def test_the_game_ends_when_a_loyalty_has_collapsed(rules, loyalty, ended_by):
    assert Table(rules=rules).holding("Ben", loyalty=loyalty).end_round().position.ended_by == ended_by


def test_a_collapse_counts_only_at_the_end_of_the_round():
    table = Table().holding("Ben", loyalty=-1).play(Research("Ada"))
    assert table.holding("Ben", loyalty=2).end_round().phase == "actions"


@pytest.mark.parametrize(("cards", "ended_by"), [(19, ()), (20, ("cards",)), (21, ("cards",))])
def test_the_game_ends_on_twenty_built_cards(cards, ended_by):
    assert Table().built("Ben", "hut " * cards).end_round().position.ended_by == ended_by


def test_every_ending_met_is_named_and_hands_stay_as_they_are():
    table = (
        Table(rules={"rounds": 1, "cards_to_end": 1}).built("Ada", "hut").holding("Ben", loyalty=-1, hand=8)
    )
    assert table.end_round().position.ended_by == ("last_round", "loyalty", "cards")
    assert table.ben.hand == 8


@pytest.mark.parametrize(("rules", "hands"), [({}, (5, 3)), ({"hand_limit": 2}, (2, 2))])
def test_hands_are_cut_to_the_limit(rules, hands):
    table = Table(rules=rules).holding("Ada", hand=8).holding("Ben", hand=3).end_round()
    assert (table.ada.hand, table.ben.hand) == hands


def test_the_first_player_token_passes_to_the_left():
    table = Table(3)
    assert [table.end_round().turn for _ in range(3)] == ["Ben", "Cleo", "Ada"]


def test_the_choice_on_offer_is_that_of_the_sector_reached():
    sectors = [{"choice": [{"vp": points}, {}]} for points in (1, 2, 3)]
    table = Table(board={"start": {"food": 7}, "mobilisation": sectors})
    assert table.change(Resolve("Ada", "mobilisation", choice=1)) == {"vp": 3}
