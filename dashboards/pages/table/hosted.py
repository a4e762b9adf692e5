"""A table on the dashboard's server, where links decide who may do what."""

from collections.abc import Callable

from companion.game.entries import Entry
from companion.library.catalogue import Catalogue
from companion.library.stored_ledger import StoredLedger
from dashboards.addresses import game_path
from dashboards.pages.table.roles import Role
from dashboards.pages.table.table import Table
from dashboards.site import Site, Visitor, opens
from dashboards.ui.screen import Preferences

KEEPER = "keeper"


class HostedTable(Table):
    game: StoredLedger

    def __init__(self, site: Site, visitor: Visitor, game: StoredLedger, preferences: Preferences) -> None:
        super().__init__(game, Role("watcher"), preferences, Catalogue.of_game(site.store.database, game.id))
        self.site, self.visitor = site, visitor
        self.seat: str | None = None  # as the address names it
        # A player who took over as scorekeeper can go back to this seat.
        self.own_seat = (
            visitor.arguments.get("own") if visitor.arguments.get("own") in self.seats[:-1] else None
        )
        last_game, _, last_seat = visitor.cookies.get("orion-seat", "").partition(".")
        seat = visitor.arguments.get("seat", last_seat if last_game == game.id else "")
        if self.may_play and (seat in self.seats or visitor.is_host):
            self._take(seat if seat in self.seats else KEEPER)

    @property
    def seats(self) -> list[str]:
        """As the address names them."""
        return [*(str(number) for number in range(1, len(self.game.setup.players) + 1)), KEEPER]

    @property
    def may_play(self) -> bool:
        return opens(self.visitor, self.game) == "play"

    @property
    def may_look(self) -> bool:
        return opens(self.visitor, self.game) is not None

    @property
    def may_try(self) -> bool:
        return self.may_play

    @property
    def is_open(self) -> bool:
        return self.may_play and self.game.label.status == "kept"

    @property
    def download(self) -> str:
        return self.site.host.downloads.record(self.game.id, self.visitor.key)

    def is_used_elsewhere(self, seat: str) -> bool:
        return any(
            device is not self and held == (self.game.id, seat) for device, held in self.site.seats.items()
        )

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        stop = super().watch(changed)

        def leave() -> None:
            self.site.seats.pop(self, None)
            stop()

        return leave

    def sit(self, seat: str) -> None:
        self.own_seat = None
        self._take(seat)
        self.game.notify()  # others may be choosing a seat

    def take_over(self) -> None:
        """Keeps score for a while, and goes on looking at the same position."""
        past, self.own_seat = self.past, self.seat
        self._take(KEEPER)
        self.look_at(past)

    def submit_as_keeper(self, entry: Entry) -> None:
        """For this one entry, which the log puts down to the scorekeeper."""
        own, self._role = self._role, Role("keeper")
        try:
            self.submit(entry)
        finally:
            self._role = own

    def _take(self, seat: str) -> None:
        self._role = (
            Role("host" if self.visitor.is_host else "keeper")
            if seat == KEEPER
            else Role("seat", int(seat) - 1)
        )
        self.seat = seat
        self.site.seats[self] = (self.game.id, seat)
        own = {"own": self.own_seat} if self.own_seat and seat == KEEPER else {}
        self.address = game_path(self.game.id, self.visitor.key, seat=seat, **own)
        self.cookies["orion-seat"] = f"{self.game.id}.{seat}"
        self.look_at(None)
