"""Many writes in few transactions, with gaps for the moves of a live table."""

import time
from collections.abc import Callable, Iterable, Iterator
from itertools import chain

from companion.errors import CompanionError, StorageError
from companion.library.database import Database
from companion.library.summaries import Progress

# SQLite has no queue: a live table's move tries again every 25 ms at first, and needs a gap that long.
_BUSY_SECONDS, _REST_SECONDS = 0.05, 0.025


def write_each(
    database: Database, writes: Iterable[Callable[[], object]], total: int, progress: Progress
) -> Iterator[tuple[int, CompanionError]]:
    """Each lands whole or not at all. Yields the number of each that fails, from 1, and why."""
    waiting = enumerate(writes)
    for first in waiting:
        if first[0] and database.is_shared:
            time.sleep(_REST_SECONDS)
        failures, deadline = [], time.monotonic() + _BUSY_SECONDS
        with database.transaction():
            for done, write in chain([first], waiting):
                progress(done, total)
                try:
                    with database.attempt():
                        write()
                except StorageError:
                    raise
                except CompanionError as error:
                    failures.append((done + 1, error))
                if time.monotonic() > deadline:
                    break
        yield from failures
