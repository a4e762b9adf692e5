"""What the server prints."""

import sys
from contextlib import suppress

import segno

from companion.errors import CompanionError
from companion.library.stored_ledger import StoredLedger
from companion.wording.words import words_in
from dashboards.addresses import game_path
from dashboards.host import Phones
from dashboards.hosts.printing import printable
from dashboards.site import Site


class Announcer:
    """Prints whether phones are on, and while they are, each game's link as a QR code, once."""

    def __init__(self, site: Site, phones: Phones) -> None:
        self._site, self._phones = site, phones
        self._last = ""

    def switch(self) -> None:
        self._last = ""
        print(words_in()("cli.lan_on" if self._phones.are_on else "cli.lan_off"))
        if not self._phones.are_on:
            return
        for game_id in self._site.store.game_ids()[:1]:
            with suppress(CompanionError):  # the home page reports a game that can't be read
                self.game(self._site.store.open(game_id))
        if not self._last:
            self.next_game()

    def game(self, game: StoredLedger) -> None:
        if game.label.status == "kept" and game.position.phase != "over":
            self._print(
                "cli.lan_join", game.id, game.label.play_key, names=words_in().all_of(game.setup.names)
            )

    def next_game(self) -> None:
        self._print("cli.lan_next", self._site.invitation.game_id, self._site.invitation.play_key)

    def _print(self, phrase: str, game_id: str, key: str, **facts: str) -> None:
        if not self._phones.are_on or self._last == key:
            return
        self._last = key
        origins = self._phones.origins()
        if not origins:
            print(words_in()("cli.lan_none"))
            return
        link = origins[0] + game_path(game_id, key)
        print(printable(words_in()(phrase, address=link, **facts)))
        # Half blocks make a code that fits a small terminal, where the encoding has them.
        segno.make(link, micro=False).terminal(compact="utf" in (sys.stdout.encoding or "").lower(), border=2)
