"""Taking the phones of a game that has ended into the next one, if the host agrees."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from companion.errors import CompanionError
from companion.library.stored_ledger import StoredLedger
from companion.rules.setup import name_key
from dashboards.addresses import game_path
from dashboards.site import Site, opens
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint, icon
from dashboards.ui.screen import Screen


class KeptSeats:
    """The phones at `previous` whose players are among `names`, the next game's in seat order."""

    def __init__(self, site: Site, previous: StoredLedger, names: Sequence[str]) -> None:
        self._site, self.previous, self.names = site, previous, names

    @property
    def new_seats(self) -> dict[int, int]:
        """By each returning player's old seat."""
        seats = {name_key(name): seat for seat, name in enumerate(self.names)}
        old_names = enumerate(map(name_key, self.previous.setup.names))
        return {old: seats[name] for old, name in old_names if name in seats}

    def connected(self) -> dict[Screen, int]:
        """The pages that would move now, each with its new seat."""
        self.previous.refresh()  # another program may have renewed the links
        seats = self.new_seats
        if not (self._site.phones_are_on and _has_ended(self.previous)):
            return {}
        return {
            screen: seats[guest.seat]
            for screen, guest in self._site.guests.items()
            if guest.game_id == self.previous.id
            and guest.seat in seats
            and screen.is_connected
            and opens(guest.visitor, self.previous) == "play"
        }

    def move_to(self, game: StoredLedger) -> set[int]:
        """Sends each page the new link over its own connection. Returns the seats that were taken."""
        moving = self.connected()
        for screen, seat in moving.items():
            del self._site.guests[screen]
            screen.destination = game_path(game.id, game.label.play_key, seat=str(seat + 1))
            screen.switch_view()  # so a page that doesn't watch the game is drawn at its next ping
        self.previous.notify()
        return set(moving.values())


def _has_ended(game: StoredLedger) -> bool:
    status = game.label.status
    return status == "abandoned" or (status == "kept" and game.position.phase == "over")


def seats_to_keep(site: Site, names: Sequence[str], like: str) -> KeptSeats | None:
    """From the game `like`, or else the latest that ended with phones and one of these players."""
    if not site.phones_are_on:
        return None
    found = []
    for game_id in [like] if like else site.store.game_ids():
        if game_id in site.games_with_phones:
            with suppress(CompanionError):  # the home page reports a game that can't be read
                found.append(KeptSeats(site, site.store.open(game_id), names))
    return next((each for each in found if _has_ended(each.previous) and each.new_seats), None)


def keep_seats_dialog(seats: KeptSeats, start: Callable[[KeptSeats | None], None]) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        words, connected = ui.words, set(seats.connected().values())
        rows = (
            h(
                "li" + ".connected" * (seat in connected),
                h("strong", seats.names[seat]),
                h("span", icon("check"), words("invite.connected"))
                if seat in connected
                else h("span", words("invite.not_connected")),
                data_id=f"keep.{seat}",
            )
            for seat in sorted(seats.new_seats.values())
        )
        body = [
            h("p", words("invite.keep_ask", names=words.all_of(seats.previous.setup.names))),
            h("ul.kept-seats", rows),
            hint(words("invite.keep_hint")),
        ]
        footer = [
            ui.button("keep.no", words("invite.keep_no"), partial(start, None), commits=True),
            ui.button("keep.yes", words("invite.keep_yes"), partial(start, seats), "primary", commits=True),
        ]
        return DialogView(words("invite.keep_title"), body, footer)

    return draw
