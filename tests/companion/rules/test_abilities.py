import pytest

from companion import Activate, Amounts, Attack, Build, Propaganda, Research
from companion.rules.definitions import COUNTERS
from tests.tabletop import Table

USE = Activate("Ada", "civilization")
COUNTS = {
    "blue": 4,
    "red": 2,
    "yellow": 1,
    "green": 0,
    "grey": 3,
    "cards": 11,
    "colours": 4,
    "systems": 3,
    "full_systems": 2,
    "food": 6,
    "ships": 7,
    "tools": 8,
    "hand": 5,
    "loyalty": 10,
}


def able_to(players=2, **effect):
    return Table(players, board={"activation": effect})


def with_modifiers(**modifiers):
    return Table(board={"modifiers": modifiers})


def test_only_the_players_own_gain_is_multiplied():
    table = able_to(3, pay={"food": 1}, gain={"vp": 2}, per="ships", others={"tools": 1}, target={"hand": -1})
    assert table.change(Activate("Ada", "civilization", "Cleo")) == {"food": -1, "vp": 4}
    assert [(board.holds.tools, board.holds.hand) for board in table.position.boards[1:]] == [(3, 5), (3, 4)]


def test_the_count_is_taken_after_paying():
    assert able_to(pay={"food": 2}, gain={"vp": 1}, per="food").play(USE).ada.vp == 1


def test_a_gain_cannot_fund_its_own_payment():
    assert able_to(pay={"food": 4}, gain={"food": 5}).refusals(USE) == ["cost.unaffordable"]


def test_others_comes_before_target():
    table = able_to(others={"food": -5}, target={"food": 2})
    assert table.play(Activate("Ada", "civilization", "Ben")).ben.food == 2


def test_a_loss_stops_at_zero_except_for_loyalty():
    table = able_to(gain=dict.fromkeys(("food", "ships", "tools", "loyalty", "vp", "hand", "actions"), -12))
    assert table.play(USE).ada == Amounts(loyalty=-2)


def test_only_resources_and_loyalty_have_a_cap():
    table = able_to(gain=dict.fromkeys(("food", "ships", "tools", "loyalty", "vp", "hand", "actions"), 20))
    assert table.play(USE).ada == Amounts(food=9, ships=9, tools=9, loyalty=10, vp=20, hand=25, actions=22)


@pytest.mark.parametrize("target", [None, "Ada"])
def test_a_target_effect_needs_an_opponent(target):
    effect = {"target": {"food": -1}}
    table = Table(board={"activation": effect}, cards={"gun": {"on_build": effect}})
    assert table.refusals(Activate("Ada", "civilization", target)) == ["target.invalid"]
    assert table.refusals(Build("Ada", "gun", 1, target)) == ["target.invalid"]


def test_a_target_that_nothing_needs_is_ignored():
    assert able_to(gain={"vp": 1}).change(Activate("Ada", "civilization", "Ada")) == {"vp": 1}


@pytest.mark.parametrize("counter", COUNTERS)
def test_each_counter_counts_its_thing_covered_or_not(counter):
    cards = {colour: {"colour": colour} for colour in ("blue", "red", "yellow", "grey")}
    table = Table(cards=cards, board={"activation": {"gain": {"vp": 1}, "per": counter}})
    table.built("Ada", "blue blue blue blue red", "red yellow grey grey grey", "hut").built("Ben", "blue")
    assert table.holding("Ada", food=6, ships=7, tools=8).play(USE).ada.vp == COUNTS[counter]


def test_an_overfull_system_counts_as_full():
    assert able_to(gain={"vp": 1}, per="full_systems").built("Ada", "hut " * 6).play(USE).ada.vp == 1


def test_a_count_rounds_down():
    assert able_to(gain={"vp": 1}, per="loyalty", every=4).play(USE).ada.vp == 2


def test_negative_loyalty_counts_as_zero():
    assert able_to(gain={"food": 1}, per="loyalty").holding("Ada", loyalty=-2).change(USE) == {}


def test_every_means_nothing_without_per():
    assert able_to(gain={"vp": 1}, every=3).change(USE) == {"vp": 1}


@pytest.mark.parametrize(
    ("modifiers", "move", "change"),
    [
        ({"research_draw": 1}, Research("Ada"), {"hand": 3}),
        ({"research_draw": -5}, Research("Ada"), {}),
        ({"propaganda": 2}, Propaganda("Ada"), {"loyalty": 5}),
        ({"attack_ships": -1}, Attack("Ada", "Ben"), {"ships": -1, "vp": 2}),
        ({"attack_ships": -5}, Attack("Ada", "Ben"), {"vp": 2}),
        ({"attack_vp": 1}, Attack("Ada", "Ben"), {"ships": -2, "vp": 3}),
    ],
)
def test_a_modifier_adds_to_its_rule_value_and_the_sum_stops_at_zero(modifiers, move, change):
    assert with_modifiers(**modifiers).holding("Ada", loyalty=0).change(move) == change


def test_a_modifier_allows_a_fifth_system():
    assert with_modifiers(max_systems=1).built("Ada", *["hut"] * 4).refusals(Build("Ada", "hut", 5)) == []


def test_a_modifier_raises_only_its_owners_hand_limit():
    table = with_modifiers(hand_limit=2).holding("Ada", hand=9).holding("Ben", hand=9).end_round()
    assert (table.ada.hand, table.ben.hand) == (7, 5)


def test_modifiers_of_all_sources_add_up_and_covered_cards_add_none():
    clever = {"modifiers": {"research_draw": 1}}
    table = Table(cards={"lab": clever}, advisors={"sage": clever}, board=clever)
    table.built("Ada", "lab", "lab hut").place("Ada", advisor="sage")
    assert table.change(Research("Ada")) == {"hand": 5}


def test_discounts_add_up_and_each_resource_stops_at_zero():
    cheap = {"modifiers": {"discount": {"food": 1, "tools": 1}}}
    table = Table(cards={"mill": cheap, "dock": {"cost": {"food": 3, "tools": 1}}}, board=cheap).built(
        "Ada", "mill"
    )
    assert table.change(Build("Ada", "dock", 2)) == {"food": -1, "hand": -1}


def test_the_sources_are_the_top_cards_the_advisor_and_the_board_and_the_pieces_are_all_of_them():
    table = Table(cards={"dock": {}, "lab": {}}, advisors={"sage": {}}).built("Ada", "hut hut dock", "lab")
    board = table.place("Ada", advisor="sage").board("Ada")
    hut, dock, lab = (("card", card) for card in ("hut", "dock", "lab"))
    sage, settlers = ("advisor", "sage"), ("civilization", "settlers")
    assert board.sources == {1: dock, 2: lab, "advisor": sage, "civilization": settlers}
    assert board.pieces == [hut, hut, dock, lab, sage, settlers]
    named = (-1, 0, 1, 2, 3, "advisor", "civilization", "mobilisation")
    assert [board.source(source) for source in named] == [None, None, dock, lab, None, sage, settlers, None]
