"""Who is offered the switch for phones, and where."""

import pytest

from companion.errors import CompanionError
from dashboards.addresses import game_path
from dashboards.parts.invite import Invite
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.small_game import small_game

WAYS = {
    "/": ["phones.invite"],
    "/new": ["phones.invite"],
    "/learn": ["learn.invite"],
    "/game": ["bar.menu", "menu.invite"],
}


@pytest.fixture(params=WAYS)
def offer(request, site, play):
    """The host's page, and the taps that lead to its QR code."""
    table, _ = play(small_game())
    return table if request.param == "/game" else PageDriver(site, request.param), WAYS[request.param]


def test_the_host_is_asked_before_phones_go_on_or_off(site, offer):
    host, way = offer
    site.host.phones.turn(on=False)
    host.look().tap(*way)
    assert "home network" in host.text() and not (site.phones_are_on or host.has("invite.link"))
    host.tap("phones.on", "invite.off", "phones.cancel")
    assert site.phones_are_on and host.text("invite.link").startswith("http://table.test/")
    host.tap("invite.off")
    assert site.host.phones.own_origin in host.text()  # the driver comes by the network's address
    host.tap("phones.off")
    assert not site.phones_are_on and "Phones are off" in host.text("notice")


def test_a_host_with_no_network_offers_no_switch(site, offer):
    host, way = offer
    site.host.phones = None
    host.look().tap(*way[:-1])
    assert not host.has(way[-1])


def test_a_guest_cannot_turn_the_switch(site, play):
    _, game = play(small_game())
    keeper = PageDriver(site, game_path(game.id, game.label.play_key, seat="keeper"), host=False)
    keeper.tap("bar.menu", "menu.invite")
    for key in ("invite.off", "phones.off"):
        keeper.send(key)
    with pytest.raises(CompanionError, match="only on the computer"):
        Invite(keeper.screen, site.host.phones, keeper.screen.visitor).turn(on=False)
    assert site.phones_are_on
    site.host.phones.turn(on=False)
    keeper.look().send("phones.on")
    assert not site.phones_are_on
