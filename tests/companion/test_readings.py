"""A reading fits all that was seen, and the true effect is among the readings."""

import random

import pytest

from companion.inference.readings import fits, readings
from companion.rules.amounts import Amounts
from companion.rules.definitions import COLOURS, Effect, Sighting
from companion.rules.ranges import after_gain
from companion.rules.values import Rules

RULES, PLENTY = Rules(), Amounts(3, 3, 3, 5, 5, 5)


def seen(gain, holds=PLENTY, **counts):
    return Sighting(gain, holds=holds, counts=tuple(counts.items()))


def test_one_food_for_each_blue_card():
    sightings = [seen(Amounts(food=1), blue=1, red=2), seen(Amounts(food=3), blue=3, red=2)]
    assert readings(RULES, sightings, may_pay=True)[0] == Effect(gain=Amounts(food=1), per="blue")


def test_a_track_that_stopped_at_its_end_is_no_reason_for_another_reading():
    sightings = [seen(Amounts(food=1), holds=Amounts(food=8)), seen(Amounts(food=3))]
    assert readings(RULES, sightings, may_pay=True) == [Effect(gain=Amounts(food=3))]


@pytest.mark.parametrize(
    ("may_pay", "effect"),
    [(True, Effect(pay=Amounts(food=1), gain=Amounts(vp=2))), (False, Effect(gain=Amounts(food=-1, vp=2)))],
)
def test_a_loss_with_something_in_return_is_a_price_where_there_can_be_one(may_pay, effect):
    assert readings(RULES, [seen(Amounts(food=-1, vp=2))], may_pay=may_pay) == [effect]


def test_nothing_fits_two_results_in_one_situation():
    assert readings(RULES, [seen(Amounts(food=1), blue=1), seen(Amounts(vp=1), blue=1)], may_pay=True) == []


def test_a_counting_effect_is_found_again_from_what_the_tracks_showed():
    chance = random.Random(14)
    for _ in range(100):
        per, every, rate = chance.choice(COLOURS), chance.randint(1, 3), chance.randint(1, 3)
        pay = Amounts(ships=chance.randint(0, 2))
        sightings = []
        for times in (1, 2, chance.randint(0, 3)):
            holds = Amounts(food=0 if times == 1 else chance.randint(0, 3), ships=3)
            reached = after_gain(RULES, holds - pay, Amounts(food=rate * times))[0]
            counts = {colour: chance.randint(0, 6) for colour in COLOURS} | {per: times * every}
            sightings.append(seen(reached - holds, holds, **counts))
        found = readings(RULES, sightings, may_pay=True)
        assert Effect(pay=pay, gain=Amounts(food=rate), per=per, every=every) in found
        assert all(fits(RULES, effect, each) for effect in found for each in sightings)
