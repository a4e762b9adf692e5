"""Adds a file's games to the library. Each lands whole or not at all, and a bad one spoils no other."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, repeat

from msgspec import Raw

from companion.errors import CompanionError, StorageError, failure_sentence
from companion.formats.record import read_record
from companion.game.ledger import Ledger
from companion.library.box_transfer import add_box
from companion.library.library_file import (
    MOST_DAMAGED,
    BoxEntry,
    GameEntry,
    LibraryFile,
    ResultEntry,
    decoded,
    is_library_file,
    read_library_file,
)
from companion.library.store import Invitation, Store
from companion.library.stored_ledger import record_renamed
from companion.library.summaries import Progress, unwatched
from companion.results.files import DateOrder, Imported, read_import
from companion.results.plays import PlayResult, SeatResult
from companion.wording.words import Words

# SQLite has no queue: a live table's move tries again every 25 ms at first, and needs a gap that long.
_BUSY_SECONDS, _REST_SECONDS = 0.05, 0.025


@dataclass
class ImportReport:
    added: int = 0
    known: int = 0
    catalogue: int = 0
    found: Imported | None = None  # None for an exported library
    failures: list[tuple[int | None, CompanionError]] = field(default_factory=list)

    @property
    def nothing_usable(self) -> bool:
        return self.found is not None and not self.added + self.known

    def headline(self, words: Words) -> str:
        parts = [words("importing.added", count=self.added)]
        if self.known:
            parts.append(words("importing.known", count=self.known))
        if self.catalogue:
            parts.append(words("importing.catalogue", count=self.catalogue))
        return " ".join(parts)

    def remarks(self, words: Words) -> Iterator[str]:
        if self.found is not None:
            yield from self.found.remarks(words)
        for number, error in self.failures:
            cause = failure_sentence(words, error)
            yield cause if number is None else words("importing.left_out", number=number, cause=cause)


def import_file(
    store: Store, data: bytes, date_order: DateOrder | None = None, progress: Progress = unwatched
) -> ImportReport:
    """Raises a `CompanionError` if the file as a whole can't be used, or the library can't be written."""
    report = ImportReport()
    if is_library_file(data):
        file = read_library_file(data)
        restorer = _Restorer(store, file)
        for box in file.boxes:
            restorer.box(box, report)
        parts = chain(zip(repeat(restorer.result), file.results), zip(repeat(restorer.game), file.games))
        additions = (partial(add, text) for add, text in parts)
        _add_each(additions, len(file.results) + len(file.games), report, progress)
    else:
        found = report.found = read_import(data, date_order=date_order)
        games = [Ledger(record) for record in found.records]
        with_moves = store.results.keys_of_games() if found.plays else set()
        adders = [partial(_add_game, store, game) for game in games]
        adders += [partial(_add_play, store, play, with_moves) for play in found.plays]
        _add_each(adders, len(adders), report, progress)
    return report


def _add_each(
    additions: Iterable[Callable[[], bool]], total: int, report: ImportReport, progress: Progress
) -> None:
    rested = time.monotonic()
    for done, add in enumerate(additions):
        if len(report.failures) >= MOST_DAMAGED:
            report.failures.append((None, CompanionError("history.export_junk", {"limit": MOST_DAMAGED})))
            return
        progress(done, total)
        try:
            is_new = add()
        except StorageError:
            raise
        except CompanionError as error:
            report.failures.append((done + 1, error))
        else:
            report.added += is_new
            report.known += not is_new
        if time.monotonic() - rested > _BUSY_SECONDS:
            time.sleep(_REST_SECONDS)
            rested = time.monotonic()


def _add_game(store: Store, game: Ledger) -> bool:
    """As when a record is opened on the home page, a deleted game comes back."""
    game_id, is_new = store.keep(game)
    return is_new or store.bring_back(game_id)


def _add_play(store: Store, play: PlayResult, with_moves: set[str]) -> bool:
    return play.key not in with_moves and store.results.add(play)[1]


class _AlreadyHere(Exception):
    """Takes back the players who were added for a game that proved to be known."""


class _Restorer:
    """Adds what an exported library has and this one lacks."""

    def __init__(self, store: Store, file: LibraryFile) -> None:
        self._store, self._sources = store, file.players
        self._boxes: list[int | None] = []  # what each of the file's boxes became here

    def box(self, text: Raw, report: ImportReport) -> None:
        try:
            entry: BoxEntry = decoded(text, BoxEntry)
        except CompanionError:
            report.failures.append((None, CompanionError("history.damaged_catalogue")))
            self._boxes.append(None)
            return
        box, added = add_box(self._store.database, entry, self._boxes)
        self._boxes.append(box)
        report.catalogue += added

    def _seated(self, names: Sequence[str | None]) -> list[int | None]:
        players: list[int | None] = []
        for name in names:
            sources = self._sources.get(name or "", ())
            players.append(None if name is None else self._store.players.id_for(name, sources, players))
        return players

    def _seating(self, seats: Sequence[SeatResult]) -> list[int | None]:
        return self._seated([None if seat.anonymous else seat.name for seat in seats])

    def result(self, text: Raw) -> bool:
        entry: ResultEntry = decoded(text, ResultEntry)
        entry.check()
        with self._store.database.transaction():
            result, is_new = self._store.results.add(entry.play, self._seating)
            if is_new:
                self._store.database.run(
                    "UPDATE results SET status = ?, touched = ? WHERE id = ?",
                    entry.status,
                    entry.touched,
                    result,
                )
        return is_new

    def game(self, text: Raw) -> bool:
        entry: GameEntry = decoded(text, GameEntry)
        database = self._store.database
        if database.run(
            "SELECT 1 FROM games WHERE id = ? OR (digest = ? AND revision = 0)", entry.id, entry.digest
        ):
            return False
        game = Ledger(read_record(bytes(entry.record)))
        with suppress(_AlreadyHere), database.transaction():
            # This library may know the same people by other names.
            names = tuple(
                self._store.players.name_of(player) for player in self._seated(game.setup.names) if player
            )
            if names != game.setup.names:
                game = Ledger(record_renamed(game.record, names))
            game_id, is_new = self._store.keep(game, Invitation(entry.id), entry.kind)
            if not is_new:
                raise _AlreadyHere
            database.run(
                "UPDATE games SET status = ?, touched = ?, digest = coalesce(?, digest), "
                "box = coalesce(?, box) WHERE id = ?",
                entry.status,
                entry.touched,
                entry.digest,
                self._boxes[entry.box] if entry.box < len(self._boxes) else None,
                game_id,
            )
            return True
        return False
