"""Decides, before any handler runs, whether a request may have what it asks for."""

import socket
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from bokeh.resources import Resources
from bokeh.server.tornado import BokehTornado
from bokeh.util.token import check_token_signature, get_session_id
from tornado.httputil import HTTPHeaders, HTTPMessageDelegate, HTTPServerRequest
from tornado.web import OutputTransform

from companion.errors import CompanionError
from dashboards.hosts.server.plain_pages import MessageHandler
from dashboards.hosts.server.visitors import is_host, local_address, visitor_of
from dashboards.routes import ROUTES, Access
from dashboards.site import Site, Visitor, link_held, opens

_PUBLIC = ("/health", "/favicon.svg")
_FILES: dict[str, Access] = {"/box-file": "host", "/export": "host", "/record": "play", "/download": "play"}
_ACCESS = {path: route.access for path, route in ROUTES.items()} | _FILES


class Denial(NamedTuple):
    status: int
    message: str  # a phrase's key
    waits: bool = False  # the message promises the page, and so keeps asking for it


FOREIGN = Denial(403, "access.foreign")
NEEDS_LINK = Denial(403, "access.needs_link")
NOT_FOUND = Denial(404, "access.not_found")


class GatedApplication(BokehTornado):
    """Only the routes named here are served. Panel's and Bokeh's others are not."""

    site: Site

    def find_handler(self, request: HTTPServerRequest, **kwargs: Any) -> HTTPMessageDelegate:  # type: ignore[override]
        denial = self._judge(request)
        if denial is None:
            return super().find_handler(request, **kwargs)
        return self.get_handler_delegate(request, MessageHandler, denial._asdict())

    def resources(self, absolute_url: str | bool | None = None) -> Resources:
        """Less to load on a phone: no chart here needs WebGL."""
        resources = super().resources(absolute_url)
        return resources.clone(components=[part for part in resources.components if part != "bokeh-gl"])

    def _judge(self, request: HTTPServerRequest) -> Denial | None:
        if not _names_this_server(request):
            return FOREIGN
        phones = self.site.host.phones
        if phones is not None and not phones.are_on and not is_host(request):
            return FOREIGN
        if request.method != "GET":
            return NOT_FOUND
        if request.path in _PUBLIC or request.path.startswith("/static/"):
            return None
        if request.path.endswith("/ws"):
            return self._judge_socket(request)
        if any(name.lower().startswith("bokeh-") for name in (*request.arguments, *request.headers)):
            return FOREIGN  # these would pick a session, or where its scripts come from
        return self._judge_page(request.path, visitor_of(request))

    def _judge_page(self, path: str, visitor: Visitor) -> Denial | None:
        needed = _ACCESS.get(path)
        if needed == "host":
            return None if visitor.is_host else NEEDS_LINK
        if needed is None:
            return NOT_FOUND
        try:
            return self._judge_link(needed, visitor)
        except CompanionError as error:
            if error.problem != "no_such_game":
                return Denial(500, "access.unreadable")
            return Denial(404, "error.no_such_game") if visitor.is_host else NEEDS_LINK

    def _judge_link(self, needed: Access, visitor: Visitor) -> Denial | None:
        if needed == "learn":
            may_learn = visitor.is_host or visitor.holds(self.site.learn_key)
            return None if may_learn else Denial(403, "learn.needs_link")
        game_id, invitation = visitor.arguments.get("id", ""), self.site.invitation
        if game_id == invitation.game_id and visitor.holds(invitation.play_key):
            return Denial(202, "access.not_set_up", waits=True)
        game = self.site.store.open(game_id)
        if link_held(visitor, game) not in ("play", needed):
            return NEEDS_LINK
        return None if opens(visitor, game) else Denial(403, "access.deleted", waits=True)

    def _judge_socket(self, request: HTTPServerRequest) -> Denial | None:
        """A socket may only join a session that this device could have opened as a page, just now."""
        path = request.path.removesuffix("/ws") or "/"
        token = request.headers.get("Sec-WebSocket-Protocol", "").rpartition(",")[2].strip()
        try:
            if not check_token_signature(token, secret_key=self.secret_key, signed=True):
                return NEEDS_LINK
            session = self.get_session(path, get_session_id(token))
        except Exception:  # Bokeh has no one error for a malformed token or an unknown session
            return NEEDS_LINK
        opener = session.document.template_variables.get("visitor")
        if opener is None or (opener.is_host and not visitor_of(request).is_host):
            return NEEDS_LINK
        return self._judge_page(path, opener)


def _names_this_server(request: HTTPServerRequest) -> bool:
    """Stops other sites' pages, also those that point a name of their own at this machine."""
    machine = socket.gethostname().lower()
    names = {local_address(request), "localhost", machine, f"{machine.partition('.')[0]}.local"}
    origin = request.headers.get("Origin")
    try:
        same_origin = origin is None or urlsplit(origin).netloc.lower() == request.host.lower()
    except ValueError:
        return False
    return "Host" in request.headers and request.host_name in names and same_origin


class SafetyHeaders(OutputTransform):
    """Has the browser itself refuse other hosts, and keeps links out of frames and referrers."""

    def __init__(self, request: HTTPServerRequest) -> None:
        self._socket = f"ws://{request.host}" if _names_this_server(request) else ""

    def transform_first_chunk(
        self, status_code: int, headers: HTTPHeaders, chunk: bytes, finishing: bool
    ) -> tuple[int, HTTPHeaders, bytes]:
        headers["Content-Security-Policy"] = (
            f"default-src 'self' 'unsafe-inline' 'unsafe-eval' blob: data: {self._socket}; "
            "frame-ancestors 'none'"
        )
        headers["Referrer-Policy"] = "same-origin"
        headers["X-Content-Type-Options"] = "nosniff"
        return status_code, headers, chunk
