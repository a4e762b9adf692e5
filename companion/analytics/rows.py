"""The rows of a game's frames. A row's fields are its frame's columns."""

from typing import NamedTuple


class ScoreRow(NamedTuple):
    move: int
    round: int
    player: str
    vp: int
    loyalty: int
    card_vp: int
    total: int
    rank: int


class ChanceRow(NamedTuple):
    move: int
    round: int
    player: str
    chance: float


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
    points: int


class RungRow(NamedTuple):
    criterion: str
    player: str
    value: int
    best: bool


class ResourceRow(NamedTuple):
    round: int
    player: str
    quantity: str
    held: int
    income: int
    waste: int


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
    cost: int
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
