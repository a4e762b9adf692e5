"""The pocket edition: its first visit, a later start beside bare Pyodide, and a tap beside the served table.

Each pair takes turns, so that both meet the same machine.
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from dashboards.addresses import game_path
from dashboards.hosts.pocket.building.fetching import pyodide_archive
from dashboards.hosts.pocket.building.runtime import stock_pyodide
from dashboards.hosts.pocket.building.static_site import app_files, write_site
from tests.benchmarks.tap_to_screen import SLOWINGS, STOPWATCH, TAPS, late_game, measure, slow_down
from tests.live_server import LiveServer
from tests.pocket.phone import Phone
from tests.pocket.static_server import StaticServer
from tests.samples import sample

STARTS = 9
GAMES = 12  # as many as the home page lists, and so replays
BARE_PAGE = """<!doctype html><script>
new Worker("worker.js", { type: "module" }).onmessage = () => (window.ready = performance.now());
</script>"""
BARE_WORKER = 'import { loadPyodide } from "./pyodide.mjs"; await loadPyodide(); postMessage("");'
WHEN_USABLE = """new MutationObserver((_, observer) => {
  if (!document.querySelector("[data-connection=live]")) return;
  observer.disconnect();
  requestAnimationFrame(() => setTimeout(() => (window.ready = performance.now())));
}).observe(document, { subtree: true, attributeFilter: ["data-connection"] });"""
# Chromium slows only a page's own thread. This holds each answer back until the worker has spent that many
# times as long on it, the wait for the disk included.
SLOW_WORKER = """rate => {
  const [hear, answer] = [self.onmessage, self.postMessage];
  let heard;
  self.onmessage = (event) => ((heard = performance.now()), hear(event));
  self.postMessage = (message) => {
    const due = heard + rate * (performance.now() - heard);
    while (performance.now() < due);
    heard = performance.now();
    answer(message);
  };
}"""


def write_bare_pyodide(folder):
    folder.mkdir()
    pages = {"index.html": BARE_PAGE.encode(), "worker.js": BARE_WORKER.encode()}
    for name, data in (stock_pyodide(pyodide_archive()) | pages).items():
        (folder / name).write_bytes(data)


def start_seconds(context, url):
    page = context.new_page()
    page.add_init_script(WHEN_USABLE)
    page.goto(url)
    ready = page.wait_for_function("window.ready", polling=250).json_value()
    page.close()
    return ready / 1000


def start_row(phone, web, bare, library):
    phone.page.goto("about:blank")
    samples = [[start_seconds(phone.context, each.url()) for each in (web, bare)] for _ in range(STARTS + 1)]
    ours, theirs = map(statistics.median, zip(*samples[1:], strict=True))  # the first fills the caches
    return (
        f"pocket: a later start to a usable home page, {library}",
        f"{ours:.2f} s",
        f"bare Pyodide: {theirs:.2f} s",
        f"{ours / theirs:.2f}×",
        "1.3× or less",
    )


def tap_row(phone, served, web, server, slowing):
    record = late_game([TAPS, TAPS, 0, 0])
    phone.open(web.url()).open_record(record)
    served.open(server.url(game_path(server.add(record).id)))
    for device in (phone, served):
        device.surface.evaluate(STOPWATCH, {"attributeFilter": ["data-view_version"]})
        slow_down(device.page, slowing)
    phone.page.workers[0].evaluate(SLOW_WORKER, slowing)
    samples = [
        [measure(device["pad.research"], device.page)[0] for device in (phone, served)] for _ in range(TAPS)
    ]
    for device in (phone, served):
        slow_down(device.page, 1)
        device.page.goto("about:blank")
    ours, theirs = (statistics.quantiles(column, n=20)[-1] for column in zip(*samples, strict=True))
    return (
        f"pocket: tap to screen{f', CPU slowed {slowing}×' * (slowing > 1)}, p95",
        f"{ours:.0f} ms",
        f"served table: {theirs:.0f} ms",
        f"{ours / theirs:.2f}×",
        "1× or less",
    )


def rows():
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        scratch = Path(scratch)
        write_site(scratch / "site", app_files())
        write_bare_pyodide(scratch / "bare")
        with StaticServer(scratch / "site") as web, StaticServer(scratch / "bare") as bare:
            phone = Phone(playwright, scratch / "phone")
            phone.open(web.url())
            yield "pocket: the first visit", f"{web.bytes_sent / 1e6:.2f} MB", "", "", "8 MB or less"
            yield start_row(phone, web, bare, "no games")
            phone.open(web.url())
            for _ in range(GAMES):
                phone.open_record(sample("first-evening")).follow("bar.home")
            yield start_row(phone, web, bare, f"{GAMES} whole games")
            with LiveServer(scratch / "home") as server:
                served = Phone(
                    playwright, scratch / "served"
                )  # a tab behind another draws only once a second
                for slowing in SLOWINGS:
                    yield tap_row(phone, served, web, server, slowing)
                served.close_browser()
            phone.close_browser()
