"""From the command to the first page served, beside a bare Panel app, and what `score` imports."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median
from urllib.request import urlopen

from companion.bundled import EXAMPLE_GAME
from tests.benchmarks.bare_server import BareServer
from tests.live_server import LiveServer

ROUNDS = 9


def seconds_to_first_page(server):
    start = time.perf_counter()
    with server:
        while True:
            try:
                urlopen(server.url()).read()
                return time.perf_counter() - start
            except OSError:  # the bare app prints its address just before it listens
                time.sleep(0.005)


def imported_by_score():
    command = [sys.executable, "-X", "importtime", "-m", "dashboards", "score", str(EXAMPLE_GAME)]
    lines = subprocess.run(command, capture_output=True, text=True, check=True).stderr.splitlines()
    return {line.rpartition("|")[2].strip().partition(".")[0] for line in lines}


def rows():
    with tempfile.TemporaryDirectory() as scratch:
        servers = LiveServer(Path(scratch) / "home"), BareServer(Path(scratch) / "bare")
        samples = [[seconds_to_first_page(server) for server in servers] for _ in range(ROUNDS)]
    ours, bare = map(median, zip(*samples, strict=True))
    yield (
        "command to first page served",
        f"{ours:.2f} s",
        f"bare Panel app: {bare:.2f} s",
        f"{ours / bare:.2f}×",
        "1.3× or less",
    )
    heavy = ", ".join(sorted(imported_by_score() & {"panel", "pandas"}))
    yield "`score` imports Panel or pandas", heavy or "neither", "", "", "neither"
