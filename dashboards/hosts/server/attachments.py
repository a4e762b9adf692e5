"""What every download says about itself."""

from urllib.parse import quote

from tornado.web import RequestHandler

_MEDIA_TYPES = {
    "html": "text/html; charset=utf-8",
    "xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    "csv": "text/csv; charset=utf-8",
    "json": "application/json; charset=utf-8",
}
BYTES = "application/octet-stream"  # a browser adds nothing to its name, and Tornado doesn't gzip it


class AttachmentHandler(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")

    def attach(self, name: str, media_type: str | None = None) -> None:
        """What is written next is saved under that name, whose ending gives the usual type."""
        escaped = quote(name, safe="")
        filename = f'filename="{name}"' if escaped == name else f"filename*=UTF-8''{escaped}"
        self.set_header("Content-Disposition", f"attachment; {filename}")
        self.set_header("Content-Type", media_type or _MEDIA_TYPES.get(name.rpartition(".")[2], BYTES))

    def refuse(self, status: int, reason: str) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.write(reason)
