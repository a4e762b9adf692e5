"""Imports files. Each game lands whole or not at all, and a bad one spoils no other."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing, contextmanager
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

from msgspec.structs import replace

from companion.errors import CompanionError, StorageError
from companion.game.ledger import Ledger
from companion.library.database import library_path
from companion.library.failures import storage_errors
from companion.library.imports.batches import write_each
from companion.library.imports.exports import ExportImport
from companion.library.imports.plays import PlayImport
from companion.library.imports.records import import_record
from companion.library.imports.report import ImportReport
from companion.library.imports.undo import ImportLog
from companion.library.imports.work import Work
from companion.library.known_sheets import KnownSheet, KnownSheets
from companion.library.library_file import MOST_DAMAGED, is_library_file, read_library_file
from companion.library.store import Store
from companion.library.summaries import Progress, unwatched
from companion.results.files import Choices, Imported, read_import
from companion.results.files.choices import NO_CHOICES


class Importer:
    """All the files that one of these imports are undone together."""

    def __init__(self, store: Store) -> None:
        self._store, self._log, self._sheets = store, ImportLog(store.database), KnownSheets(store.database)

    def add(
        self, name: str, data: bytes, choices: Choices = NO_CHOICES, progress: Progress = unwatched
    ) -> ImportReport:
        """Raises only if the library can't be read or written. What is wrong with a file is reported."""
        report = ImportReport(name)
        self._log.begin_file()
        try:
            if is_library_file(data):
                self._add_export(data, Work(self._store, self._log, choices, report), progress)
            else:
                self._add_other(data, choices, report, progress)
        except StorageError:
            raise
        except CompanionError as problem:
            report.problem = problem
        self._log.forget_old_imports()
        return report

    def _add_export(self, data: bytes, work: Work, progress: Progress) -> None:
        export = ExportImport(work, read_library_file(data))
        export.add_boxes()
        self._write(work, export.writes(), export.total, progress)
        export.add_what_was_remembered()

    def _add_other(self, data: bytes, given: Choices, report: ImportReport, progress: Progress) -> None:
        found = report.found = read_import(
            data, given, lambda mark: self._sheets.find(report.name, mark).choices
        )
        report.questions += found.questions
        if found.problem is not None:
            raise found.problem
        mark = found.sheet.mark if found.sheet else None
        sheet = self._sheets.find(report.name, mark)
        work = Work(self._store, self._log, found.choices.over(sheet.choices), report)
        games = [Ledger(record) for record in found.records]
        writes: Iterable[Callable[[], None]] = [partial(import_record, work, game) for game in games]
        if found.plays:
            plays = PlayImport(work, sheet.id, has_its_rows=mark is not None and sheet.shares_rows(mark))
            writes = plays.writes(found.plays)
        self._write(work, writes, len(games) + len(found.plays), progress)
        if report.games:
            self._remember(sheet, found, work)

    def _write(
        self, work: Work, writes: Iterable[Callable[[], None]], total: int, progress: Progress
    ) -> None:
        report = work.report
        for failure in write_each(self._store.database, writes, total, progress):
            if len(report.failures) == MOST_DAMAGED:
                report.failures.append((None, CompanionError("history.export_junk", {"limit": MOST_DAMAGED})))
                break
            report.failures.append(failure)
        report.people, report.new_players = work.people.met, list(work.people.new.values())

    def _remember(self, sheet: KnownSheet, found: Imported, work: Work) -> None:
        if found.sheet is not None:
            sheet = KnownSheet(sheet.id, work.report.name, found.sheet.mark, work.choices)
        else:  # a match for someone with an id is kept by that id, and must not catch a namesake
            with_ids = {seat.name for play in found.plays for seat in play.seats if seat.ids}
            players = {name: ours for name, ours in work.choices.players.items() if name not in with_ids}
            sheet = replace(sheet, choices=Choices(answers=work.choices.answers, players=players))
        if found.sheet is not None or sheet.choices != NO_CHOICES:
            with self._store.database.transaction(), self._log.changing("sheet", sheet.id):
                self._sheets.keep(sheet)


@contextmanager
def trial_copy(folder: Path | None) -> Iterator[Store]:
    """A copy of the library that is thrown away, so that a preview is the import itself."""
    library = library_path(folder)
    with TemporaryDirectory(prefix="orion-trial-") as scratch:
        if library.exists():
            with (
                storage_errors(library),
                closing(sqlite3.connect(library)) as original,
                closing(sqlite3.connect(library_path(Path(scratch)))) as copy,
            ):
                original.backup(copy)
        store = Store(Path(scratch))
        store.database.stop_sharing()
        with closing(store.database):
            yield store
