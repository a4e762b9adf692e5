"""Adds what an exported library has and this one lacks."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial

from msgspec import Raw
from msgspec.structs import replace

from companion.errors import CompanionError
from companion.formats.record import read_record
from companion.game.ledger import Ledger
from companion.library.box_transfer import add_box, keep_a_box
from companion.library.imports.recognition import recognised, stored_results
from companion.library.imports.records import (
    continues,
    differences,
    imported,
    stand_in_for_result,
    with_our_names,
)
from companion.library.imports.report import ImportedGame
from companion.library.imports.work import Work
from companion.library.known_sheets import KnownSheet, KnownSheets
from companion.library.library_file import (
    MOST_DAMAGED,
    BoxEntry,
    GameEntry,
    LibraryFile,
    PracticeEntry,
    ResultEntry,
    decoded,
)
from companion.library.store import Invitation, digest_of
from companion.library.stored_ledger import StoredLedger
from companion.results.plays import SeatResult
from companion.rules.setup import name_key


class ExportImport:
    def __init__(self, work: Work, file: LibraryFile) -> None:
        self._work, self._file, self._store, self._database = work, file, work.store, work.store.database
        self._boxes: list[int | None] = []  # what each of the file's boxes became here
        self._had_results = bool(self._database.run("SELECT 1 FROM results LIMIT 1"))
        self.total = len(file.results) + len(file.games) + len(file.practice)

    def add_boxes(self) -> None:
        log, report = self._work.log, self._work.report
        with self._database.transaction():
            before = {box: log.before("box", box) for (box,) in self._database.run("SELECT id FROM boxes")}
            is_new_library = not self._database.run("SELECT 1 FROM pieces UNION SELECT 1 FROM games LIMIT 1")
            for text in self._file.boxes:
                try:
                    entry: BoxEntry = decoded(text, BoxEntry)
                except CompanionError:
                    report.failures.append((None, CompanionError("history.damaged_catalogue")))
                    self._boxes.append(None)
                    continue
                box, added = add_box(self._database, entry, self._boxes, takes_first=is_new_library)
                self._boxes.append(box)
                report.catalogue += added
            keep_a_box(self._database)
            for (box,) in self._database.run("SELECT id FROM boxes"):
                log.changed("box", box, before.get(box, {}))
            if report.catalogue:
                self._work.note_change()

    def writes(self) -> Iterator[Callable[[], None]]:
        entries = list(_results_in(self._file.results))
        plays = [each.play for each in entries if isinstance(each, ResultEntry)]
        alike = recognised(
            [replace(play, source="sheet") for play in plays],
            stored_results(self._store),
            self._work.people,
            accepted=["equal"],
        )
        known = {play.key for play, match in zip(plays, alike, strict=True) if match}
        yield from (partial(self._result, entry, known) for entry in entries)
        yield from (partial(self._game, text) for text in self._file.games)
        yield from (partial(self._practice, text) for text in self._file.practice)

    def add_what_was_remembered(self) -> None:
        """Former names, sheets and choices. What this library remembers stays."""
        database, log, sheets = self._database, self._work.log, KnownSheets(self._database)
        with database.transaction():
            for former, name in self._file.former_names.items():
                player = self._work.people.known(self._seat(name))
                if player and database.run(
                    "INSERT OR IGNORE INTO former_names VALUES (?, ?) RETURNING 1", name_key(former), player
                ):
                    log.added("former_name", name_key(former))
            for name, choice in self._file.choices.items():
                if database.run("INSERT OR IGNORE INTO choices VALUES (?, ?) RETURNING 1", name, choice):
                    log.added("choice", name)
            have = {sheet.id for sheet in sheets.all()}
            for text in self._file.sheets:
                try:
                    sheet: KnownSheet = decoded(text, KnownSheet)
                except CompanionError as error:
                    self._work.report.failures.append((None, error))
                    continue
                if sheet.id not in have:
                    sheets.keep(sheet)
                    log.added("sheet", sheet.id)

    def _seat(self, name: str, anonymous: bool = False) -> SeatResult:
        return SeatResult(name, anonymous=anonymous, other_ids=tuple(self._file.players.get(name, ())))

    def _result(self, entry: ResultEntry | CompanionError, known: set[str]) -> None:
        if isinstance(entry, CompanionError):
            raise entry
        play, people, is_new = entry.play, self._work.people, False
        seats = play.seats

        def seating(given: Sequence[SeatResult]) -> list[int | None]:
            nonlocal seats
            players = people.seated([self._seat(seat.name, seat.anonymous) for seat in given])
            seats = people.named(play.seats, players)
            return players

        if play.key not in known:
            result, is_new = self._store.results.add(play, seating)
        if is_new:
            self._database.run(
                "UPDATE results SET status = ?, touched = ? WHERE id = ?", entry.status, entry.touched, result
            )
            self._work.log.added("result", result)
        self._work.note(ImportedGame("added" if is_new else "known", play.date, seats))

    def _game(self, text: Raw) -> None:
        entry: GameEntry = decoded(text, GameEntry)
        record = read_record(bytes(entry.record))
        found = self._database.run(
            "SELECT id, touched FROM games WHERE id = ? OR (digest = ? AND revision = 0)",
            entry.id,
            entry.digest,
        )
        game, digest = Ledger(record), entry.digest or digest_of(record)
        if found:
            self._catch_up(StoredLedger(self._database, found[0][0]), found[0][1], entry, game, digest)
        elif self._store.find(record, digest):
            self._work.note(imported("known", game))
        else:
            game = self._with_our_names(game)
            game_id, _ = self._store.keep(game, Invitation(entry.id), entry.kind, digest=digest)
            self._database.run(
                "UPDATE games SET status = ?, touched = ?, box = coalesce(?, box) WHERE id = ?",
                entry.status,
                entry.touched,
                self._boxes[entry.box] if entry.box < len(self._boxes) else None,
                game_id,
            )
            self._work.log.added("game", game_id)
            if self._had_results:
                stand_in_for_result(self._work, game_id, game)
            self._work.note(imported("added", game))

    def _with_our_names(self, game: Ledger) -> Ledger:
        return with_our_names(self._work, game, [self._seat(name) for name in game.setup.names])

    def _catch_up(
        self, ours: StoredLedger, touched: float, entry: GameEntry, game: Ledger, digest: str
    ) -> None:
        """A game that went on in the other library is replaced, unless it was changed in this one too."""
        goes_on = continues(game.record, ours.record)
        if goes_on and continues(ours.record, game.record):
            self._work.note(imported("known", ours))
        elif entry.touched > touched and (goes_on or not ours.revision):
            with self._work.log.changing("game", ours.id):
                self._store.replace(ours.id, game := self._with_our_names(game), digest)
                self._database.run("UPDATE games SET touched = ? WHERE id = ?", entry.touched, ours.id)
            self._work.note(imported("corrected", game, differences(ours, game)))
        else:
            self._work.note(imported("kept", ours, differences(ours, game)))

    def _practice(self, text: Raw) -> None:
        entry: PracticeEntry = decoded(text, PracticeEntry)
        ours = self._database.run("SELECT moves, revision FROM practice WHERE id = ?", entry.practice)
        moves = bytes(entry.moves).decode(errors="replace")
        if not ours or (moves != ours[0][0] and moves.startswith(ours[0][0][:-1])):  # it has gone on
            with self._work.log.changing("practice", entry.practice):
                self._database.put(
                    "practice",
                    {
                        "id": entry.practice,
                        "opening": bytes(entry.opening).decode(errors="replace"),
                        "moves": moves,
                        "revision": ours[0][1] + 1 if ours else 0,
                        "touched": entry.touched,
                    },
                )
            self._work.report.practice += 1
            self._work.note_change()


def _results_in(texts: Iterable[Raw]) -> Iterator[ResultEntry | CompanionError]:
    """It stops where the importer would take the file for junk."""
    damaged = 0
    for text in texts:
        try:
            entry: ResultEntry = decoded(text, ResultEntry)
            entry.check()
        except CompanionError as error:
            yield error
            if (damaged := damaged + 1) > MOST_DAMAGED:
                return
        else:
            yield entry
