"""Runs a page's slow work on a thread, so that live tables keep the event loop."""

import asyncio
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import get_args

from companion.errors import CompanionError
from dashboards.ui.tasks import Queue, T, Tasks, result_of

_PROGRESS_SECONDS = 0.3
# One thread each: HoloViews, for one, keeps its options in globals that two threads would corrupt.
THREADS = {queue: ThreadPoolExecutor(1, queue) for queue in get_args(Queue)}


class BackgroundTasks(Tasks):
    """Brings each result back to the event loop on which it was made."""

    is_in_background = True

    def __init__(self) -> None:
        super().__init__()
        self._loop = asyncio.get_running_loop()
        self._reported = 0.0

    def run(self, queue: Queue, job: Callable[[], T], done: Callable[[T | CompanionError], None]) -> None:
        THREADS[queue].submit(lambda: self._post(partial(done, result_of(job))))

    def progress(self, show: Callable[[int, int], None], done: int, total: int) -> None:
        if self._loop.is_closed():
            raise CompanionError("history.stopped")  # or the server couldn't exit until the work is done
        if time.monotonic() - self._reported >= _PROGRESS_SECONDS:
            self._reported = time.monotonic()
            self._post(partial(show, done, total))

    def _post(self, change: Callable[[], None]) -> None:
        def apply() -> None:
            change()
            self._changed()

        if not self._loop.is_closed():
            self._loop.call_soon_threadsafe(apply)
