"""What all pages of one running server share, and who is asking for one."""

import secrets
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Literal
from weakref import WeakKeyDictionary

from companion.library.store import Invitation, Store
from companion.library.stored_ledger import StoredLedger
from dashboards.host import Host


@dataclass(frozen=True)
class Visitor:
    is_host: bool
    origin: str = ""  # the address by which this device reaches the server
    arguments: Mapping[str, str] = field(default_factory=dict)
    cookies: Mapping[str, str] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.arguments.get("key", "")

    def holds(self, key: str) -> bool:
        return secrets.compare_digest(self.key.encode(errors="replace"), key.encode())


@dataclass
class Site:
    store: Store
    host: Host
    # The addresses by which phones reach this server, the likeliest first. None without --lan.
    lan_origins: Callable[[], list[str]] | None = None
    announce: Callable[[StoredLedger], None] = lambda game: None
    # For each open page, its game and seat.
    seats: WeakKeyDictionary[object, tuple[str, str]] = field(default_factory=WeakKeyDictionary)

    @property
    def invitation(self) -> Invitation:
        return self.store.invitation

    @property
    def learn_key(self) -> str:
        return self.store.learn_key


def link_held(visitor: Visitor, game: StoredLedger) -> Literal["play", "watch"] | None:
    if visitor.is_host or visitor.holds(game.label.play_key):
        return "play"
    return "watch" if visitor.holds(game.label.watch_key) else None


def opens(visitor: Visitor, game: StoredLedger) -> Literal["play", "watch"] | None:
    return link_held(visitor, game) if visitor.is_host or game.label.status != "deleted" else None
