"""A page's slow work. A host that has threads runs it in the background."""

import logging
from collections.abc import Callable
from functools import partial
from typing import Literal, TypeVar

from companion.errors import CompanionError

T = TypeVar("T")
Queue = Literal["bots", "charts", "files", "reviews"]  # work of one kind takes turns
_log = logging.getLogger(__name__)


class Tasks:
    """Does the work at once."""

    is_in_background = False

    def __init__(self) -> None:
        self._changed: Callable[[], None] = lambda: None

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Has `changed` called whenever a result comes back later. Returns the way to stop."""
        self._changed = changed
        return partial(setattr, self, "_changed", lambda: None)

    def run(self, queue: Queue, job: Callable[[], T], done: Callable[[T | CompanionError], None]) -> None:
        done(result_of(job))

    def apart(self, work: Callable[[], T]) -> T:
        """For a job's heavy parts, which a host may do in another process. They must pickle."""
        return work()

    def progress(self, show: Callable[[int, int], None], done: int, total: int) -> None:
        """For a job to say how far it is."""
        show(done, total)


def result_of(job: Callable[[], T]) -> T | CompanionError:
    try:
        return job()
    except CompanionError as error:
        return error
    except Exception:  # a fault of ours must not leave the page waiting for ever
        _log.exception("Work for a page failed")
        return CompanionError("unexpected")
