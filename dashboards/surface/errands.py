"""Runs a page's slow work on a thread, and brings the outcome back to the event loop."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor
from functools import partial
from typing import TypeVar

from companion.errors import CompanionError

T = TypeVar("T")
_PROGRESS_SECONDS = 0.3
_log = logging.getLogger(__name__)


class Errands:
    """Without a running event loop there is nothing to hold up, and work is done at once."""

    def __init__(self, *, at_once: bool = False) -> None:
        self._changed: Callable[[], None] = lambda: None
        self._reported = 0.0
        try:
            self._loop: asyncio.AbstractEventLoop | None = None if at_once else asyncio.get_running_loop()
        except RuntimeError:
            self._loop = None

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Has `changed` called whenever an outcome comes back. Returns the way to stop."""
        self._changed = changed
        return partial(setattr, self, "_changed", lambda: None)

    def run(self, thread: Executor, job: Callable[[], T], done: Callable[[T | CompanionError], None]) -> None:
        def work() -> None:
            outcome: T | CompanionError
            try:
                outcome = job()
            except CompanionError as error:
                outcome = error
            except Exception:  # a fault of ours must not leave the page waiting for ever
                _log.exception("Work for a page failed")
                outcome = CompanionError("unexpected")
            self.post(partial(done, outcome))

        if self._loop is None:
            work()
        else:
            thread.submit(work)

    def post(self, change: Callable[[], None]) -> None:
        """From any thread: makes the change on the event loop, and has the page drawn again."""

        def apply() -> None:
            change()
            self._changed()

        if self._loop is None:
            change()
        elif not self._loop.is_closed():
            self._loop.call_soon_threadsafe(apply)

    def progress(self, show: Callable[[int, int], None], done: int, total: int) -> None:
        if self._loop is not None and self._loop.is_closed():
            raise CompanionError("history.stopped")  # or the server couldn't exit until the work is done
        if time.monotonic() - self._reported >= _PROGRESS_SECONDS:
            self._reported = time.monotonic()
            self.post(partial(show, done, total))
