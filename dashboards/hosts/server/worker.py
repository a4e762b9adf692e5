"""A second process for long reckoning. On a thread it would make every tap wait for the interpreter."""

import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from functools import cache

from companion.errors import CompanionError
from dashboards.hosts.background import BackgroundTasks
from dashboards.ui.tasks import T

_NICENESS = 5


def _end_with_the_server() -> None:
    """Also if that is killed, when nobody tells its workers."""
    server = multiprocessing.parent_process()
    assert server is not None
    server.join()
    os._exit(0)


def _begin() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(_NICENESS)
    threading.Thread(target=_end_with_the_server, daemon=True).start()


@cache
def _worker() -> ProcessPoolExecutor:
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _begin)  # a fork would copy our locks


class ServerTasks(BackgroundTasks):
    def apart(self, work: Callable[[], T]) -> T:
        try:
            return _worker().submit(work).result()
        except (BrokenExecutor, RuntimeError):  # it was killed, or the server is stopping
            _worker.cache_clear()
            raise CompanionError("history.stopped") from None
