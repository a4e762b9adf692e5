"""The views in someone's own app. tests/installed.py serves the notebook that builds one."""

import time

from playwright.sync_api import expect

from companion import Game, Library
from tests.browser.device import PHONE
from tests.browser.panel_app import moves_charted, panel_serve, tap
from tests.past_games import real_evening

# Every session shows this one game, and the log says how many listen to it.
SHARED = """
import threading, time

from companion import Game
from companion.api.game import ledger_of

game = Game.example().branch(4)

def report():
    while True:
        print("listeners", len(ledger_of(game)._listeners), flush=True)
        time.sleep(0.2)

threading.Thread(target=report, daemon=True).start()
"""
APP = """
import panel as pn
from shared import game

from companion import Library
from dashboards import GameView, HistoryView, table

history = HistoryView(Library())
pn.Column(
    pn.Column(table(game).clone(), css_classes=["at-table"]),
    pn.Column(GameView(game=game), css_classes=["in-view"]),
    pn.Column(history, pn.bind("Topic: {}".format, history.param.topic), css_classes=["in-history"]),
).servable()
"""
QUICK_TO_CLOSE = ("--unused-session-lifetime", "5000", "--check-unused-sessions", "200")


def listeners_become(log, wanted):
    deadline = time.monotonic() + 60
    while not log.read_text("utf-8").endswith(f"listeners {wanted}\n"):
        assert time.monotonic() < deadline, log.read_text("utf-8")[-2000:]
        time.sleep(0.1)


def test_two_devices_share_a_game_in_an_app_which_lets_go_of_it_when_they_leave(tmp_path, device):
    with Library(tmp_path) as library:
        library.add(Game(real_evening()))
    app = tmp_path / "app.py"
    app.write_text(APP, encoding="utf-8")
    (tmp_path / "shared.py").write_text(SHARED, encoding="utf-8")
    with panel_serve(app, tmp_path, *QUICK_TO_CLOSE) as (address, log):
        laptop, phone = device().page, device(PHONE).page
        for page in (laptop, phone):
            page.goto(address)
            moves_charted(page, "Points", 4)
        listeners_become(log, 4)

        tap(phone.locator(".at-table"), "bar.rules")
        tap(laptop.locator(".at-table"), "pad.research")
        moves_charted(phone, "Points", 5)
        expect(phone.locator("dialog")).to_be_visible()
        tap(phone.locator(".at-table"), "dialog.back", "bar.undo")
        moves_charted(laptop, "Points", 4)
        expect(laptop.locator('.in-view [data-id="replay.move"]')).to_contain_text("Move 4 of 4")

        tap(laptop.locator(".in-history"), "view.ratings")
        expect(laptop.get_by_text("Topic: ratings")).to_be_visible()
        assert phone.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]

        phone.close()
        listeners_become(log, 2)
        laptop.close()
        listeners_become(log, 0)
    assert "Traceback" not in log.read_text("utf-8")
