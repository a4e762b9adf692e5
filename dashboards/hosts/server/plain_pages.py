"""The routes that need no Panel session."""

from html import escape
from typing import Any

from tornado.web import RequestHandler

from companion.wording.words import words_in
from dashboards.hosts.saved_files import record_file
from dashboards.hosts.server.attachments import AttachmentHandler
from dashboards.hosts.server.box_download import BoxFileHandler
from dashboards.hosts.server.downloads import DownloadHandler
from dashboards.hosts.server.export_download import ExportHandler
from dashboards.hosts.server.visitors import preferences_of, visitor_of
from dashboards.site import Site

_FAVICON = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 24 24">'
    '<rect width="24" height="24" rx="5" fill="#0c1120"/>'
    '<g fill="#8fc7ff"><circle cx="6" cy="16" r="2.4"/><circle cx="12" cy="12.5" r="2.4"/>'
    '<circle cx="18" cy="8" r="2.4"/></g></svg>'
)
# It asks from the background: a reload while the server is away would end on the browser's error page.
_WAIT = """<script>
var asking = setInterval(function () {
  fetch(location.href, { cache: "no-store" }).then(function (reply) {
    if (reply.headers.has("Retry-After")) return;
    clearInterval(asking);
    location.reload();
  }, function () {});
}, 2000);
</script>"""


class MessageHandler(RequestHandler):
    def initialize(self, status: int, message: str, waits: bool) -> None:
        self._status, self._message, self._waits = status, message, waits

    def prepare(self) -> None:
        words = words_in(preferences_of(self.request).language)
        self.set_status(self._status)
        self.set_header("Cache-Control", "no-store")
        if self._waits:
            self.set_header("Retry-After", "2")
        home = f'<p><a href="/" style="color:#8fc7ff">{escape(words("app.home"))}</a></p>'
        self.finish(
            f'<!doctype html><html lang="{words.locale.language}"><meta charset="utf-8">'
            '<meta name="viewport" content="width=device-width, initial-scale=1">'
            f'<link rel="icon" href="/favicon.svg"><title>{escape(words("app.name"))}</title>'
            '<body style="background:#0c1120;color:#e8ecf5;font:18px/1.5 system-ui,sans-serif">'
            '<main style="max-width:30em;margin:15vh auto;padding:0 1em">'
            f"<h1>{escape(words('app.name'))}</h1>"
            f"<p>{escape(words(self._message))}</p>{home if visitor_of(self.request).is_host else ''}</main>"
            f"{_WAIT if self._waits else ''}"
        )


class HealthHandler(RequestHandler):
    def get(self) -> None:
        self.set_header("Cache-Control", "no-store")
        self.write("ok")


class FaviconHandler(RequestHandler):
    def get(self) -> None:
        self.set_header("Content-Type", "image/svg+xml")
        self.write(_FAVICON)


class RecordHandler(AttachmentHandler):
    def initialize(self, site: Site) -> None:
        self._site = site

    def get(self) -> None:
        file = record_file(self._site.store.open(visitor_of(self.request).arguments["id"]))
        self.attach(file.name)
        self.write(file.data)


def plain_routes(site: Site) -> list[Any]:
    return [
        ("/health", HealthHandler),
        ("/favicon.svg", FaviconHandler),
        ("/record", RecordHandler, {"site": site}),
        ("/box-file", BoxFileHandler, {"site": site}),
        ("/download", DownloadHandler, {"site": site}),
        ("/export", ExportHandler, {"site": site}),
    ]
