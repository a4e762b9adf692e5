"""The server's memory over many page loads. It is a fresh one, so that no earlier peak hides a leak."""

import asyncio
import tempfile
from pathlib import Path

import psutil

from dashboards.hosts.server.serving import SESSION_SECONDS
from tests.benchmarks.many_tables import links_to_a_new_table, seated
from tests.live_server import LiveServer

LOADS, WARMING_LOADS, LOADS_AT_ONCE = 500, 100, 50


async def megabytes_after(server, link, loads):
    """In batches that are left to expire, so that it is leaks that show and not a crowd."""
    for _ in range(loads // LOADS_AT_ONCE):
        for _ in range(LOADS_AT_ONCE):
            (await seated([link]))[0].close()
        await asyncio.sleep(SESSION_SECONDS + 6)
    return psutil.Process(server.pid).memory_info().rss / 1e6


def rows():
    with tempfile.TemporaryDirectory() as scratch, LiveServer(Path(scratch) / "home", "--lan") as server:
        _, (link, *_) = links_to_a_new_table(server, 0)
        before, after = (
            asyncio.run(megabytes_after(server, link, loads)) for loads in (WARMING_LOADS, LOADS)
        )
        yield (
            f"the server's memory after {LOADS} more page loads",
            f"{after:.0f} MB",
            f"after {WARMING_LOADS}: {before:.0f} MB",
            f"{after / before:.2f}×",
            "flat",
        )
