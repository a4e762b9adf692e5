"""The seven quantities that a player has, and bundles of them."""

from collections.abc import Iterable
from typing import Annotated, Literal, get_args

from msgspec import Meta, Struct
from msgspec.structs import astuple

LARGEST = 999
Number = Annotated[int, Meta(ge=-LARGEST, le=LARGEST)]
NotNegative = Annotated[int, Meta(ge=0, le=LARGEST)]
Positive = Annotated[int, Meta(ge=1, le=LARGEST)]

Resource = Literal["food", "ships", "tools"]
Quantity = Literal["food", "ships", "tools", "loyalty", "vp", "hand", "actions"]
RESOURCES: tuple[Resource, ...] = get_args(Resource)
QUANTITIES: tuple[Quantity, ...] = get_args(Quantity)
PAYABLE: tuple[Quantity, ...] = QUANTITIES[:-1]


class Malformed(ValueError):
    """Raised by a value that has the right types but makes no sense."""

    def __init__(self, problem: str, *path: str | int) -> None:
        super().__init__(f"{'.'.join(map(str, path))}: {problem.replace('_', ' ')}")
        self.problem = problem
        self.path = path


class Value(Struct, frozen=True, omit_defaults=True, repr_omit_defaults=True, forbid_unknown_fields=True):
    """Anything that is written in a game record."""


class Amounts(Value, frozen=True, gc=False):
    """A cost, a gain, or all that a player holds. Spelling out its sums makes them twice as quick."""

    food: Number = 0
    ships: Number = 0
    tools: Number = 0
    loyalty: Number = 0
    vp: Number = 0
    hand: Number = 0
    actions: Number = 0

    def __getitem__(self, quantity: Quantity) -> int:
        amount: int = getattr(self, quantity)
        return amount

    def __bool__(self) -> bool:
        return self != NOTHING

    def __add__(self, other: "Amounts") -> "Amounts":
        return Amounts(
            self.food + other.food,
            self.ships + other.ships,
            self.tools + other.tools,
            self.loyalty + other.loyalty,
            self.vp + other.vp,
            self.hand + other.hand,
            self.actions + other.actions,
        )

    def __sub__(self, other: "Amounts") -> "Amounts":
        return Amounts(
            self.food - other.food,
            self.ships - other.ships,
            self.tools - other.tools,
            self.loyalty - other.loyalty,
            self.vp - other.vp,
            self.hand - other.hand,
            self.actions - other.actions,
        )

    def __mul__(self, times: int) -> "Amounts":
        return Amounts(*[amount * times for amount in astuple(self)])

    def negated(self) -> "Amounts":
        return Amounts(
            -self.food, -self.ships, -self.tools, -self.loyalty, -self.vp, -self.hand, -self.actions
        )

    def above_zero(self) -> "Amounts":
        return Amounts(
            self.food if self.food > 0 else 0,
            self.ships if self.ships > 0 else 0,
            self.tools if self.tools > 0 else 0,
            self.loyalty if self.loyalty > 0 else 0,
            self.vp if self.vp > 0 else 0,
            self.hand if self.hand > 0 else 0,
            self.actions if self.actions > 0 else 0,
        )

    def covers(self, price: "Amounts") -> bool:
        """Paying no loyalty is possible even for one who has less than none."""
        return (
            self.food >= price.food
            and self.ships >= price.ships
            and self.tools >= price.tools
            and self.hand >= price.hand
            and self.vp >= price.vp
            and (self.loyalty >= price.loyalty or not price.loyalty)
        )

    def items(self) -> list[tuple[Quantity, int]]:
        """The quantities that are not zero."""
        return [pair for pair in zip(QUANTITIES, astuple(self), strict=True) if pair[1]]


NOTHING = Amounts()


def only(quantity: Quantity, amount: int) -> Amounts:
    return Amounts(**{quantity: amount})


def total_of(bundles: Iterable[Amounts]) -> Amounts:
    return sum((bundle for bundle in bundles if bundle != NOTHING), NOTHING)
