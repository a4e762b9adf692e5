"""The HTTP server, which moves between loopback and every address while it runs."""

import socket
from collections.abc import Iterable
from typing import Any
from weakref import WeakSet

from tornado.httpserver import HTTPServer
from tornado.iostream import IOStream

from companion.errors import CompanionError
from dashboards.hosts.server.network import EVERY_ADDRESS, bind


class Listener(HTTPServer):
    port: int
    on_lan: bool

    def initialize(self, *args: Any, **kwargs: Any) -> None:
        super().initialize(*args, **kwargs)
        # Tornado's own list forgets a connection once it becomes a WebSocket.
        self._guests: WeakSet[IOStream] = WeakSet()

    def add_sockets(self, sockets: Iterable[socket.socket]) -> None:
        for each in sockets:
            address, self.port = each.getsockname()
            self.on_lan = address == EVERY_ADDRESS
            super().add_sockets([each])

    def handle_stream(self, stream: IOStream, address: tuple[Any, ...]) -> None:
        if address[0] != stream.socket.getsockname()[0]:
            self._guests.add(stream)
        super().handle_stream(stream, address)

    def open_to_lan(self) -> None:
        """Raises `CompanionError`, and stays on loopback, if the port can't be had on every address."""
        self._stop_listening()  # Linux won't listen on every address beside one of them
        try:
            self.add_sockets(bind(self.port, lan=True))
        except OSError as error:
            self.close_to_lan()
            raise CompanionError("lan_port_taken", {"port": self.port, "cause": error.strerror}) from error

    def close_to_lan(self) -> None:
        """Cuts off other devices. This machine's own connections stay open."""
        self._stop_listening()
        for stream in list(self._guests):
            stream.close()
        try:
            self.add_sockets(bind(self.port, lan=False))
        except OSError as error:
            raise CompanionError("port_lost", {"port": self.port, "cause": error.strerror}) from error

    def _stop_listening(self) -> None:
        """Tornado's `stop` is final."""
        self.on_lan = False
        while self._sockets:
            number, listening = self._sockets.popitem()
            self._handlers.pop(number)()
            listening.close()
