import pytest

from companion.formats.record import record_from
from companion.library.store import Store
from dashboards.addresses import game_path
from dashboards.site import Site
from tests.dashboards.page_driver import PageDriver
from tests.dashboards.plain_host import PlainHost


@pytest.fixture
def site(tmp_path):
    store = Store(tmp_path)
    yield Site(store, PlainHost(phones_on=True))
    store.database.close()


@pytest.fixture
def play(site):
    """Stores a record, and gives the host's screen and the stored game."""

    def opened(record):
        game = site.store.add(record_from(record))
        return PageDriver(site, game_path(game.id)), game

    return opened
