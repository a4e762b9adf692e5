"""What all pages of one running server share, and who is asking for one."""

import secrets
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

from companion.errors import CompanionError
from companion.formats.spreadsheets import Slip
from companion.library.store import Invitation, Store
from companion.library.stored_ledger import StoredLedger
from dashboards.host import Host
from dashboards.ui.screen import Screen


@dataclass(frozen=True)
class Visitor:
    is_host: bool
    origin: str = ""  # the address by which this device reaches the server
    arguments: Mapping[str, str] = field(default_factory=dict)
    cookies: Mapping[str, str] = field(default_factory=dict)

    @property
    def key(self) -> str:
        return self.arguments.get("key", "")

    def last_seat(self, game_id: str) -> str:
        """The one that this device had in that game, if it has sat at no other since."""
        last_game, _, seat = self.cookies.get("orion-seat", "").partition(".")
        return seat if last_game == game_id else ""

    def holds(self, key: str) -> bool:
        return secrets.compare_digest(self.key.encode(errors="replace"), key.encode())


class Guest(NamedTuple):
    """A page on another device, and the player whose phone it is."""

    visitor: Visitor
    game_id: str
    seat: int


@dataclass
class Site:
    store: Store
    host: Host
    announce: Callable[[StoredLedger], None] = lambda game: None
    # For each open page, its game and seat.
    seats: WeakKeyDictionary[object, tuple[str, str]] = field(default_factory=WeakKeyDictionary)
    guests: WeakKeyDictionary[Screen, Guest] = field(default_factory=WeakKeyDictionary)
    backup_failure: CompanionError | None = None  # of the latest automatic one, which checks the whole file
    exports: list[Sequence[Slip]] = field(default_factory=list)  # what each download of the library left out
    games_with_phones: set[str] = field(default_factory=set)  # since the start, also if all now sleep

    @property
    def phones_are_on(self) -> bool:
        return self.host.phones is not None and self.host.phones.are_on

    def note_guest(self, screen: Screen, visitor: Visitor, game: StoredLedger, seat: str) -> None:
        """Remembers whose phone shows `screen`, for the next game. `seat` is as an address names it."""
        self.guests.pop(screen, None)
        seats = {str(index + 1): index for index in range(len(game.setup.players))}
        if seat in seats and not visitor.is_host and opens(visitor, game) == "play":
            self.guests[screen] = Guest(visitor, game.id, seats[seat])
            self.games_with_phones.add(game.id)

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
