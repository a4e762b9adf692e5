"""Every screen fits, can be tapped, passes axe-core, and asks no other host for anything."""

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from dashboards.addresses import game_path
from tests.browser.box_tour import box_tour
from tests.browser.device import LAPTOP, PHONE
from tests.browser.history_tour import history_tour
from tests.browser.learn_tour import learn_tour
from tests.browser.practice_tour import practice_tour
from tests.browser.report_tour import report_tour
from tests.browser.tour import tour
from tests.dashboards.small_game import small_game
from tests.tabletop import GAMES

NARROW = PHONE | {"viewport": {"width": 320, "height": 640}}
WCAG_AA = {"runOnly": ["wcag2a", "wcag2aa", "wcag21a", "wcag21aa"], "resultTypes": ["violations"]}
RUN_AXE = """async (root, options) =>
  (await axe.run(root.querySelector("dialog") ?? document, options)).violations"""
LAYOUT_FAULTS = """(root, width) => {
  const scope = root.querySelector("dialog") ?? root, faults = [];
  const name = (el) => el.dataset.id ?? el.className;
  for (const el of [document.documentElement, ...scope.querySelectorAll(".body")])
    if (el.scrollWidth > width) faults.push(`scrolls sideways: ${name(el)}`);
  const controls = [...scope.querySelectorAll("button, a, select, summary, input[type=text]")]
    .filter((el) => el.checkVisibility({contentVisibilityAuto: true}))
    .map((el) => [el, el.getBoundingClientRect()]);
  // What stays put while the rest scrolls under it is a layer of its own.
  const staysPut = (el) => el.matches(".pending, dialog > *") || getComputedStyle(el).position === "sticky";
  const layer = (el) => el && (staysPut(el) ? el : layer(el.parentElement));
  for (const [index, [el, box]] of controls.entries()) {
    if (box.width < 43.5 || box.height < 43.5) faults.push(`under 44 px: ${name(el)}`);
    if (box.left < 0 || box.right > width) faults.push(`off the screen: ${name(el)}`);
    if (el.matches("button") && el.scrollWidth > el.clientWidth + 1) faults.push(`spills over: ${name(el)}`);
    for (const [other, its] of controls.slice(0, index)) {
      const across = Math.min(box.right, its.right) - Math.max(box.left, its.left);
      const down = Math.min(box.bottom, its.bottom) - Math.max(box.top, its.top);
      if (across > 1 && down > 1 && layer(el) === layer(other))
        faults.push(`overlap: ${name(el)}, ${name(other)}`);
    }
  }
  return faults;
}"""


def accessibility_faults(device):
    """On a screen so tall that nothing scrolls under the pad, where axe can't tell the background."""
    size = device.page.viewport_size
    device.page.set_viewport_size(size | {"height": 3000})
    if not device.page.evaluate("'axe' in window"):
        device.page.evaluate(Axe().axe_script)
    violations = device.surface.evaluate(RUN_AXE, WCAG_AA)
    device.page.set_viewport_size(size)
    return [f"{rule['id']}: {node['html'][:90]}" for rule in violations for node in rule["nodes"][:3]]


@pytest.mark.parametrize(
    ("kind", "locale", "theme"),
    [(NARROW, "cs-CZ", "light"), (PHONE, "en-GB", "dark"), (LAPTOP, "en-GB", "light")],
    ids=["narrow-czech-light", "phone-english-dark", "laptop-english-light"],
)
@pytest.mark.parametrize("walk", [tour, box_tour, report_tour, history_tour])
def test_15_every_screen_fits_and_is_accessible(own_server, device, walk, kind, locale, theme):
    server, visitor = own_server, device(kind, locale=locale)
    cookie = {"name": "orion-theme", "value": theme}
    visitor.context.add_cookies([cookie | {"url": url} for url in (server.url(), server.guest_url("/"))])
    faults = {}
    for screen in walk(server, visitor):
        found = visitor.surface.evaluate(LAYOUT_FAULTS, kind["viewport"]["width"])
        found += accessibility_faults(visitor) if kind is not LAPTOP else []
        faults |= {screen: found[:6]} if found else {}
    expect(visitor.page.locator(f"html.{theme}")).to_have_attribute("lang", locale[:2])
    assert faults == {}


@pytest.mark.parametrize("walk", [learn_tour, practice_tour])
def test_the_course_and_practice_fit_and_are_accessible_where_their_words_are_longest(server, device, walk):
    test_15_every_screen_fits_and_is_accessible(server, device, walk, NARROW, "cs-CZ", "light")


def test_these_checks_notice_a_small_button_a_faint_label_and_an_outside_request(server, device):
    visitor = device(PHONE).open(server.url(game_path(server.add(small_game()).id)))
    visitor["pad.build"].evaluate("button => button.style.color = '#333'")
    visitor["bar.menu"].evaluate("button => button.style.minHeight = 0")
    assert visitor.surface.evaluate(LAYOUT_FAULTS, 390) == ["under 44 px: bar.menu"]
    assert accessibility_faults(visitor) == ["color-contrast: <span>Build</span>"]
    with visitor.page.expect_console_message():
        visitor.page.evaluate("new Image().src = 'http://elsewhere.invalid/pixel.png'")
    assert "elsewhere.invalid" in visitor.outside_requests[0]
    visitor.outside_requests.clear()


def test_each_device_keeps_its_own_language_and_words(server, device):
    address = server.url(game_path(server.add(small_game()).id))
    czech, english = device(PHONE, locale="cs-CZ").open(address), device().open(address)
    english.tap("bar.menu", "language.en-box")
    english.open(address).shows("board.0.loyalty", "Morale")
    czech.shows("board.0.loyalty", "Loajalita")


def test_a_record_is_opened_from_a_file_and_the_example_plays_itself(server, device, tmp_path):
    laptop = device().open(server.url())
    (tmp_path / "huge.json").write_bytes(b" " * 12_000_000)
    laptop["home.open"].set_input_files(tmp_path / "huge.json")
    laptop.shows("notice", "huge.json: The file is larger than the limit of 5 MB.")
    with laptop.page.expect_navigation():
        laptop["home.open"].set_input_files(GAMES / "tie-broken-by-loyalty.game.json")
    laptop.wait_until_live().shows("result.headline", "Ben wins on loyalty")
    laptop.open(server.url("/example")).tap("past.play")
    laptop["log.2"].wait_for()
