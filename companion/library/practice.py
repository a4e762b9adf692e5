"""The rows of practice games. What they hold is the dealer's business."""

import secrets
import time
from typing import NamedTuple

from companion.errors import CompanionError, Stale
from companion.library.database import Database


class PracticeRow(NamedTuple):
    opening: str
    moves: str
    revision: int


class PracticeRows:
    def __init__(self, database: Database) -> None:
        self.database = database

    def add(self, opening: str, moves: str) -> str:
        game_id = secrets.token_hex(6)
        self.database.run("INSERT INTO practice VALUES (?, ?, ?, 0, ?)", game_id, opening, moves, time.time())
        return game_id

    def ids(self) -> list[str]:
        """The latest played first."""
        return [game_id for (game_id,) in self.database.run("SELECT id FROM practice ORDER BY touched DESC")]

    def revision(self, game_id: str) -> int | None:
        rows = self.database.run("SELECT revision FROM practice WHERE id = ?", game_id)
        return rows[0][0] if rows else None

    def read(self, game_id: str) -> PracticeRow:
        rows = self.database.run("SELECT opening, moves, revision FROM practice WHERE id = ?", game_id)
        if not rows:
            raise CompanionError("no_such_game")
        return PracticeRow(*rows[0])

    def delete(self, game_id: str) -> None:
        self.database.run("DELETE FROM practice WHERE id = ?", game_id)

    def write(self, game_id: str, moves: str, against: int) -> None:
        if not self.database.run(
            "UPDATE practice SET moves = ?, revision = revision + 1, touched = ? "
            "WHERE id = ? AND revision = ? RETURNING 1",
            moves,
            time.time(),
            game_id,
            against,
        ):
            raise Stale
