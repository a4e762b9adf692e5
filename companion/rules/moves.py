"""The moves of a game, exactly as a record writes them."""

from collections.abc import Mapping
from typing import Annotated, Literal, TypeVar

from msgspec import UNSET, Meta, UnsetType
from msgspec.structs import replace

from companion.rules.amounts import Amounts, NotNegative, Number, Quantity, Resource, Value

Kind = Literal["card", "advisor", "civilization"]
# A number is a system, from 1. The mobilisation is a source only while its choice is pending.
Source = Number | Literal["advisor", "civilization", "mobilisation"]
System = Annotated[tuple[str, ...], Meta(min_length=1)]  # card ids, bottom first


class BaseMove(Value, frozen=True, kw_only=True, tag_field="do"):
    at: str | None = None
    note: str | None = None


class Forceable(BaseMove, frozen=True, kw_only=True):
    force: bool = False


class Action(Forceable, frozen=True):
    """What a player does on their turn. Each kind has a row in `action_table`."""

    player: str


class Build(Action, frozen=True, tag="build"):
    """`player` (str) builds `card` (its id) in `system` (int, from 1), with any `target` and `choice`."""

    card: str
    system: Number
    target: str | None = None
    choice: Number | None = None


class Transform(Action, frozen=True, tag="transform"):
    """`player` (str) discards `card` (its id) for its reward, or an unnamed card for `gain` (Amounts)."""

    card: str | None = None
    gain: Amounts | None = None


class Research(Action, frozen=True, tag="research"):
    """`player` (str) draws cards."""


class Activate(Action, frozen=True, tag="activate"):
    """`player` (str) uses `source`: a system (int), "advisor" or "civilization"."""

    source: Source
    target: str | None = None
    choice: Number | None = None


class Attack(Action, frozen=True, tag="attack"):
    """`player` (str) attacks `target` (str)."""

    target: str | None = None


class Trade(Action, frozen=True, tag="trade"):
    """`player` (str) swaps a lot of `give` for one of `take`: "food", "ships" or "tools"."""

    give: Resource
    take: Resource


class Propaganda(Action, frozen=True, tag="propaganda"):
    """`player` (str) gains loyalty."""


class Hire(Action, frozen=True, tag="hire"):
    """`player` (str) hires `advisor` (its id)."""

    advisor: str


class Mulligan(BaseMove, frozen=True, tag="mulligan"):
    """`player` (str) swaps `count` (int) starting cards."""

    player: str
    count: NotNegative


class Resolve(BaseMove, frozen=True, tag="resolve"):
    """`player` (str) runs or skips the start-of-round effect of `source`: a system (int) or a name."""

    player: str
    source: Source
    target: str | None = None
    skip: bool = False
    choice: Number | None = None


class EndRound(Forceable, frozen=True, tag="end_round"):
    """Ends the round. `ending` (str) declares that the table met that end: "loyalty" or "cards"."""

    ending: Literal["loyalty", "cards"] | None = None  # one that the table met, and the engine may not see


class Adjust(BaseMove, frozen=True, tag="adjust"):
    """Corrects the numbers of `player` (str) by `change` (Amounts)."""

    player: str
    change: Amounts


class Set(BaseMove, frozen=True, tag="set"):
    """What a player reads off the cardboard. Whatever it leaves out stays as it is."""

    player: str
    holds: dict[Quantity, Number] = {}  # noqa: RUF012 (not `Amounts`, since a stated 0 is a statement)
    systems: tuple[System, ...] | None = None
    advisor: str | UnsetType | None = UNSET  # None states that the player has none
    card_vp: Number | None = None

    def __hash__(self) -> int:
        return hash((self.player, frozenset(self.holds.items()), self.systems, self.advisor, self.card_vp))


SHOWN = "shown"  # as a note: the table showed what the move did, so it corrects nothing
JOINING = "joining"  # as a `track`'s note: the table is being entered, to go on by moves


class Track(BaseMove, frozen=True, tag="track"):
    """Switches between following every move, and only the numbers that players state each round."""

    by: Literal["moves", "rounds"]
    turn: str | None = None


class Redefine(BaseMove, frozen=True, tag="redefine"):
    """Replaces the definition `old` with `new` (both ids) of that `kind` (str), from here on."""

    kind: Kind
    old: str
    new: str


class CardPoints(BaseMove, frozen=True, tag="card_points"):
    """`player` (str) counts by hand `vp` (int) of the points that their cards score at the end."""

    player: str
    vp: Number


AnyAction = Build | Transform | Research | Activate | Attack | Trade | Propaganda | Hire
# Their tags, spelt out because a type checker can't read them off the classes.
Verb = Literal["build", "transform", "research", "activate", "attack", "trade", "propaganda", "hire"]
Move = AnyAction | Mulligan | Resolve | EndRound | Adjust | Set | Track | Redefine | CardPoints
EffectMove = Build | Activate | Resolve  # may run an effect, and so name a target and a choice
AnyMove = TypeVar("AnyMove", bound=Move)


def verb_of(move: Move | type[Move]) -> str:
    """The move's `do`."""
    return str(move.__struct_config__.tag)


def player_of(move: Move) -> str | None:
    return getattr(move, "player", None)


def is_forced(move: Move) -> bool:
    return isinstance(move, Forceable) and move.force


def forced(move: AnyMove) -> AnyMove:
    return replace(move, force=True)


def names_in(move: Move) -> dict[str, str]:
    """The players that a move names, by the key that names them."""
    keys = ("turn",) if type(move) is Track else ("player", "target")
    return {key: name for key in keys if (name := getattr(move, key, None)) is not None}


def renamed(move: AnyMove, new_names: Mapping[str, str]) -> AnyMove:
    return replace(move, **{key: new_names[name] for key, name in names_in(move).items()})


def pieces_in(move: Move) -> list[tuple[Kind, str]]:
    """The definitions that a move names."""
    if isinstance(move, Build | Transform) and move.card is not None:
        return [("card", move.card)]
    if isinstance(move, Hire):
        return [("advisor", move.advisor)]
    if isinstance(move, Redefine):
        return [(move.kind, move.old), (move.kind, move.new)]
    if type(move) is Set:
        cards: list[tuple[Kind, str]] = [("card", card) for system in move.systems or () for card in system]
        return [*cards, ("advisor", move.advisor)] if isinstance(move.advisor, str) else cards
    return []
