"""When the game will end, and when it cannot."""

import pytest

from companion.rules.outlook import Omen, omens
from companion.wording.words import languages, words_in
from tests.tabletop import Table


def spent(**keys):
    return Table(**keys).without_cubes()


def is_certain(table):
    (omen,) = omens(table.position)
    return omen.certain


def test_a_collapse_is_certain_once_all_cubes_are_spent():
    (omen,) = omens(spent().holding("Ben", loyalty=-2).position)
    assert (omen.certain, omen.player, omen.number) == (True, "Ben", -2)
    assert all(words_in(language).has(f"omen.{omen.reason}") for language in languages())


@pytest.mark.parametrize(("loyalty", "certain"), [(-3, False), (-4, True)])
def test_a_collapse_is_certain_when_the_last_propaganda_cannot_mend_it(loyalty, certain):
    assert is_certain(spent().holding("Ben", loyalty=loyalty, actions=1, hand=0)) is certain


def test_a_collapse_is_certain_when_only_an_opponents_plain_action_is_left():
    assert is_certain(spent().holding("Ben", loyalty=-1).holding("Ada", actions=1, hand=0))


def test_a_collapse_is_certain_when_the_track_ends_within_it():
    assert all(omen.certain for omen in omens(Table(rules={"collapse_at": 10}).position))


@pytest.mark.parametrize("left", [{"actions": 1, "hand": 1}, {"actions": 2, "hand": 0}])
@pytest.mark.parametrize("name", ["Ada", "Ben"])
def test_a_card_that_is_still_hidden_may_mend_a_collapse(name, left):
    assert not is_certain(spent().holding("Ben", loyalty=-9).holding(name, **left))


@pytest.mark.parametrize(
    ("ability", "mover"),
    [
        ({"activation": {"gain": {"loyalty": 9}}}, "Ben"),
        ({"undescribed": True}, "Ben"),
        ({"triggers": [{"when": "attacked", "gain": {"loyalty": 10}}]}, "Ada"),
    ],
)
def test_an_ability_may_mend_a_collapse(ability, mover):
    table = spent(cards={"shrine": ability}).built("Ben", "shrine").holding("Ben", loyalty=-9)
    assert not is_certain(table.holding(mover, actions=1, hand=0))


def test_an_effect_that_is_still_pending_may_mend_a_collapse():
    table = spent(cards={"shrine": {"start_of_round": {"gain": {"loyalty": 2}}}}).built("Ben", "shrine")
    assert not is_certain(table.holding("Ben", loyalty=-2).place("Ben", pending=(1,)))


@pytest.mark.parametrize(("cubes", "hand", "near"), [(1, 1, True), (1, 0, False), (2, 0, True)])
def test_the_last_card_is_not_near_without_a_card_or_a_cube_to_draw_one(cubes, hand, near):
    table = Table().built("Ada", "hut " * 19).holding("Ada", actions=cubes, hand=hand)
    assert omens(table.position) == [Omen("near_cards", "Ada", 19)] * near


def test_the_last_card_is_not_near_when_no_system_has_room_for_it():
    assert omens(Table(rules={"cards_to_end": 21}).built("Ada", *["hut " * 5] * 4).position) == []


@pytest.mark.parametrize(
    ("ada", "ben", "near"),
    [
        ({"actions": 1, "ships": 2}, {"ships": 2}, True),
        ({"actions": 1, "ships": 1}, {"ships": 0}, False),
        ({"actions": 2, "ships": 1}, {"ships": 0}, True),
        ({"actions": 1, "ships": 2}, {"ships": 3}, False),
        ({"actions": 1, "ships": 2}, {"ships": 3, "actions": 1}, True),
    ],
)
def test_an_attack_is_no_threat_without_the_ships_or_a_cube_to_get_them(ada, ben, near):
    table = spent().holding("Ada", **ada).holding("Ben", loyalty=0, **ben)
    assert omens(table.position) == [Omen("near_collapse", "Ben", 0)] * near
