"""Makes the manual's pictures from the real product: `python -m tests.pictures`."""

import io
import tempfile
from pathlib import Path

from PIL import Image
from playwright.sync_api import sync_playwright

from companion import Game
from companion.game.made_up import PRACTICE_PREFIX
from dashboards.addresses import game_path, report_path
from tests.browser.chromium import launch
from tests.browser.device import LAPTOP, PHONE, Device
from tests.browser.practice_tour import practice_tour
from tests.command_line import ROOT
from tests.live_server import LiveServer
from tests.samples import sample
from tests.scorekeeper import enter_by_rounds, note_number, set_up_by_rounds

GAP = 24


def example_at(server, move):
    return server.add(Game.example("close").branch(move).to_dict() | {"id": f"{PRACTICE_PREFIX}{move}"}).id


def scroll_to(locator):
    locator.evaluate("each => { each.scrollIntoView(); scrollBy(0, -12); }")


def first_evening(server, phone):
    record = sample("rounds-evening")
    phone.open(server.url("/new"))
    set_up_by_rounds(phone, record)
    phone.page.evaluate("scrollTo(0, 0)")
    yield
    phone.follow("start")
    for seat, vp in enumerate((2, 4)):
        note_number(phone, seat, "vp", vp)
    yield
    phone.tap("bar.undo", "bar.undo")
    enter_by_rounds(phone, record)
    yield


def table(server, laptop):
    laptop.open(server.url(game_path(example_at(server, 118))))
    laptop.page.locator(".bk-Figure").wait_for()
    yield


def by_moves(server, phone):
    phone.open(server.url(game_path(example_at(server, 40))))
    yield
    phone.tap("pad.build", "piece.colour.blue")
    yield
    moves = Game.example("close").to_dict()["moves"]
    ends = [number for number, move in enumerate(moves, 1) if move["do"] == "end_round"]
    phone.open(server.url(game_path(example_at(server, ends[2]))))
    yield


def report(server, phone):
    phone.open(server.url(report_path(example_at(server, -1))))
    yield
    scroll_to(phone["review.0"])
    yield
    scroll_to(phone.page.locator("[data-chart]").nth(1).locator(".."))
    phone.page.locator(".bk-Figure").nth(1).wait_for()
    yield


def learning(server, phone):
    phone.open(server.url("/learn")).tap("lesson.1")
    yield
    phone.open(server.url("/learn")).tap("lesson.3", "learn.next")
    yield
    next(screen for screen in practice_tour(server, phone) if screen == "practice-hint")
    yield


PICTURES = {
    "first-evening-en": (first_evening, PHONE),
    "first-evening-cs": (first_evening, PHONE | {"locale": "cs-CZ"}),
    "table": (table, LAPTOP),
    "by-moves": (by_moves, PHONE),
    "report": (report, PHONE),
    "learning": (learning, PHONE),
}


def screenshot(device):
    device.page.mouse.move(0, 0)
    device.page.wait_for_timeout(700)  # until the marks of the last tap have faded
    return Image.open(io.BytesIO(device.page.screenshot()))


def side_by_side(screens):
    width, height = screens[0].size
    sheet = Image.new("RGBA", ((width + GAP) * len(screens) - GAP, height))
    for place, screen in enumerate(screens):
        sheet.paste(screen, ((width + GAP) * place, 0))
    return sheet


def main():
    with sync_playwright() as playwright:
        browser = launch(playwright)
        for name, (walk, kind) in PICTURES.items():
            with tempfile.TemporaryDirectory() as folder, LiveServer(Path(folder) / "home") as server:
                device = Device(browser, kind)
                screens = [screenshot(device) for _ in walk(server, device)]
                device.context.close()
            side_by_side(screens).save(ROOT / "docs" / "pictures" / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main()
