"""The whole library as a download."""

import asyncio
from concurrent.futures import ThreadPoolExecutor

from tornado.iostream import StreamClosedError

from companion.errors import CompanionError
from companion.library.salvage import export_all_readable
from companion.wording.words import words_in
from dashboards.hosts.saved_files import BYTES, library_file_name
from dashboards.hosts.server.attachments import AttachmentHandler
from dashboards.hosts.server.visitors import preferences_of
from dashboards.site import Site

_PIECE = 256 * 1024  # bytes; live tables get their turn between two pieces
_THREAD = ThreadPoolExecutor(1, "export")


class ExportHandler(AttachmentHandler):
    def initialize(self, site: Site) -> None:
        self._site, self._folder = site, site.store.database.path.parent

    async def get(self) -> None:
        try:
            data, _, losses = await asyncio.wrap_future(_THREAD.submit(export_all_readable, self._folder))
        except CompanionError as error:
            self.refuse(500, error.sentence(words_in(preferences_of(self.request).language)))
            return
        self._site.exports.append(losses)
        name = library_file_name(is_whole=not losses)
        self.attach(name, BYTES)  # JSON would be gzipped on the loop
        self.set_header("Content-Length", len(data))
        for start in range(0, len(data), _PIECE):
            self.write(data[start : start + _PIECE])
            try:
                await self.flush()
            except StreamClosedError:
                return
            await asyncio.sleep(0)
