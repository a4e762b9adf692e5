import asyncio
import queue
import threading

import pytest

from companion import Game, Library, Refused, Research
from companion.api import watching


@pytest.fixture(autouse=True)
def _quick_polls(monkeypatch):
    monkeypatch.setattr(watching, "POLL_SECONDS", 0.01)


@pytest.fixture
def opened_twice(tmp_path):
    """One stored game, as a notebook and the real table each have it."""
    with Library(tmp_path) as notebook, Library(tmp_path) as table:
        stored = table.add(Game.example().branch(0))
        yield notebook.open(stored), table.open(stored)


def test_a_watcher_hears_each_change_until_it_stops_and_no_refusal():
    game, heard = Game.example().branch(0), []
    stop = game.watch(lambda changed: heard.append(len(changed.moves)))
    game.play(Research("Běla"))
    with pytest.raises(Refused):
        game.play(Research("Běla"))
    game.undo()
    game.redo()
    stop()
    stop()
    game.undo()
    assert heard == [1, 0, 1]


def test_a_callback_that_fails_is_logged_and_stops_neither_the_move_nor_the_others(caplog):
    game, heard = Game.example().branch(0), []
    game.watch(lambda _: 1 / 0)
    game.watch(heard.append)
    game.play(Research("Běla"))
    assert heard == [game] and "ZeroDivisionError" in caplog.text


def test_a_callback_may_stop_itself_without_the_next_missing_the_change():
    game, heard = Game.example().branch(0), []
    stop = game.watch(lambda _: stop())
    game.watch(heard.append)
    game.play(Research("Běla"))
    assert heard == [game]


def test_what_is_not_a_function_is_refused():
    with pytest.raises(TypeError, match="a function that takes the game"):
        Game.example().watch(None)


def test_a_stored_game_hears_the_real_table(opened_twice):
    (watched, table), heard = opened_twice, queue.Queue()
    stop = watched.watch(lambda game: heard.put(game.moves))
    table.play(Research("Běla"))
    assert heard.get(timeout=10) == table.moves
    stop()


def test_under_an_event_loop_the_call_comes_on_its_thread(opened_twice):
    watched, table = opened_twice

    async def listen():
        heard = asyncio.Queue()
        stop = watched.watch(lambda _: heard.put_nowait(threading.current_thread()))
        table.play(Research("Běla"))
        thread = await asyncio.wait_for(heard.get(), 10)
        stop()
        return thread

    assert asyncio.run(listen()) is threading.current_thread()


def test_closing_the_library_ends_the_watch(tmp_path):
    before = set(threading.enumerate())
    with Library(tmp_path) as library:
        library.open(library.add(Game.example())).watch(print)
        (poller,) = set(threading.enumerate()) - before
    poller.join(10)
    assert not poller.is_alive()
