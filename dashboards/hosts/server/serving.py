"""Starts the server and keeps it running."""

import asyncio
import contextlib
import logging
import secrets
import signal
import socket
import threading
import webbrowser
from collections.abc import Mapping
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from bokeh.application import Application
from bokeh.server.server import BaseServer
from tornado.ioloop import IOLoop
from tornado.web import GZipContentEncoding
from tornado.websocket import WebSocketClosedError

from companion.errors import CompanionError, StorageError
from companion.library import backups
from companion.library.store import Store
from companion.wording.words import words_in
from dashboards.hosts.printing import complain
from dashboards.hosts.server.documents import applications
from dashboards.hosts.server.gate import GatedApplication, SafetyHeaders
from dashboards.hosts.server.host import ServerHost
from dashboards.hosts.server.listener import Listener
from dashboards.hosts.server.network import listen
from dashboards.hosts.server.one_thread import keep_pages_on_the_loop
from dashboards.hosts.server.phones import ServerPhones
from dashboards.hosts.server.plain_pages import plain_routes
from dashboards.hosts.server.sockets import LARGEST_MESSAGE, use_device_sockets
from dashboards.hosts.server.terminal import Announcer
from dashboards.site import Site

BACKUP_SECONDS = 30 * 60
_BACKUPS = ThreadPoolExecutor(1, "backups")
SESSION_SECONDS = 20  # how long a session waits for its device, before it connects and after it has left


class Server(BaseServer):
    def __init__(self, application: GatedApplication, listener: Listener) -> None:
        super().__init__(IOLoop.current(), application, listener)
        self.phones = ServerPhones(listener)


def _report_unless_a_device_left(loop: asyncio.AbstractEventLoop, context: dict[str, Any]) -> None:
    """Panel drops some of its writes unawaited, and one fails whenever a page closes in mid-message."""
    if not isinstance(context.get("exception"), WebSocketClosedError):
        loop.default_exception_handler(context)


def start_server(site: Site, sockets: list[socket.socket], apps: Mapping[str, Application]) -> Server:
    keep_pages_on_the_loop()
    asyncio.get_running_loop().set_exception_handler(_report_unless_a_device_left)
    logging.getLogger("bokeh.server.views.ws").setLevel(logging.ERROR)  # it warns of the same
    application = GatedApplication(
        apps,
        extra_patterns=plain_routes(site),
        extra_websocket_origins=["*"],  # the gate holds Origin to the request's own Host
        secret_key=secrets.token_hex(32).encode(),
        sign_sessions=True,
        include_headers=["Accept-Language", "accept-language"],
        include_cookies=["orion-language", "orion-theme", "orion-seat", "orion-solved"],
        unused_session_lifetime_milliseconds=SESSION_SECONDS * 1000,
        check_unused_sessions_milliseconds=5000,
        use_index=False,
        websocket_compression_level=1,
        # A phone that vanishes never closes its socket.
        websocket_ping_interval=30,
        websocket_max_message_size_bytes=LARGEST_MESSAGE,
    )
    use_device_sockets(application)
    application.site = site
    application.transforms = [GZipContentEncoding, SafetyHeaders]
    listener = Listener(application, max_body_size=1024)
    listener.add_sockets(sockets)
    server = Server(application, listener)
    server.start()
    return server


def _back_up(site: Site) -> None:
    try:
        backups.rotate(site.store.database.path)
        site.backup_failure = None
    except CompanionError as error:
        site.backup_failure = error
        with contextlib.suppress(OSError):  # the terminal may have been closed
            complain(words_in()("cli.backup_failed", cause=error))


def _stop_on_signals() -> None:
    """Closing the terminal, and being told to stop, end as Ctrl+C does. Under `nohup` the first doesn't."""
    loop, serving = asyncio.get_running_loop(), asyncio.current_task()
    assert serving is not None

    def stop(*_: object) -> None:
        if not loop.is_closed():
            loop.call_soon_threadsafe(serving.cancel)

    for name in ("SIGTERM", "SIGHUP", "SIGBREAK"):
        if (number := getattr(signal, name, None)) and signal.getsignal(number) != signal.SIG_IGN:
            signal.signal(number, stop)


def _greet(site: Site, phones: ServerPhones, address: str) -> None:
    words = words_in()
    print(words("cli.serving", address=address))
    print(words("cli.library", path=site.store.database.path))
    announcer = Announcer(site, phones)
    site.announce = announcer.game
    phones.watch(announcer.switch)
    with contextlib.suppress(StorageError):  # the first backup reports it, and so does the home page
        announcer.switch()
        if notice := site.store.missing_library_notice():
            complain(notice)


async def _serve(site: Site, host: ServerHost, sockets: list[socket.socket], *, browser: bool) -> None:
    _stop_on_signals()
    host.phones = phones = start_server(site, sockets, applications(site)).phones
    address = f"{phones.own_origin}/"
    _greet(site, phones, address)
    if browser:  # in a thread, since a text browser would not return
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    while True:
        await asyncio.wrap_future(_BACKUPS.submit(_back_up, site))
        await asyncio.sleep(BACKUP_SECONDS)


def run(*, port: int | None, browser: bool, lan: bool) -> None:
    logging.getLogger("tornado.access").setLevel(logging.CRITICAL)  # addresses hold the links' keys
    store, host = Store(even_damaged=True), ServerHost()
    site = Site(store, host)
    with contextlib.closing(store.database):
        sockets = listen(port, lan=lan)
        with contextlib.suppress(KeyboardInterrupt, asyncio.CancelledError):
            asyncio.run(_serve(site, host, sockets, browser=browser))
        _BACKUPS.submit(_back_up, site).result()  # after any that is under way
        with contextlib.suppress(StorageError):  # closing does this only if no notebook has it open too
            store.database.run("PRAGMA wal_checkpoint(TRUNCATE)")
