"""What the players have entered from one box. Games copy from it, and never point into it."""

from collections.abc import Mapping

import msgspec

from companion.library.database import Database
from companion.library.failures import storage_errors
from companion.rules.amounts import Amounts
from companion.rules.definitions import KINDS, PIECE_TYPES, Piece
from companion.rules.position import PieceRef
from companion.rules.setup import Pieces

Edits = Mapping[PieceRef, Piece | None]  # None takes the piece out


class Catalogue:
    def __init__(self, database: Database, box: int) -> None:
        self.database = database
        self.box = box

    @classmethod
    def of_game(cls, database: Database, game_id: str) -> "Catalogue":
        ((box,),) = database.run("SELECT box FROM games WHERE id = ?", game_id)
        return cls(database, box)

    @property
    def name(self) -> str:
        return str(self.database.run("SELECT name FROM boxes WHERE id = ?", self.box)[0][0])

    def pieces(self) -> Pieces:
        rows = self.database.run(
            "SELECT kind, id, definition FROM pieces WHERE box = ? ORDER BY rowid", self.box
        )
        found: dict[str, dict[str, object]] = {f"{kind}s": {} for kind in KINDS}
        with storage_errors(self.database.path):
            for kind, piece_id, definition in rows:
                found[f"{kind}s"][piece_id] = msgspec.json.decode(definition, type=PIECE_TYPES[kind])
        return Pieces(**found)  # type: ignore[arg-type]

    def remember(self, pieces: Pieces) -> None:
        self._write(
            {(kind, piece_id): piece for kind in KINDS for piece_id, piece in pieces.of(kind).items()}
        )

    def edit(self, edits: Edits) -> Edits:
        """Makes all of the edits or none. Returns those that take them back."""
        with self.database.transaction():
            before = self.pieces()
            self._write(edits)
        return {(kind, piece_id): before.of(kind).get(piece_id) for kind, piece_id in edits}

    def _write(self, edits: Edits) -> None:
        with self.database.transaction():
            for ref, piece in edits.items():
                if piece is None:
                    self.database.run("DELETE FROM pieces WHERE (box, kind, id) = (?, ?, ?)", self.box, *ref)
                else:
                    self.database.run(
                        "INSERT INTO pieces (box, kind, id, definition) VALUES (?, ?, ?, ?) "
                        "ON CONFLICT DO UPDATE SET definition = excluded.definition",
                        self.box,
                        *ref,
                        msgspec.json.encode(piece).decode(),
                    )

    def rewards(self) -> list[Amounts]:
        """Transform rewards that were entered without naming a card."""
        rows = self.database.run("SELECT amounts FROM rewards WHERE box = ? ORDER BY rowid", self.box)
        with storage_errors(self.database.path):
            return [msgspec.json.decode(amounts, type=Amounts) for (amounts,) in rows]

    def remember_reward(self, reward: Amounts) -> None:
        amounts = msgspec.json.encode(reward).decode()
        self.database.run("INSERT OR IGNORE INTO rewards (box, amounts) VALUES (?, ?)", self.box, amounts)
