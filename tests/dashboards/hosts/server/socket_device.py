"""Talks to the server as a page's script does, without a browser."""

import asyncio
import json
import re
import socket
import struct
from itertools import count
from urllib.parse import urlsplit

from tornado.httpclient import AsyncHTTPClient, HTTPRequest
from tornado.websocket import websocket_connect


async def token_of(url):
    page = await AsyncHTTPClient().fetch(url)
    return re.search(r'"token":\s*"([^"]+)"', page.body.decode())[1]


async def connect(url, token, **headers):
    parts = urlsplit(url)
    request = HTTPRequest(f"ws://{parts.netloc}{parts.path.rstrip('/')}/ws", headers=headers)
    return await websocket_connect(request, subprotocols=["bokeh", token])


def _find(data, wanted):
    if isinstance(data, dict) and wanted(data):
        return data
    children = data.values() if isinstance(data, dict) else data if isinstance(data, list) else ()
    return next(filter(None, (_find(child, wanted) for child in children)), None)


def _picture_in(message):
    """The answer to a ping is such an event too, but empty."""
    event = _find(message, lambda part: part.get("name") == "esm_event")
    return event and dict(event["values"]["entries"])["data"]


class SocketDevice:
    async def open(self, url):
        self._ids = count()
        self._socket = await connect(url, await token_of(url))
        await self._read()
        await self._write("PULL-DOC-REQ", {})
        document = await self._read()
        self._model = _find(
            document, lambda part: str(part.get("name")).endswith("ReactiveESM") and "id" in part
        )["id"]
        self.picture = json.loads(
            _find(document, lambda part: isinstance(part.get("picture"), str))["picture"]
        )
        await self._raise("document_ready")
        return self

    @property
    def revision(self):
        return int(self.picture["view_version"].rpartition(".")[2])

    async def behave_as_a_phone(self):
        """A browser sends at once, and says that the chart is out of sight so that it isn't redrawn."""
        self._socket.protocol.stream.set_nodelay(True)
        await self._say(chart_in_view=False)

    async def send(self, key):
        await self._say(key=key, view_version=self.picture["view_version"])

    async def ping(self):
        await self._say(view_version=self.picture["view_version"])

    async def _say(self, **message):
        data = {"type": "map", "entries": list(message.items())}
        await self._raise("data_event", ["model", {"id": self._model}], ["data", data])

    async def _raise(self, name, *values):
        event = {"type": "event", "name": name, "values": {"type": "map", "entries": list(values)}}
        await self._write(
            "PATCH-DOC", {"events": [{"kind": "MessageSent", "msg_type": "bokeh_event", "msg_data": event}]}
        )

    async def next_picture(self):
        while not (picture := _picture_in(await self._read())):
            pass
        self.picture = json.loads(picture)

    async def next_frame(self):
        frame = await asyncio.wait_for(self._socket.read_message(), 60)
        if frame is None:
            raise ConnectionError("the server is gone")
        return frame

    async def write_frame(self, frame):
        await self._socket.write_message(frame, binary=isinstance(frame, bytes))

    def close(self):
        self._socket.close()

    def vanish(self):
        """With a reset instead of a goodbye, as when a browser is killed."""
        stream = self._socket.protocol.stream
        stream.socket.setsockopt(socket.SOL_SOCKET, socket.SO_LINGER, struct.pack("ii", 1, 0))
        stream.close()

    async def _write(self, kind, content):
        parts = ({"msgid": str(next(self._ids)), "msgtype": kind}, {}, content)
        # All at once, so that a ping can't come between them.
        await asyncio.gather(*[self._socket.write_message(json.dumps(part)) for part in parts])

    async def _read(self):
        _header, _metadata, content = [await self.next_frame() for _ in range(3)]
        return json.loads(content)
