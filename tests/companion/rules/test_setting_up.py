import pytest
from msgspec.structs import asdict

from companion import Adjust, Amounts, Mulligan, Research
from companion.rules.setup import FEWEST_PLAYERS, MOST_PLAYERS, PLAYER_COLOURS
from companion.rules.values import CIVILIZATION_NAMES, PRESETS, USUAL_LOW_SECTOR_GAIN, USUAL_TRANSFORM_REWARDS
from tests.tabletop import Table

STANDARD = {
    "rounds": 8,
    "resource_max": 9,
    "starting_loyalty": 10,
    "starting_hand": 5,
    "loyalty_max": 10,
    "collapse_at": -1,
    "max_systems": 4,
    "system_size": 5,
    "cards_to_end": 20,
    "hand_limit": 5,
    "research_draw": 2,
    "propaganda": 3,
    "attack_ships": 2,
    "attack_vp": 2,
    "attack_loyalty": 1,
    "attack_limit_per": "round",
    "trade": "any",
    "supply_activation_ends_turn": True,
    "hire_discards": 0,
}


def test_the_standard_preset_is_the_defaults():
    assert asdict(PRESETS["standard"]) == asdict(Table().position.setup.rules) == STANDARD


def test_the_rulebook_preset_collapses_at_zero_and_discards_three_to_hire():
    assert asdict(PRESETS["rulebook"]) == STANDARD | {"collapse_at": 0, "hire_discards": 3}


def test_the_one_tap_transform_rewards_are_the_published_ones():
    rewards = {colour: reward.items() for colour, reward in USUAL_TRANSFORM_REWARDS.items()}
    assert rewards == {
        "blue": [("food", 3)],
        "red": [("ships", 2)],
        "yellow": [("tools", 1)],
        "grey": [("hand", 3)],
    }


def test_the_box_seats_two_to_four_in_its_colours_and_civilizations():
    assert (FEWEST_PLAYERS, MOST_PLAYERS, PLAYER_COLOURS) == (2, 4, ("yellow", "blue", "red", "green"))
    assert CIVILIZATION_NAMES == ("Human", "Alkari", "Bulrathi", "Darlok", "Meklar", "Mrrshan", "Psilon")


def test_the_low_sector_usually_gives_a_loyalty_and_a_card():
    assert USUAL_LOW_SECTOR_GAIN.items() == [("loyalty", 1), ("hand", 1)]


def test_a_player_starts_with_their_boards_resources_ten_loyalty_and_five_cards():
    assert Table().ada == Amounts(food=3, ships=2, tools=2, loyalty=10, vp=0, hand=5, actions=3)


def test_house_rules_change_the_starting_loyalty_and_hand():
    ada = Table(rules={"starting_loyalty": 7, "starting_hand": 2}).ada
    assert (ada.loyalty, ada.hand) == (7, 2)


def test_starting_quantities_stop_at_their_caps():
    ada = Table(rules={"resource_max": 2, "loyalty_max": 8}).ada
    assert (ada.food, ada.loyalty) == (2, 8)


def test_the_first_listed_player_begins_unless_another_is_named():
    assert (Table().turn, Table(first_player="Ben").turn) == ("Ada", "Ben")


def test_a_mulligan_changes_no_public_number():
    table = Table().play(Mulligan("Ada", 5), Mulligan("Ben", 0))
    assert (table.position.boards, table.turn) == (Table().position.boards, "Ada")


def test_mulligans_go_round_from_the_first_player():
    table = Table(3, first_player="Ben").play(Mulligan("Cleo", 1))
    assert table.refusals(Mulligan("Ben", 1)) == ["mulligan.too_late"]
    assert table.refusals(Mulligan("Ada", 1)) == []


@pytest.mark.parametrize("earlier", [Mulligan("Ben", 1), Research("Ada"), Adjust("Ada", Amounts(vp=1))])
def test_a_mulligan_comes_once_and_before_any_other_move(earlier):
    assert Table().play(earlier).refusals(Mulligan("Ben", 1)) == ["mulligan.too_late"]


def test_a_mulligan_may_come_while_start_effects_are_pending():
    assert Table(board={"start_of_round": {}}).play(Mulligan("Ada", 1)).phase == "start"
