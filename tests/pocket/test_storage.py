"""Two tabs, and storage that is full or refused."""

import json

from playwright.sync_api import expect

from tests.dashboards.small_game import small_game


def limit_storage(phone, web, *, spare):
    """The browser's own quota, set to what is used and so many bytes more. None lifts it."""
    origin, browser = f"http://127.0.0.1:{web.port}", phone.context.new_cdp_session(phone.page)
    used = browser.send("Storage.getUsageAndQuota", {"origin": origin})["usage"]
    limit = {} if spare is None else {"quotaSize": used + spare}
    browser.send("Storage.overrideQuotaForOrigin", {"origin": origin} | limit)


def test_a_tab_catches_up_with_another_and_cannot_overwrite_it(phone, web):
    phone.open_record(small_game(cubes=9))
    other = phone.another_tab().open(phone.page.url)
    phone.tap("pad.research")
    other.sees_revision(1).tap("pad.propaganda")
    phone.sees_revision(2).rested()

    # A tab that was frozen in the background hasn't caught up.
    other.page.evaluate("Object.defineProperty(document, 'hidden', { value: true })")
    phone.tap("pad.research")
    other.rested()
    other["pad.propaganda"].click()
    other.shows("notice", "Not saved: another tab")
    assert other.revision == 3
    other.tap("pad.research")
    moves = json.loads(phone.sees_revision(4).tap("bar.menu") or phone.download("menu.download").read_text())
    assert [move["do"] for move in moves["moves"]] == ["research", "propaganda", "research", "research"]


def test_a_move_that_finds_no_room_is_not_shown_and_a_copy_can_still_be_saved(phone, web):
    game = phone.open_record(small_game(cubes=9)).address
    phone.tap("pad.research")
    phone.close_browser()  # it would go on for a while with the room that it last found
    phone.start_browser().page.goto(web.url() + "licences.txt")
    limit_storage(phone, web, spare=-1)
    phone.open(web.url()).follow("home.new")  # Chromium's estimate always promises room
    phone.type("seat.0.name", "Ada")
    phone.type("seat.1.name", "Ben")
    phone["start"].click()
    phone.shows("notice", "Not saved: this device has no room left")
    assert phone.address == "/new"
    phone.go(game).rested()
    phone["pad.research"].click()
    phone.shows("notice", "Not saved: this device has no room left")
    assert phone.revision == 1
    assert b"research" in phone.follow("bar.home").download("storage.copy").read_bytes()

    limit_storage(phone, web, spare=None)
    phone.go(game).tap("pad.research")
    assert phone.reload().revision == 2


def test_a_first_visit_with_no_room_says_so_and_can_be_tried_again(new_phone, web):
    phone = new_phone()
    phone.page.goto(web.url() + "licences.txt")
    limit_storage(phone, web, spare=2_000_000)
    phone.page.goto(web.url())
    expect(phone.page.get_by_role("alert")).to_contain_text("no room for the app")
    limit_storage(phone, web, spare=None)
    phone.page.get_by_role("button", name="Try again").click()
    expect(phone["home.new"]).to_be_visible()


def test_a_browser_that_lets_no_site_store_anything_is_told_so_at_once(new_phone, web):
    phone = new_phone(locale="cs-CZ", light=False)
    phone.close_browser()
    blocked = {"profile": {"default_content_setting_values": {"cookies": 2}}}
    (phone.profile / "Default" / "Preferences").write_text(json.dumps(blocked))
    phone.start_browser().page.goto(web.url())
    expect(phone.page.get_by_role("alert")).to_contain_text("nedovolí nic uložit")
    assert [path for path in web.asked if path.startswith("/files/")] == []
