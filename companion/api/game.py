"""The public face: a set-up and its moves."""

from collections.abc import Mapping
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from companion.api.snapshot import Snapshot
from companion.api.standings import Standings
from companion.bundled import EXAMPLE_GAME
from companion.formats.files import write_whole
from companion.formats.record import load_record, record_data, record_from, write_record
from companion.game.entries import Entry, Play, Redo, Undo
from companion.game.ledger import Ledger
from companion.rules.moves import Move

if TYPE_CHECKING:
    from companion.analytics.frames import GameFrames


class Game:
    """A game that checks every move. `Game(record)` takes a record as a dictionary."""

    def __init__(self, record: Mapping[str, Any]) -> None:
        self._ledger = Ledger(record_from(dict(record)))

    @classmethod
    def load(cls, path: str | PathLike[str]) -> "Game":
        """Reads a `.game.json`. Raises `InvalidRecord`, or `Refused` at its first illegal move."""
        return game_of(Ledger(load_record(Path(path))))

    @classmethod
    def example(cls) -> "Game":
        """A whole made-up game, played with made-up cards."""
        return cls.load(EXAMPLE_GAME)

    def save(self, path: str | PathLike[str]) -> None:
        write_whole(Path(path), write_record(self._current().record))

    def to_dict(self) -> dict[str, Any]:
        return record_data(self._current().record)

    @property
    def moves(self) -> tuple[Move, ...]:
        return self._current().moves

    @property
    def now(self) -> Snapshot:
        return self.at(-1)

    def at(self, move: int) -> Snapshot:
        """The position after that many moves: 0 is the set-up and -1 the latest."""
        ledger = self._current()
        if not -len(ledger.steps) <= move < len(ledger.steps):
            raise IndexError(f"the game has {len(ledger.steps) - 1} moves, so there is no move {move}")
        return Snapshot(ledger.position_at(move), ledger.moves[: move % len(ledger.steps)])

    def branch(self, move: int = -1) -> "Game":
        """A separate game that has reached `at(move)`, to try things on."""
        self.at(move)
        return game_of(self._ledger.branch(move % len(self._ledger.steps)))

    def standings(self) -> Standings:
        return self.now.standings()

    def play(self, move: Move) -> None:
        """Makes a move, or raises `Refused` and changes nothing."""
        self._submit(Play((move,)))

    def undo(self) -> None:
        self._submit(Undo())

    def redo(self) -> None:
        self._submit(Redo())

    @property
    def frames(self) -> "GameFrames":
        """The game as tidy DataFrames."""
        from companion.analytics.frames import GameFrames  # pandas is slow to import

        return GameFrames(tuple(self._current().steps))

    def _current(self) -> Ledger:
        self._ledger.refresh()
        return self._ledger

    def _submit(self, entry: Entry) -> None:
        self._ledger.submit(entry, against=self._ledger.revision)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._current().record == other._current().record

    def __repr__(self) -> str:
        return f"<Game of {', '.join(self._ledger.setup.names)}: {len(self.moves)} moves>"

    def _repr_html_(self) -> str:
        return self.now._repr_html_()


def game_of(ledger: Ledger) -> Game:
    """A Game that reads and writes this ledger."""
    game = Game.__new__(Game)
    game._ledger = ledger
    return game


def ledger_of(game: Game) -> Ledger:
    return game._ledger
