"""Five evenings by moves from an empty box, for groups that play seeded games of the practice box."""

import json
from statistics import mean

from companion.formats.record import write_record
from companion.practice.simulation import SimulationPlan, play_game
from tests.benchmarks.taps import evenings

SEEDS, EVENINGS, BOTS = (101, 102, 103), 5, ("greedy",) * 4


def of_a_group(seed):
    """For each evening: touches a move, numbers corrected, and legal moves that had to be forced."""
    records = [
        json.loads(write_record(play_game(SimulationPlan(BOTS, seed), number).record))
        for number in range(EVENINGS)
    ]
    for record, (table, onlooker) in zip(records, evenings(records, strict=False), strict=True):
        yield table.taps / len(record["moves"]), onlooker.corrections, onlooker.refusals


def rows():
    for number, groups in enumerate(zip(*(list(of_a_group(seed)) for seed in SEEDS), strict=True), 1):
        touches, corrections, refusals = map(mean, zip(*groups, strict=True))
        ours = f"{touches:.2f} touches a move, {corrections:.1f} corrections, {refusals:.1f} forced"
        yield f"evening {number} from an empty box", ours, "", "", "falling"
