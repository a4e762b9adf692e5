"""Whole games with no pointer: only Tab, Enter, the shortcuts and typing."""

import pytest
from playwright.sync_api import expect

from dashboards.addresses import game_path, report_path
from tests.dashboards.small_game import small_game
from tests.samples import sample

MOST_TABS = 150


def tab_to(device, key):
    device.rested()
    for _ in range(MOST_TABS):
        if device[key].evaluate("control => control.matches(':focus-visible')"):
            return device
        device.page.keyboard.press("Tab")
    raise AssertionError(f"Tab doesn't reach {key}")


def use(device, *keys):
    for key in keys:
        tab_to(device, key).press("Enter")


def follow(device, key):
    tab_to(device, key)
    with device.page.expect_navigation():
        device.page.keyboard.press("Enter")
    device.wait_until_live()


def test_a_game_by_rounds_from_the_home_page_to_its_winner(own_server, device):
    laptop = device().open(own_server.url())
    follow(laptop, "home.new")
    for seat, name in enumerate(("Ada", "Ben")):
        tab_to(laptop, f"seat.{seat}.name").press(*name)
    follow(laptop, "start")
    laptop.press("Escape")  # the QR code for phones
    use(laptop, "round.0.vp.2", "round.1.loyalty.9", "pad.rest-same")
    use(laptop, *["pad.end-round"] * 7)
    use(laptop, "round.0.vp.2", "round.0.loyalty.10", "round.1.vp.0", "round.1.loyalty.9")
    for seat, points in enumerate(("3+2", "9")):
        tab_to(laptop, f"last.{seat}.card_vp").press(*points)
    use(laptop, "last.save")
    laptop.shows("result.headline", "Ben wins on points")
    laptop.shows("ladder.total", "18 to 17")


def test_a_game_by_moves_by_its_shortcuts_with_the_focus_visible(server, device):
    game = server.add(small_game(cubes=2, rounds=1))
    laptop = device().open(server.url(game_path(game.id)))
    laptop.page.keyboard.press("Tab")
    expect(laptop["bar.home"]).to_have_css("outline-style", "solid")
    laptop.press("b", "z", "i", "Enter", "1", "d", "Escape", "t", "2", "k", "f", "p", "e")
    laptop.shows("result.headline", "wins")
    game.refresh()
    assert [type(move).__name__ for move in game.moves] == [
        *("Build", "Transform", "Attack", "Propaganda", "EndRound")
    ]


IS_COVERED = """root => {
  const scope = root.getRootNode(), focused = scope.activeElement, box = focused?.getBoundingClientRect();
  if (!focused?.dataset.id || box.width < 2) return null;
  const hit = scope.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
  return focused.contains(hit) ? null : focused.dataset.id;
}"""


@pytest.mark.parametrize("path", ["/new", "/pad", "table", "report"])
def test_no_control_gets_the_focus_under_a_bar_that_stays_put(server, device, path):
    game = server.add(sample("first-evening", 150))
    phone = device({"viewport": {"width": 390, "height": 640}})
    phone.open(server.url({"table": game_path(game.id), "report": report_path(game.id)}.get(path, path)))
    covered = set()
    for _ in range(50):
        phone.page.keyboard.press("Tab")
        covered.add(phone.surface.evaluate(IS_COVERED))
    assert covered == {None}
