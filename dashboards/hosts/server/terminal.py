"""What the server prints."""

import sys

import segno

from companion.library.stored_ledger import StoredLedger
from companion.wording.words import words_in
from dashboards.addresses import game_path
from dashboards.hosts.printing import printable
from dashboards.site import Site


class Announcer:
    """Prints each game's link as a QR code, once."""

    def __init__(self, site: Site) -> None:
        self._site = site
        self._last = ""

    @property
    def has_printed(self) -> bool:
        return bool(self._last)

    def game(self, game: StoredLedger) -> None:
        if game.label.status == "kept" and game.position.phase != "over":
            self._print(
                "cli.lan_join", game.id, game.label.play_key, names=words_in().all_of(game.setup.names)
            )

    def next_game(self) -> None:
        self._print("cli.lan_next", self._site.invitation.game_id, self._site.invitation.play_key)

    def _print(self, phrase: str, game_id: str, key: str, **facts: str) -> None:
        if self._site.lan_origins is None or self._last == key:
            return
        self._last = key
        origins = self._site.lan_origins()
        if not origins:
            print(words_in()("cli.lan_none"))
            return
        link = origins[0] + game_path(game_id, key)
        print(printable(words_in()(phrase, address=link, **facts)))
        # Half blocks make a code that fits a small terminal, where the encoding has them.
        segno.make(link, micro=False).terminal(compact="utf" in (sys.stdout.encoding or "").lower(), border=2)
