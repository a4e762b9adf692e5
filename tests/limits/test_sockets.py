"""One device's flood or oversize message, against a server that has little memory and time to spare."""

import asyncio
import json
import time

import psutil
import pytest
from tornado.websocket import WebSocketClosedError

from dashboards.addresses import game_path
from dashboards.hosts.server.sockets import BURST, LARGEST_MESSAGE, PER_SECOND
from tests.dashboards.hosts.server.socket_device import SocketDevice
from tests.dashboards.small_game import small_game
from tests.forked_server import ForkedServer

pytestmark = pytest.mark.skipif(
    not hasattr(psutil.Process, "rlimit"), reason="only Linux can limit a running process"
)

MB = 1 << 20


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    with ForkedServer(tmp_path_factory.mktemp("capped") / "home") as running:
        asyncio.run(plays_on(running))  # which loads all that a table needs
        process = psutil.Process(running.pid)
        # Not the address space: each thread that Bokeh starts reserves 64 MB of that, and uses none.
        process.rlimit(psutil.RLIMIT_DATA, (process.memory_info().data + 150 * MB,) * 2)
        process.rlimit(psutil.RLIMIT_CPU, (int(sum(process.cpu_times()[:2])) + 30,) * 2)
        yield running
        assert "MemoryError" not in running.output


async def at_a_table(server):
    game = server.add(small_game(cubes=9))
    return await SocketDevice().open(server.url(game_path(game.id)))


async def plays_on(server):
    device = await at_a_table(server)
    for revision in range(1, 6):
        await device.send("pad.research")
        await device.next_picture()
        assert device.revision == revision
    device.close()


def test_a_flood_of_taps_is_slowed_and_another_table_plays_on(server):
    async def flood():
        device, start = await at_a_table(server), time.monotonic()
        for _ in range(1000):
            await device.send("no.such.control")
        while device.picture["serial"] < BURST + PER_SECOND:
            await device.next_picture()
        answered = asyncio.create_task(plays_on(server))
        while not answered.done():
            await device.next_picture()
        await answered
        device.vanish()
        return device.picture["serial"], time.monotonic() - start

    taken, seconds = asyncio.run(flood())
    # A slow machine only makes this easier to meet.
    assert taken <= min(999, BURST + PER_SECOND * seconds + 2)


def endless_message():
    yield from map(
        json.dumps, ({"msgid": "1", "msgtype": "PATCH-DOC", "num_buffers": 999}, {}, {"events": []})
    )
    for number in range(60):
        yield from (json.dumps({"id": str(number)}), bytes(4 * MB))


@pytest.mark.parametrize(
    "fragments", [lambda: ["a" * (LARGEST_MESSAGE + 1)], endless_message], ids=["one", "many"]
)
def test_an_oversize_message_closes_its_socket_and_no_other(server, fragments):
    async def overfill():
        device = await at_a_table(server)
        with pytest.raises((ConnectionError, WebSocketClosedError)):
            for fragment in fragments():
                await device.write_frame(fragment)
            while True:
                await device.next_frame()
        await plays_on(server)

    asyncio.run(overfill())
