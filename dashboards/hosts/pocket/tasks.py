"""A page's slow work, where there are no threads."""

import time
from collections import deque
from collections.abc import Callable

from companion.errors import CompanionError
from dashboards.ui.tasks import Queue, T, Tasks, result_of

_PROGRESS_SECONDS = 0.3


class Backlog:
    """The jobs of the page that is open. Each waits until the tap that asked for it has been answered."""

    def __init__(self, show_progress: Callable[[], None]) -> None:
        self.jobs: deque[Callable[[], None]] = deque()
        self.show_progress = show_progress


class DeferredTasks(Tasks):
    def __init__(self, backlog: Backlog) -> None:
        super().__init__()
        self._backlog = backlog
        self._reported = 0.0

    def run(self, queue: Queue, job: Callable[[], T], done: Callable[[T | CompanionError], None]) -> None:
        def work() -> None:
            self._reported = time.monotonic()
            done(result_of(job))

        self._backlog.jobs.append(work)

    def progress(self, show: Callable[[int, int], None], done: int, total: int) -> None:
        if time.monotonic() - self._reported >= _PROGRESS_SECONDS:
            show(done, total)
            self._backlog.show_progress()
            self._reported = time.monotonic()
