"""What is printed on cards, advisors and civilization boards. Together they are *pieces*."""

from typing import Literal, get_args

from companion.rules.amounts import (
    NOTHING,
    RESOURCES,
    Amounts,
    Malformed,
    NotNegative,
    Number,
    Positive,
    Value,
)

Colour = Literal["blue", "red", "yellow", "green", "grey"]
Counter = Literal[
    Colour, "cards", "colours", "systems", "full_systems", "food", "ships", "tools", "hand", "loyalty"
]
Modifiable = Literal["max_systems", "hand_limit", "research_draw", "propaganda", "attack_ships", "attack_vp"]
Kind = Literal["card", "advisor", "civilization"]
COLOURS: tuple[Colour, ...] = get_args(Colour)
COUNTERS: tuple[Counter, ...] = get_args(Counter)
MODIFIABLE: tuple[Modifiable, ...] = get_args(Modifiable)
KINDS: tuple[Kind, ...] = get_args(Kind)


def _require_cost(field: str, amounts: Amounts) -> None:
    for quantity, amount in amounts.items():
        if quantity == "actions":
            raise Malformed("cost_in_actions", field, quantity)
        if amount < 0:
            raise Malformed("negative_cost", field, quantity)


def _require_resources(field: str, amounts: Amounts) -> None:
    for quantity, _ in amounts.items():
        if quantity not in RESOURCES:
            raise Malformed("resources_only", field, quantity)


class Effect(Value, frozen=True):
    pay: Amounts = NOTHING
    gain: Amounts = NOTHING
    others: Amounts = NOTHING
    target: Amounts = NOTHING
    per: Counter | None = None
    every: Positive = 1
    manual: str = ""

    def __post_init__(self) -> None:
        _require_cost("pay", self.pay)


class Activation(Effect, frozen=True):
    cube: Literal["action", "supply"] = "action"
    uses: Number = 1


class Scoring(Value, frozen=True):
    vp: Number
    per: Counter | None = None
    every: Positive = 1


class Modifiers(Value, frozen=True):
    max_systems: Number = 0
    hand_limit: Number = 0
    research_draw: Number = 0
    propaganda: Number = 0
    attack_ships: Number = 0
    attack_vp: Number = 0
    discount: Amounts = NOTHING

    def __post_init__(self) -> None:
        _require_resources("discount", self.discount)


NO_MODIFIERS = Modifiers()


class Abilities(Value, frozen=True, kw_only=True):
    start_of_round: Effect | None = None
    activation: Activation | None = None
    end_of_game: tuple[Scoring, ...] = ()
    modifiers: Modifiers = NO_MODIFIERS
    text: str = ""
    counted_by_hand: bool = False  # it scores at the end in a way that `end_of_game` doesn't say
    undescribed: bool = False  # entered in a hurry: part of what it says is still missing


class Card(Abilities, frozen=True):
    name: str
    colour: Colour | None = None
    cost: Amounts = NOTHING
    min_loyalty: Number | None = None
    income: Amounts = NOTHING
    transform: Amounts | None = None
    vp: Number = 0
    copies: NotNegative = 1
    on_build: Effect | None = None

    def __post_init__(self) -> None:
        _require_cost("cost", self.cost)
        _require_resources("income", self.income)
        if self.on_build is not None and self.on_build.pay:
            raise Malformed("on_build_pays", "on_build", "pay")


class Advisor(Abilities, frozen=True):
    name: str
    cost: Amounts = NOTHING
    vp: Number = 0

    def __post_init__(self) -> None:
        _require_cost("cost", self.cost)


class Sector(Value, frozen=True):
    actions: Number | None = None
    gain: Amounts = NOTHING


SECTORS = ("low", "medium", "high")
SECTOR_STARTS = (0, 4, 7)
USUAL_CUBES = (3, 4, 5)


class Civilization(Abilities, frozen=True):
    name: str
    start: Amounts
    mobilisation: tuple[Sector, Sector, Sector] = (Sector(), Sector(), Sector())

    def __post_init__(self) -> None:
        _require_resources("start", self.start)

    def cubes(self, sector: int) -> int:
        printed = self.mobilisation[sector].actions
        return USUAL_CUBES[sector] if printed is None else max(0, printed)


Piece = Card | Advisor | Civilization
PIECE_TYPES: dict[Kind, type[Piece]] = {"card": Card, "advisor": Advisor, "civilization": Civilization}


def has_ability_in_play(piece: Piece) -> bool:
    """Whether covering this piece would switch something off."""
    return piece.start_of_round is not None or piece.activation is not None or piece.modifiers != NO_MODIFIERS
