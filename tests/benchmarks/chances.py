"""Whether the chance to win can be believed, on games that it wasn't fitted on.

Run: python -m tests.benchmarks.chances
It compares with the model of the first release, and draws docs/pictures/calibration.svg.
"""

import sys
from types import ModuleType

import numpy as np
from msgspec.structs import replace

from companion.analytics.chances import ChanceCurve, chances_by_rounds, is_decided
from companion.formats.record import record_from
from companion.practice import GreedyBot, SearchBot
from companion.practice.box import playable
from companion.rules.setup import Pieces
from companion.rules.values import Rules
from tests.benchmarks.bot_games import FOLDER, bot_games
from tests.benchmarks.first_release import ROOT, released_file
from tests.samples import sample

SEED, BINS = 2000, 10


def released_chances():
    module = sys.modules.setdefault("released_chances", ModuleType("released_chances"))
    exec(released_file("companion/analytics/chances.py"), module.__dict__)
    module.MODEL = FOLDER / "released-chances.json"
    module.MODEL.write_bytes(released_file("data/practice/chances.json"))
    return lambda steps: [module.chances_of(step.position, step.ranking) for step in steps]


def our_chances(steps):
    return list(map(ChanceCurve().after, steps))


def another_box():
    """The made-up cards of the tests' evenings, which have nothing to do with the practice box."""
    setup = record_from(sample("first-evening")).setup
    cards = {key: replace(card, copies=-(-90 // len(setup.cards))) for key, card in setup.cards.items()}
    return playable(Pieces(cards=cards, advisors=setup.advisors, civilizations=setup.civilizations), 4)


def testing_games(games=300, seed=SEED):
    quick = [SearchBot(0)]
    early = Rules(cards_to_end=13, starting_loyalty=4, attack_loyalty=2)
    return {
        "`search`": bot_games("search", [SearchBot()], games * 2 // 3, seed + 4),
        "`SearchBot(0)`": bot_games("quick", quick, games, seed),
        "`greedy`": bot_games("greedy", [GreedyBot()], games, seed + 1),
        "another box": bot_games("another-box", quick, games, seed + 2, own_box=another_box()),
        "early endings": bot_games("early", [*quick, GreedyBot()], games, seed + 3, rules=early),
    }


class Figures:
    def __init__(self):
        self.moved, self.gained, self.brier, self.said, self.came = [], [], [], [], []

    def add(self, curve, is_open):
        """A game's chances, with a row for each step. The last is its result."""
        self.moved.append((np.diff(curve, axis=0) ** 2).sum())
        self.gained.append(((curve[-1] - curve[0]) ** 2).sum())
        self.brier.append(((curve[is_open] - curve[-1]) ** 2).mean())
        self.said += curve[is_open].ravel().tolist()
        self.came += np.tile(curve[-1], sum(is_open)).tolist()

    def calibration(self):
        """For each bin: the chance said, the share that won, and its share of all estimates."""
        said, came = np.array(self.said), np.array(self.came)
        bins = np.minimum((said * BINS).astype(int), BINS - 1)
        return [
            (said[at].mean(), came[at].mean(), at.mean()) for at in (bins == each for each in np.unique(bins))
        ]

    def __str__(self):
        off = sum(abs(said - came) * share for said, came, share in self.calibration())
        return f"{sum(self.moved) / sum(self.gained):.2f} | {np.mean(self.brier):.4f} | {100 * off:.1f}"


def measured(games, models):
    figures = [Figures() for _ in models]
    for steps in games:
        is_open = [not is_decided(step.position) for step in steps]
        for each, estimate in zip(figures, models, strict=True):
            each.add(np.array(estimate(steps)), is_open)
    return figures


def by_rounds(games):
    """As if only VP and loyalty had been noted, at the end of each round."""
    figures = Figures()
    for steps in games:
        curve = [[1 / len(steps[0].totals)] * len(steps[0].totals)]
        for step in (step for step in steps if step.position.phase == "end"):
            boards = tuple(
                replace(board, stated=frozenset({"vp", "loyalty"})) for board in step.position.boards
            )
            curve.append(chances_by_rounds(replace(step.position, boards=boards), step.ranking))
        figures.add(np.array([*curve, steps[-1].ranking.shares]), [True] * len(curve) + [False])
    return figures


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
    dots = "".join(
        f'<circle cx="{x(said)}" cy="{y(came)}" r="5" fill="#1557b0"/>\n' for said, came, _ in points
    )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" width="410" height="400" text-anchor="middle" '
        'font-family="sans-serif" font-size="12"><rect width="410" height="400" fill="#fff"/>\n'
        f'{grid}<path d="M60 350L380 30" stroke="#777" stroke-dasharray="4"/>\n{dots}'
        '<text x="220" y="18" font-size="14">Do players win as often as the model says?</text>\n'
        '<text x="220" y="390">Estimated chance to win</text>\n'
        '<text transform="translate(14 190) rotate(-90)">Share of those who won</text></svg>\n'
    )


def main():
    print("| games | movement | Brier | miscalibration | released: movement | Brier | miscalibration |")
    for name, games in testing_games().items():
        ours, released = measured(games, [our_chances, released_chances()])
        gains = np.subtract(released.brier, ours.brier)
        gain = f"{gains.mean():.4f} ± {1.96 * gains.std() / len(gains) ** 0.5:.4f}"
        print(f"| {len(gains)} of {name} | {ours} | {released} | gain in Brier {gain}", flush=True)
        if name == "`search`":
            (ROOT / "docs" / "pictures" / "calibration.svg").write_text(
                plot(ours.calibration()), encoding="utf-8"
            )
    print(f"| `search`, by rounds | {by_rounds(testing_games()['`search`'])} |")


if __name__ == "__main__":
    main()
