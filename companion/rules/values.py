"""The rule values that a table may change, and the published facts about the box."""

from typing import Literal

from companion.rules.amounts import Amounts, NotNegative, Number, Positive, Resource, Value
from companion.rules.definitions import CIVILIZATION_NAMES as CIVILIZATION_NAMES
from companion.rules.definitions import Colour


class Rules(Value, frozen=True, omit_defaults=False):
    """A game's rule values. The defaults are the standard preset."""

    rounds: Positive = 8
    resource_max: NotNegative = 9
    starting_loyalty: Number = 10
    starting_hand: NotNegative = 5
    loyalty_max: Number | None = 10
    collapse_at: Number = -1
    max_systems: Number = 4
    system_size: Number = 5
    cards_to_end: Number = 20
    hand_limit: Number = 5
    research_draw: Number = 2
    propaganda: Number = 3
    attack_ships: Number = 2
    attack_vp: Number = 2
    attack_loyalty: Number = 1
    attack_limit_per: Literal["round", "game"] = "round"
    trade: Literal["any", "cycle"] = "any"
    supply_activation_ends_turn: bool = True
    hire_discards: NotNegative = 0


PRESETS = {"standard": Rules(), "rulebook": Rules(collapse_at=0, hire_discards=3)}

OFFER_SIZE = 5
ATTACKS_PER_TARGET = {2: 3, 3: 2, 4: 1}  # by the number of players
TRADE_LOTS: dict[Resource, int] = {"food": 3, "ships": 2, "tools": 1}
TRADE_CYCLE: dict[Resource, Resource] = {"food": "ships", "ships": "tools", "tools": "food"}

USUAL_LOW_SECTOR_GAIN = Amounts(loyalty=1, hand=1)
USUAL_TRANSFORM_REWARDS: dict[Colour, Amounts] = {
    "blue": Amounts(food=3),
    "red": Amounts(ships=2),
    "yellow": Amounts(tools=1),
    "grey": Amounts(hand=3),
}
