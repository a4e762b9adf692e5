"""A file on its way into the library: arriving in pieces, waiting for an answer, or being imported."""

import base64
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from typing import Any

from companion.errors import CompanionError
from companion.formats.json_text import MEGABYTE
from companion.formats.spreadsheets.archives import MEGABYTES
from companion.library.importing import ImportReport, import_file
from companion.library.store import Store
from companion.results.files import AmbiguousDate, DateOrder
from dashboards.ui.tasks import Tasks

MOST_BYTES = MEGABYTES * MEGABYTE
PIECE_BYTES = MEGABYTE


class Upload:
    def __init__(self, folder: Path, tasks: Tasks, imported: Callable[[], None]) -> None:
        self._folder, self._tasks, self._imported = folder, tasks, imported
        self._data = bytearray()
        self.name = ""
        self.importing = False
        self.progress: tuple[int, int] | None = None
        self.outcome: ImportReport | CompanionError | None = None

    def receive(self, piece: Any) -> None:
        if self.importing:
            raise CompanionError("history.busy_importing")
        if piece["offset"] == 0:
            self.dismiss()
            self.name = str(piece["name"])
        if piece["offset"] != len(self._data):
            if self.outcome is None:
                self._finish(CompanionError("history.upload_broken"))
        elif piece["size"] > MOST_BYTES:
            self._finish(CompanionError("history.upload_too_large", {"limit": MEGABYTES}))
        else:
            self._data += base64.b64decode(piece["base64"])
            self.progress = (len(self._data), piece["size"])
            if len(self._data) >= piece["size"]:
                self.start()

    def start(self, date_order: DateOrder | None = None) -> None:
        self.importing, self.progress, self.outcome = True, (0, 0), None
        self._tasks.run("files", partial(self._import, bytes(self._data), date_order), self._finish)

    def dismiss(self) -> None:
        self._data, self.outcome, self.progress = bytearray(), None, None

    def _import(self, data: bytes, date_order: DateOrder | None) -> ImportReport:
        store = Store(self._folder)
        with closing(store.database):
            return import_file(store, data, date_order, partial(self._tasks.progress, self._show))

    def _show(self, done: int, total: int) -> None:
        self.progress = (done, total)

    def _finish(self, outcome: ImportReport | CompanionError) -> None:
        if not isinstance(outcome, AmbiguousDate):
            self.dismiss()
            self._imported()
        self.importing, self.progress, self.outcome = False, None, outcome
