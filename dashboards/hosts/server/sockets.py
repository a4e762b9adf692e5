"""A device's socket: quick for a person's taps, and bounded for anything else."""

import asyncio
import time
from typing import Any

from bokeh.protocol.message import Message
from panel.io.server import WSHandler
from tornado.web import Application

LARGEST_MESSAGE = 8 * 1024 * 1024
BURST, PER_SECOND = 200, 50  # messages; the longest upload is 100, and a dragged slider sends 33 a second
_FRAGMENT_COST = 256  # what even an empty one takes to hold
_TOO_BIG = 1009  # a WebSocket close code


class DeviceSocket(WSHandler):
    _unfinished = 0
    _due = 0.0  # when the messages so far would have been over, at the steady rate

    def open(self, *args: str, **kwargs: str) -> None:
        # An answer is several small writes. By default the second waits 40 ms for the first's receipt.
        self.set_nodelay(True)
        super().open(*args, **kwargs)  # type: ignore[no-untyped-call]

    def on_close(self) -> None:
        # A phone that stopped answering may have been let go already: Tornado calls this twice for it, and
        # Bokeh drops it when a ping can't be written. Bokeh would fail on it now.
        if self.connection in self.application._clients:  # type: ignore[attr-defined]
            super().on_close()

    async def _receive(self, fragment: str | bytes) -> Message[Any] | None:
        # Tornado limits each fragment, but Bokeh collects as many as a header announces.
        self._unfinished += len(fragment) + _FRAGMENT_COST
        if self._unfinished > LARGEST_MESSAGE:
            self.close(_TOO_BIG)
            return None
        message = await super()._receive(fragment)
        if message is not None:
            self._unfinished = 0
            await self._keep_pace()
        return message

    async def _keep_pace(self) -> None:
        """Nothing is read meanwhile, so a flood waits in its sender's buffers and no tap is lost."""
        now = time.monotonic()
        self._due = max(self._due, now) + 1 / PER_SECOND
        if (early := self._due - now - BURST / PER_SECOND) > 0:
            await asyncio.sleep(early)


def use_device_sockets(application: Application) -> None:
    """Neither Bokeh nor Panel has a setting for the socket's class."""
    for rule in application.wildcard_router.rules:
        if rule.target is WSHandler:
            rule.target = DeviceSocket
