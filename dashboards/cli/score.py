"""What `orion-companion score` prints."""

import json
import sys
from dataclasses import asdict
from pathlib import Path
from typing import Any

from companion import Game, InvalidRecord, Refused
from companion.api.game import ledger_of
from companion.errors import failure_sentence
from companion.wording.results import describe_missing
from companion.wording.words import words_in
from dashboards.cli.exit_status import REFUSED, UNUSABLE
from dashboards.hosts.printing import printable


def score_file(file: str, *, as_json: bool) -> int:
    """Prints one file's result and returns its exit status."""
    sys.set_int_max_str_digits(0)  # gains `per` a counter compound, so a legal score has no largest size
    try:
        game = Game.load(Path(file))
    except (Refused, InvalidRecord) as error:
        if as_json:
            failure = {"move": error.move, "rule": error.rule, "message": str(error)}
            print(json.dumps({"file": file, "ok": False, "error": failure}))
        else:
            print(printable(f"{file}: {failure_sentence(words_in(), error)}"), file=sys.stderr)
        return REFUSED if isinstance(error, Refused) else UNUSABLE
    if as_json:
        print(json.dumps({"file": file, "ok": True, **_summary(game)}))
    else:
        _print_standings(file, game)
    return 0


def _summary(game: Game) -> dict[str, Any]:
    # Unlike `Standings`, this gives winners on the last known values, beside each player's `incomplete`.
    now, ranking = game.now, ledger_of(game).steps[-1].ranking
    over = now.phase == "over"
    return {
        "round": now.round,
        "phase": now.phase,
        "turn": now.turn,
        "first_player": now.first_player,
        "ended_by": now.ended_by,
        "winners": ranking.leaders if over else (),
        "decided_by": ranking.decided_by if over else None,
        "players": [asdict(player) for player in now.players.values()],
    }


def _print_standings(file: str, game: Game) -> None:
    from rich.console import Console  # scripts that ask for JSON needn't wait for it
    from rich.table import Table

    words, now, standings = words_in(), game.now, game.standings()
    ranking = ledger_of(game).steps[-1].ranking
    table = Table(box=None)
    for key in (
        "result.rank",
        "result.player",
        "quantity.vp",
        "quantity.loyalty",
        "result.cards",
        "result.total",
    ):
        table.add_column(words(key), justify="left" if key == "result.player" else "right", overflow="fold")
    for player in standings.players:
        total = f"{player.total}{'*' if player.incomplete else ''}"
        rank = "?" if ranking.awaited else player.rank
        table.add_row(
            *map(str, (rank, printable(player.name), player.vp, player.loyalty, player.card_vp, total))
        )
    stage = words("cli.finished" if now.phase == "over" else "cli.unfinished", round=now.round)
    notes = list(standings.tiebreak) if len(standings.tiebreak) > 1 else []
    if ranking.awaited:
        notes += [describe_missing(words, score) for score in ranking.scores if score.missing]
    elif ranking.incomplete:
        notes.append(words("result.incomplete"))
    console = Console(markup=False, emoji=False, highlight=False)
    console.print(printable(f"{file}: {standings.headline} ({stage})"), soft_wrap=True)
    console.print(table)
    for note in notes:
        console.print(printable(note), soft_wrap=True)
    console.print()
