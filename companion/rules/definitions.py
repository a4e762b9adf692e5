"""What is printed on cards, advisors and civilization boards. Together they are *pieces*."""

from typing import Annotated, Literal, get_args

from msgspec import Meta
from msgspec.structs import replace

from companion.rules.amounts import (
    NOTHING,
    QUANTITIES,
    RESOURCES,
    Amounts,
    Malformed,
    NotNegative,
    Number,
    Positive,
    Quantity,
    Value,
)
from companion.rules.moves import Kind as Kind
from companion.rules.moves import Verb

Colour = Literal["blue", "red", "yellow", "green", "grey"]
Counter = Literal[
    Colour, "cards", "colours", "systems", "full_systems", "food", "ships", "tools", "hand", "loyalty"
]
Modifiable = Literal["max_systems", "hand_limit", "research_draw", "propaganda", "attack_ships", "attack_vp"]
# Any action, and being attacked. Those spelt out here come first in the card editor.
Occasion = Literal["build", "attack", "attacked", "trade", Verb]
COLOURS: tuple[Colour, ...] = get_args(Colour)
COUNTERS: tuple[Counter, ...] = get_args(Counter)
MODIFIABLE: tuple[Modifiable, ...] = get_args(Modifiable)
KINDS: tuple[Kind, ...] = get_args(Kind)
OCCASIONS: tuple[Occasion, ...] = get_args(Occasion)
OTHER_PARTY: dict[Occasion, str] = {"attack": "defender", "attacked": "attacker"}
FEWEST_OPTIONS, MOST_OPTIONS = 2, 4
LARGEST_SET = 20
MOST_TRIGGERS = 12  # on one piece: every action reads them all
_A_CHOICE = Meta(min_length=FEWEST_OPTIONS, max_length=MOST_OPTIONS)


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


class Condition(Value, frozen=True):
    counter: Counter
    at_least: NotNegative | None = None
    at_most: NotNegative | None = None

    def __post_init__(self) -> None:
        if self.at_least is None and self.at_most is None:
            raise Malformed("no_bound")
        if self.at_most is not None and self.at_most < (self.at_least or 0):
            raise Malformed("crossed_bounds", "at_most")


class Consequence(Value, frozen=True, kw_only=True):
    """What effects, their options and triggers can all do."""

    gain: Amounts = NOTHING
    others: Amounts = NOTHING
    target: Amounts = NOTHING
    per: Counter | None = None
    every: Positive = 1
    draw: NotNegative = 0
    discard: NotNegative = 0
    manual: str = ""
    only_if: Condition | None = None


class Option(Consequence, frozen=True):
    """An effect without a choice of its own."""

    pay: Amounts = NOTHING

    def __post_init__(self) -> None:
        _require_cost("pay", self.pay)


class Effect(Option, frozen=True, kw_only=True):
    choice: Annotated[tuple[Option, ...], _A_CHOICE] = ()


class Activation(Effect, frozen=True, kw_only=True):
    cube: Literal["action", "supply"] = "action"
    uses: Number = 1


class Trigger(Consequence, frozen=True):
    """It has no price and no choice, so that it never interrupts an action with a question."""

    when: Occasion
    colour: Colour | None = None

    def __post_init__(self) -> None:
        if self.colour is not None and self.when != "build":
            raise Malformed("colour_needs_build", "colour")
        if self.target and self.when not in OTHER_PARTY:
            raise Malformed("target_needs_attack", "target")


class Scoring(Value, frozen=True):
    vp: Number
    per: Counter | None = None
    every: Positive = 1
    per_set: Annotated[tuple[Colour, ...], Meta(min_length=1, max_length=LARGEST_SET)] = ()
    only_if: Condition | None = None

    def __post_init__(self) -> None:
        if self.per is not None and self.per_set:
            raise Malformed("per_or_set", "per_set")


class ColourDiscounts(Value, frozen=True):
    blue: Amounts = NOTHING
    red: Amounts = NOTHING
    yellow: Amounts = NOTHING
    green: Amounts = NOTHING
    grey: Amounts = NOTHING

    def __post_init__(self) -> None:
        for colour in COLOURS:
            _require_resources(colour, self[colour])

    def __getitem__(self, colour: Colour | None) -> Amounts:
        return NOTHING if colour is None else getattr(self, colour)


NO_COLOUR_DISCOUNTS = ColourDiscounts()


class Modifiers(Value, frozen=True):
    max_systems: Number = 0
    hand_limit: Number = 0
    research_draw: Number = 0
    propaganda: Number = 0
    attack_ships: Number = 0
    attack_vp: Number = 0
    discount: Amounts = NOTHING
    colour_discounts: ColourDiscounts = NO_COLOUR_DISCOUNTS
    trade_give: Amounts = NOTHING
    trade_take: Amounts = NOTHING
    protected: bool = False

    def __post_init__(self) -> None:
        for field in ("discount", "trade_give", "trade_take"):
            _require_resources(field, getattr(self, field))


NO_MODIFIERS = Modifiers()


Moment = Literal[
    "on_build",
    "activation",
    "start_of_round",
    "modifiers",
    "triggers",
    "income",
    "transform",
    "mobilisation",
    "end_of_game",
]
EFFECT_MOMENTS: tuple[Moment, ...] = ("on_build", "start_of_round", "activation")
ABILITY_MOMENTS: tuple[Moment, ...] = (*EFFECT_MOMENTS, "triggers", "modifiers", "end_of_game")
MOST_SIGHTINGS = 12


class Sighting(Value, frozen=True):
    """What the table showed once, and how things stood just before."""

    gain: Amounts = NOTHING
    others: Amounts = NOTHING
    target: Amounts = NOTHING
    holds: Amounts = NOTHING
    counts: Annotated[tuple[tuple[Counter, NotNegative], ...], Meta(max_length=len(COUNTERS))] = ()
    stopped: Annotated[
        tuple[Quantity, ...], Meta(max_length=len(QUANTITIES))
    ] = ()  # an opponent's, at its limit


class Learnt(Value, frozen=True):
    """Says that one field of a piece is a guess from what the table showed. No rule reads it."""

    moment: Moment  # the field
    seen: Annotated[tuple[Sighting, ...], Meta(max_length=MOST_SIGHTINGS)] = ()
    varies: bool = False  # no reading fits, so the table is asked each time


class Abilities(Value, frozen=True, kw_only=True):
    start_of_round: Effect | None = None
    activation: Activation | None = None
    triggers: Annotated[tuple[Trigger, ...], Meta(max_length=MOST_TRIGGERS)] = ()
    end_of_game: tuple[Scoring, ...] = ()
    modifiers: Modifiers = NO_MODIFIERS
    text: str = ""
    counted_by_hand: bool = False  # it scores at the end in a way that `end_of_game` doesn't say
    undescribed: bool = False  # entered in a hurry: part of what it says is still missing
    learnt: Annotated[tuple[Learnt, ...], Meta(max_length=len(get_args(Moment)))] = ()

    def learnt_of(self, moment: Moment) -> Learnt | None:
        return next((each for each in self.learnt if each.moment == moment), None)

    @property
    def scores_by_hand(self) -> bool:
        """Whether someone said so. A card entered by its face is `counted_by_hand` only to be safe."""
        return self.counted_by_hand and self.learnt_of("end_of_game") is None


def _require_learnable(piece: Abilities) -> None:
    for index, learnt in enumerate(piece.learnt):
        if learnt.moment not in piece.__struct_fields__:
            raise Malformed("learnt_elsewhere", "learnt", index, "moment")
        if any(earlier.moment == learnt.moment for earlier in piece.learnt[:index]):
            raise Malformed("learnt_twice", "learnt", index, "moment")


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
        _require_learnable(self)
        _require_cost("cost", self.cost)
        _require_resources("income", self.income)
        if self.on_build is None:
            return
        if self.on_build.pay:
            raise Malformed("on_build_pays", "on_build", "pay")
        for index, option in enumerate(self.on_build.choice):
            if option.pay:
                raise Malformed("on_build_pays", "on_build", "choice", index, "pay")


class Advisor(Abilities, frozen=True):
    name: str
    cost: Amounts = NOTHING
    vp: Number = 0

    def __post_init__(self) -> None:
        _require_learnable(self)
        _require_cost("cost", self.cost)


class Sector(Value, frozen=True):
    actions: Number | None = None
    gain: Amounts = NOTHING
    choice: Annotated[tuple[Amounts, ...], _A_CHOICE] = ()


SECTORS = ("low", "medium", "high")
SECTOR_STARTS = (0, 4, 7)
USUAL_CUBES = (3, 4, 5)


class Civilization(Abilities, frozen=True):
    name: str
    start: Amounts
    mobilisation: tuple[Sector, Sector, Sector] = (Sector(), Sector(), Sector())

    def __post_init__(self) -> None:
        _require_learnable(self)
        _require_resources("start", self.start)

    def cubes(self, sector: int) -> int:
        printed = self.mobilisation[sector].actions
        return USUAL_CUBES[sector] if printed is None else max(0, printed)


CIVILIZATION_NAMES = ("Human", "Alkari", "Bulrathi", "Darlok", "Meklar", "Mrrshan", "Psilon")
STAND_IN_BOARD = Civilization("Unknown", NOTHING, undescribed=True)  # for a player who named none


def is_stand_in(board: Civilization) -> bool:
    """Whether a board only fills its place in a record. Other programs may give theirs any name.

    A blank board with one of the box's names is a real choice, whose numbers are still missing.
    """
    return board.name not in CIVILIZATION_NAMES and replace(board, name=STAND_IN_BOARD.name) == STAND_IN_BOARD


Piece = Card | Advisor | Civilization
PIECE_TYPES: dict[Kind, type[Piece]] = {"card": Card, "advisor": Advisor, "civilization": Civilization}


def has_ability_in_play(piece: Piece) -> bool:
    """Whether covering this piece would switch something off."""
    return bool(piece.start_of_round or piece.activation or piece.triggers) or piece.modifiers != NO_MODIFIERS
