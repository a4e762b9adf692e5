"""Who gets which page, socket and download, asked of the real server."""

import asyncio
from http.client import HTTPConnection
from urllib.error import HTTPError
from urllib.request import urlopen

import pytest
from tornado.httpclient import HTTPClientError

from companion.library.store import Invitation
from dashboards.addresses import game_path
from tests.dashboards.hosts.server.socket_device import SocketDevice, connect, token_of
from tests.dashboards.small_game import small_game
from tests.live_server import GUEST_ADDRESS

HOST = "127.0.0.1"


def status(server, address, path, source=HOST, **headers):
    connection = HTTPConnection(address, server.port, source_address=(source, 0))
    try:
        connection.request("GET", path, headers=headers)
        return connection.getresponse().status
    finally:
        connection.close()


@pytest.fixture
def game(server):
    return server.add(small_game(cubes=3))


@pytest.mark.parametrize("path", ["/", "/new", "/example"])
def test_only_the_machine_that_serves_gets_the_librarys_pages(server, game, path):
    assert status(server, HOST, path) == 200
    assert status(server, GUEST_ADDRESS, f"{path}?id={game.id}&key={game.label.play_key}") == 403


def test_another_device_cannot_pass_for_the_host_by_its_headers(server):
    claims = {"Host": "localhost", "X-Forwarded-For": HOST, "X-Real-Ip": HOST}
    assert status(server, HOST, "/", source=GUEST_ADDRESS, **claims) == 403


def test_a_link_opens_its_own_game_and_no_other(server, game):
    other = server.add(small_game())
    keys = {
        "play": game.label.play_key,
        "watch": game.label.watch_key,
        "other": other.label.play_key,
        "none": "",
        "odd": "%ff",
    }
    found = {
        name: [
            status(server, GUEST_ADDRESS, f"{path}?id={game.id}&key={key}") for path in ("/game", "/record")
        ]
        for name, key in keys.items()
    }
    assert found == {
        "play": [200, 200],
        "watch": [200, 403],
        "other": [403, 403],
        "none": [403, 403],
        "odd": [403, 403],
    }


def test_a_renewed_link_or_a_deleted_game_opens_nothing(server, game):
    old = game.label.play_key
    server.store.renew_links(game.id)
    assert status(server, GUEST_ADDRESS, game_path(game.id, old)) == 403
    assert status(server, GUEST_ADDRESS, game_path(game.id, game.label.play_key)) == 200
    server.store.set_status(game.id, "deleted")
    assert status(server, GUEST_ADDRESS, game_path(game.id, game.label.play_key)) == 403


def test_only_a_deleted_games_own_links_are_promised_its_return(server, game):
    def is_promised(key):
        with pytest.raises(HTTPError) as refusal:
            urlopen(server.guest_url(game_path(game.id, key)))
        with refusal.value as page:
            return b"comes back here" in page.read()

    server.store.set_status(game.id, "deleted")
    keys = (game.label.play_key, game.label.watch_key, "another")
    assert [is_promised(key) for key in keys] == [True, True, False]


def test_a_game_that_does_not_exist_tells_a_guest_nothing(server):
    path = game_path(Invitation().game_id, Invitation().play_key)
    assert (status(server, GUEST_ADDRESS, path), status(server, HOST, path)) == (403, 404)


@pytest.mark.parametrize("path", ["/", "/health", "/static/js/bokeh.min.js"])
@pytest.mark.parametrize(
    "header",
    [
        {"Host": "elsewhere.invalid"},
        {"Origin": "http://elsewhere.invalid"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
    ],
)
def test_a_foreign_host_or_origin_is_refused(server, path, header):
    assert (status(server, HOST, path), status(server, HOST, path, **header)) == (200, 403)


@pytest.mark.parametrize(
    "path",
    [
        "/autoload.js",
        "/game/autoload.js",
        "/metadata",
        "/components/dashboards.cli/app/x",
        "/?bokeh-session-id=x",
    ],
)
def test_the_frameworks_other_routes_are_closed(server, path):
    assert status(server, HOST, path) in (403, 404)


def test_a_socket_needs_a_token_that_its_own_device_could_have_got(server, game):
    page = game_path(game.id, game.label.play_key)

    async def opens(url, token, **headers):
        try:
            (await connect(url, token, **headers)).close()
        except HTTPClientError as refusal:
            return refusal.code
        return True

    async def tries():
        hosts, guests = await token_of(server.url(page)), await token_of(server.guest_url(page))
        found = [
            await opens(server.guest_url(page), hosts),
            await opens(server.guest_url("/"), guests),
            await opens(server.guest_url(page), guests.rpartition(".")[0] + ".forged"),
            await opens(server.guest_url(page), guests, Origin="http://elsewhere.invalid"),
            await opens(server.guest_url(page), guests),
        ]
        server.store.renew_links(game.id)
        return [*found, await opens(server.guest_url(page), guests)]

    assert asyncio.run(tries()) == [403, 403, 403, 403, True, 403]


def test_a_tap_sent_over_a_watchers_socket_changes_nothing_while_other_games_play_on(server, game):
    other = server.add(small_game())

    async def tap(played, key):
        device = await SocketDevice().open(server.guest_url(game_path(played.id, key, seat="keeper")))
        await device.send("pad.research")
        await device.next_picture()
        device.close()
        return device.revision

    async def both():
        return await asyncio.gather(tap(game, game.label.watch_key), tap(other, other.label.play_key))

    assert asyncio.run(both()) == [0, 1]
