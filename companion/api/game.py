"""The public face: a set-up and its moves."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from companion.api.snapshot import Snapshot
from companion.api.standings import Standings
from companion.api.watching import GAME_LOCK, Watch
from companion.bundled import CLOSE_EXAMPLE, EXAMPLE_GAME
from companion.errors import Refused
from companion.formats.files import write_whole
from companion.formats.record import Record, load_record, record_data, record_from, write_record
from companion.formats.validation import unknown
from companion.game.entries import Entry, Play, Redo, Undo
from companion.game.ledger import Ledger
from companion.game.steps import Step
from companion.rules.moves import Move
from companion.wording.explanation import Explanation
from companion.wording.words import DEFAULT_LANGUAGE, checked_language, words_in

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
    def example(cls, name: Literal["random", "close"] = "random") -> "Game":
        """A whole made-up game with made-up cards. The "close" one is played well, and ends in a tiebreak."""
        examples = {"random": EXAMPLE_GAME, "close": CLOSE_EXAMPLE}
        if name not in examples:
            raise unknown("unknown_value", name, list(examples), ())
        return cls.load(examples[name])

    def save(self, path: str | PathLike[str]) -> None:
        """Writes a `.game.json`, whole or not at all. Raises `StorageError` if it can't."""
        write_whole(Path(path), write_record(self._record()))

    def to_dict(self) -> dict[str, Any]:
        """The record, as `Game(record)` takes it."""
        return record_data(self._record())

    @property
    def moves(self) -> tuple[Move, ...]:
        """The moves so far. Move 1 is `moves[0]`."""
        with GAME_LOCK:
            return self._current().moves

    @property
    def now(self) -> Snapshot:
        """The latest position."""
        return self.at(-1)

    def at(self, move: int) -> Snapshot:
        """The position after that many moves: 0 is the set-up and -1 the latest."""
        with GAME_LOCK:
            number = self._number(move)
            return Snapshot(self._ledger.position_at(number), self._ledger.moves[:number])

    def branch(self, move: int = -1) -> "Game":
        """A separate game that has reached `at(move)`, to try things on."""
        with GAME_LOCK:
            return game_of(self._ledger.branch(self._number(move)))

    def explain(self, move: int = -1, language: str = DEFAULT_LANGUAGE) -> Explanation:
        """What the move of that number did and why, with the numbers and the rule. 0 is the set-up."""
        from companion.analytics.explaining import explained_move  # `import companion` stays quick

        with GAME_LOCK:
            number = self._number(move)
            steps = self._ledger.steps[: number + 1]
        return explained_move(words_in(checked_language(language)), steps)

    def standings(self) -> Standings:
        """Who is ahead or has won, and why."""
        return self.now.standings()

    def play(self, move: Move) -> None:
        """Makes a move, or raises `Refused` and changes nothing."""
        self._submit(Play((move,)))

    def undo(self) -> None:
        """Takes back the latest change, or raises `CompanionError` if there is none."""
        self._submit(Undo())

    def redo(self) -> None:
        """Makes again what `undo` took back, or raises `CompanionError` if there is nothing."""
        self._submit(Redo())

    def watch(self, callback: Callable[["Game"], object]) -> Callable[[], None]:
        """Calls `callback(game)` after each change. Returns a function that stops it.

        A game from a library also hears, within about a second, of what other programs store. That call
        comes on the event loop that was running here, or on a thread if there was none. An exception in
        the callback is logged.
        """
        if not callable(callback):
            raise TypeError(f"expected a function that takes the game, got {callback!r}")
        with GAME_LOCK:
            return Watch(self._current(), partial(callback, self)).stop

    @property
    def frames(self) -> "GameFrames":
        """The game as tidy DataFrames."""
        from companion.analytics.frames import GameFrames  # pandas is slow to import

        return GameFrames(steps_of(self))

    def _current(self) -> Ledger:
        self._ledger.refresh()
        return self._ledger

    def _record(self) -> Record:
        with GAME_LOCK:
            return self._current().record

    def _number(self, move: int) -> int:
        """Counted from the set-up, also if it was given from the end."""
        count = len(self._current().steps)
        if not -count <= move < count:
            raise IndexError(f"the game has {count - 1} moves, so there is no move {move}")
        return move % count

    def _submit(self, entry: Entry) -> None:
        with GAME_LOCK:
            try:
                self._ledger.submit(entry, against=self._ledger.revision)
            except Refused as refused:
                raise Refused(refused.refusals, refused.move, self._ledger.setup.rules) from None

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Game) and self._record() == other._record()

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


def steps_of(game: Game) -> tuple[Step, ...]:
    """As they stand now, whatever is played later."""
    with GAME_LOCK:
        return tuple(game._current().steps)


def game_with(steps: Sequence[Step]) -> Game:
    """A separate Game that has made these steps."""
    ledger = Ledger(Record(steps[-1].position.setup))
    ledger.steps = list(steps)
    return game_of(ledger)
