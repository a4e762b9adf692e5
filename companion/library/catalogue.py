"""What the players have entered from one box. Games copy from it, and never point into it."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgspec
from msgspec.structs import replace

from companion.box.edits import BoxEdit
from companion.library.database import Database
from companion.library.failures import storage_errors
from companion.rules.amounts import Amounts
from companion.rules.definitions import KINDS, PIECE_TYPES, Kind, Piece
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
        with storage_errors(self.database.path):
            return _pieces(
                {(kind, piece_id): _decoded(kind, definition) for kind, piece_id, definition in rows}
            )

    def remember(self, pieces: Pieces) -> None:
        self._write(
            {(kind, piece_id): piece for kind in KINDS for piece_id, piece in pieces.of(kind).items()}
        )

    def edit(self, edits: Edits) -> BoxEdit:
        """Replaces whole pieces, all of them or none. Returns what that changed."""
        with self.database.transaction():
            before = self.pieces()
            self._write(edits)
        return _difference(before, edits)

    def apply(self, edits: Sequence[BoxEdit], *, yielding: bool = False) -> BoxEdit:
        """Puts edits onto the box as it is now, all of them or none. Returns what that changed."""
        with self.database.transaction():
            before, rewards = self.pieces(), self.rewards()
            written: dict[PieceRef, Piece | None] = {}
            for edit in edits:
                results = edit.applied_to(self.pieces() if written else before, yielding=yielding)
                self._write(results)
                written |= results
                for reward in edit.rewards_before:
                    self._forget_reward(reward)
                for reward in edit.rewards_after:
                    self.remember_reward(reward)
            now = self.rewards()
        return replace(
            _difference(before, written),
            rewards_before=tuple(reward for reward in rewards if reward not in now),
            rewards_after=tuple(reward for reward in now if reward not in rewards),
        )

    def take_back(self, done: BoxEdit) -> None:
        """Leaves alone whatever someone has changed since."""
        self.apply([done.reverse], yielding=True)

    def _write(self, edits: Edits) -> None:
        with self.database.transaction():
            for ref, piece in edits.items():
                if piece is None:
                    self.database.run("DELETE FROM pieces WHERE (box, kind, id) = (?, ?, ?)", self.box, *ref)
                else:
                    definition = msgspec.json.encode(piece).decode()
                    _decoded(ref[0], definition)  # what couldn't be read again would close the whole box
                    self.database.run(
                        "INSERT INTO pieces (box, kind, id, definition) VALUES (?, ?, ?, ?) "
                        "ON CONFLICT DO UPDATE SET definition = excluded.definition",
                        self.box,
                        *ref,
                        definition,
                    )

    def rewards(self) -> list[Amounts]:
        """Transform rewards that were entered without naming a card."""
        rows = self.database.run("SELECT amounts FROM rewards WHERE box = ? ORDER BY rowid", self.box)
        with storage_errors(self.database.path):
            return [msgspec.json.decode(amounts, type=Amounts) for (amounts,) in rows]

    def remember_reward(self, reward: Amounts) -> None:
        amounts = msgspec.json.encode(reward).decode()
        self.database.run("INSERT OR IGNORE INTO rewards (box, amounts) VALUES (?, ?)", self.box, amounts)

    def _forget_reward(self, reward: Amounts) -> None:
        for rowid, amounts in self.database.run("SELECT rowid, amounts FROM rewards WHERE box = ?", self.box):
            if msgspec.json.decode(amounts, type=Amounts) == reward:  # one reward has several spellings
                self.database.run("DELETE FROM rewards WHERE rowid = ?", rowid)


@lru_cache(maxsize=2048)  # a page reads its box many times for one tap
def _decoded(kind: Kind, definition: str) -> Piece:
    piece: Piece = msgspec.json.decode(definition, type=PIECE_TYPES[kind])
    return piece


def _pieces(found: Edits) -> Pieces:
    by_kind: dict[str, Any] = {f"{kind}s": {} for kind in KINDS}
    for (kind, piece_id), piece in found.items():
        if piece is not None:
            by_kind[f"{kind}s"][piece_id] = piece
    return Pieces(**by_kind)


def _difference(box: Pieces, edits: Edits) -> BoxEdit:
    old = {ref: was for ref, piece in edits.items() if (was := box.of(ref[0]).get(ref[1])) != piece}
    return BoxEdit(_pieces(old), _pieces({ref: edits[ref] for ref in old}))
