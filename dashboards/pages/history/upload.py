"""Files on their way into the library: arriving in pieces, in their preview, or being imported."""

import base64
from collections.abc import Callable, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from msgspec.structs import replace

from companion.errors import CompanionError
from companion.formats.json_text import MEGABYTE
from companion.formats.spreadsheets.archives import MEGABYTES
from companion.library.imports.importer import Importer, trial_copy
from companion.library.imports.report import ImportReport
from companion.library.imports.undo import LastImport, undo_import
from companion.library.store import Store
from companion.results.files import Choices
from companion.results.files.choices import NO_CHOICES
from dashboards.ui.tasks import Tasks

MOST_BYTES = MEGABYTES * MEGABYTE  # of all the files together
MOST_FILES = 200
PIECE_BYTES = MEGABYTE


@dataclass(eq=False)
class Upload:
    name: str
    size: int
    data: bytearray = field(default_factory=bytearray)
    choices: Choices = NO_CHOICES
    report: ImportReport | None = None

    @property
    def is_whole(self) -> bool:
        return len(self.data) >= self.size


class Outcome(NamedTuple):
    reports: list[ImportReport]
    is_stored: bool


class Uploads:
    def __init__(self, folder: Path, tasks: Tasks, library_changed: Callable[[], None]) -> None:
        self._folder, self._tasks, self._library_changed = folder, tasks, library_changed
        self.files: list[Upload] = []
        self.is_stored = False
        self.failure: CompanionError | None = None
        self.activity: str | None = None  # "uploading", "previewing", "importing" or "undoing"
        self.progress = (0, 0)
        self.edition = 0  # counts previews, so that a tap confirms only the one that it saw

    def _require_idle(self) -> None:
        if self.activity in ("importing", "undoing"):
            raise CompanionError("history.busy_importing")

    def receive(self, piece: Any) -> None:
        """`more` says that another file follows."""
        self._require_idle()
        if piece["offset"] == 0:
            if self.is_stored:
                self.dismiss()
            self.failure, self.files = None, [each for each in self.files if each.is_whole]
            self.files.append(Upload(str(piece["name"])[:200], int(piece["size"])))
            self.edition += 1
            if sum(each.size for each in self.files) > MOST_BYTES or len(self.files) > MOST_FILES:
                self._drop_last(
                    CompanionError("history.upload_too_large", {"limit": MEGABYTES, "files": MOST_FILES})
                )
        if self.failure is not None:
            return
        if not self.files or piece["offset"] != len((file := self.files[-1]).data):
            self._drop_last(CompanionError("history.upload_broken"))
            return
        file.data += base64.b64decode(piece["base64"])
        self.activity, self.progress = "uploading", (len(file.data), file.size)
        if file.is_whole and not piece.get("more"):
            self._preview()

    def _drop_last(self, failure: CompanionError) -> None:
        self.files = [each for each in self.files if each.is_whole and len(each.data) == each.size][
            :MOST_FILES
        ]
        self._preview()
        self.failure = failure

    def choose(self, file: Upload, choices: Choices) -> None:
        self._require_idle()
        file.choices = choices.over(file.choices)
        if choices.worksheet or choices.encoding:  # the columns are others now
            file.choices = replace(file.choices, columns={})
        self._preview()

    def remove(self, file: Upload) -> None:
        self._require_idle()
        self.files = [each for each in self.files if each is not file]
        self._preview()

    def dismiss(self) -> None:
        self._require_idle()
        self.files, self.is_stored = [], False
        self._preview()

    def _preview(self) -> None:
        self._start("previewing", None)

    def confirm(self) -> None:
        if self.activity is None and not self.is_stored:
            self._start("importing", [file.report and file.report.outcome for file in self.files])

    def _start(self, activity: str, agreed: object) -> None:
        self.edition += 1
        self.activity, self.progress, self.failure = activity if self.files else None, (0, 0), None
        if self.files:
            files = [(file.name, bytes(file.data), file.choices) for file in self.files]
            job = partial(self._work, self.edition, files, agreed)
            self._tasks.run("files", job, partial(self._finish, self.edition))

    def _work(
        self, edition: int, files: Sequence[tuple[str, bytes, Choices]], agreed: object
    ) -> Outcome | None:
        """It imports only if that would still do what the person agreed to."""

        def run(store: Store) -> list[ImportReport]:
            importer = Importer(store)
            return [importer.add(*file, partial(self._tasks.progress, self._show)) for file in files]

        if edition != self.edition:
            return None
        with trial_copy(self._folder) as copy:
            reports = run(copy)
        if [report.outcome for report in reports] != agreed:
            return Outcome(reports, is_stored=False)
        with closing((store := Store(self._folder)).database):
            return Outcome(run(store), is_stored=True)

    def _show(self, done: int, total: int) -> None:
        self.progress = (done, total)

    def _finish(self, edition: int, outcome: Outcome | CompanionError | None) -> None:
        if edition != self.edition or outcome is None:
            return
        was_importing, self.activity = self.activity == "importing", None
        self.edition += 1
        if was_importing:
            self._library_changed()
        if isinstance(outcome, CompanionError):
            self.failure = outcome
            return
        self.is_stored = outcome.is_stored
        if was_importing and not outcome.is_stored:
            self.failure = CompanionError("history.preview_outdated")
        for file, report in zip(self.files, outcome.reports, strict=True):
            file.report = report

    def undo(self, last: LastImport, done: Callable[[int | CompanionError], None]) -> None:
        """`done` gets the number of games and boxes that stay."""

        def work() -> int:
            with closing(Store(self._folder).database) as database:
                return undo_import(database, last, partial(self._tasks.progress, self._show))[1]

        def finish(outcome: int | CompanionError) -> None:
            self.activity = None
            self._library_changed()
            done(outcome)

        self.dismiss()
        self.activity = "undoing"
        self._tasks.run("files", work, finish)
