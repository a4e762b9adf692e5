"""Fits the chance-to-win model on bot games, and rewrites data/practice/chances.json.

Run: python -m tests.benchmarks.fit_chances
"""

from collections import defaultdict
from itertools import chain

import msgspec
import numpy as np

from companion.analytics import chance_features as features
from companion.analytics.chances import MODEL, Model, is_decided, luck_terms, stated_numbers
from companion.practice import GreedyBot, SearchBot
from companion.rules.scoring import ranking_of
from companion.rules.setup import MOST_PLAYERS
from companion.rules.values import Rules
from tests.benchmarks.bot_games import bot_games

UNITS, EPOCHS, BATCH, DECAY = 16, 30, 512, 1e-3
STEADINESS = 8.0  # what a squared step between two moves costs, against a squared error in the final total
SEED, SEARCH_GAMES = 1000, 210


def fitting_games():
    quick = [SearchBot(0)]
    return chain(
        bot_games("search", [SearchBot()], SEARCH_GAMES, SEED + 4),
        bot_games("quick", quick, 900, SEED),
        bot_games("mixed", [*quick, GreedyBot()], 150, SEED + 1),
        # Standard games between bots hardly ever end early.
        bot_games("few-cards", quick, 150, SEED + 2, rules=Rules(cards_to_end=11)),
        bot_games(
            "low-loyalty",
            [*quick, GreedyBot()],
            240,
            SEED + 3,
            rules=Rules(starting_loyalty=3, attack_loyalty=2),
        ),
    )


def padded(rows):
    return [*rows, *[np.zeros_like(rows[0])] * (MOST_PLAYERS - len(rows))]


class Positions:
    """Arrays with a row for each undecided position, and in it one for each seat. An empty seat is masked."""

    def __init__(self, games):
        rows, self.round_ends, self.collapses = [], [], defaultdict(list)
        for game, steps in enumerate(games):
            end = steps[-1]
            outcome = padded(end.totals), padded(end.ranking.shares), padded([True] * len(end.totals))
            for step in steps:
                self._note(step, end, outcome)
                if step.position.phase == "actions" or not is_decided(step.position):
                    rows += self._rows(features.at_next_action(step.position), end, game, outcome)
        self.game, self.seen, self.total, self.luck, self.final, self.won, self.seated = (
            np.array(each, dtype=np.float32) for each in zip(*rows, strict=True)
        )

    def _note(self, step, end, outcome):
        position = step.position
        if position.phase == "end":
            left = features.rounds_by_the_rules(position) * (not is_decided(position))
            self.round_ends.append(
                (left, padded(np.array(stated_numbers(step.ranking, with_cards=True))), *outcome[1:])
            )

    def _rows(self, position, end, game, outcome):
        if position.phase != "actions":
            return []
        rounds, is_last = features.rounds_left(position), position.round == end.position.round
        for sign in features.collapse_signs(position) if rounds else ():
            self.collapses[sign].append(is_last)
            rounds *= not is_last  # the network is asked about each of the two futures apart
        seen = features.features_of(position, rounds)
        self.names = list(seen[0])
        totals = [score.total for score in ranking_of(position).scores]
        values = np.array(padded([np.array(list(each.values())) for each in seen]), dtype=np.float32)
        return [(game, values, padded(totals), luck_terms(position, rounds), *outcome)]


def centred(values, seated):
    return (
        values - (values * seated).sum(axis=1, keepdims=True) / seated.sum(axis=1, keepdims=True)
    ) * seated


def shares(strengths, seated):
    odds = np.exp(np.where(seated, strengths - strengths.max(axis=1, keepdims=True), -np.inf))
    return odds / odds.sum(axis=1, keepdims=True)


class Network:
    def __init__(self, size, dice):
        self.weights = [
            dice.normal(0, 0.3, (size, UNITS)),
            np.zeros(UNITS),
            dice.normal(0, 0.3, UNITS),
            np.zeros(size),
        ]

    def expected(self, data, rows):
        """Each seat's final total against the table's mean, and the hidden units."""
        inner, bias, outer, direct = self.weights
        units = np.maximum(0, data.seen[rows] @ inner + bias)
        return centred(data.total[rows] + units @ outer + data.seen[rows] @ direct, data.seated[rows]), units

    def slopes(self, data, rows, units, errors):
        seen, units, errors = (
            data.seen[rows].reshape(errors.size, -1),
            units.reshape(errors.size, -1),
            errors.ravel(),
        )
        back = np.outer(errors, self.weights[2]) * (units > 0)
        return [seen.T @ back, back.sum(axis=0), errors @ units, errors @ seen]


def fit_network(data, steadiness=STEADINESS):
    """Least squares on the final totals, and on the step to the next position, by Adam."""
    dice = np.random.default_rng(SEED)
    network, pairs = Network(data.seen.shape[2], dice), np.flatnonzero(data.game[:-1] == data.game[1:])
    first, second = ([np.zeros_like(each) for each in network.weights] for _ in range(2))
    total = EPOCHS * len(pairs) // BATCH
    for turn in range(1, total + 1):
        rows = dice.choice(pairs, BATCH)
        (now, units), (then, next_units) = network.expected(data, rows), network.expected(data, rows + 1)
        step = steadiness * (now - then)
        own = network.slopes(data, rows, units, now - centred(data.final[rows], data.seated[rows]) + step)
        following = network.slopes(data, rows + 1, next_units, -step)
        for index, weights in enumerate(network.weights):
            slope = (own[index] + following[index]) / BATCH + DECAY * weights
            first[index] += 0.1 * (slope - first[index])
            second[index] += 0.001 * (slope**2 - second[index])
            weights -= (
                0.02 * (1 - turn / total) * first[index] / (np.sqrt(second[index] / (1 - 0.999**turn)) + 1e-8)
            )
    return network


def fit_luck(data, network):
    """The variance under which the search bot's winners are likeliest, along each weight in turn.

    Weaker bots find fewer big plays, so their leads are safer than good players' are.
    """
    rows = np.flatnonzero(data.game < SEARCH_GAMES)
    expected, weights = network.expected(data, rows)[0], np.ones(data.luck.shape[1])

    def surprise(tried):
        chances = shares(expected / np.sqrt(data.luck[rows] @ tried)[:, None], data.seated[rows])
        return -(data.won[rows] * np.log(chances + 1e-9)).sum()

    for factor in np.repeat([2, 1.4, 1.1, 1.03], 4):
        for one in np.eye(len(weights)):
            weights = min((weights * factor ** (one * sign) for sign in (-1, 0, 1)), key=surprise)
    return weights


def fit_logit(numbers, won, seated):
    """A conditional logit, by Newton's method."""
    weights = np.zeros(numbers.shape[2])
    for _ in range(25):
        chances = shares(numbers @ weights, seated)
        off = numbers - np.einsum("ps,psf->pf", chances, numbers)[:, None]
        slope = np.einsum("ps,psf->f", won - chances, numbers) - 30 * weights
        bend = np.einsum("ps,psf,psg->fg", chances, off, off) + 30 * np.eye(len(weights))
        weights += np.linalg.solve(bend, slope)
    return weights


def fit_by_rounds(data):
    left, numbers, won, seated = map(np.array, zip(*data.round_ends, strict=True))
    stages = [left == rounds for rounds in range(features.MOST_ROUNDS + 1)]
    return {
        name: [fit_logit(numbers[at][..., :size], won[at], seated[at]).round(4).tolist() for at in stages]
        for name, size in (("without_cards", 2), ("with_cards", 3))
    }


def write_model(data, steadiness=STEADINESS):
    network = fit_network(data, steadiness)
    inner, bias, outer, direct = network.weights
    fitted = Model(
        data.names,
        direct.round(3).tolist(),
        np.column_stack([outer, bias, inner.T]).round(3).tolist(),
        fit_luck(data, network).round(3).tolist(),
        {sign: round(sum(ended) / (len(ended) + 0.01), 2) for sign, ended in sorted(data.collapses.items())},
        fit_by_rounds(data),
    )
    MODEL.write_bytes(msgspec.json.encode(fitted).replace(b"],", b"],\n") + b"\n")


if __name__ == "__main__":
    write_model(Positions(fitting_games()))
