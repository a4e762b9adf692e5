"""Tells a program of a game's changes, also of those that another program stored."""

import asyncio
import contextvars
import logging
import sqlite3
import threading
from collections.abc import Callable

from companion.errors import CompanionError
from companion.game.ledger import Ledger
from companion.library.stored_ledger import StoredLedger

POLL_SECONDS = 1.0
# Held while a game is read or changed. A watch may poll on a thread, and Jupyter answers taps on others.
GAME_LOCK = threading.RLock()
_log = logging.getLogger(__name__)


def running_loop() -> asyncio.AbstractEventLoop | None:
    try:
        return asyncio.get_running_loop()
    except RuntimeError:
        return None


class Watch:
    """Calls `changed` after each change of the ledger, until it is stopped."""

    def __init__(self, ledger: Ledger, changed: Callable[[], object]) -> None:
        self._ledger, self._changed = ledger, changed
        self._seen = self._state()
        self._stopped = threading.Event()
        self._is_failing = False
        self._unsubscribe = ledger.subscribe(self._tell)
        if isinstance(ledger, StoredLedger):
            # In the caller's context, what a callback prints appears under the cell that began the watch.
            arguments = (running_loop(), contextvars.copy_context())
            threading.Thread(target=self._poll, args=arguments, name="game.watch", daemon=True).start()

    def stop(self) -> None:
        with GAME_LOCK:
            if not self._stopped.is_set():
                self._stopped.set()
                self._unsubscribe()

    def _state(self) -> tuple[int, tuple[str, ...]]:
        """A ledger also speaks up for new links and seats, which a program can't see."""
        return self._ledger.revision, self._ledger.setup.names

    def _tell(self) -> None:
        if self._stopped.is_set() or self._seen == self._state():
            return
        self._seen = self._state()
        try:
            self._changed()
        except Exception:  # the move is made, so `play` mustn't raise, and the other watchers must hear
            _log.exception("A callback of game.watch failed")

    def _poll(self, loop: asyncio.AbstractEventLoop | None, context: contextvars.Context) -> None:
        while not self._stopped.wait(POLL_SECONDS):
            if loop is not None and loop.is_running():
                loop.call_soon_threadsafe(self._catch_up, context=context.copy())
            else:
                context.run(self._catch_up)

    def _catch_up(self) -> None:
        with GAME_LOCK:
            if self._stopped.is_set():
                return
            try:
                self._ledger.refresh()
                self._is_failing = False
            except sqlite3.ProgrammingError:  # the library was closed, so nothing more can be heard
                self.stop()
            except CompanionError as error:
                if not self._is_failing:
                    _log.warning("A watched game can't be read just now: %s", error)
                self._is_failing = True
