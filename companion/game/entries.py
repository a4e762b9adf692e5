"""The changes that a ledger takes. Each is one line in the library, and one step of undo."""

from datetime import datetime

from msgspec import Struct

from companion.box.edits import NO_EDIT, BoxEdit
from companion.rules.amounts import Value
from companion.rules.moves import Move
from companion.rules.setup import NO_PIECES, Pieces


class Play(Value, frozen=True, tag="play"):
    """Moves made with one tap, and the definitions that they bring into the game."""

    moves: tuple[Move, ...]
    pieces: Pieces = NO_PIECES


class Amend(Value, frozen=True, tag="amend"):
    """Keeps the first moves and replaces the rest. `pieces` may replace definitions from the start."""

    kept: int
    moves: tuple[Move, ...] = ()
    authors: tuple[str | None, ...] = ()  # one for each move
    pieces: Pieces = NO_PIECES
    first_seat: int | None = None  # who began, if that was someone else


class Undo(Value, frozen=True, tag="undo"):
    pass


class Redo(Value, frozen=True, tag="redo"):
    pass


Entry = Play | Amend | Undo | Redo


class JournalRow(Struct, frozen=True):
    entry: Entry
    author: str | None = None  # None for a program
    at: str | None = None
    submission: str | None = None
    box_edit: BoxEdit = NO_EDIT  # what it changed in the box


def now() -> str:
    """The time by this machine's clock, which is the only one that a game goes by."""
    return datetime.now().astimezone().isoformat(timespec="seconds")
