"""What the browser says of its storage, and what that means for the library."""

import time
from contextlib import suppress
from typing import Literal

from msgspec import Struct

from companion.errors import CompanionError
from companion.library.store import Store

_LEAST_ROOM = 5_000_000  # bytes; an evening needs far less, but browsers only estimate
_EVENING_SECONDS = 12 * 60 * 60  # a game that is left for longer no longer holds up an update


class DeviceFacts(Struct, frozen=True):
    cookies: dict[str, str] = {}
    languages: str = ""
    free_bytes: float | None = None
    is_persistent: bool = False
    is_private: bool = False
    is_installed: bool = False
    can_install: bool = False
    has_update: bool = False
    copied_at: float = 0  # when the library was last saved to a file


class DeviceStorage:
    def __init__(self, store: Store, facts: DeviceFacts) -> None:
        self._store, self.facts = store, facts

    @property
    def risk(self) -> Literal["full", "private", "evictable"] | None:
        facts = self.facts
        if facts.free_bytes is not None and facts.free_bytes < _LEAST_ROOM:
            return "full"
        if facts.is_private:
            return "private"
        return None if facts.is_persistent or facts.is_installed else "evictable"

    @property
    def install(self) -> Literal["done", "offered", "by_hand"]:
        return "done" if self.facts.is_installed else "offered" if self.facts.can_install else "by_hand"

    def _touched_since(self, table: str, moment: float) -> list[str]:
        rows = self._store.database.run(
            f"SELECT id FROM {table} WHERE status = 'kept' AND touched > ?", moment
        )
        return [key for (key,) in rows]

    @property
    def games_not_copied(self) -> int:
        return sum(len(self._touched_since(table, self.facts.copied_at)) for table in ("games", "results"))

    @property
    def may_update(self) -> bool:
        if not self.facts.has_update:
            return False
        with suppress(CompanionError):  # nothing is being played in a library that can't be read
            tonight = self._touched_since("games", time.time() - _EVENING_SECONDS)
            return all(self._store.open(game_id).position.phase == "over" for game_id in tonight)
        return True
