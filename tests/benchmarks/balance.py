"""Prints the practice box's balance table. Run: python -m tests.benchmarks.balance [GAMES]"""

import sys
from collections import Counter, defaultdict
from concurrent.futures import ProcessPoolExecutor
from statistics import mean, quantiles

from companion.analytics.intervals import wilson
from companion.practice import SearchBot
from companion.practice.box import practice_box
from companion.practice.simulation import SimulationPlan, play_games
from companion.rules.moves import AnyAction, Build, Hire, verb_of

PLAYER_COUNTS = (2, 3, 4)


class Tally:
    def __init__(self, players, games, executor):
        self.games, self.players = games, players
        self.wins = defaultdict(list)  # by civilization, seat, card or advisor
        self.offered, self.verbs, self.endings, self.winning_totals = Counter(), Counter(), Counter(), []
        plan = SimulationPlan((SearchBot(0),) * players, seed=players)
        for game in play_games(plan, games, executor):
            self._add(game, dict(zip(plan.names, game.wins, strict=True)))

    def _add(self, game, wins):
        setup, moves = game.record.setup, game.record.moves
        for seat, player in enumerate(setup.players):
            self.wins["seat", seat].append(wins[player.name])
            self.wins["civilization", player.civilization].append(wins[player.name])
        taken = {("card", move.card, move.player) for move in moves if isinstance(move, Build)}
        taken |= {("advisor", move.advisor, move.player) for move in moves if isinstance(move, Hire)}
        for kind, piece, player in taken:
            self.wins[kind, piece].append(wins[player])
        self.offered.update(setup.offer)
        self.verbs.update(verb_of(move) for move in moves if isinstance(move, AnyAction))
        self.endings.update(game.ended_by)
        self.winning_totals.append(max(game.totals))

    def rate(self, *key):
        wins = self.wins[key]
        if not wins:
            return ""
        low, high = wilson(sum(wins), len(wins))
        return f"{mean(wins):.1%} ± {(high - low) * 50:.1f}"

    def totals(self):
        inside = mean(30 <= total <= 70 for total in self.winning_totals)
        return f"{quantiles(self.winning_totals, n=2)[0]:.0f}; {inside:.1%}"


def table(tallies):
    box, rows = practice_box(), {}
    rows["fair win rate"] = [f"{1 / each.players:.1%}" for each in tallies]
    for key, board in box.civilizations.items():
        rows[board.name] = [each.rate("civilization", key) for each in tallies]
    for seat in range(max(PLAYER_COUNTS)):
        rows[f"seat {seat + 1}"] = [each.rate("seat", seat) for each in tallies]
    for ending in ("last_round", "loyalty", "cards"):
        rows[f"games ended by `{ending}`"] = [each.endings[ending] for each in tallies]
    rows["winning total: median; share within 30–70"] = [each.totals() for each in tallies]
    for verb, _ in tallies[0].verbs.most_common():
        rows[f"share of actions: {verb}"] = [
            f"{each.verbs[verb] / each.verbs.total():.1%}" for each in tallies
        ]
    header = ["", *(f"{each.players} players" for each in tallies)]
    lines = [header, ["---"] * len(header), *([name, *cells] for name, cells in rows.items())]
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def least_taken(tallies, kind, most):
    """How often each is taken, for each game in which it could be, and how its takers fare against chance."""
    found = []
    for key, piece in practice_box().of(kind).items():
        games = sum(each.games if kind == "card" else each.offered[key] for each in tallies)
        edges = [win - 1 / each.players for each in tallies for win in each.wins[kind, key]]
        found.append((len(edges) / games, piece.name, mean(edges or [0])))
    listed = (f"{name} {share:.1%} ({edge * 100:+.0f})" for share, name, edge in sorted(found)[:most])
    return f"Least taken {kind}s, with their takers' win rate in points over fair: {', '.join(listed)}."


def main(games="1500"):
    with ProcessPoolExecutor() as executor:
        tallies = [Tally(players, int(games), executor) for players in PLAYER_COUNTS]
    print(table(tallies), *(least_taken(tallies, kind, 5) for kind in ("card", "advisor")), sep="\n\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
