"""Each player's chance to win, estimated from the public position by a model fitted on bot games."""

from collections.abc import Sequence
from functools import cache
from math import dist, exp, sqrt
from operator import mul

import msgspec
from msgspec import Struct

from companion.analytics.chance_features import (
    at_next_action,
    bounded,
    collapse_signs,
    cubes_left,
    features_of,
    rounds_by_the_rules,
    rounds_left,
)
from companion.bundled import PRACTICE
from companion.game.steps import Step
from companion.rules.moves import Adjust, Redefine, Set
from companion.rules.position import Position
from companion.rules.rounds import endings_met
from companion.rules.scoring import Ranking, ranking_of

MODEL = PRACTICE / "chances.json"
_USUAL_SWINGS = 1.3  # the leads' squared steps for each unit of luck spent, in the search bot's games
_TRUST = 2  # in that figure, as so much luck spent: about half a round's
_LARGEST_SWING, _TAMEST, _WILDEST = 40, 0.5, 25
_LUCK_A_PIECE = 0.9  # whose points at the end aren't known, by how practice cards' differ


class Model(Struct):
    """A small network guesses the points that a player has yet to gain. The rest is luck, of a known size."""

    features: list[str]
    direct: list[float]  # a weight for each feature
    hidden: list[
        list[float]
    ]  # for each unit: its weight in the answer, its bias, and a weight for each feature
    luck: list[float]  # its variance: a weight for each of `luck_terms`
    collapses: dict[str, float]  # how often the game ended with the round, after each of `collapse_signs`
    by_rounds: dict[str, list[list[float]]]  # for each set of known numbers and of rounds left, their weights


@cache
def model() -> Model:
    return msgspec.json.decode(MODEL.read_bytes(), type=Model)


def is_decided(position: Position) -> bool:
    return position.phase == "over" or (position.phase == "end" and bool(endings_met(position)))


def luck_terms(position: Position, rounds: float) -> list[float]:
    return [1, cubes_left(position), min(rounds, 1), rounds]


def _dot(weights: Sequence[float], values: Sequence[float]) -> float:
    return float(sum(map(mul, weights, values)))


def _shares(strengths: Sequence[float]) -> list[float]:
    odds = [exp(strength - max(strengths)) for strength in strengths]
    return [each / sum(odds) for each in odds]


def _expected_leads(position: Position, ranking: Ranking, rounds: float) -> list[float]:
    """Each seat's final total against the table's mean, with so many rounds to come."""
    fitted, expected = model(), []
    for seen, score in zip(features_of(position, rounds), ranking.scores, strict=True):
        values = list(seen.values())
        units = (weight * max(0, bias + _dot(row, values)) for weight, bias, *row in fitted.hidden)
        expected.append(bounded(score.total) + _dot(fitted.direct, values) + sum(units))
    return [each - sum(expected) / len(expected) for each in expected]


def _luck(position: Position, rounds: float) -> float:
    """Its variance. An end by cards that is only likely leaves half a round's more."""
    cut_short = min(1, rounds_by_the_rules(position) - rounds) if rounds else 0
    return _dot(model().luck, luck_terms(position, rounds + cut_short / 2))


def _uncounted_luck(position: Position, ranking: Ranking) -> float:
    waiting = (
        board for board, score in zip(position.boards, ranking.scores, strict=True) if score.incomplete
    )
    pieces = (position.setup.of(kind)[piece] for board in waiting for kind, piece in board.pieces)
    return _LUCK_A_PIECE * sum(piece.counted_by_hand for piece in pieces) / len(position.boards)


class ChanceCurve:
    """Takes a game's steps in order. The more its leads have swung, the more luck it expects."""

    def __init__(self) -> None:
        self._leads: list[float] = []
        self._first_luck = self._swings = 0.0

    def _wildness(self, leads: list[float], luck: float, is_correction: bool) -> float:
        if self._leads and not is_correction:
            self._swings += min(_LARGEST_SWING, dist(leads, self._leads) ** 2 / (len(leads) - 1))
        self._leads, self._first_luck = leads, self._first_luck or luck
        spent = max(0, self._first_luck - luck)
        return min(_WILDEST, max(_TAMEST, (_TRUST + self._swings / _USUAL_SWINGS) / (_TRUST + spent)))

    def after(self, step: Step) -> list[float]:
        """In seat order. They sum to 1."""
        position, ranking = step.position, step.ranking
        if not is_decided(position) and position.phase != "actions":
            ranking = ranking_of(position := at_next_action(position))
        if is_decided(position):
            return ranking.shares
        rounds = rounds_left(position)
        leads, luck = _expected_leads(position, ranking, rounds), _luck(position, rounds)
        wildness = self._wildness(leads, luck, isinstance(step.move, Adjust | Set | Redefine))
        uncounted = _uncounted_luck(position, ranking)
        going_on = _shares([each / sqrt(luck * wildness + uncounted) for each in leads])
        ends = max((model().collapses.get(sign, 0) for sign in collapse_signs(position)), default=0)
        if not (ends and rounds):
            return going_on
        spread = sqrt(_luck(position, 0) * wildness + uncounted)
        ending = _shares([each / spread for each in _expected_leads(position, ranking, 0)])
        return [ends * now + (1 - ends) * later for now, later in zip(ending, going_on, strict=True)]


def stated_numbers(ranking: Ranking, *, with_cards: bool) -> list[list[int]]:
    return [
        [bounded(each) for each in (score.vp, score.loyalty, score.card_vp)[: 2 + with_cards]]
        for score in ranking.scores
    ]


def chances_by_rounds(position: Position, ranking: Ranking) -> list[float] | None:
    """At a round's end, from the numbers that everyone stated in it. None without their VP and loyalty."""
    stated = frozenset.intersection(*(board.stated for board in position.boards))
    if not stated >= {"vp", "loyalty"}:
        return None
    with_cards, is_last = "card_vp" in stated, bool(position.ended_by or endings_met(position))
    if with_cards and is_last:
        return None if ranking.incomplete else ranking.shares
    rounds = 0 if is_last else rounds_by_the_rules(position)
    weights = model().by_rounds["with_cards" if with_cards else "without_cards"][rounds]
    return _shares([_dot(weights, numbers) for numbers in stated_numbers(ranking, with_cards=with_cards)])
