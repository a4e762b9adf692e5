"""The server's processor time for a report, against the first release's.

The review, which the first release lacks, is made in a process of its own and isn't counted.
"""

import subprocess
import sys
import tempfile
import time
from contextlib import closing
from itertools import product
from pathlib import Path
from statistics import median

import psutil
from playwright.sync_api import sync_playwright

from companion.bundled import EXAMPLE_GAME
from tests.benchmarks.first_release import ROOT, unpack_release
from tests.browser.chromium import launch
from tests.live_server import LiveServer

TURNS = 3
_ADD = "import sys, companion; print(companion.Library(sys.argv[1]).add(companion.Game.load(sys.argv[2])))"
_MODELS = "Bokeh.documents.flatMap(each => [...each.all_models])"
_DRAWN = f"() => {_MODELS}.filter(model => model.type == 'Figure').length"
_CHARTS = 13
_REPORTS = ("a server's first report", "its next report", "that report on another device")


def busy_seconds(process):
    """Its processor time, once it has rested for a second."""
    last = None
    while (now := sum(process.cpu_times()[:2])) - (last or 0) > 0.02:
        last = now
        time.sleep(1)
    return now


def _renamed(home):
    """Or the library would know the game again."""
    path = home.with_suffix(".json")
    path.write_text(EXAMPLE_GAME.read_text(encoding="utf-8").replace('"Ada"', '"Eda"'), encoding="utf-8")
    return path


def seconds_for_reports(browser, tree, home):
    """For each of `_REPORTS`: once opened, and with every chart."""
    games = [
        subprocess.check_output([sys.executable, "-c", _ADD, home, path], cwd=tree, text=True).strip()
        for path in (EXAMPLE_GAME, _renamed(home))
    ]
    server, seconds = LiveServer(home).start(cwd=tree), []
    try:
        process = psutil.Process(server.pid)
        for game in [*games, games[-1]]:
            with closing(browser.new_page()) as page:
                page.goto(server.url())
                before = busy_seconds(process)
                page.goto(server.url(f"/report?id={game}"))
                page.wait_for_function(_DRAWN, timeout=120_000, polling=200)
                seconds.append(busy_seconds(process) - before)
                page.locator("[data-chart]").last.scroll_into_view_if_needed()
                page.wait_for_function(f"({_DRAWN})() == {_CHARTS}", timeout=120_000, polling=200)
                seconds.append(busy_seconds(process) - before)
    finally:
        server.kill()
    return seconds


def rows():
    with tempfile.TemporaryDirectory() as name, sync_playwright() as playwright:
        folder, browser = Path(name), launch(playwright)
        trees = {"ours": ROOT, "released": unpack_release(folder / "release")}
        turns = [
            [seconds_for_reports(browser, tree, folder / f"{whose}-{turn}") for whose, tree in trees.items()]
            for turn in range(TURNS)
        ]
    for index, which in enumerate(product(_REPORTS, ("opened", "read to the end"))):
        ours, released = (median(turn[whose][index] for turn in turns) for whose in range(2))
        what = "{}, {}: processor time".format(*which)
        yield (
            what,
            f"{ours:.2f} s",
            f"first release: {released:.2f} s",
            f"{ours / released:.2f}×",
            "0.5× or less",
        )
