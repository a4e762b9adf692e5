"""Whether the review finds a mistake that was planted in a game between search bots.

Run: python -m tests.benchmarks.review [tuning]
"""

import sys
import time
from statistics import mean

from companion.game.ledger import Ledger
from companion.practice.box import practice_box
from companion.practice.reviewing.verdicts import COSTLIEST, review_of
from tests.benchmarks.planted_mistakes import TESTING_SEEDS, TUNING_SEEDS, case


def reviewed(record, player):
    return review_of(Ledger(record).steps, record.setup.names.index(player), practice_box())


def figures_of(seed):
    planted, start = case(seed), time.process_time()
    spoilt = reviewed(planted.record, planted.player)
    seconds = time.process_time() - start
    untouched = reviewed(planted.untouched, planted.player)
    by_loss = sorted(spoilt.verdicts, key=lambda each: -each.loss)
    found = next((each for each in by_loss if each.move == planted.move), None)
    accused = max((each.loss for each in untouched.costliest), default=0)
    return {
        "players": len(planted.record.setup.names),
        "in the top three by loss": found in by_loss[:COSTLIEST],
        "among the three that the report tells": found in spoilt.costliest,
        "by chance": min(1, COSTLIEST / len(by_loss)),
        "untouched, accused of 3 points or more": accused >= 3,
        "untouched, accused of the planted loss or more": accused >= planted.loss,
        "untouched, accused of as much as the review gave the planted move": accused
        >= max(1, found.loss if found else 0),
        "untouched, accused of anything": accused > 0,
        "planted loss by playouts": planted.loss,
        "planted loss by the review": found.loss if found else 0,
        "seconds for a player": seconds,
    }


def summary(games):
    for key in list(games[0])[1:]:
        by_size = (mean(game[key] for game in games if game["players"] == size) for size in (2, 3, 4))
        print(
            f"| {key} | {mean(game[key] for game in games):.3f} |",
            " | ".join(f"{each:.3f}" for each in by_size),
            "|",
        )


def main(which="testing"):
    print("| | all | 2 players | 3 | 4 |")
    summary(list(map(figures_of, TUNING_SEEDS if which == "tuning" else TESTING_SEEDS)))


if __name__ == "__main__":
    main(*sys.argv[1:])
