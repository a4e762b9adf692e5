"""Seeded games between bots, kept in a folder so that each is played once."""

import os
import tempfile
from pathlib import Path

import msgspec

from companion.formats.record import Record
from companion.game.ledger import Ledger
from companion.practice.simulation import SimulationPlan, play_game

FOLDER = Path(os.environ.get("ORION_COMPANION_BOT_GAMES") or Path(tempfile.gettempdir()) / "orion-bot-games")


def bot_games(name, bots, games, seed, **plan):
    """The steps of each. Tables of 2, 3 and 4 take turns, and so do the bots in their seats."""
    FOLDER.mkdir(parents=True, exist_ok=True)
    for number in range(games):
        path = FOLDER / f"{name}-{seed}-{number}.json"
        if not path.exists():
            seated = tuple(bots[(number + seat) % len(bots)] for seat in range(2 + number % 3))
            path.write_bytes(
                msgspec.json.encode(play_game(SimulationPlan(seated, seed, **plan), number).record)
            )
        yield Ledger(msgspec.json.decode(path.read_bytes(), type=Record)).steps
