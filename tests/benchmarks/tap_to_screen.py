"""Tap to screen, late in a four-player game, beside a bare one-button Panel page.

A sample runs from the click to the first frame drawn after the answer reached the page. Two phones are
browsers. The other two seats are bare sockets: the server draws for all four, but real phones don't
share its processor. The table and the bare page take turns, so that both meet the same machine.
"""

import asyncio
import contextlib
import random
import statistics
import tempfile
import threading
from pathlib import Path

from playwright.sync_api import sync_playwright

from companion import Game
from dashboards.addresses import game_path
from tests.benchmarks.bare_server import BareServer
from tests.browser.chromium import launch
from tests.browser.device import PHONE, Device
from tests.dashboards.hosts.server.socket_device import SocketDevice
from tests.live_server import LiveServer
from tests.samples import sample

TAPS, GAMES = 100, 3
SLOWINGS, TARGETS = (1, 4), ("1.3× or less", "1.6× or less")
LATE = 150  # of the game's 182 moves
# Times are on the machine's clock, so that two pages can be compared.
STOPWATCH = """(element, watched) => {
  const now = () => performance.timeOrigin + performance.now();
  const root = element.getRootNode();
  root.addEventListener("click", () => (window.tapped = now()), true);
  window.expectFrame = () => (window.drawn = new Promise((resolve, reject) => {
    setTimeout(reject, 30000, 'no answer');
    const observer = new MutationObserver(() => {
      observer.disconnect();
      requestAnimationFrame(() => setTimeout(() => resolve(now())));
    });
    observer.observe(root, { subtree: true, ...watched });
  }), null);
}"""


def measure(button, *pages):
    for page in pages:
        page.evaluate("expectFrame()")
    button.click()
    drawn = [page.evaluate("drawn") for page in pages]
    tapped = pages[0].evaluate("tapped")
    pages[0].wait_for_timeout(450)
    return [moment - tapped for moment in drawn]


def first_load(browser, url):
    """Bytes on the wire with an empty cache. The socket's frames count as if they weren't compressed."""
    page, sizes = browser.new_context(**PHONE).new_page(), []
    network = page.context.new_cdp_session(page)
    network.send("Network.enable")
    network.on("Network.loadingFinished", lambda event: sizes.append(event["encodedDataLength"]))
    network.on(
        "Network.webSocketFrameReceived",
        lambda event: sizes.append(len(event["response"]["payloadData"].encode())),
    )
    page.goto(url)
    page.locator('[data-connection="live"]').wait_for()
    page.context.close()
    return sum(sizes)


async def listen(link):
    device = await SocketDevice().open(link)
    await device.behave_as_a_phone()
    await device.send("none")
    with contextlib.suppress(ConnectionError, TimeoutError):
        while True:
            await device.next_frame()


def late_game(cubes):
    """With so many cubes for each seat."""
    record = sample("first-evening", LATE)
    for player, wanted in zip(Game(record).now.players.values(), cubes, strict=True):
        record["moves"].append(
            {"do": "adjust", "player": player.name, "change": {"actions": wanted - player.actions}}
        )
    return record


def slow_down(page, rate):
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": rate})


def run(browser, server, bare_server, slowing, number):
    game = server.add(late_game([TAPS, TAPS, 0, 0]) | {"id": f"slowed-{slowing}-{number}"})
    links = [server.guest_url(game_path(game.id, game.label.play_key, seat=seat)) for seat in "1234"]
    loaded = first_load(browser, links[0])
    phones = [Device(browser, PHONE).open(link) for link in links[:2]]
    for link in links[2:]:
        threading.Thread(target=asyncio.run, args=(listen(link),), daemon=True).start()
    for phone in phones:
        phone.surface.evaluate(STOPWATCH, {"attributeFilter": ["data-view_version"]})
    bare = browser.new_context(**PHONE).new_page()
    bare.goto(bare_server.url())
    bare.locator("button").evaluate(STOPWATCH, {"childList": True, "characterData": True})
    for page in (bare, *(phone.page for phone in phones)):
        slow_down(page, slowing)
    samples = []
    for tap in range(TAPS):
        seat = (game.position.turn + tap) % len(phones)
        mover, next_up = phones[seat], phones[(seat + 1) % len(phones)]
        samples.append(
            measure(bare.locator("button"), bare) + measure(mover["pad.research"], mover.page, next_up.page)
        )
    for context in browser.contexts:
        context.close()
    return samples, loaded


def p95s(samples):
    return [statistics.quantiles(column, n=20)[-1] for column in zip(*samples, strict=True)]


def spread(samples, column):
    """The 95% interval of a column's ratio to the first, by drawing as many taps again from these."""
    dice = random.Random(0)
    draws = (p95s(dice.choices(samples, k=len(samples))) for _ in range(1000))
    low, *_, high = statistics.quantiles((each[column] / each[0] for each in draws), n=40)
    return f"{low:.2f}–{high:.2f}"


def rows():
    with (
        tempfile.TemporaryDirectory() as scratch,
        sync_playwright() as playwright,
        LiveServer(Path(scratch) / "home", "--lan") as server,
        BareServer(Path(scratch) / "bare") as bare_server,
    ):
        browser = launch(playwright)
        for slowing, target in zip(SLOWINGS, TARGETS, strict=True):
            samples = []
            for number in range(GAMES):
                taken, loaded = run(browser, server, bare_server, slowing, number)
                samples += taken
            bare, *ours = p95s(samples)
            slowed = f", CPU slowed {slowing}×" if slowing > 1 else ""
            for column, phone in enumerate(("the tapping phone", "another phone"), 1):
                p95 = ours[column - 1]
                yield (
                    f"tap to screen on {phone}{slowed}, p95",
                    f"{p95:.0f} ms",
                    f"bare page: {bare:.0f} ms",
                    f"{p95 / bare:.2f}× ({spread(samples, column)})",
                    target,
                )
        yield "the table's first load", f"{loaded / 1e6:.2f} MB", "", "", "1 MB or less"
