import shutil
import signal
from urllib.request import urlopen

import pytest

from companion import Library
from companion.library.good_backups import good_backups
from tests.live_server import LiveServer
from tests.tabletop import record


@pytest.mark.skipif(not hasattr(signal, "SIGHUP"), reason="Windows has no such signals")
@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_ends_with_a_backup_and_a_library_that_is_whole_alone(tmp_path, name):
    def as_from_a_terminal():
        signal.signal(signal.SIGHUP, signal.SIG_DFL)

    server = LiveServer(tmp_path / "home").start(preexec_fn=as_from_a_terminal)
    urlopen(server.url("/health")).close()
    game = server.add(record())  # by a program that keeps the library open
    assert server.stop(getattr(signal, name)) == 0
    (tmp_path / "copy").mkdir()
    shutil.copy(server.home / "library.sqlite3", tmp_path / "copy")
    server.__exit__()
    with Library(tmp_path / "copy") as copy:
        assert copy.ids() == [game.id]
    assert next(good_backups(server.home / "library.sqlite3")).games == 1
