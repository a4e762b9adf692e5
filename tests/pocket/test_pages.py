"""The pages as an app: what it has, Back, the screen, and the ways in and out."""

import json

from playwright.sync_api import expect

from tests.browser.box_tour import SHEET, upload
from tests.browser.history_tour import settled
from tests.browser.practice_tour import play_until, wait_for_review
from tests.browser.test_every_screen import LAYOUT_FAULTS, accessibility_faults
from tests.dashboards.small_game import small_game
from tests.samples import sample

# Headless Chromium has no screen to keep awake and no share sheet, so these note what was asked of them.
NOTE_REQUESTS = """
window.awake = 0;
if (navigator.wakeLock) navigator.wakeLock.request = async () => (awake++, { release: () => awake-- });
if (navigator.storage) navigator.storage.persist = async () => ((window.askedToPersist = true), false);
window.offerShareSheet = (refusal) => Object.assign(navigator, {
  canShare: () => true,
  async share({ files: [file] }) {
    window.shared = [file.name, await file.text()];
    if (refusal) throw new DOMException("", refusal);
  },
});
"""


def tour(phone):
    yield "home"
    phone.follow("home.new")
    yield "set-up"
    phone.follow("bar.home").follow("home.pad")
    for seat, name in enumerate(("Ada", "<b>Bea</b>")):
        for field, value in (("name", name), ("vp", 20 + seat), ("loyalty", 5)):
            phone.type(f"pad.{seat}.{field}", value)
    phone.tap("pad.save")
    yield "score-pad"

    phone.follow("bar.home").follow("home.box").tap("box.files")
    upload(phone, SHEET.encode())
    phone.tap("import.confirm")
    yield "box"

    phone.follow("bar.home").open_record(sample("evening", 60))
    phone.page.locator("[data-chart]").scroll_into_view_if_needed()
    expect(phone.page.locator(".trajectory path.course")).to_have_count(3)
    yield "table"
    phone.follow("bar.home").open_record(sample("evening"))
    yield "ending"
    phone.follow("ending.report").shows("report.headline", "Běla")
    expect(phone.page.locator(".trajectory path.course")).to_have_count(3)
    yield "report"
    assert phone.download("save.report.xlsx").read_bytes().startswith(b"PK")
    phone.tap("share.bgstats")
    expect(phone.page.locator("img.qr")).to_be_visible()
    assert json.loads(phone.download("share.bgsplay").read_bytes())["plays"]
    phone.tap("dialog.back")

    settled(phone.follow("bar.home").follow("home.history")).shows("history.view", "<b>Bea</b>")
    yield "history"
    phone.tap("section.people")
    settled(phone).shows("history.view", "Běla")
    yield "wins"

    phone.follow("bar.home").follow("home.learn").tap("lesson.6")
    yield "lesson"
    phone.go("/practice").tap("practice.opponents.1", "practice.bot.search")
    phone["practice.rules"].click()
    phone["house-rules"].click()
    phone.type("rule.rounds", 1)
    play_until(phone.follow("practice.start"), "pad.build")
    phone.tap("pad.hint")
    phone["hint.0"].wait_for()
    yield "practice"
    phone.tap("hint.0")
    play_until(phone, "ending.review")
    phone.tap("ending.review")
    wait_for_review(phone)
    yield "practice-review"


def test_every_page_works_with_no_server_in_czech_and_fits_and_is_accessible(new_phone, web):
    phone, faults = new_phone(locale="cs-CZ").open(web.url()), {}
    web.stop()
    phone.shows("home.new", "Nová hra")
    for screen in tour(phone):
        found = phone.surface.evaluate(LAYOUT_FAULTS, 390)
        found += accessibility_faults(phone) if screen in ("home", "report", "wins") else []
        faults |= {screen: found[:6]} if found else {}
    assert faults == {}
    phone.go("/").tap("bar.settings", "language.en", "theme.light")
    phone.tap("dialog.back")
    phone.reload().shows("home.new", "New game")
    expect(phone.page.locator("html.light")).to_be_visible()
    assert phone.context.cookies() == []


def test_back_closes_a_dialog_then_leaves_the_page_and_only_a_table_keeps_the_screen_awake(new_phone, web):
    phone = new_phone()
    phone.page.add_init_script(NOTE_REQUESTS)
    phone.open(web.url()).follow("home.new")
    assert phone.page.evaluate("[awake, askedToPersist]") == [0, True]
    phone.type("seat.0.name", "Ada")
    phone.type("seat.1.name", "Ben")
    phone.follow("start").tap("bar.menu")
    game = phone.address
    assert phone.page.evaluate("awake") == 1
    phone.answered(phone.back)
    assert (phone.has("dialog.back"), phone.address) == (False, game)
    phone.tap("bar.menu")
    phone.follow("menu.report")
    with phone.next_page():
        phone.back()
    assert phone.address == game
    while phone.has("dialog.back"):
        phone.answered(phone.back)
    with phone.next_page():
        phone.back()  # past the set-up, which is done with
    assert (phone.address, phone.page.evaluate("awake")) == ("/", 0)

    for _ in range(2):
        phone.follow("home.history").follow("bar.home")
    phone.back()  # the home page is the first, however it was reached
    phone.page.wait_for_url("about:blank")


def test_a_few_games_bring_a_reminder_until_a_copy_has_gone_out(new_phone, web):
    phone = new_phone()
    phone.page.add_init_script(NOTE_REQUESTS)
    phone.open(web.url())
    for _ in range(3):
        assert not phone.has("storage.reminder")
        phone.open_record(small_game()).follow("bar.home")
    phone.shows("storage.reminder", "3 games")

    phone.page.evaluate("offerShareSheet('AbortError') && null")
    phone.tap("storage.copy-now")
    phone.page.wait_for_function("window.shared")
    assert phone.follow("home.pad").follow("bar.home").has("storage.reminder")

    phone.page.evaluate(
        "offerShareSheet('NotAllowedError') && null"
    )  # for a type of file that it won't share
    downloaded = phone.download("storage.copy-now").read_text(encoding="utf-8")
    expect(phone["storage.reminder"]).to_have_count(0)
    name, shared = phone.page.evaluate("shared")
    assert name.startswith("orion-library-")
    assert shared == downloaded
