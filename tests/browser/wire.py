"""A connection between one device and the server that a test can cut."""

import contextlib
import socket
import threading
import time

from tests.live_server import GUEST_ADDRESS


class Wire:
    def __init__(self, server, *, as_host=False):
        self._server, self._far_address = server, "127.0.0.1" if as_host else GUEST_ADDRESS
        self.delay = 0  # seconds, each way
        self._listener = socket.create_server((self._far_address, 0))
        self._whole = threading.Event()
        self._whole.set()
        self._far_ends = []
        threading.Thread(target=self._accept, daemon=True).start()

    def url(self, path):
        return f"http://{self._far_address}:{self._listener.getsockname()[1]}{path}"

    def cut(self, *, server_notices=False):
        """Nothing gets through and the device isn't told, as when Wi-Fi fades."""
        self._whole.clear()
        while server_notices and self._far_ends:
            with contextlib.suppress(OSError):
                self._far_ends.pop().shutdown(socket.SHUT_RDWR)

    def mend(self):
        self._whole.set()

    def close(self):
        self.mend()
        self._listener.close()

    def _accept(self):
        with contextlib.suppress(OSError):
            while True:
                threading.Thread(target=self._connect, args=self._listener.accept()[:1], daemon=True).start()

    def _connect(self, near):
        self._whole.wait()
        with (
            contextlib.suppress(OSError),
            near,
            socket.create_connection((self._far_address, self._server.port)) as far,
        ):
            self._far_ends.append(far)
            threading.Thread(target=self._carry, args=(far, near), daemon=True).start()
            self._carry(near, far)

    def _carry(self, source, target):
        with contextlib.suppress(OSError):
            while data := source.recv(65536):
                time.sleep(self.delay)
                self._whole.wait()
                target.sendall(data)
        self._whole.wait()
        with contextlib.suppress(OSError):
            target.shutdown(socket.SHUT_RDWR)
