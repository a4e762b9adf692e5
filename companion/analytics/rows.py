"""The rows of a game's frames. A row's fields are its frame's columns, and None is unknown."""

from typing import NamedTuple


class ScoreRow(NamedTuple):
    move: int
    round: int
    player: str
    vp: int | None
    loyalty: int | None
    card_vp: int | None
    total: int | None
    rank: int | None


class PlottedRow(NamedTuple):
    place: float  # along the axis
    in_rounds: bool  # the axis counts rounds, not moves
    move: int
    round: int
    player: str
    total: int | None
    loyalty: int | None
    chance: float | None
    adds_cards: bool  # the last step of a trajectory that had no card points until then


class ChanceRow(NamedTuple):
    move: int
    round: int
    player: str
    chance: float | None


class LeadRow(NamedTuple):
    move: int
    round: int
    player: str
    previous: str
    total: int


class PointsRow(NamedTuple):
    player: str
    source: str
    name: str
    points: int | None


class RungRow(NamedTuple):
    criterion: str
    player: str
    value: int
    best: bool


class ResourceRow(NamedTuple):
    round: int
    player: str
    quantity: str
    held: int | None
    income: int | None
    waste: int | None


class MobilisationRow(NamedTuple):
    round: int
    player: str
    sector: str
    cubes: int


class ActionRow(NamedTuple):
    player: str
    action: str
    times: int


class AttackRow(NamedTuple):
    move: int
    round: int
    player: str
    target: str


class PieceRow(NamedTuple):
    player: str
    kind: str
    name: str
    move: int
    copies: int
    cost: int | None
    returned: int
    points: int


class TimeRow(NamedTuple):
    move: int
    round: int
    player: str
    seconds: float
    is_break: bool


class CorrectionRow(NamedTuple):
    move: int
    round: int
    player: str
    kind: str
    verb: str
    note: str


class ChangeRow(NamedTuple):
    move: int
    round: int
    player: str
    cause: str
    piece: str
    quantity: str
    change: int
    waste: int
