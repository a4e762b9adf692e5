"""A phone that was promised a page gets it, whatever happens to the server meanwhile."""

from playwright.sync_api import expect

from companion.formats.record import record_from
from dashboards.addresses import game_path
from tests.browser.device import PHONE
from tests.dashboards.small_game import small_game


def restart(server, phone):
    """It stays down until the phone has asked for it in vain."""
    with phone.page.expect_event("requestfailed"):
        server.kill()
    server.start()


def test_a_phone_that_waits_for_set_up_gets_the_game_after_a_restart(own_server, device):
    phone, invitation = device(PHONE), own_server.store.invitation
    phone.page.goto(own_server.guest_url(game_path(invitation.game_id, invitation.play_key)))
    navigations = []
    phone.page.on("framenavigated", navigations.append)
    restart(own_server, phone)
    assert navigations == []  # not every browser leaves its own error page by itself
    expect(phone.page.locator("main")).to_contain_text("as soon as it is set up")
    own_server.store.add(record_from(small_game()), invitation=own_server.store.invitation)
    expect(phone.wait_until_live().surface).to_contain_text("Ada")


def test_a_deleted_game_comes_back_to_a_phone_after_a_reload_and_a_restart(own_server, device):
    game = own_server.add(small_game())
    phone = device(PHONE).open(own_server.guest_url(game_path(game.id, game.label.play_key, seat="2")))
    own_server.store.set_status(game.id, "deleted")
    phone.page.reload()
    assert "If it is restored, it comes back here." in phone.page.locator("main").inner_text()
    restart(own_server, phone)
    own_server.store.set_status(game.id, "kept")
    phone.wait_until_live().holds(1, "loyalty", 10)


def test_a_lesson_comes_back_to_a_phone_after_a_restart(own_server, device):
    phone = device(PHONE).open(own_server.guest_url(f"/learn?key={own_server.store.learn_key}&page=goal"))
    with phone.comes_back():
        restart(own_server, phone)
    expect(phone.surface).to_contain_text("Most points wins")
