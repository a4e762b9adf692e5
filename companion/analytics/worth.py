"""Rules of thumb for what a piece is worth, in points. They are opinions, not rules."""

from functools import lru_cache
from typing import NamedTuple

from companion.rules.amounts import Amounts
from companion.rules.definitions import COLOURS, Card, Civilization, Consequence, Effect, Modifiers, Piece

FOOD, SHIP, TOOL = 1.0, 1.4, 2.4  # in goods: between the trade rate and what cards ask for
GOOD, CARD, ACTION, LOYALTY = 0.42, 0.9, 2.0, 0.75  # in points, in the middle of a game
HARM = 0.6  # an opponent's loss, against one's own gain
_TIMES_A_ROUND = {
    "build": 1.6,
    "attack": 0.8,
    "attacked": 0.6,
    "research": 0.7,
    "transform": 0.4,
    "hire": 0.1,
}
_SELDOM = 0.35
_GROWTH_A_ROUND = dict.fromkeys(COLOURS, 0.45) | {
    "cards": 1.7,
    "colours": 0.3,
    "systems": 0.3,
    "full_systems": 0.3,
}
_USUAL_COUNT = 3


class Worth(NamedTuple):
    each_round: float  # while it is a source
    growth: float  # what its end-of-game scoring gains in a round
    at_once: float  # printed points and `on_build`


def goods(amounts: Amounts) -> float:
    return amounts.food * FOOD + amounts.ships * SHIP + amounts.tools * TOOL


def points(amounts: Amounts) -> float:
    return (
        goods(amounts) * GOOD
        + amounts.vp
        + amounts.loyalty * LOYALTY
        + amounts.hand * CARD
        + amounts.actions * ACTION
    )


def _consequence(part: Consequence) -> float:
    times = 1 if part.per is None else _USUAL_COUNT / part.every
    own = points(part.gain) * times + (part.draw - part.discard * 0.7) * CARD
    return (own - HARM * (points(part.others) + points(part.target))) * (1 if part.only_if is None else 0.5)


def _effect(effect: Effect | None) -> float:
    if effect is None:
        return 0
    best_option = max((_consequence(option) - points(option.pay) for option in effect.choice), default=0)
    return _consequence(effect) - points(effect.pay) + best_option


def _modifiers(each: Modifiers) -> float:
    by_colour = sum(points(each.colour_discounts[colour]) for colour in COLOURS)
    return (
        1.1 * points(each.discount)
        + 0.35 * by_colour
        + 0.8 * (each.attack_vp - each.attack_ships * SHIP * GOOD)
        + 0.7 * each.research_draw * CARD
        + 0.3 * (each.propaganda * LOYALTY + points(each.trade_take) - points(each.trade_give))
        + 0.05 * each.hand_limit
        + 0.2 * each.max_systems
        + 0.9 * each.protected
    )


@lru_cache(maxsize=4096)
def worth_of(piece: Piece) -> Worth:
    each_round = _modifiers(piece.modifiers) + max(0, _effect(piece.start_of_round))
    if (activation := piece.activation) is not None:
        net = _effect(activation) - ACTION * (activation.cube == "action")
        each_round += 0.6 * max(0.2, net) * min(activation.uses, 2)
    for trigger in piece.triggers:
        often = _TIMES_A_ROUND.get(trigger.when, _SELDOM) * (1 if trigger.colour is None else 0.25)
        each_round += often * _consequence(trigger)
    growth = sum(
        line.vp / line.every * (0.3 if line.per_set else _GROWTH_A_ROUND.get(line.per or "", 0))
        for line in piece.end_of_game
    )
    printed = 0 if isinstance(piece, Civilization) else piece.vp
    return Worth(each_round, growth, printed + (_effect(piece.on_build) if isinstance(piece, Card) else 0))
