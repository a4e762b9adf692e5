import pytest

from companion import Track
from companion.rules.outlook import Omen, omens
from tests.tabletop import Table


def test_an_ordinary_round_and_a_finished_game_have_no_omens():
    assert omens(Table().position) == omens(Table(rules={"rounds": 1}).end_round().position) == []


def test_a_certain_end_hides_the_possible_ones():
    assert omens(Table(rules={"rounds": 1}).holding("Ben", loyalty=-1).position) == [Omen("last_round")]


@pytest.mark.parametrize(
    ("cards", "found"),
    [
        (16, []),
        (17, [Omen("near_cards", "Ada", 17)]),
        (19, [Omen("near_cards", "Ada", 19)]),
        (20, [Omen("cards", "Ada", 20)]),
    ],
)
def test_the_last_card_is_near_when_the_cubes_left_could_build_it(cards, found):
    assert omens(Table().built("Ada", "hut " * cards).position) == found


@pytest.mark.parametrize(
    ("loyalty", "found"),
    [(3, []), (2, [Omen("near_collapse", "Ben", 2)]), (-1, [Omen("collapsed", "Ben", -1)])],
)
def test_a_collapse_is_near_when_the_attacks_left_could_cause_it(loyalty, found):
    assert omens(Table().holding("Ada", ships=6).holding("Ben", loyalty=loyalty).position) == found


@pytest.mark.parametrize(
    "table", [Table().holding("Ada", actions=0), Table().place("Ada", attacked=("Ben",) * 4)]
)
def test_an_opponent_with_no_cubes_or_attacks_left_is_no_threat(table):
    assert omens(table.holding("Ben", loyalty=0).position) == []


def test_a_collapse_is_not_certain_while_loyalty_can_recover():
    assert [Omen(reason).certain for reason in ("last_round", "cards", "collapsed")] == [True, True, False]


@pytest.mark.parametrize(("loyalty", "found"), [(6, []), (5, [Omen("near_collapse", "Ben", 5)])])
def test_each_attack_left_threatens_the_loyalty_that_the_house_rules_say(loyalty, found):
    table = Table(rules={"attack_loyalty": 2}).holding("Ada", ships=6)
    assert omens(table.holding("Ben", loyalty=loyalty).position) == found


def test_a_full_hand_builds_no_more_cards_than_there_are_cubes():
    assert omens(Table().built("Ada", "hut " * 16).holding("Ada", hand=9).position) == []


def test_by_rounds_the_last_card_is_never_only_near():
    table = Table().built("Ada", "hut " * 19).play(Track("rounds"))
    assert omens(table.holding("Ada", actions=3).position) == []


@pytest.mark.parametrize(("price", "ships", "is_near"), [(2, 5, False), (0, 0, True)])
def test_three_attacks_threaten_only_if_the_ships_pay_for_all(price, ships, is_near):
    table = Table(rules={"attack_ships": price}).holding("Ada", ships=ships).holding("Ben", loyalty=2)
    assert omens(table.position) == [Omen("near_collapse", "Ben", 2)] * is_near
