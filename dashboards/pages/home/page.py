"""Home: resume a game, start one, open a record, or watch the example."""

import base64
from collections.abc import Callable
from functools import partial
from typing import Any

from companion.errors import CompanionError, InvalidRecord, Refused, failure_sentence
from companion.formats.json_text import MEGABYTE
from companion.formats.record import MEGABYTES, read_record
from companion.library.failures import is_damage
from companion.library.stored_ledger import StoredLedger
from dashboards.addresses import RESCUE_PATH, game_path
from dashboards.parts.bar import logo, page_bar
from dashboards.parts.game_line import game_line
from dashboards.parts.invite import phones_panel, watch_phones
from dashboards.parts.players_dialog import players_dialog
from dashboards.parts.storage_advice import storage_panel, storage_reminders
from dashboards.site import Site, Visitor
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint, icon
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences, Screen

_PAGE = 12


def _tile(ui: Frame, name: str, symbol: str) -> Content:
    return [h("strong", icon(symbol), ui.words(f"home.{name}")), h("small", ui.words(f"home.{name}_hint"))]


def _link(ui: Frame, page: str, symbol: str, style: str = "") -> Node:
    return h(f"a.button.option{style}", _tile(ui, page, symbol), href=f"/{page}", data_id=f"home.{page}")


class Home(Screen):
    def __init__(self, site: Site, visitor: Visitor, preferences: Preferences) -> None:
        super().__init__(preferences)
        self._site, self._store, self._visitor = site, site.store, visitor
        self._shown = _PAGE
        self._damage: CompanionError | None = None
        self._games: dict[str, StoredLedger] = {}  # held, so that each is replayed once

    def draw(self, ui: Frame) -> Node:
        words, ids = ui.words, self._store.game_ids()
        self._damage = None
        playing: list[Node] = []
        others: list[Node] = []
        for game_id in ids[: self._shown]:
            row, unfinished = self._row(ui, game_id)
            (playing if unfinished else others).append(row)
        deleted = [
            h("li.deleted", self._row(ui, game_id)[0].children, self._restore_button(ui, game_id))
            for game_id in self._store.game_ids(deleted=True)[: self._shown]
        ]
        more = (
            ui.button("home.more", words("control.show_more"), self._show_more)
            if len(ids) > self._shown
            else None
        )
        return h(
            "div",
            page_bar(ui, self, words("app.name"), logo()),
            h(
                "main.page",
                h("p.tagline", words("home.tagline")),
                self._alarm(ui),
                storage_reminders(ui, self._site),
                h("section", h("h2", words("home.resume")), h("ul.games", playing)) if playing else None,
                self._ways_in(ui),
                h("section", h("h2", words("home.earlier")), h("ul.games", others)) if others else None,
                more,
                ui.button(
                    "home.players",
                    words("players.title"),
                    partial(self.open, players_dialog(self, self._store)),
                    "quiet",
                )
                if ids
                else None,
                h(
                    "details",
                    h("summary", words("home.deleted"), data_id="home.deleted"),
                    h("ul.games", deleted),
                    data_key="deleted",
                )
                if deleted
                else None,
                phones_panel(ui, self, self._site, self._visitor),
                storage_panel(ui, self._site),
                hint(words("home.unofficial")),
            ),
        )

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        return watch_phones(self._site, changed)

    @property
    def revision(self) -> int:
        return int(self._site.backup_failure is not None)

    def _alarm(self, ui: Frame) -> Node | None:
        words, database, failure = ui.words, self._store.database, self._site.backup_failure or self._damage
        if database.backup_of_missing_library:
            choices = h(
                ".options.two",
                h("a.button.primary", words("rescue.open"), href=RESCUE_PATH, data_id="rescue.open"),
                ui.button("rescue.accept", words("rescue.accept"), database.accept_new_library),
            )
            return h("section.panel", h("p.warning", words("rescue.missing")), choices, data_id="alarm")
        if failure is None:
            return None
        said = self.explain(failure)
        said = said if is_damage(failure) else words("cli.backup_failed", cause=said)
        return h("section.panel", h("p.warning", said), self.rescue_link(failure), data_id="alarm")

    def _ways_in(self, ui: Frame) -> Node:
        upload = h(
            "input",
            type="file",
            data_bytes=MEGABYTES * MEGABYTE + 1,
            data_id=ui.listen("home.open", self._open_record),
        )
        groups = {
            "learn": [
                _link(ui, "learn", "help"),
                _link(ui, "practice", "dice"),
                _link(ui, "example", "play"),
            ],
            "keep": [
                _link(ui, "history", "flag"),
                _link(ui, "box", "hand"),
                _link(ui, "pad", "vp"),
                h("label.button.option", _tile(ui, "open", "open"), upload),
            ],
        }
        return h(
            ".ways-in",
            _link(ui, "new", "plus", ".primary"),
            (
                h("section", h("h2", ui.words(f"home.group.{name}")), tiles, data_id=f"home.group.{name}")
                for name, tiles in groups.items()
            ),
            data_key="ways-in",
        )

    def _row(self, ui: Frame, game_id: str) -> tuple[Node, bool]:
        """A game's line, and whether it is still being played."""
        words = ui.words
        try:
            game = self._games[game_id] = self._store.open(game_id)
        except CompanionError as error:
            self._damage = error
            return h("li", h("p.warning", words("rescue.unreadable_game"))), False
        abandoned = game.label.status == "abandoned"
        link = game_line(
            words,
            game.steps,
            game_path(game_id),
            f"game.{game_id}",
            words("home.abandoned") if abandoned else None,
        )
        return h("li", link), not (game.position.phase == "over" or abandoned)

    def _restore_button(self, ui: Frame, game_id: str) -> Node:
        return ui.button(
            f"restore.{game_id}", ui.words("home.restore"), partial(self._store.set_status, game_id, "kept")
        )

    def _show_more(self) -> None:
        self._shown += _PAGE

    def _open_record(self, file: Any) -> None:
        try:
            game = self._store.add(read_record(base64.b64decode(file["base64"])))
        except (InvalidRecord, Refused) as error:
            self.tell(f"{file['name']}: {failure_sentence(self.words, error)}")
        else:
            self.destination = game_path(game.id)


def home_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    home = Home(site, visitor, preferences)
    if "deleted" in visitor.arguments:
        home.tell(home.words("home.just_deleted"))
        home.address = "/"
    return Painter(home, home.draw)
