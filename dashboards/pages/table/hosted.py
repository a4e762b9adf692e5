"""A table on the dashboard's server, where links decide who may do what."""

from collections.abc import Callable

from companion.library.catalogue import Catalogue
from companion.library.stored_ledger import StoredLedger
from dashboards.addresses import game_path
from dashboards.pages.table.roles import HOST, KEEPER, WATCHER, Role
from dashboards.pages.table.screen import TableScreen
from dashboards.pages.table.session import Allowed
from dashboards.pages.table.sessions.live import LiveSession
from dashboards.parts.invite import watch_phones
from dashboards.site import Site, Visitor, opens
from dashboards.ui.screen import Preferences

KEEPER_SEAT = "keeper"


class HostedScreen(TableScreen):
    def __init__(self, site: Site, visitor: Visitor, stored: StoredLedger, preferences: Preferences) -> None:
        self.site, self.visitor, self.stored = site, visitor, stored
        self.seat: str | None = None  # as the address names it
        self.own_seat: str | None = None  # to go back to, for a player who took over as scorekeeper
        self._role = WATCHER
        box = Catalogue.of_game(site.store.database, stored.id)
        super().__init__(LiveSession(stored, self._allowed, box), preferences)

    def take_usual_seat(self) -> None:
        """The one that the address names, or that this device last had."""
        visitor = self.visitor
        self.own_seat = own if (own := visitor.arguments.get("own")) in self.seats[:-1] else None
        seat = visitor.arguments.get("seat", visitor.last_seat(self.stored.id))
        if self.may_play and (seat in self.seats or visitor.is_host):
            self._take(seat if seat in self.seats else KEEPER_SEAT)

    def _allowed(self) -> Allowed:
        may_play = self.may_play
        role = self._role if may_play and self.stored.label.status == "kept" else WATCHER
        take_over = None if role.seat is None else self._take_over
        return Allowed(role, role, corrections=True, amendments=True, what_if=may_play, take_over=take_over)

    @property
    def seats(self) -> list[str]:
        """As the address names them."""
        return [*(str(number) for number in range(1, len(self.stored.setup.players) + 1)), KEEPER_SEAT]

    @property
    def may_play(self) -> bool:
        return opens(self.visitor, self.stored) == "play"

    @property
    def may_look(self) -> bool:
        return opens(self.visitor, self.stored) is not None

    @property
    def under_dialog(self) -> object:
        return self.view_version, self.stored.steps[-1], self.stored.label, self.may_look, self.playing

    def is_used_elsewhere(self, seat: str) -> bool:
        return any(
            device is not self and held == (self.stored.id, seat) for device, held in self.site.seats.items()
        )

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        stop, stop_phones = super().watch(changed), watch_phones(self.site, changed)

        def leave() -> None:
            self.site.seats.pop(self, None)
            stop()
            stop_phones()

        return leave

    def sit(self, seat: str) -> None:
        self.own_seat = None
        self._take(seat)
        self.look_at(None)
        self.stored.notify()  # others may be choosing a seat

    def _take_over(self) -> None:
        """Keeps score for a while, and goes on looking at the same table."""
        self.own_seat = self.seat
        self._take(KEEPER_SEAT)
        self.close()

    def _take(self, seat: str) -> None:
        keeper = HOST if self.visitor.is_host else KEEPER
        self._role = keeper if seat == KEEPER_SEAT else Role("seat", int(seat) - 1)
        self.seat = seat
        self.site.seats[self] = (self.stored.id, seat)
        own = {"own": self.own_seat} if self.own_seat and seat == KEEPER_SEAT else {}
        self.site.note_guest(self, self.visitor, self.stored, own.get("own", seat))
        self.address = game_path(self.stored.id, self.visitor.key, seat=seat, **own)
        self.cookies["orion-seat"] = f"{self.stored.id}.{seat}"
