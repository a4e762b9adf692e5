"""The lessons' key opens the lessons and nothing else, asked of a real server."""

import asyncio

import pytest
from tornado.httpclient import AsyncHTTPClient, HTTPClientError

from companion.formats.record import record_from
from companion.library.store import Store
from dashboards.hosts.server.documents import applications
from dashboards.hosts.server.host import ServerHost
from dashboards.hosts.server.network import listen
from dashboards.hosts.server.serving import start_server
from dashboards.routes import ROUTES
from dashboards.site import Site
from tests.dashboards.hosts.server.socket_device import SocketDevice, connect, token_of
from tests.dashboards.small_game import small_game
from tests.live_server import GUEST_ADDRESS


@pytest.fixture
def visit(tmp_path, second_address):
    """Runs a coroutine beside a server in this process, so that its key is known."""
    site = Site(Store(tmp_path), ServerHost())

    async def beside_server(trial):
        sockets = listen(0, lan=True)
        server, port = start_server(site, sockets, applications(site)), sockets[0].getsockname()[1]
        try:
            await trial(site, f"http://127.0.0.1:{port}", f"http://{GUEST_ADDRESS}:{port}")
        finally:
            server.stop()

    yield lambda trial: asyncio.run(beside_server(trial))
    site.store.database.close()


async def status(url):
    return (await AsyncHTTPClient().fetch(url, raise_error=False)).code


def test_the_key_opens_the_lessons_and_no_other_page(visit):
    async def trial(site, host, guest):
        game = site.store.add(record_from(small_game()))
        paths = [*ROUTES, "/record", "/download", "/export", "/box-file"]
        found = {path: await status(f"{guest}{path}?id={game.id}&key={site.learn_key}") for path in paths}
        assert found == dict.fromkeys(paths, 403) | {"/learn": 200}
        others = ("", "%ff", game.label.play_key, site.invitation.play_key)
        assert [await status(f"{guest}/learn?key={key}") for key in others] == [403] * 4
        assert await status(f"{host}/learn") == 200

    visit(trial)


def test_a_guests_socket_joins_its_own_lessons_and_not_the_hosts(visit):
    async def trial(site, host, guest):
        link = f"{guest}/learn?key={site.learn_key}"
        phone = await SocketDevice().open(link)
        await phone.send("lesson.1")
        await phone.next_picture()
        assert phone.picture["address"].endswith("page=goal")
        phone.close()
        own, hosts = await token_of(link), await token_of(f"{host}/learn")
        for url, token in ((link, hosts), (f"{guest}/", own), (f"{guest}/history", own)):
            with pytest.raises(HTTPClientError, match="403"):
                await connect(url, token)

    visit(trial)
