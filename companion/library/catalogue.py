"""What the players have entered from their own box. Games copy from it, and never point into it."""

import msgspec

from companion.library.database import Database
from companion.library.failures import storage_errors
from companion.rules.amounts import Amounts
from companion.rules.definitions import KINDS, PIECE_TYPES
from companion.rules.setup import Pieces


class Catalogue:
    def __init__(self, database: Database) -> None:
        self._database = database

    def pieces(self) -> Pieces:
        rows = self._database.run("SELECT kind, id, definition FROM pieces ORDER BY rowid")
        found: dict[str, dict[str, object]] = {f"{kind}s": {} for kind in KINDS}
        with storage_errors(self._database.path):
            for kind, piece_id, definition in rows:
                found[f"{kind}s"][piece_id] = msgspec.json.decode(definition, type=PIECE_TYPES[kind])
        return Pieces(**found)  # type: ignore[arg-type]

    def remember(self, pieces: Pieces) -> None:
        with self._database.transaction():
            for kind in KINDS:
                for piece_id, piece in pieces.of(kind).items():
                    self._database.run(
                        "INSERT INTO pieces (kind, id, definition) VALUES (?, ?, ?) "
                        "ON CONFLICT DO UPDATE SET definition = excluded.definition",
                        kind,
                        piece_id,
                        msgspec.json.encode(piece).decode(),
                    )

    def rewards(self) -> list[Amounts]:
        """Transform rewards that were entered without naming a card."""
        rows = self._database.run("SELECT amounts FROM rewards ORDER BY rowid")
        with storage_errors(self._database.path):
            return [msgspec.json.decode(amounts, type=Amounts) for (amounts,) in rows]

    def remember_reward(self, reward: Amounts) -> None:
        self._database.run("INSERT OR IGNORE INTO rewards VALUES (?)", msgspec.json.encode(reward).decode())
