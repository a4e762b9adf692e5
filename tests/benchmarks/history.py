"""How the history page copes with a large library: `python -m tests.benchmarks.history [GAMES...]`."""

import random
import statistics
import sys
import tempfile
import threading
import time
from contextlib import closing
from datetime import date, timedelta
from pathlib import Path

import msgspec
import psutil
from playwright.sync_api import sync_playwright

from companion.formats.record import record_from
from companion.game.summary import VERSION
from companion.library.store import Store
from companion.library.summaries import read_summaries
from dashboards.addresses import game_path
from dashboards.pages.history.views import SECTIONS
from tests.browser.chromium import launch
from tests.browser.device import Device
from tests.browser.history_tour import settled, show
from tests.live_server import LiveServer
from tests.past_games import real_evening
from tests.samples import sample

SIZES = (1_000, 10_000)
PLAYERS = 12
VIEWS = [view for views in SECTIONS.values() for view in views]
# Times each tap at the table inside its page, while this program is busy with the other one.
TAPPING = """async (root) => {
  const tap = (id) => new Promise((answered) => {
    const start = performance.now();
    const watcher = new MutationObserver(() => {
      watcher.disconnect();
      answered(performance.now() - start);
    });
    watcher.observe(root, { attributeFilter: ["data-serial"] });
    root.querySelector(`[data-id="${id}"]`).click();
  });
  window.answers = [];
  (async () => {
    for (let turn = 0; ; turn++) {
      await new Promise((rested) => setTimeout(rested, 450));
      if (root.dataset.connection !== "live" || root.hasAttribute("data-resting")) turn--;
      else window.answers.push(await tap(turn % 2 ? "bar.redo" : "bar.undo"));
    }
  })();
}"""


def fill(home, games):
    """Copies two whole games in SQL, with other dates and players. Replaying each would take minutes."""
    store, dice = Store(home), random.Random(1)
    with closing(store.database), store.database.transaction():
        run = store.database.run
        originals = [store.add(record_from(each)).id for each in (real_evening(), sample("first-evening"))]
        summaries = read_summaries(store.database)
        players = [store.players.id_for(f"Example {number + 1}") for number in range(PLAYERS)]
        for number in range(games - len(originals)):
            game, original = f"copy{number}", originals[number % 2]
            summary = msgspec.structs.replace(
                summaries[original], date=date(2000, 1, 1) + timedelta(number // 2)
            )
            run(
                "INSERT INTO games (id, record_id, digest, opening, play_key, watch_key, touched) "
                "SELECT ?, ?, ?, opening, play_key, watch_key, ? FROM games WHERE id = ?",
                *(game, game, game, number, original),
            )
            run("INSERT INTO summaries VALUES (?, 0, ?, ?)", game, VERSION, msgspec.json.encode(summary))
            for seat, player in enumerate(dice.sample(players, len(summary.seats))):
                run("INSERT INTO seats VALUES (?, ?, ?)", game, seat, player)


def seconds(act):
    start = time.perf_counter()
    act()
    return time.perf_counter() - start


def watch_memory(pid, readings, stop):
    process = psutil.Process(pid)
    while not stop.wait(0.05):
        readings.append(process.memory_info().rss)


def visit(device, server):
    """Seconds to open the page, and then to show each of its views."""
    opening = seconds(lambda: settled(device.open(server.url("/history"))))
    return opening, {view: seconds(lambda view=view: show(device, view)) for view in VIEWS[1:]}


def answers(table):
    times = table.page.evaluate("window.answers.splice(0)")
    return f"median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms of {len(times)} taps"


def measure(browser, games, folder):
    print(f"{games:,} games (filled in {seconds(lambda: fill(folder / 'home', games)):.1f} s)")
    readings, stop = [], threading.Event()
    with LiveServer(folder / "home") as server:
        watcher = threading.Thread(target=watch_memory, args=(server.pid, readings, stop), daemon=True)
        watcher.start()
        table, reader = Device(browser), Device(browser)
        table.open(server.url(game_path(server.add(real_evening(60)).id)))
        table.surface.evaluate(TAPPING)
        table.page.wait_for_timeout(5000)
        print(f"  table alone: {answers(table)}")
        for name in ("first visit", "second visit"):
            opening, views = visit(reader, server)
            print(f"  {name}: opens in {opening:.2f} s")
            print("    " + ", ".join(f"{view} {taken:.2f}" for view, taken in views.items()))
            print(f"    table meanwhile: {answers(table)}")
        stop.set()
        watcher.join()
        print(f"  the server's peak memory: {max(readings) / 2**20:.0f} MB")
        table.context.close()
        reader.context.close()
    return opening, sum(views.values())


def main(sizes):
    with sync_playwright() as playwright, closing(launch(playwright)) as browser:
        times = []
        for games in sizes:
            with tempfile.TemporaryDirectory() as folder:
                times.append(measure(browser, games, Path(folder)))
    opening, views = (last / first for first, last in zip(times[0], times[-1], strict=True))
    print(
        f"{sizes[-1] / sizes[0]:.0f}× the games: {opening:.1f}× the time to open, {views:.1f}× for the views"
    )


if __name__ == "__main__":
    main([int(size) for size in sys.argv[1:]] or SIZES)
