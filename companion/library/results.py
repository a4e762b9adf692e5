"""Games of which the library has only the result."""

import datetime
import secrets
import time
from collections.abc import Callable, Sequence
from typing import Literal, NamedTuple

import msgspec
from msgspec.structs import replace

from companion.errors import CompanionError, StorageError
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
    names_as_written: tuple[str, ...]


class StoredResults:
    def __init__(self, database: Database) -> None:
        self._database = database

    def add(self, play: PlayResult, seating: Seating | None = None) -> tuple[str, bool]:
        """The result's id, and whether it is new. One that was deleted stays deleted."""
        keys, run = play.keys, self._database.run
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
        self._seat(result, seating(play.seats))
        return result

    def _seat(self, result: str, players: Sequence[int | None]) -> None:
        for seat, player in enumerate(players):
            self._database.run("INSERT INTO result_seats VALUES (?, ?, ?)", result, seat, player)

    def rewrite(self, result: str, play: PlayResult, players: Sequence[int | None]) -> None:
        """From now on it is known by the keys that `play` has, and no others."""
        run = self._database.run
        with self._database.transaction():
            run("UPDATE results SET play = ? WHERE id = ?", msgspec.json.encode(play).decode(), result)
            for table in ("result_seats", "result_keys"):
                run(f"DELETE FROM {table} WHERE result = ?", result)
            self._seat(result, players)
            for key in play.keys:
                run("INSERT OR IGNORE INTO result_keys VALUES (?, ?)", key, result)

    def set_status(self, result: str, status: ResultStatus) -> None:
        if not self._database.run("UPDATE results SET status = ? WHERE id = ? RETURNING 1", status, result):
            raise CompanionError("no_such_game")

    def all(self, day: datetime.date | None = None) -> list[StoredResult]:
        """In the order of adding, deleted ones too. With a day, only those played on it."""
        rows = self._database.run(
            f"SELECT id, play, ({_NAMES}), status, touched FROM results "
            "WHERE ?1 IS NULL OR json_extract(play, '$.date') = ?1 ORDER BY rowid",
            day and day.isoformat(),
        )
        with storage_errors(self._database.path):
            return [self._stored(*row) for row in rows]

    def _stored(
        self, result: str, encoded: str, names: str, status: ResultStatus, touched: float
    ) -> StoredResult:
        play, present = _DECODER.decode(encoded), msgspec.json.decode(names)
        if len(present) != len(play.seats):
            raise StorageError("damaged", {"path": self._database.path, "cause": result})
        seats = (
            replace(seat, name=name or seat.name) for seat, name in zip(play.seats, present, strict=True)
        )
        written = tuple(seat.name for seat in play.seats)
        return StoredResult(result, replace(play, seats=tuple(seats)), status, touched, written)

    def keys(self) -> dict[str, list[str]]:
        """Every key by which each result has been met."""
        found: dict[str, list[str]] = {}
        for key, result in self._database.run("SELECT key, result FROM result_keys ORDER BY key"):
            found.setdefault(result, []).append(key)
        return found

    def keys_of_games(self) -> dict[str, str]:
        """The ids of games with moves, by the keys that their results have in other apps."""
        rows = self._database.run(
            "SELECT id, record_id FROM games INDEXED BY games_listed WHERE status != 'deleted'"
        )
        return {stable_id(record_id or game_id): game_id for game_id, record_id in rows}
