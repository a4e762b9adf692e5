"""Kills the server at random moments under a stream of moves. ORION_COMPANION_KILLS=200 is the full run."""

import asyncio
import contextlib
import os
import random
import threading

from tornado.websocket import WebSocketClosedError

from dashboards.addresses import game_path
from tests.dashboards.hosts.server.socket_device import SocketDevice
from tests.dashboards.small_game import small_game
from tests.forked_server import ForkedServer

KILLS = int(os.environ.get("ORION_COMPANION_KILLS", "4"))
TAPS = ("pad.research", "pad.propaganda")


async def tap_until_killed(server, game, chance):
    """The taps that were sent, and how many moves the screen last showed."""
    device = await SocketDevice().open(server.url(game_path(game.id)))
    killer = threading.Timer(chance.uniform(0.02, 0.5), server.kill)
    killer.start()
    sent = []
    with contextlib.suppress(ConnectionError, WebSocketClosedError):
        while True:
            sent.append(chance.choice(TAPS))
            await device.send(sent[-1])
            await device.send(sent[-1])  # a resend, which must land once
            await device.next_picture()
            await device.next_picture()
    killer.join()
    return sent, device.revision


def test_no_acknowledged_move_is_lost_and_none_is_doubled(tmp_path):
    chance, server, total = random.Random(7), ForkedServer(tmp_path / "home"), 0
    for kill in range(KILLS):
        if kill % 10 == 0:  # before the cubes run out
            game, before = server.add(small_game(cubes=900)), []
        server.store.database.close()  # so that the next to open the library has to recover its log
        del server.store
        sent, shown = asyncio.run(tap_until_killed(server.start(), game, chance))
        stored = [f"pad.{type(move).__name__.lower()}" for move in server.store.open(game.id).moves]
        assert stored in (before + sent, before + sent[:-1])
        assert len(stored) >= shown
        total += len(stored) - len(before)
        before = stored
    assert server.store.database.run("PRAGMA integrity_check") == [("ok",)]
    assert total > 0
    print(f"{KILLS} kills, {total} moves, none lost or doubled")
