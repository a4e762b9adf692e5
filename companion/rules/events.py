"""What a move changed, and why."""

from typing import Literal

from msgspec import Struct

from companion.rules.amounts import NOTHING, Amounts
from companion.rules.definitions import Occasion
from companion.rules.moves import Verb
from companion.rules.position import Ending, PieceRef

Cause = Literal[
    "setup",
    "income",
    "mobilisation",
    "start_of_round",
    "cube",
    Verb,
    "on_build",
    "trigger",
    "adjust",  # a correction: also a `set` while tracking by moves
    "set",  # a number stated while tracking by rounds, which corrects nothing
    "track",
    "unused_cubes",
    "hand_limit",
]


class Changed(Struct, frozen=True, gc=False):
    """A player's quantities moved. Summed over a game, these give what the player holds."""

    seat: int
    cause: Cause
    change: Amounts
    waste: Amounts = NOTHING  # lost to a cap
    piece: PieceRef | None = None


class Covered(Struct, frozen=True, gc=False):
    seat: int
    card: str
    lost_ability: bool


class Mobilised(Struct, frozen=True, gc=False):
    seat: int
    sector: int
    cubes: int
    choice: tuple[Amounts, ...] = ()  # the player has yet to take one of these


class Triggered(Struct, frozen=True):
    """What it changed follows, with the cause "trigger"."""

    seat: int
    piece: PieceRef
    when: Occasion


class ConditionUnmet(Struct, frozen=True):
    """An effect, or the option chosen, did nothing."""

    seat: int
    piece: PieceRef


class ManualEffect(Struct, frozen=True):
    """The table has to carry this out itself."""

    seat: int
    piece: PieceRef
    text: str


class RoundStarted(Struct, frozen=True):
    round: int
    first: int


class GameEnded(Struct, frozen=True):
    ended_by: tuple[Ending, ...]


Event = Changed | Covered | Mobilised | Triggered | ConditionUnmet | ManualEffect | RoundStarted | GameEnded
