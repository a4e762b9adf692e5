"""What is on the screen is what is saved, and it isn't lost: the faults that only a real browser shows."""

import pytest
from playwright.sync_api import expect

from dashboards.addresses import game_path
from tests.browser.device import PHONE
from tests.browser.wire import Wire
from tests.dashboards.small_game import build, small_game

TRANSLATE = """root => {
  const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT), found = [];
  while (texts.nextNode()) found.push(texts.currentNode);
  for (const text of found) {
    const font = document.createElement("font");
    font.appendChild(document.createElement("font")).textContent = text.data.replace("Research", "Forschung");
    text.replaceWith(font);
  }
}"""


def type_through_a_stall(device, wire, key, text):
    """The connection stalls after the first letter, until the page has said so."""
    device[key].click()
    device[key].select_text()
    wire.cut()
    device.page.keyboard.type(text[0])
    device.page.locator('[data-connection="waiting"]').wait_for()
    device.page.keyboard.type(text[1:])
    wire.mend()
    device.wait_until_live()


def begin_the_pad(device):
    for key, text in {"0.name": "Ada", "1.name": "Ben", "1.vp": 30}.items():
        device.type(f"pad.{key}", text)


def totals(server):
    return [[seat.total for seat in result.play.seats] for result in server.store.results.all()]


def test_what_is_typed_during_a_stall_is_saved_on_the_pad_in_a_name_and_on_a_card(own_server, device):
    game, wire = own_server.add(small_game(build("Ada", "farm"))), Wire(own_server, as_host=True)
    laptop = device().open(wire.url("/pad"))
    begin_the_pad(laptop)
    type_through_a_stall(laptop, wire, "pad.0.vp", "47")
    laptop.tap("pad.save")
    laptop.shows("pad.status", "Saved")
    assert totals(own_server) == [[47, 30]]

    laptop.open(wire.url("/")).tap("home.players", "player.1")
    type_through_a_stall(laptop, wire, "rename", "Anna")
    laptop.tap("rename.save")
    laptop.open(wire.url(game_path(game.id))).tap("board.0.system.1", "piece.0")
    type_through_a_stall(laptop, wire, "piece.name", "Mill")
    laptop.tap("describe.save")
    laptop.sees_revision(1)
    game.refresh()
    assert (game.setup.names[0], game.setup.cards["farm~2"].name) == ("Anna", "Mill")


def test_the_pad_outlives_a_reload_and_a_lost_connection_with_what_was_typed_meanwhile(own_server, device):
    phone = device(PHONE).open(own_server.url("/pad"))
    begin_the_pad(phone)
    phone.page.reload()
    phone.wait_until_live().shows("pad.1.total", 30)
    with phone.comes_back():
        own_server.kill()
        phone.loses_connection()
        phone["pad.0.vp"].fill("12+7")
        own_server.start()
    phone.shows("pad.0.total", 19)
    phone.tap("pad.save")
    assert totals(own_server) == [[19, 30]]


@pytest.mark.parametrize("keys", ["070326", "07"])
def test_a_date_with_a_short_year_or_half_typed_is_asked_about(server, device, keys):
    laptop = device().open(server.url("/pad"))
    begin_the_pad(laptop)
    laptop.type("pad.0.vp", 1)
    laptop.type("pad.date", "")
    laptop["pad.date"].focus()
    laptop.page.keyboard.type(keys)
    laptop["pad.save"].click()
    laptop.shows("notice", "all four digits of the year")
    assert not laptop.has("pad.status")


def test_the_enter_that_ends_a_composition_saves_nothing(server, device):
    game = server.add(small_game())
    laptop = device().open(server.url(game_path(game.id)))
    laptop.tap("pad.hire", "hire.new")
    laptop["piece.name"].focus()
    keyboard = laptop.context.new_cdp_session(laptop.page)
    laptop.answered(
        lambda: keyboard.send(
            "Input.imeSetComposition", {"text": "り", "selectionStart": 1, "selectionEnd": 1}
        )
    )
    keyboard.send(
        "Input.dispatchKeyEvent",
        {"type": "rawKeyDown", "key": "Enter", "code": "Enter", "windowsVirtualKeyCode": 229},
    )
    laptop.answered(lambda: keyboard.send("Input.insertText", {"text": "李"}))
    expect(laptop["piece.name"]).to_have_value("李")
    laptop.press("Enter")
    laptop.shows("log.1", "Ada hires 李")


def test_enter_in_the_card_search_picks_what_was_typed_however_slow_the_answer(server, device):
    game, wire = server.add(small_game()), Wire(server, as_host=True)
    laptop = device().open(wire.url(game_path(game.id)))
    laptop.press("b")
    wire.delay = 0.2
    laptop.page.keyboard.type("spi\n")
    laptop.shows("build.why", "Ada needs 9 tools")


def test_a_translated_page_shows_the_new_numbers_and_keeps_the_rest_translated(server, device):
    laptop = device().open(server.url(game_path(server.add(small_game(cubes=3)).id)))
    laptop.surface.evaluate(TRANSLATE)
    laptop.tap("pad.attack")
    laptop.holds(0, "vp", 2)
    laptop.holds(1, "loyalty", 9)
    expect(laptop["turn"]).to_have_text("Ben's turn")
    laptop.shows("pad.research", "Forschung")


def test_a_stray_tap_or_drag_leaves_a_half_filled_dialog_open_and_a_reload_brings_it_back(server, device):
    laptop = device().open(server.url(game_path(server.add(small_game()).id)))
    mouse = laptop.page.mouse
    laptop.tap("pad.build")
    laptop["piece.name"].hover()
    mouse.down()
    mouse.move(5, 400)
    mouse.up()
    laptop.type("piece.name", "Half")
    mouse.click(5, 400)
    laptop.tap("piece.vp.3")
    laptop.page.reload()
    laptop.wait_until_live()
    expect(laptop["piece.name"]).to_have_value("Half")
    laptop.tap("place.1")
    laptop.shows("board.0.total", 13)
    laptop.tap("pad.trade")
    laptop.answered(lambda: mouse.click(5, 400))  # a list of choices still closes that way
    expect(laptop.page.locator("dialog")).to_have_count(0)
