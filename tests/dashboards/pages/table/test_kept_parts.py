"""Parts of a page are kept from one picture to the next. None may go stale."""

import gc
import json
import weakref
from functools import partial

import pytest

from companion.formats.record import record_from
from companion.game.ledger import Ledger
from dashboards.addresses import game_path
from dashboards.pages.table.page import table_view
from dashboards.pages.table.roles import Role
from dashboards.pages.table.screen import TableScreen
from dashboards.pages.table.sessions.live import LiveSession, on_cardboard
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import small_game
from tests.samples import sample


def tree_of(painter):
    return json.loads(painter.paint())["tree"]


@pytest.mark.parametrize("name", ["every-effect-1", "every-effect-2", "first-evening"])
def test_a_page_that_followed_the_game_looks_like_one_just_opened(name):
    whole = Ledger(record_from(sample(name)))
    game = whole.branch(0)
    screen = TableScreen(LiveSession(game, partial(on_cardboard, Role("seat", 1))), Preferences())
    new_painter = partial(Painter, screen, partial(table_view, screen))
    following = new_painter()
    for step in whole.steps:
        game.steps = whole.steps[: step.number + 1]
        assert tree_of(following) == tree_of(new_painter()), step.move


def test_a_move_sends_only_the_parts_that_it_changed(play):
    device, _ = play(sample("first-evening", 150))
    device.painter.receive(device.picture["view_version"], "pad.research")
    sent = device.painter.paint(whole=False)
    assert sent.count('.hand"') == 1
    assert ".system." not in sent


def test_a_tap_in_a_dialog_sends_the_dialog_alone_and_the_table_is_whole_after_it(play):
    device, _ = play(sample("first-evening", 150))
    before = device.text()
    device.tap("pad.build")
    device.painter.receive(device.picture["view_version"], "piece.colour.blue")
    sent = device.painter.paint(whole=False)
    assert "piece.colour.red" in sent and "pad.research" not in sent
    device.show(sent).tap("dialog.back")
    assert device.text() == before


def test_a_part_that_is_kept_holds_on_to_no_earlier_one(play):
    device, _ = play(small_game(cubes=30))
    first = weakref.ref(next(iter(device.painter._frames.values()))._parts["_counts.0"][2])
    device.tap(*["pad.research"] * 40)
    gc.collect()
    assert first() is None


def rename(laptop, site):
    home = PageDriver(site, "/")
    home.tap("home.players")
    home.tap(home.key_of("player.", "Ben"))
    home.type("rename", "Benedict")
    home.tap("rename.save")


@pytest.mark.parametrize(
    ("change", "shown"),
    [
        (lambda laptop, site: laptop.tap("pad.research"), "Ada researches"),
        (lambda laptop, site: laptop.tap("bar.menu", "menu.abandon"), "abandoned"),
        (lambda laptop, site: site.store.renew_links(laptop.screen.stored.id), "link"),
        (rename, "Benedict"),
    ],
)
def test_the_table_under_a_dialog_follows_what_happens_elsewhere(site, play, change, shown):
    laptop, game = play(small_game())
    phone = PageDriver(site, game_path(game.id, game.label.play_key, seat="1"), host=False)
    phone.tap("pad.build", "piece.colour.blue")
    assert shown not in phone.text()
    change(laptop, site)
    phone.screen.refresh()
    assert shown in phone.show(phone.painter.paint(whole=False)).text()
