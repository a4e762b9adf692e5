"""Back, keyboards, sleep and tabs."""

import pytest
from playwright.sync_api import expect

from dashboards.addresses import game_path
from tests.browser.device import PHONE
from tests.dashboards.small_game import small_game

COUNT_WAKE_LOCKS = "window.locks = 0; navigator.wakeLock.request = async () => { window.locks++ }"


def back(device):
    device.page.evaluate("history.back()")


def test_back_is_one_step_also_after_a_dialog_was_closed_by_its_button(server, device):
    game = server.add(small_game())
    phone = device(PHONE).open(server.url()).follow(f"game.{game.id}")
    phone.tap("pad.build", "card.farm")
    phone.answered(lambda: back(phone))
    expect(phone["card.farm"]).to_be_visible()
    phone.tap("card.farm", "dialog.back", "dialog.back")
    back(phone)
    expect(phone["home.new"]).to_be_visible()


def test_back_in_a_lesson_goes_a_page_back_then_to_the_contents_then_home(server, device):
    phone = device(PHONE).open(server.url()).follow("home.learn")
    phone.tap("lesson.1")
    first = phone["page.title"].inner_text()
    phone.tap("learn.skip")
    phone.page.reload()
    phone.wait_until_live().answered(lambda: back(phone))
    expect(phone["page.title"]).to_have_text(first)
    phone.answered(lambda: back(phone))
    expect(phone["lesson.1"]).to_be_visible()
    back(phone)
    expect(phone["home.new"]).to_be_visible()


def test_back_from_a_report_finds_the_historys_filters(own_server, device):
    game = own_server.add(small_game())
    laptop = device().open(own_server.url("/history"))
    laptop.tap("history.filters", "filter.unfinished", "filter.done")
    laptop.follow(f"game.{game.id}")
    back(laptop)
    laptop.shows("history.filters", "(1)")


@pytest.mark.parametrize(
    "layout",
    [{"KeyT": "t", "Digit1": "+", "KeyZ": "y", "KeyY": "z"}, {"KeyT": "е", "Digit1": "1", "KeyZ": "я"}],
    ids=["czech", "russian"],
)
def test_shortcuts_work_on_other_keyboard_layouts(server, device, layout):
    laptop = device().open(server.url(game_path(server.add(small_game()).id)))
    keyboard = laptop.context.new_cdp_session(laptop.page)

    def press(code, control=False):
        event = {"type": "keyDown", "code": code, "key": layout[code], "modifiers": 2 * control}
        laptop.answered(lambda: keyboard.send("Input.dispatchKeyEvent", event))

    press("KeyT")
    press("Digit1")
    laptop.holds(0, "food", 6)
    press("KeyY" if "KeyY" in layout else "KeyZ", control=True)  # the key that says Z, or is where Z would be
    laptop.holds(0, "food", 3)


def test_a_game_keeps_the_screen_awake_and_the_home_page_does_not(server, device):
    game, phone = server.add(small_game()), device(PHONE)
    phone.context.add_init_script(COUNT_WAKE_LOCKS)
    locks = []
    for path in ("/", game_path(game.id), game_path(game.id, view="screen")):
        phone.open(server.url(path)).page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
        locks.append(phone.page.evaluate("locks"))
    assert locks == [0, 2, 2]


def test_the_big_screen_can_change_its_language(server, device):
    screen = device().open(server.url(game_path(server.add(small_game()).id, view="screen")))
    screen.tap("bar.settings", "language.cs", "dialog.back")
    screen.shows("turn", "Hraje Ada")


def test_two_learn_tabs_keep_each_others_progress(server, device):
    laptop = device().open(server.url("/learn?page=first-build"))
    laptop.context.add_cookies([{"name": "orion-solved", "value": "taking-turns", "url": server.url()}])
    laptop.tap("pad.build", "build.dew-collectors.1")
    laptop.open(server.url("/learn")).shows("lesson.1", "2 of 4")
