import pytest

from companion.formats.record import record_from
from companion.library.store import Store
from dashboards.addresses import game_path
from dashboards.site import Site
from tests.dashboards.fingers import Fingers


@pytest.fixture
def site(tmp_path):
    store = Store(tmp_path)
    yield Site(store, lambda: ["http://table.test"])
    store.database.close()


@pytest.fixture
def play(site):
    """Stores a record, and gives the host's screen and the stored game."""

    def opened(record):
        game = site.store.add(record_from(record))
        return Fingers(site, game_path(game.id)), game

    return opened
