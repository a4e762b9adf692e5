import pytest

from companion import Activate, Amounts, Attack, Build, Trade
from companion.rules import modifiers
from companion.rules.definitions import ColourDiscounts, Modifiers
from companion.rules.outlook import omens
from tests.tabletop import Table

SHIELD = {"modifiers": {"protected": True}}
COLOURED = {colour: {"colour": colour} for colour in ("blue", "red", "grey")}


@pytest.mark.parametrize(("colour", "paid"), [("red", 1), ("blue", 2), (None, 2)])
def test_a_colours_discount_adds_to_the_general_one_for_that_colour_only(colour, paid):
    modifiers = {"discount": {"food": 1}, "colour_discounts": {"red": {"food": 1, "tools": 5}}}
    table = Table(board={"modifiers": modifiers}, cards={"fort": {"colour": colour, "cost": {"food": 3}}})
    assert table.change(Build("Ada", "fort", 1)) == {"food": -paid, "hand": -1}


@pytest.mark.parametrize(
    ("modifiers", "change"),
    [
        ({"trade_give": {"food": -1}, "trade_take": {"tools": 1}}, {"food": -2, "tools": 2}),
        ({"trade_give": {"tools": 1}, "trade_take": {"food": 1}}, {"food": -3, "tools": 1}),
        ({"trade_give": {"food": -9}, "trade_take": {"tools": -9}}, {"food": -1}),
    ],
)
def test_trade_modifiers_change_their_own_lot_and_never_make_it_free(modifiers, change):
    assert Table(board={"modifiers": modifiers}).change(Trade("Ada", "food", "tools")) == change


def test_every_kind_of_modifier_adds_up_and_one_protection_is_enough():
    modifiers._together.cache_clear()  # or an earlier test's sum may be all that is checked
    mill = {"attack_vp": 2, "trade_take": {"food": 1}, "colour_discounts": {"red": {"food": 1}}}
    table = Table(cards={"mill": {"modifiers": mill}, "shield": SHIELD})
    assert table.built("Ada", "shield", "shield", "mill", "mill").board("Ada").modifiers == Modifiers(
        attack_vp=4,
        trade_take=Amounts(food=2),
        colour_discounts=ColourDiscounts(red=Amounts(food=2)),
        protected=True,
    )


def test_a_trade_is_affordable_at_the_players_own_rate():
    table = Table(board={"modifiers": {"trade_give": {"food": 1}}})
    assert table.refusals(Trade("Ada", "food", "tools")) == ["cost.unaffordable"]


def test_protection_ends_when_its_card_is_covered():
    table = Table(cards={"shield": SHIELD})
    assert table.built("Ben", "shield").refusals(Attack("Ada", "Ben")) == ["attack.protected"]
    assert table.built("Ben", "shield hut").refusals(Attack("Ada", "Ben")) == []


def test_protection_does_not_stop_effects():
    table = Table(board={"activation": {"target": {"loyalty": -1}}}, boards={"plain": SHIELD})
    assert table.change(Activate("Ada", "civilization", "Ben"), "Ben") == {"loyalty": -1}


def test_no_attack_threatens_a_protected_player_with_collapse():
    table = Table(board=SHIELD).holding("Ada", loyalty=0).holding("Ben", loyalty=0)
    assert [omen.player for omen in omens(table.position)] == ["Ben"]


@pytest.mark.parametrize(
    ("line", "points"),
    [
        ({"per_set": ["blue", "red"]}, 6),
        ({"per_set": ["blue", "blue", "red"]}, 3),
        ({"per_set": ["blue", "red"], "every": 2}, 3),
        ({"per_set": ["blue"], "every": 2}, 3),
        ({"per_set": ["red", "red", "red"]}, 0),
        ({"per_set": ["blue", "red", "grey"]}, 0),
        ({"per": "blue"}, 9),
        ({"only_if": {"counter": "grey", "at_most": 0}}, 3),
        ({"per": "cards", "only_if": {"counter": "grey", "at_least": 1}}, 0),
    ],
)
def test_a_line_scores_complete_sets_and_only_if_its_condition_holds(line, points):
    table = Table(board={"end_of_game": [{"vp": 3, **line}]}, cards=COLOURED)
    scored = table.built("Ada", "blue red blue", "red blue").ranking.scores[0].card_vp
    assert (scored, type(scored)) == (points, int)


def test_a_colours_discount_works_without_a_general_one():
    board = {"modifiers": {"colour_discounts": {"red": {"food": 1}}}}
    table = Table(board=board, cards={"fort": {"colour": "red", "cost": {"food": 3}}})
    assert table.change(Build("Ada", "fort", 1)) == {"food": -2, "hand": -1}
