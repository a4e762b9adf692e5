"""The library, as a command opens it."""

from collections.abc import Iterator
from contextlib import closing, contextmanager

from companion.library.store import Store
from dashboards.hosts.printing import complain


@contextmanager
def open_store() -> Iterator[Store]:
    store = Store()
    with closing(store.database):
        if notice := store.missing_library_notice():
            complain(notice)
        yield store
