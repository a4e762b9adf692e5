"""Games of which the library has only the result."""

import secrets
import time
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.errors import CompanionError
from companion.library.database import Database
from companion.library.failures import storage_errors
from companion.library.players import Players
from companion.results.plays import PlayResult, SeatResult, stable_id

ResultStatus = Literal["kept", "deleted"]
Seating = Callable[[Sequence[SeatResult]], Sequence[int | None]]
_DECODER = msgspec.json.Decoder(PlayResult)
_NAMES = (
    "SELECT json_group_array(name) FROM (SELECT name FROM result_seats "
    "LEFT JOIN players ON players.id = player WHERE result = results.id ORDER BY seat)"
)


class StoredResult(NamedTuple):
    id: str
    play: PlayResult  # with its players' present names
    status: ResultStatus
    touched: float


class StoredResults:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, play: PlayResult, seating: Seating | None = None) -> tuple[str, bool]:
        """The result's id, and whether it is new. One that was deleted stays deleted."""
        keys, run = (play.key, *play.other_keys), self._database.run
        with self._database.transaction():
            known = [
                row[0] for key in keys for row in run("SELECT result FROM result_keys WHERE key = ?", key)
            ]
            result = known[0] if known else self._insert(play, seating or Players(self._database).seated)
            for key in keys:
                run("INSERT OR IGNORE INTO result_keys VALUES (?, ?)", key, result)
        return result, not known

    def _insert(self, play: PlayResult, seating: Seating) -> str:
        result, run = f"r{secrets.token_hex(6)}", self._database.run
        encoded = msgspec.json.encode(play).decode()
        run("INSERT INTO results VALUES (?, ?, 'kept', ?)", result, encoded, time.time())
        for seat, player in enumerate(seating(play.seats)):
            run("INSERT INTO result_seats VALUES (?, ?, ?)", result, seat, player)
        return result

    def set_status(self, result: str, status: ResultStatus) -> None:
        if not self._database.run("UPDATE results SET status = ? WHERE id = ? RETURNING 1", status, result):
            raise CompanionError("no_such_game")

    def all(self) -> list[StoredResult]:
        """In the order of adding, deleted ones too."""
        rows = self._database.run(f"SELECT id, play, ({_NAMES}), status, touched FROM results ORDER BY rowid")
        with storage_errors(self._database.path):
            return [
                StoredResult(result, _renamed(_DECODER.decode(play), msgspec.json.decode(names)), *rest)
                for result, play, names, *rest in rows
            ]

    def keys(self) -> dict[str, list[str]]:
        """Every key by which each result has been met."""
        found: dict[str, list[str]] = {}
        for key, result in self._database.run("SELECT key, result FROM result_keys ORDER BY key"):
            found.setdefault(result, []).append(key)
        return found

    def keys_of_games(self) -> set[str]:
        """The keys that games with moves have when their results come back from another app."""
        rows = self._database.run(
            "SELECT id, record_id FROM games INDEXED BY games_listed WHERE status != 'deleted'"
        )
        return {stable_id(record_id or game_id) for game_id, record_id in rows}


def _renamed(play: PlayResult, names: Sequence[str | None]) -> PlayResult:
    seats = (replace(seat, name=name or seat.name) for seat, name in zip(play.seats, names, strict=True))
    return replace(play, seats=tuple(seats))
