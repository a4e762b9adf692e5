"""An evening that starts without `--lan`."""

import socket
import sys
from contextlib import closing
from http.client import HTTPConnection

import psutil
import pytest

from companion.game.entries import Play
from companion.rules.moves import EndRound
from dashboards.addresses import game_path
from tests.browser.device import PHONE
from tests.dashboards.small_game import do, small_game
from tests.forked_server import ForkedServer
from tests.live_server import GUEST_ADDRESS


@pytest.fixture
def closed_server(tmp_path, second_address):
    with ForkedServer(tmp_path / "home") as running:
        yield running


def addresses(server, status):
    found = psutil.Process(server.pid).net_connections()
    return {each.laddr.ip for each in found if each.status == status and each.laddr.port == server.port}


def test_the_host_turns_phones_on_and_off_and_they_keep_their_seats(closed_server, device):
    server = closed_server
    game = server.add(small_game(do("research", "Ada"), do("research", "Ben"), rounds=1))
    host = device().open(server.url(game_path(game.id)))
    reloads = []
    host.page.on("load", reloads.append)
    host.tap("bar.menu", "menu.invite")
    assert addresses(server, "LISTEN") == {"127.0.0.1"}
    if sys.platform == "linux":  # elsewhere two programs can share the port
        with socket.create_server((GUEST_ADDRESS, server.port)):
            host.tap("phones.on")
        host.shows("notice", f"port {server.port} can't be opened to the network")
        assert addresses(server, "LISTEN") == {"127.0.0.1"} and "Phones are on" not in server.output
        assert host.context.request.get(server.url("/health")).ok
    host.tap("phones.on")
    assert addresses(server, "LISTEN") == {"0.0.0.0"}
    server.wait_for_output(r"Phones are on.*\n(To join Ada and Ben|.*no network)")
    ben = device(PHONE).open(server.guest_url(game_path(game.id, game.label.play_key)))
    ben.tap("seat.2")

    host.tap("invite.off", "phones.off")
    assert addresses(server, "LISTEN") == addresses(server, "ESTABLISHED") == {"127.0.0.1"}
    server.wait_for_output(r"(?s)Phones are on.*Phones are off")
    with closing(HTTPConnection("127.0.0.1", server.port, source_address=(GUEST_ADDRESS, 0))) as other:
        other.request("GET", game_path(game.id, game.label.play_key))
        assert other.getresponse().status == 403
    ben.loses_connection()
    with ben.comes_back():
        host.tap("bar.menu", "menu.invite", "phones.on", "invite.done")
    assert reloads == []

    game.submit(Play((EndRound(),)))
    host.follow("ending.again")
    host.tap("tracking.rounds")
    host.type("seat.0.name", "Ben")
    host.type("seat.1.name", "Cyril")
    host.tap("start")
    host.shows("keep.0", "Connected")
    with ben.comes_back():
        host.follow("keep.yes")
    new = server.store.open(server.store.game_ids()[0])
    assert new.setup.names == ("Ben", "Cyril")
    assert ben.page.url == server.guest_url(game_path(new.id, new.label.play_key, seat="1"))
    assert ben.context.request.get(server.guest_url(game_path(new.id, game.label.play_key))).status == 403
