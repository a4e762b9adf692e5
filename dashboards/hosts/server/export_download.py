"""The whole library as a download."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import date
from pathlib import Path

from tornado.iostream import StreamClosedError

from companion.errors import CompanionError
from companion.library.exporting import export_library
from companion.library.store import Store
from companion.wording.words import words_in
from dashboards.hosts.server.attachments import BYTES, AttachmentHandler
from dashboards.hosts.server.visitors import preferences_of
from dashboards.site import Site

_PIECE = 256 * 1024  # bytes; live tables get their turn between two pieces
_THREAD = ThreadPoolExecutor(1, "export")


def _exported(folder: Path) -> bytes:
    store = Store(folder)
    with closing(store.database):
        return export_library(store).data


class ExportHandler(AttachmentHandler):
    def initialize(self, site: Site) -> None:
        self._folder = site.store.database.path.parent

    async def get(self) -> None:
        try:
            data = await asyncio.wrap_future(_THREAD.submit(_exported, self._folder))
        except CompanionError as error:
            self.refuse(500, error.sentence(words_in(preferences_of(self.request).language)))
            return
        self.attach(f"orion-library-{date.today()}.json", BYTES)  # JSON would be gzipped on the loop
        self.set_header("Content-Length", len(data))
        for start in range(0, len(data), _PIECE):
            self.write(data[start : start + _PIECE])
            try:
                await self.flush()
            except StreamClosedError:
                return
            await asyncio.sleep(0)
