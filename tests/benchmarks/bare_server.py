"""Runs the yardstick page in a process of its own."""

import socket
import sys

from tests.live_server import LiveServer


class BareServer(LiveServer):
    def __init__(self, folder):
        super().__init__(folder, command=(sys.executable, "-u", "-m", "tests.benchmarks.bare_page"))
        with socket.create_server(("127.0.0.1", 0)) as free:
            self.port = free.getsockname()[1]
