"""The library as the dashboard and the commands use it."""

import hashlib
import secrets
import time
from contextlib import suppress
from dataclasses import astuple, dataclass, field
from pathlib import Path
from weakref import WeakValueDictionary

import msgspec

from companion.errors import CompanionError
from companion.formats.record import Record, write_record
from companion.game.ledger import Ledger
from companion.library.boxes import Boxes
from companion.library.catalogue import Catalogue
from companion.library.database import Database, library_path
from companion.library.players import Players
from companion.library.results import StoredResults
from companion.library.stored_ledger import SEAT_NAMES, Status, StoredLedger, record_renamed
from companion.library.summaries import GameKind, kind_of, mark, store_summary
from companion.rules.setup import NO_PIECES, Pieces
from companion.wording.words import words_in


def _new_key() -> str:
    return secrets.token_urlsafe(16)


def digest_of(record: Record) -> str:
    return hashlib.sha256(write_record(record)).hexdigest()


def opening_of(record: Record) -> str:
    """As the library stores it, without names."""
    return msgspec.json.encode(record_renamed(record, SEAT_NAMES)).decode()


@dataclass(frozen=True)
class Invitation:
    """The id and key of a game that is yet to be added."""

    game_id: str = field(default_factory=lambda: secrets.token_hex(6))
    play_key: str = field(default_factory=_new_key)


class Store:
    def __init__(self, folder: Path | None = None, *, even_damaged: bool = False) -> None:
        self.database = Database(library_path(folder), even_damaged=even_damaged)
        self.boxes = Boxes(self.database)
        self.players = Players(self.database)
        self.results = StoredResults(self.database)
        # Devices at one table share a ledger, which is freed when the last of them leaves.
        self._open: WeakValueDictionary[str, StoredLedger] = WeakValueDictionary()

    def missing_library_notice(self) -> str | None:
        backup = self.database.backup_of_missing_library
        return words_in()("cli.missing_library", backup=backup) if backup else None

    @property
    def catalogue(self) -> Catalogue:
        """The default box."""
        return self.boxes.open()

    @property
    def invitation(self) -> Invitation:
        """The next game's link, for phones to scan during set-up. It stands until a game takes it."""
        return Invitation(*self.database.run("SELECT next_game, next_key FROM links")[0])

    @property
    def learn_key(self) -> str:
        """Opens the lessons and nothing else."""
        return str(self.database.run("SELECT learn_key FROM links")[0][0])

    def open(self, game_id: str) -> StoredLedger:
        ledger = self._open.get(game_id)
        if ledger is None:
            ledger = self._open[game_id] = StoredLedger(self.database, game_id)
        else:
            ledger.refresh()
        return ledger

    def game_ids(self, *, deleted: bool = False) -> list[str]:
        """The latest played first."""
        rows = self.database.run(
            "SELECT id FROM games WHERE (status = 'deleted') = ? ORDER BY touched DESC", deleted
        )
        return [game_id for (game_id,) in rows]

    def add(
        self,
        record: Record,
        remember: Pieces = NO_PIECES,
        invitation: Invitation | None = None,
        box: int | None = None,
    ) -> StoredLedger:
        """Stores a legal record, unless the library has it already. It never replaces a game."""
        replayed = Ledger(record)
        with self.database.transaction():
            game_id, _ = self.keep(replayed, invitation, box=box)
            self.bring_back(game_id)
            Catalogue.of_game(self.database, game_id).remember(remember)
        return self.open(game_id)

    def keep(
        self,
        replayed: Ledger,
        invitation: Invitation | None = None,
        kind: GameKind | None = None,
        box: int | None = None,
        digest: str | None = None,
    ) -> tuple[str, bool]:
        """The game's id, and whether it is new. It opens nothing, so many can be stored quickly.

        `digest` is that of the file which it came from, if that had other names.
        """
        record = replayed.record
        digest = digest or digest_of(record)
        with self.database.transaction():
            if known := self.find(record, digest):
                return known, False
            game_id = self._insert(record, digest, invitation or Invitation(), box)
            mark(self.database, game_id, kind or kind_of(record.setup))
            store_summary(self.database, game_id, replayed)
        return game_id, True

    def replace(self, game_id: str, replayed: Ledger, digest: str) -> None:
        """Another record for a game, which keeps its links and loses what could be undone."""
        run = self.database.run
        with self.database.transaction():
            for table in ("entries", "seats"):
                run(f"DELETE FROM {table} WHERE game = ?", game_id)
            run(
                "UPDATE games SET digest = ?, opening = ?, revision = 0, touched = ? WHERE id = ?",
                digest,
                opening_of(replayed.record),
                time.time(),
                game_id,
            )
            self._seat(game_id, replayed.record)
            store_summary(self.database, game_id, replayed)

    def bring_back(self, game_id: str) -> bool:
        """Whether the game was deleted. It is kept now; an abandoned one stays abandoned."""
        undelete = "UPDATE games SET status = 'kept' WHERE id = ? AND status = 'deleted' RETURNING 1"
        return bool(self.database.run(undelete, game_id))

    def find(self, record: Record, digest: str) -> str | None:
        for game_id, revision, its_digest in self.database.run(
            "SELECT id, revision, digest FROM games WHERE (record_id IS ? AND revision > 0) OR digest = ?",
            record.setup.id,
            digest,
        ):
            if (revision == 0 and its_digest == digest) or (
                record_renamed(self.open(game_id).record, SEAT_NAMES) == record_renamed(record, SEAT_NAMES)
            ):
                return str(game_id)
        return None

    def _insert(self, record: Record, digest: str, invitation: Invitation, box: int | None) -> str:
        game_id = invitation.game_id
        self.database.run(
            "INSERT INTO games (id, box, record_id, digest, opening, play_key, watch_key, touched) "
            "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
            game_id,
            self.boxes.open(box).box,
            record.setup.id,
            digest,
            opening_of(record),
            invitation.play_key,
            _new_key(),
            time.time(),
        )
        self.database.run(
            "UPDATE links SET next_game = ?, next_key = ? WHERE next_game = ?",
            *astuple(Invitation()),
            game_id,
        )
        self._seat(game_id, record)
        return game_id

    def _seat(self, game_id: str, record: Record) -> None:
        for seat, name in enumerate(record.setup.names):
            self.database.run("INSERT INTO seats VALUES (?, ?, ?)", game_id, seat, self.players.id_for(name))

    def last_choice(self, name: str) -> str | None:
        """What the group chose the last time that it was asked."""
        return next(
            (choice for (choice,) in self.database.run("SELECT choice FROM choices WHERE name = ?", name)),
            None,
        )

    def remember_choice(self, name: str, choice: str) -> None:
        self.database.run("INSERT OR REPLACE INTO choices VALUES (?, ?)", name, choice)

    def set_status(self, game_id: str, status: Status) -> None:
        self.database.run("UPDATE games SET status = ? WHERE id = ?", status, game_id)
        self.refresh_open_games()

    def renew_links(self, game_id: str) -> None:
        self.database.run(
            "UPDATE games SET play_key = ?, watch_key = ? WHERE id = ?", _new_key(), _new_key(), game_id
        )
        self.refresh_open_games()

    def refresh_open_games(self) -> None:
        for ledger in list(self._open.values()):
            with suppress(CompanionError):  # it is gone or damaged, which its own pages say
                ledger.refresh()
