"""What every download says about itself."""

from urllib.parse import quote

from tornado.web import RequestHandler

from dashboards.hosts.saved_files import media_type_of


class AttachmentHandler(RequestHandler):
    def set_default_headers(self) -> None:
        self.set_header("Cache-Control", "no-store")

    def attach(self, name: str, media_type: str | None = None) -> None:
        """What is written next is saved under that name, whose ending gives the usual type."""
        escaped = quote(name, safe="")
        filename = f'filename="{name}"' if escaped == name else f"filename*=UTF-8''{escaped}"
        self.set_header("Content-Disposition", f"attachment; {filename}")
        self.set_header("Content-Type", media_type or media_type_of(name))

    def refuse(self, status: int, reason: str) -> None:
        self.set_status(status)
        self.set_header("Content-Type", "text/plain; charset=utf-8")
        self.write(reason)
