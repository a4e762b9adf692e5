"""Each player's chance to win, estimated from the public position by a model fitted on bot games."""

import json
from collections.abc import Sequence
from functools import cache
from math import exp, sqrt

from companion.bundled import PRACTICE
from companion.rules.definitions import has_ability_in_play
from companion.rules.position import Board, Position
from companion.rules.readings import income_of, working_pieces
from companion.rules.rounds import endings_met
from companion.rules.scoring import Ranking

MODEL = PRACTICE / "chances.json"
FEATURES = (
    "total",
    "loyalty",
    "food",
    "ships",
    "tools",
    "food_income",
    "ships_income",
    "tools_income",
    "hand",
    "actions",
    "abilities",
    "scoring",
)
STAGES = 8  # by the rounds still to come; a longer game starts in the earliest
_FAR = 10**6  # a legal score can outgrow a float
Weights = Sequence[Sequence[float]]  # for each stage, one for each feature


def stage_of(position: Position) -> int:
    if "cards" in endings_met(position):
        return 0
    return max(0, min(STAGES - 1, position.setup.rules.rounds - position.round))


def _bounded(number: int) -> int:
    return max(-_FAR, min(_FAR, number))


def _seen_of(position: Position, board: Board, total: int) -> list[float]:
    setup, holds = position.setup, board.holds
    income = income_of(setup, board)
    abilities = sum(map(has_ability_in_play, working_pieces(setup, board).values()))
    scoring = sum(bool(setup.of(kind)[piece].end_of_game) for kind, piece in board.pieces)
    # In the last round, what is held matters only while there are cubes to spend it.
    usable = 1 if stage_of(position) else min(holds.actions, 3) / 3
    held = (holds.loyalty, holds.food, holds.ships, holds.tools)
    return [
        _bounded(total),
        *(usable * _bounded(each) for each in held),
        income.food,
        income.ships,
        income.tools,
        usable * min(holds.hand, 6),
        _bounded(holds.actions),
        usable * abilities,
        usable * scoring,
    ]


def features_of(position: Position, ranking: Ranking) -> list[list[float]]:
    """One row for each seat. In the last round the same lead counts for more as the cubes run out."""
    cubes = sum(_bounded(board.holds.actions) for board in position.boards) / len(position.boards)
    weight = 1 if stage_of(position) else 1 / sqrt(cubes + 0.25)
    return [
        [weight * each for each in _seen_of(position, board, score.total)]
        for board, score in zip(position.boards, ranking.scores, strict=True)
    ]


def is_decided(position: Position) -> bool:
    return position.phase == "over" or (position.phase == "end" and bool(endings_met(position)))


@cache
def _weights() -> Weights:
    weights: Weights = json.loads(MODEL.read_bytes())["weights"]
    return weights


def chances_of(position: Position, ranking: Ranking) -> list[float]:
    """In seat order. They sum to 1."""
    if is_decided(position):
        return ranking.shares
    weights = _weights()[stage_of(position)]
    rows = features_of(position, ranking)
    strengths = [sum(weight * value for weight, value in zip(weights, row, strict=True)) for row in rows]
    odds = [exp(strength - max(strengths)) for strength in strengths]
    return [each / sum(odds) for each in odds]
