"""Fits the chance-to-win model on bot games, and tests it on others.

Run: python -m tests.benchmarks.fit_chances [GAMES]
It rewrites data/practice/chances.json and docs/calibration.svg.
"""

import json
import sys
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import numpy as np

from companion.analytics.chances import FEATURES, MODEL, STAGES, features_of, is_decided, stage_of
from companion.game.ledger import Ledger
from companion.practice import SearchBot
from companion.practice.simulation import SimulationPlan, play_games
from companion.rules.setup import MOST_PLAYERS

PLOT = Path(__file__).parents[2] / "docs" / "calibration.svg"
FITTING_SEED, TESTING_SEED = 1000, 2000
EVERY = 3  # moves; neighbouring positions say nearly the same
RIDGE = 30.0
BINS = 10


class Positions:
    """Arrays with a row for each undecided position. An empty seat is masked out."""

    def __init__(self, games, seed):
        rows = []
        with ProcessPoolExecutor() as executor:
            for players in (2, 3, 4):
                for played in play_games(
                    SimulationPlan((SearchBot(0),) * players, seed + players), games, executor
                ):
                    rows += self._rows(played.record, game=len(rows))
        self.game, self.stage, self.plain, self.features, self.won, self.seated = map(
            np.array, zip(*rows, strict=True)
        )

    def _rows(self, record, game):
        steps = Ledger(record).steps
        end, empty = steps[-1].ranking, MOST_PLAYERS - len(record.setup.players)
        won = end.shares + [0] * empty
        seated = [True] * len(end.ranks) + [False] * empty
        for step in steps[::EVERY]:
            if not is_decided(step.position):
                features = features_of(step.position, step.ranking) + [[0] * len(FEATURES)] * empty
                totals = [[total] for total in (*step.totals, *[0] * empty)]
                yield game, stage_of(step.position), totals, features, won, seated


def predict(features, weights, seated):
    strengths = np.where(seated, (features * weights).sum(axis=2), -np.inf)
    odds = np.exp(strengths - strengths.max(axis=1, keepdims=True))
    return odds / odds.sum(axis=1, keepdims=True)


def fit_stage(features, won, seated):
    """A conditional logit, by Newton's method."""
    weights = np.zeros(features.shape[2])
    for _ in range(25):
        chances = predict(features, weights, seated)
        centred = features - np.einsum("ps,psf->pf", chances, features)[:, None]
        slope = np.einsum("ps,psf->f", won - chances, features) - RIDGE * weights
        bend = np.einsum("ps,psf,psg->fg", chances, centred, centred) + RIDGE * np.eye(len(weights))
        weights += np.linalg.solve(bend, slope)
    return weights


def fit(data, features):
    stages = (data.stage == stage for stage in range(STAGES))
    return np.array([fit_stage(features[rows], data.won[rows], data.seated[rows]) for rows in stages]).round(
        4
    )


def squared_errors(data, chances):
    """For each position, the mean over its players."""
    return ((chances - data.won) ** 2).sum(axis=1) / data.seated.sum(axis=1)


def calibration(data, chances):
    said, came = chances[data.seated], data.won[data.seated]
    bins = np.minimum((said * BINS).astype(int), BINS - 1)
    return [(said[bins == each].mean(), came[bins == each].mean()) for each in np.unique(bins)]


def plot(points):
    def x(share):
        return round(60 + 320 * share, 1)

    def y(share):
        return round(350 - 320 * share, 1)

    grid = "".join(
        f'<path d="M{x(tick)} 30V350M60 {y(tick)}H380" stroke="#ddd"/>'
        f'<text x="{x(tick)}" y="368">{tick:.0%}</text><text x="38" y="{y(tick) + 4}">{tick:.0%}</text>\n'
        for tick in np.linspace(0, 1, 6)
    )
    dots = "".join(f'<circle cx="{x(said)}" cy="{y(came)}" r="5" fill="#1557b0"/>\n' for said, came in points)
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="410" height="400" text-anchor="middle" '
        'font-family="sans-serif" font-size="12"><rect width="410" height="400" fill="#fff"/>\n'
        f'{grid}<path d="M60 350L380 30" stroke="#777" stroke-dasharray="4"/>\n{dots}'
        '<text x="220" y="18" font-size="14">Do players win as often as the model says?</text>\n'
        '<text x="220" y="390">Estimated chance to win</text>\n'
        '<text transform="translate(14 190) rotate(-90)">Share of those who won</text></svg>\n'
    )


def main(games="1000"):
    fitting, testing = Positions(int(games), FITTING_SEED), Positions(int(games) // 2, TESTING_SEED)
    weights, plain_weights = fit(fitting, fitting.features), fit(fitting, fitting.plain)
    chances = predict(testing.features, weights[testing.stage][:, None], testing.seated)
    plain = predict(testing.plain, plain_weights[testing.stage][:, None], testing.seated)
    ours, theirs = squared_errors(testing, chances), squared_errors(testing, plain)
    gains = np.array([(theirs - ours)[testing.game == game].mean() for game in np.unique(testing.game)])
    points = calibration(testing, chances)
    rows = ",\n".join(f"    {json.dumps(row)}" for row in weights.tolist())
    MODEL.write_text(
        f'{{\n  "features": {json.dumps(FEATURES)},\n  "weights": [\n{rows}\n  ]\n}}\n', encoding="utf-8"
    )
    PLOT.write_text(plot(points), encoding="utf-8")
    print(f"Fitted on {len(np.unique(fitting.game))} games, tested on {len(gains)} ({len(ours)} positions).")
    print(f"Brier score {ours.mean():.4f}; from the score and round alone {theirs.mean():.4f}.")
    print(f"Gain for each game {gains.mean():.4f} ± {1.96 * gains.std() / len(gains) ** 0.5:.4f}.")
    print(f"Worst of {len(points)} bins: {max(abs(said - came) for said, came in points):.1%} off.")


if __name__ == "__main__":
    main(*sys.argv[1:])
