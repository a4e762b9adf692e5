"""Ten tables at once beside one. Devices are bare sockets."""

import asyncio
import tempfile
import time
from pathlib import Path
from random import Random
from statistics import quantiles

from dashboards.addresses import game_path
from tests.benchmarks.tap_to_screen import late_game
from tests.dashboards.hosts.server.socket_device import SocketDevice
from tests.live_server import LiveServer

MOVE_EVERY = 2  # seconds, on average
PING_EVERY = 2  # seconds, as a page's script does
MOVES_ALONE, MOVES_TOGETHER = 40, 20  # for each table


def links_to_a_new_table(server, number):
    game = server.add(late_game(cubes=[MOVES_ALONE] * 4) | {"id": f"table-{number}"})
    links = [server.guest_url(game_path(game.id, game.label.play_key, seat=seat)) for seat in "1234"]
    return game.position.turn, links


async def seated(links):
    devices = [await SocketDevice().open(link) for link in links]
    for device in devices:
        await device.behave_as_a_phone()
        await device.send("none")  # a page is told of changes once it has spoken
        await device.next_picture()
    return devices


async def keep_pinging(device, chance):
    await asyncio.sleep(PING_EVERY * chance.random())
    while True:
        await device.ping()
        await asyncio.sleep(PING_EVERY)


async def reaches(device, revision):
    while device.revision < revision:
        await device.next_picture()


async def keep_moving(devices, turn, moves, chance):
    """For each move, the time until all four devices have it."""
    waits = []
    for move in range(moves):
        await asyncio.sleep(MOVE_EVERY * chance.uniform(0.5, 1.5))  # real tables aren't in step
        revision, start = devices[0].revision, time.perf_counter()
        await devices[(turn + move) % 4].send("pad.research")
        await asyncio.gather(*(reaches(device, revision + 1) for device in devices))
        waits.append(time.perf_counter() - start)
    return waits


async def p95_of(tables, moves):
    groups = [(await seated(links), turn) for turn, links in tables]
    chance = Random(0)
    everyone = [device for devices, _ in groups for device in devices]
    pings = [asyncio.create_task(keep_pinging(device, chance)) for device in everyone]
    waits = await asyncio.gather(*(keep_moving(devices, turn, moves, chance) for devices, turn in groups))
    for pinging, device in zip(pings, everyone, strict=True):
        pinging.cancel()
        device.close()
    return 1000 * quantiles([wait for table in waits for wait in table], n=20)[-1]


def rows():
    with tempfile.TemporaryDirectory() as scratch, LiveServer(Path(scratch) / "home", "--lan") as server:
        first, *ten = (links_to_a_new_table(server, number) for number in range(11))
        one, many = asyncio.run(p95_of([first], MOVES_ALONE)), asyncio.run(p95_of(ten, MOVES_TOGETHER))
        yield (
            "ten tables of four devices: a move reaches all, p95",
            f"{many:.0f} ms",
            f"one table: {one:.0f} ms",
            f"{many / one:.2f}×",
            "2× or less",
        )
