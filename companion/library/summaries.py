"""Each game's kind and summary. A summary is a cache: a move leaves it stale, and reading renews it."""

from collections.abc import Callable
from functools import cache
from typing import Literal, get_args

import msgspec

from companion.bundled import CLOSE_EXAMPLE, EXAMPLE_GAME
from companion.errors import CompanionError, StorageError
from companion.formats.record import load_record
from companion.formats.validation import unknown
from companion.game.ledger import Ledger
from companion.game.made_up import has_bots
from companion.game.summary import VERSION, Summary, summary_of_game
from companion.library.database import Database
from companion.library.stored_ledger import StoredLedger
from companion.rules.action_table import VERBS
from companion.rules.setup import Setup

GameKind = Literal["played", "example", "bot"]
GAME_KINDS: tuple[GameKind, ...] = get_args(GameKind)
Progress = Callable[[int, int], object]  # how many are done, and of how many
_DECODER = msgspec.json.Decoder(Summary)


def unwatched(done: int, total: int) -> None:
    """The progress of work that nobody watches."""


@cache
def _examples() -> set[tuple[str | None, str | None]]:
    setups = (load_record(path).setup for path in (EXAMPLE_GAME, CLOSE_EXAMPLE))
    return {(setup.id, setup.title) for setup in setups}


def kind_of(setup: Setup) -> GameKind:
    if (setup.id, setup.title) in _examples():
        return "example"
    return "bot" if has_bots(setup) else "played"


def mark(database: Database, game_id: str, kind: GameKind) -> None:
    if kind not in GAME_KINDS:
        raise unknown("unknown_value", kind, GAME_KINDS, ())
    if not database.run("UPDATE games SET kind = ? WHERE id = ? RETURNING 1", kind, game_id):
        raise CompanionError("no_such_game")


def store_summary(database: Database, game_id: str, game: Ledger) -> Summary:
    summary = summary_of_game(game)
    encoded = msgspec.json.encode(summary)
    database.run(
        "INSERT OR REPLACE INTO summaries VALUES (?, ?, ?, ?)", game_id, game.revision, VERSION, encoded
    )
    return summary


def _usable(encoded: bytes | None) -> Summary | None:
    """A stored summary, unless it is missing, damaged, or from before an action was added."""
    try:
        summary = _DECODER.decode(encoded or b"")
    except (msgspec.DecodeError, UnicodeDecodeError):
        return None
    return summary if all(len(seat.actions) in (0, len(VERBS)) for seat in summary.seats) else None


def read_summaries(database: Database, progress: Progress = unwatched) -> dict[str, Summary]:
    """Of every game that is not deleted and can be read. Only changed games are replayed."""
    found, stale = {}, []
    for game_id, encoded in database.run(
        "SELECT id, summary FROM games INDEXED BY games_listed LEFT JOIN summaries "
        "ON game = id AND summaries.revision = games.revision AND version = ? WHERE status != 'deleted'",
        VERSION,
    ):
        if summary := _usable(encoded):
            found[game_id] = summary
        else:
            stale.append(game_id)
    for done, game_id in enumerate(stale):
        progress(done, len(stale))
        try:
            game = StoredLedger(database, game_id)
        except StorageError:
            continue
        try:
            found[game_id] = store_summary(database, game_id, game)
        except StorageError:  # a library that is full or busy can still be read
            found[game_id] = summary_of_game(game)
    return found
