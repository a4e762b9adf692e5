"""The library as programs see it."""

import warnings
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Self

from companion.api.game import Game, game_of, ledger_of
from companion.library.catalogue import Catalogue
from companion.library.past import read_past
from companion.library.store import Store
from companion.library.stored_ledger import StoredLedger
from companion.library.summaries import GameKind, mark
from companion.rules.setup import Pieces

if TYPE_CHECKING:
    from companion.analytics.history import HistoryFrames


class Library:
    """The games that the dashboard keeps. It is safe to use while the dashboard runs."""

    def __init__(self, folder: str | PathLike[str] | None = None) -> None:
        self._store = Store(None if folder is None else Path(folder))
        if notice := self._store.missing_library_notice():
            warnings.warn(notice, stacklevel=2)

    def ids(self) -> list[str]:
        """The latest played first. Deleted games are left out."""
        return self._store.game_ids()

    def open(self, game_id: str) -> Game:
        """A game whose every change is stored at once, and shows on the dashboard."""
        return game_of(self._store.open(game_id))

    def add(self, game: Game) -> str:
        """Stores a copy of the game, unless it is there already, and returns its id."""
        return self._store.add(ledger_of(game).record).id

    def mark(self, game_id: str, kind: GameKind) -> None:
        """An "example" or "bot" game stays out of the history unless asked for. "played" counts."""
        mark(self._store.database, game_id, kind)

    @property
    def frames(self) -> "HistoryFrames":
        """The group's history as DataFrames, as it stands now."""
        from companion.analytics.history import HistoryFrames  # pandas is slow to import

        database = self._store.database
        return HistoryFrames(read_past(database).games, library=database.path)

    def close(self) -> None:
        """Closes the file. Games that were opened from it can no longer be read or changed."""
        self._store.database.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *details: object) -> None:
        self.close()


def box_in(library: Library, name: str | None) -> Pieces:
    return catalogue_in(library, name).pieces()


def catalogue_in(library: Library, name: str | None) -> Catalogue:
    """Without a name, the oldest box."""
    boxes = library._store.boxes
    return boxes.open() if name is None else boxes.named(name)


def catalogue_of(game: Game) -> Catalogue | None:
    """The box that a game from a library is played with."""
    ledger = ledger_of(game)
    return Catalogue.of_game(ledger._database, ledger.id) if isinstance(ledger, StoredLedger) else None


def store_of(library: Library) -> Store:
    return library._store
