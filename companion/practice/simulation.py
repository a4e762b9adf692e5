"""Many bot games, on every core."""

import hashlib
import os
import signal
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Executor, Future
from contextlib import nullcontext
from copy import deepcopy
from dataclasses import dataclass
from random import Random
from typing import Any

from msgspec.structs import replace

from companion.analytics.intervals import wilson
from companion.api.game import Game, game_of
from companion.api.library import Library, box_in
from companion.errors import CompanionError
from companion.formats.record import Record, write_record
from companion.formats.validation import convert
from companion.game.ledger import Ledger
from companion.game.made_up import BOTS_PREFIX, PRACTICE_PREFIX
from companion.practice.bots import Bot, bot_named
from companion.practice.box import playable, practice_box
from companion.practice.match import Match, drawn_setup
from companion.practice.view import View, sight_of
from companion.rules.scoring import ranking_of
from companion.rules.setup import FEWEST_PLAYERS, MOST_PLAYERS, Pieces
from companion.rules.values import PRESETS, Rules
from companion.wording.words import words_in

_QUEUED_A_CORE = 4
_MOST_WORKERS = 61  # Windows allows no more


@dataclass(frozen=True)
class SimulationPlan:
    bots: tuple[Bot | str, ...]
    seed: int = 0
    rules: Rules = PRESETS["standard"]
    own_box: Pieces | None = None

    def __post_init__(self) -> None:
        if not FEWEST_PLAYERS <= len(self.bots) <= MOST_PLAYERS:
            raise CompanionError("practice.bot_count", {"given": len(self.bots)})
        for bot in self.bots:
            if isinstance(bot, str):
                bot_named(bot)

    @property
    def names(self) -> tuple[str, ...]:
        kinds = (bot if isinstance(bot, str) else type(bot).__name__[:30] for bot in self.bots)
        return tuple(f"{kind} {number}" for number, kind in enumerate(kinds, 1))


@dataclass(frozen=True)
class Played:
    record: Record
    wins: tuple[float, ...]  # like `totals`, in the plan's order of bots
    totals: tuple[int, ...]
    rounds: int
    ended_by: tuple[str, ...]


def play_out(match: Match, bots: Sequence[Bot]) -> None:
    chances = [Random(f"seat {seat} {match.seed}") for seat in range(len(bots))]
    while (seat := (deal := match.deal).mover) is not None:
        match.play(bots[seat].choose(View(sight_of(deal, seat), chances[seat])))


def play_game(plan: SimulationPlan, number: int) -> Played:
    """It depends on nothing but its arguments, so any worker gives the same game."""
    count, seed = len(plan.bots), f"{plan.seed}/{number}"
    seated = [(seat + number) % count for seat in range(count)]
    names = [plan.names[entry] for entry in seated]
    match = Match(drawn_setup(plan.own_box or practice_box(), names, plan.rules, seed), seed)
    bots = (plan.bots[entry] for entry in seated)
    play_out(match, [bot_named(bot) if isinstance(bot, str) else deepcopy(bot) for bot in bots])
    position = match.deal.position
    ranking, seats = ranking_of(position), [seated.index(entry) for entry in range(count)]
    prefix, title = (PRACTICE_PREFIX, "record_title") if plan.own_box is None else (BOTS_PREFIX, "bots_title")
    record = match.record()
    digest = hashlib.sha256(write_record(record)).hexdigest()[:16]
    labelled = replace(record.setup, id=prefix + digest, title=words_in()(f"practice.{title}"))
    return Played(
        Record(labelled, record.moves),
        tuple(ranking.shares[seat] for seat in seats),
        tuple(ranking.scores[seat].total for seat in seats),
        position.round,
        position.ended_by,
    )


def _processes(count: int) -> Executor:
    """Ctrl+C is left to the parent, or each worker would print a traceback."""
    from concurrent.futures import ProcessPoolExecutor  # the pocket edition has no processes

    return ProcessPoolExecutor(
        min(count, _MOST_WORKERS), initializer=signal.signal, initargs=(signal.SIGINT, signal.SIG_IGN)
    )


def play_games(plan: SimulationPlan, games: int, executor: Executor | None = None) -> Iterator[Played]:
    """In order. Only a few games are ever waiting, so memory stays flat."""
    cores = os.cpu_count() or 1
    if executor is None and (games < 2 or not all(isinstance(bot, str) for bot in plan.bots)):
        # Another process may be unable to import a bot that was written in a notebook.
        yield from (play_game(plan, number) for number in range(games))
        return
    with _processes(min(games, cores)) if executor is None else nullcontext(executor) as pool:
        waiting: deque[Future[Played]] = deque()
        try:
            for number in range(games):
                waiting.append(pool.submit(play_game, plan, number))
                if len(waiting) >= _QUEUED_A_CORE * cores:
                    yield waiting.popleft().result()
            while waiting:
                yield waiting.popleft().result()
        finally:
            for future in waiting:
                future.cancel()


@dataclass(frozen=True)
class Results:
    """Each list has one entry for each bot, in the order given."""

    games: int
    bots: list[str]
    wins: list[float]  # a shared win is split
    intervals: list[tuple[float, float]]  # of the win rate, at 95%
    mean_totals: list[float]
    mean_rounds: float
    endings: dict[str, int]  # a game may meet several


def results_of(plan: SimulationPlan, games: Iterator[Played]) -> Results:
    wins, totals = [0.0] * len(plan.bots), [0] * len(plan.bots)
    count = rounds = 0
    endings: Counter[str] = Counter()
    for game in games:
        count, rounds = count + 1, rounds + game.rounds
        endings.update(game.ended_by)
        for entry in range(len(wins)):
            wins[entry] += game.wins[entry]
            totals[entry] += game.totals[entry]
    intervals = [wilson(each, count) for each in wins]
    return Results(
        count,
        list(plan.names),
        wins,
        intervals,
        [each / count for each in totals],
        rounds / count,
        dict(endings),
    )


def simulate(
    bots: Sequence[Bot | str],
    games: int,
    seed: int = 0,
    *,
    rules: Mapping[str, Any] | None = None,
    library: Library | None = None,
    box: str | None = None,
    executor: Executor | None = None,
    each_game: Callable[[Game], object] | None = None,
) -> Results:
    """Plays two to four bots against each other, with seats rotated.

    A bot is "random", "greedy", "search", or an object with a method `choose(view)`. `rules` are house
    rules, as a record names them. The cards are the practice box's or, given a `library`, those of its
    `box`. Named bots play on every core, and others in this process, unless an `executor` is given.
    """
    if games < 1:
        raise ValueError(f"games must be 1 or more, not {games}")
    if box is not None and library is None:
        raise ValueError("a box needs its library")
    own_box = None if library is None else playable(box_in(library, box), len(bots))
    plan = SimulationPlan(tuple(bots), seed, convert(dict(rules or {}), Rules, ("rules",)), own_box)

    def shown() -> Iterator[Played]:
        for game in play_games(plan, games, executor):
            if each_game is not None:
                each_game(game_of(Ledger(game.record)))
            yield game

    return results_of(plan, shown())
