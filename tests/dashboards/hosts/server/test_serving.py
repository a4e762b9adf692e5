import asyncio
import contextlib
import gc
import os
import socket
import sys
import threading
import weakref
from urllib.parse import urlsplit
from urllib.request import urlopen

import psutil
import pytest
from tornado.websocket import WebSocketHandler

from companion.errors import CompanionError
from companion.formats.record import record_from
from companion.library.store import Store
from dashboards.addresses import game_path
from dashboards.hosts.page_view import PageView
from dashboards.hosts.server import listener, network, serving
from dashboards.hosts.server.documents import applications
from dashboards.hosts.server.host import ServerHost
from dashboards.hosts.server.terminal import Announcer
from dashboards.site import Site
from dashboards.ui.painter import Painter
from tests.command_line import run
from tests.dashboards.hosts.server.socket_device import SocketDevice
from tests.dashboards.plain_host import PlainHost
from tests.dashboards.small_game import small_game
from tests.forked_server import ForkedServer
from tests.live_server import LiveServer


def test_it_listens_on_loopback_alone_unless_asked(tmp_path):
    with ForkedServer(tmp_path / "home") as server:
        server.wait_for_output("--lan")
        sockets = psutil.Process(server.pid).net_connections()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_a_taken_default_port_gives_way_to_another(monkeypatch):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        monkeypatch.setattr(network, "DEFAULT_PORT", taken.getsockname()[1])
        with network.listen(None, lan=False)[0] as ours:
            assert ours.getsockname()[1] != taken.getsockname()[1]


def test_a_taken_port_that_was_asked_for_is_an_error(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        ran = run("serve", "--no-browser", "--port", taken.getsockname()[1], home=tmp_path)
    assert (ran.status, "can't be used" in ran.err) == (2, True)


@pytest.mark.skipif(os.name == "nt", reason="the stand-in browser is a shell command")
def test_the_bare_command_opens_the_browser_at_its_address(tmp_path, monkeypatch):
    monkeypatch.setenv("BROWSER", "echo opened %s")
    bare = "import sys; from dashboards.cli.commands import main; del sys.argv[1:]; main()"
    with LiveServer(tmp_path / "home", command=(sys.executable, "-c", bare)) as server:
        assert server.wait_for_output(r"opened (\S+)")[1] == server.url()


def test_a_damaged_library_stops_the_server_with_a_message_and_is_left_alone(tmp_path):
    (tmp_path / "library.sqlite3").write_bytes(b"not a database" * 100)
    ran = run("serve", "--no-browser", home=tmp_path)
    assert (ran.status, "orion-companion restore" in ran.err) == (2, True)
    assert (tmp_path / "library.sqlite3").read_bytes() == b"not a database" * 100


def test_the_terminal_shows_each_games_link_as_a_qr_code_once(tmp_path, capsys):
    site = Site(Store(tmp_path), PlainHost(phones_on=True))
    game, announcer = site.store.add(record_from(small_game())), Announcer(site, site.host.phones)
    announcer.game(game)
    announcer.game(game)
    printed = capsys.readouterr().out
    assert printed.count(f"http://table.test{game_path(game.id, game.label.play_key)}") == 1
    assert printed.count("▄") > 50


def test_with_no_game_yet_the_printed_link_waits_for_one(own_server):
    printed = own_server.wait_for_output(r"open (http\S+)|no network")
    if printed[1]:
        link = urlsplit(printed[1])
        with urlopen(own_server.guest_url(f"{link.path}?{link.query}")) as page:
            assert (page.status, page.headers["Retry-After"]) == (202, "2")
    else:
        assert network.lan_addresses() == []


def test_the_library_is_backed_up_when_the_server_starts(tmp_path):
    server = ForkedServer(tmp_path / "home")
    game = server.add(small_game())

    async def backup():
        while not (found := list(server.home.glob("backups/automatic-*.sqlite3"))):
            await asyncio.sleep(0.05)
        return found[0]

    with server:
        run("restore", asyncio.run(asyncio.wait_for(backup(), 60)), home=tmp_path / "elsewhere")
    assert Store(tmp_path / "elsewhere").game_ids() == [game.id]


@pytest.mark.skipif(not hasattr(psutil.Process, "rlimit"), reason="only Linux can limit a running process")
def test_a_move_that_the_disk_cannot_take_is_not_shown_as_made(own_server):
    game = own_server.add(small_game(cubes=3))

    async def taps():
        device = await SocketDevice().open(own_server.url(game_path(game.id)))
        seen = []
        for room in (4096, psutil.RLIM_INFINITY):
            psutil.Process(own_server.pid).rlimit(psutil.RLIMIT_FSIZE, (room, psutil.RLIM_INFINITY))
            await device.send("pad.research")
            await device.next_picture()
            seen.append((device.revision, "Not saved" in str(device.picture["tree"])))
        return seen

    assert asyncio.run(taps()) == [(0, True), (1, False)]
    assert len(own_server.store.open(game.id).moves) == 1


def test_a_device_that_leaves_frees_its_page_and_its_game(tmp_path, monkeypatch):
    monkeypatch.setattr(serving, "SESSION_SECONDS", 2)
    site = Site(Store(tmp_path), ServerHost())
    game_id = site.store.add(record_from(small_game())).id

    async def visit_and_leave():
        sockets = network.listen(0, lan=False)
        server = serving.start_server(site, sockets, applications(site))
        device = await SocketDevice().open(
            f"http://127.0.0.1:{sockets[0].getsockname()[1]}{game_path(game_id)}"
        )
        await device.send("pad.research")
        await device.next_picture()
        held = [weakref.ref(site.store.open(game_id))]
        held += [weakref.ref(each) for each in gc.get_objects() if type(each) is PageView and each.served]
        assert len(held) == 2
        device.close()
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(60):
                while any(reference() is not None for reference in held):
                    await asyncio.sleep(0.5)
                    gc.collect()
        server.unlisten()
        return [reference() for reference in held]

    assert asyncio.run(visit_and_leave()) == [None, None]


def test_pages_are_built_and_tapped_on_the_loops_own_thread(tmp_path, monkeypatch):
    site, threads, paint = Site(Store(tmp_path), ServerHost()), [], Painter.paint
    game_id = site.store.add(record_from(small_game())).id

    def noted(painter, **options):
        threads.append(threading.current_thread())
        return paint(painter, **options)

    async def play():
        sockets = network.listen(0, lan=False)
        server = serving.start_server(site, sockets, applications(site))
        address = f"http://127.0.0.1:{sockets[0].getsockname()[1]}{game_path(game_id)}"
        mover, other = [await SocketDevice().open(address) for _ in range(2)]
        for device, key in ((other, "none"), (mover, "pad.research")):
            await device.send(key)
            await device.next_picture()
        await other.next_picture()
        for device in (mover, other):
            device.close()
        server.unlisten()

    monkeypatch.setattr(Painter, "paint", noted)
    asyncio.run(play())
    assert threads == [threading.current_thread()] * 5


def test_a_write_to_a_device_that_vanished_is_not_reported_but_a_fault_of_ours_is(tmp_path, caplog):
    site = Site(Store(tmp_path), ServerHost())

    async def fail():
        raise ZeroDivisionError

    async def write_and_forget():
        sockets = network.listen(0, lan=False)
        server = serving.start_server(site, sockets, applications(site))
        device = await SocketDevice().open(f"http://127.0.0.1:{sockets[0].getsockname()[1]}/")
        (connection,) = server._tornado._clients
        device.vanish()
        write = WebSocketHandler.write_message(connection._socket, "as Panel does")
        await asyncio.wait([write, asyncio.ensure_future(fail())])
        assert "WebSocketClosedError" in repr(write)
        server.unlisten()

    asyncio.run(write_and_forget())
    gc.collect()
    assert [record.exc_info[0] for record in caplog.records if record.exc_info] == [ZeroDivisionError]


def test_an_answer_does_not_wait_for_the_receipt_of_its_first_part(tmp_path):
    site = Site(Store(tmp_path), ServerHost())

    async def no_delay():
        sockets = network.listen(0, lan=False)
        server = serving.start_server(site, sockets, applications(site))
        device = await SocketDevice().open(f"http://127.0.0.1:{sockets[0].getsockname()[1]}/")
        (connection,) = server._tornado._clients
        setting = connection._socket.ws_connection.stream.socket.getsockopt(
            socket.IPPROTO_TCP, socket.TCP_NODELAY
        )
        device.close()
        server.unlisten()
        return setting

    assert asyncio.run(no_delay())


@pytest.mark.parametrize("first_by", ["tornado", "bokeh"])
def test_a_socket_that_is_reported_closed_twice_is_let_go_once(tmp_path, first_by):
    """As happens to one that stopped answering its pings."""
    site = Site(Store(tmp_path), ServerHost())

    async def close_twice():
        sockets = network.listen(0, lan=False)
        server = serving.start_server(site, sockets, applications(site))
        await SocketDevice().open(f"http://127.0.0.1:{sockets[0].getsockname()[1]}/")
        (connection,) = server._tornado._clients
        if first_by == "bokeh":
            connection._socket.close()
            server._tornado._keep_alive()
        else:
            connection._socket.on_close()
        connection._socket.on_close()
        server.unlisten()
        return server._tornado._clients

    assert asyncio.run(close_twice()) == set()


def test_phones_go_off_even_if_the_port_is_lost_meanwhile(tmp_path, monkeypatch):
    site, turns = Site(Store(tmp_path), ServerHost()), []

    def taken(port, *, lan):
        raise OSError(98, "Address already in use")

    async def turn_off():
        server = serving.start_server(site, network.listen(0, lan=True), applications(site))
        server.phones.watch(lambda: turns.append(server.phones.are_on))
        server.phones.turn(on=True)  # as they are, so nobody is told
        monkeypatch.setattr(listener, "bind", taken)
        with pytest.raises(CompanionError, match="Start the companion again"):
            server.phones.turn(on=False)
        server.stop()

    asyncio.run(turn_off())
    assert turns == [False]
