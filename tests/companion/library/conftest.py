import pytest

from companion.formats.record import record_from
from companion.library.store import Store
from tests.tabletop import record


@pytest.fixture
def home(tmp_path):
    return tmp_path / "home"


@pytest.fixture
def open_store(home):
    """Each call is one more program with a library open."""
    stores = []

    def open_store(folder=home):
        stores.append(Store(folder))
        return stores[-1]

    yield open_store
    for store in stores:
        store.database.close()


@pytest.fixture
def store(open_store):
    return open_store()


@pytest.fixture
def ledger(store):
    return store.add(record_from(record()))
