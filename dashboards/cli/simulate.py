"""The `orion-companion simulate` command."""

import json
from collections.abc import Iterator
from dataclasses import asdict
from pathlib import Path

from rich.console import Console
from rich.progress import track
from rich.table import Table

from companion.api.library import Library, box_in
from companion.errors import CompanionError, StorageError
from companion.formats.files import write_whole
from companion.formats.record import write_record
from companion.formats.validation import convert, quoted
from companion.practice.box import playable
from companion.practice.simulation import Played, Results, SimulationPlan, play_games, results_of
from companion.rules.values import Rules
from companion.wording.words import words_in


def _house_rules(settings: list[str]) -> Rules:
    values = {}
    for setting in settings:
        name, equals, text = (part.strip() for part in setting.lower().partition("="))
        if not equals:
            raise CompanionError("practice.rule_shape", {"given": quoted(setting)})
        try:
            values[name] = json.loads(text)
        except (ValueError, RecursionError):
            values[name] = text
    return convert(values, Rules, ("--rule",))


def plan_of(bots: str, seed: int, rules: list[str], *, own_box: bool, box: str | None) -> SimulationPlan:
    names, pieces = tuple(name.strip().lower() for name in bots.split(",")), None
    if own_box or box is not None:
        with Library() as library:
            pieces = playable(box_in(library, box), len(names))
    return SimulationPlan(names, seed, _house_rules(rules), pieces)


def _saved(games: Iterator[Played], folder: Path, count: int, seed: int) -> Iterator[Played]:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise StorageError("cannot_write", {"path": folder, "cause": error.strerror}) from None
    for number, game in enumerate(games, 1):
        # With the id in the name, another run in the same folder replaces no different game.
        name = f"{seed}-{number:0{len(str(count))}}-{game.record.setup.id}.game.json"
        write_whole(folder / name.lstrip("-"), write_record(game.record))
        yield game


def _print(plan: SimulationPlan, results: Results) -> None:
    words = words_in()
    table = Table(words("simulate.bot"), box=None)
    for column in ("wins", "rate", "interval", "total"):
        table.add_column(words(f"simulate.{column}"), justify="right")
    for name, wins, (low, high), total in zip(
        results.bots, results.wins, results.intervals, results.mean_totals, strict=True
    ):
        table.add_row(
            name, f"{wins:g}", f"{wins / results.games:.1%}", f"{low:.1%} - {high:.1%}", f"{total:.1f}"
        )
    print(words("practice.label" if plan.own_box is None else "simulate.own_box"))
    Console().print(table)
    endings = ", ".join(
        f"{words(f'simulate.ending.{ending}')} {count}" for ending, count in results.endings.items()
    )
    print(
        words("simulate.summary", count=results.games, rounds=f"{results.mean_rounds:.1f}", endings=endings)
    )


def run_simulation(plan: SimulationPlan, count: int, out: Path | None, *, as_json: bool) -> None:
    games, terminal = play_games(plan, count), Console(stderr=True)
    if out is not None:
        games = _saved(games, out, count, plan.seed)
    # No thread to redraw the bar: the workers may be forked.
    shown = track(
        games,
        words_in()("simulate.playing"),
        count,
        auto_refresh=False,
        console=terminal,
        transient=True,
        disable=not terminal.is_terminal,
    )
    results = results_of(plan, iter(shown))
    if as_json:
        print(json.dumps(asdict(results)))
    else:
        _print(plan, results)
