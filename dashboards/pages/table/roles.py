"""Who may change what. Checked on every submission, whatever buttons were drawn."""

from dataclasses import dataclass
from typing import Literal

from companion.game.amendment import unforced
from companion.game.entries import Amend, Entry, Play
from companion.game.ledger import Ledger
from companion.rules.moves import (
    SHOWN,
    Adjust,
    Build,
    CardPoints,
    EndRound,
    Move,
    Redefine,
    Set,
    Track,
    Transform,
    player_of,
)
from companion.rules.position import PieceRef, Position
from companion.rules.setup import Setup
from companion.wording.words import Words


@dataclass(frozen=True)
class Role:
    """The host is the scorekeeper on the machine that serves."""

    kind: Literal["host", "keeper", "seat", "watcher"]
    seat: int | None = None

    @property
    def author(self) -> str:
        """How the library names whoever has this role."""
        return self.kind if self.seat is None else f"seat:{self.seat}"

    @property
    def keeps_score(self) -> bool:
        return self.kind in ("host", "keeper")

    def moves_for(self, seat: int) -> bool:
        return self.keeps_score or self.seat == seat

    def may_describe(self, position: Position, piece: PieceRef) -> bool:
        owners = [seat for seat, board in enumerate(position.boards) if piece in board.pieces]
        return self.kind != "watcher" and (not owners or any(map(self.moves_for, owners)))

    def permits(self, ledger: Ledger, entry: Entry) -> bool:
        if self.seat is None:
            return self.keeps_score
        if isinstance(entry, Play):
            # Learning from a card that one builds or transforms is fine, whoever else has built a copy.
            own = {("card", move.card) for move in entry.moves if isinstance(move, Build | Transform)}
            moves = (m for m in entry.moves if not (isinstance(m, Redefine) and (m.kind, m.new) in own))
            # Describing a piece also mends the hand count of whoever else has a copy.
            describes = any(isinstance(move, Redefine) for move in entry.moves)
            return all(
                self._may_make(ledger.position, move) or (describes and isinstance(move, CardPoints))
                for move in moves
            )
        if isinstance(entry, Amend):
            return self._enters_own_board(ledger, entry) or self._fills_in_own_round(ledger, entry)
        splice = ledger.reversal(entry)
        return splice is None or splice.author == self.author

    def _may_make(self, position: Position, move: Move) -> bool:
        if isinstance(move, EndRound):
            return not move.force  # forcing takes the others' cubes
        if isinstance(move, Track) or (isinstance(move, Adjust) and move.note == SHOWN):
            return True  # a card can reach an opponent
        if isinstance(move, Redefine):
            return self.may_describe(position, (move.kind, move.old))
        return position.setup.names[self.seat or 0] == player_of(move)

    def _fills_in_own_round(self, ledger: Ledger, entry: Amend) -> bool:
        """The other: its own numbers, in a round that was tracked by rounds."""
        added = entry.moves[0] if entry.moves else None
        return (
            isinstance(added, Set)
            and self._may_make(ledger.position, added)
            and entry.kept < len(ledger.steps)
            and ledger.steps[entry.kept].position.by_rounds
            and entry == Amend(entry.kept, (added, *ledger.moves[entry.kept :]), entry.authors)
        )

    def _enters_own_board(self, ledger: Ledger, entry: Amend) -> bool:
        """A change to the past that a seat may make: its board, left blank at set-up."""
        board = ledger.setup.players[self.seat or 0].civilization
        pieces, replayed = entry.pieces, iter(entry.moves)
        return (
            ledger.setup.civilizations[board].undescribed
            and (list(pieces.civilizations), pieces.cards, pieces.advisors) == ([board], {}, {})
            # Every move stays, in its order, and none is newly forced.
            and all(
                any(move in (old, unforced(old)) for move in replayed) for old in ledger.moves[entry.kept :]
            )
        )


HOST, KEEPER, WATCHER = Role("host"), Role("keeper"), Role("watcher")


def author_name(words: Words, setup: Setup, author: str | None) -> str:
    kind, _, seat = (author or "program").partition(":")
    return setup.names[int(seat)] if seat else words(f"role.{kind}")
