import pytest

from companion import Amounts
from companion.rules.amounts import PAYABLE, QUANTITIES, only, total_of
from companion.rules.ranges import after_gain, range_of, within_range
from companion.rules.values import Rules

SMALL, LARGE = Amounts(1, 2, 3, 4, 5, 6, 7), Amounts(10, 20, 30, 40, 50, 60, 70)


def test_arithmetic_treats_each_quantity_separately():
    assert Amounts(11, 22, 33, 44, 55, 66, 77) == LARGE + SMALL
    assert Amounts(9, 18, 27, 36, 45, 54, 63) == LARGE - SMALL
    assert SMALL * 10 == LARGE
    assert SMALL.negated() == Amounts(-1, -2, -3, -4, -5, -6, -7)
    assert Amounts(-1, 0, 1, 2).above_zero() == Amounts(0, 0, 1, 2)
    ones = Amounts(*[1] * 7)
    assert (ones.above_zero(), ones.negated().above_zero()) == (ones, Amounts())


def test_a_total_adds_every_bundle():
    assert total_of([SMALL, Amounts(), SMALL]) == Amounts(2, 4, 6, 8, 10, 12, 14)
    assert total_of([]) == Amounts()


@pytest.mark.parametrize("quantity", PAYABLE)
def test_a_payment_needs_all_of_each_quantity(quantity):
    assert [only(quantity, held).covers(only(quantity, 2)) for held in (1, 2, 3)] == [False, True, True]


def test_each_quantity_has_its_range():
    assert {quantity: range_of(Rules(), quantity) for quantity in QUANTITIES} == {
        **dict.fromkeys(("food", "ships", "tools"), (0, 9)),
        "loyalty": (None, 10),
        **dict.fromkeys(("vp", "hand", "actions"), (0, None)),
    }
    assert range_of(Rules(loyalty_max=None), "loyalty") == (None, None)


@pytest.mark.parametrize("quantity", QUANTITIES)
def test_a_loss_stops_at_zero_and_no_sooner_except_for_loyalty(quantity):
    lowest = -1 if quantity == "loyalty" else 0
    assert [within_range(Rules(), quantity, amount) for amount in (-1, 0, 1)] == [lowest, 0, 1]


def test_a_gain_says_whether_any_of_it_stopped():
    assert after_gain(Rules(), SMALL, SMALL) == (SMALL * 2, False)
    assert after_gain(Rules(), SMALL, Amounts(tools=7)) == (SMALL + Amounts(tools=6), True)
