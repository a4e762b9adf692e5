"""A practice game on the table page."""

from base64 import b64encode
from collections.abc import Callable
from functools import partial

from companion.errors import CompanionError
from companion.formats.record import write_record
from companion.library.practice import PracticeRows
from companion.practice.game import PracticeGame
from companion.wording.words import words_in
from dashboards.addresses import practice_path, report_path
from dashboards.pages.practice.advice import review_button
from dashboards.pages.practice.hand import hand_view
from dashboards.pages.practice.pad import practice_pad
from dashboards.pages.practice.session import PracticeSession
from dashboards.pages.practice.start import PracticeStart
from dashboards.pages.table.page import table_view
from dashboards.pages.table.screen import TableScreen
from dashboards.parts.bar import home_link
from dashboards.site import Site, Visitor
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


class PracticeScreen(TableScreen):
    def __init__(self, site: Site, game: PracticeGame, preferences: Preferences) -> None:
        self._store, self._tasks = site.store, site.host.tasks()
        self.practice = PracticeSession(game, self, self._tasks, self._switch_to)
        super().__init__(self.practice, preferences)
        self.address = practice_path(game.id)
        self.practice.wake_bots()

    def _switch_to(self, game: PracticeGame) -> None:
        self.game = self.practice = PracticeSession(game, self, self._tasks, self._switch_to)
        self.address = practice_path(game.id)
        self.look_at(None)
        self.practice.wake_bots()

    def refresh(self) -> None:
        try:
            self.practice.game.refresh()
        except CompanionError as error:
            if error.problem == "no_such_game":  # deleted on another page: its address now gives the list
                self.destination = self.address
            raise
        self.practice.wake_bots()

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        """Each page has a game of its own, which changes only by a tap, a ping or a task."""
        return self._tasks.watch(changed)

    def _deleting(self, game: PracticeGame, ui: Frame) -> DialogView:
        def delete() -> None:
            PracticeRows(self._store.database).delete(game.id)
            self.destination = "/practice"

        footer = [
            ui.button("delete.cancel", ui.words("control.cancel"), self.back),
            ui.button("delete.confirm", ui.words("history.delete"), delete, "primary", commits=True),
        ]
        return DialogView(ui.words("menu.delete"), h("p", ui.words("practice.delete_hint")), footer)

    def _menu_items(self, ui: Frame) -> Content:
        words, game = ui.words, self.practice.game
        download = h(
            "a.button",
            words("menu.download"),
            href=f"data:application/json;base64,{b64encode(write_record(game.record)).decode()}",
            download=f"orion-practice-{game.id}.game.json",
            data_id="menu.download",
        )
        return [
            download,
            ui.button("menu.delete", words("menu.delete"), partial(self.push, partial(self._deleting, game))),
        ]

    def _open_report(self) -> None:
        self.destination = report_path(self._store.add(self.practice.game.record).id, "")

    def draw(self, ui: Frame) -> Node:
        table, practice, is_now = self.table, self.practice, self.past is None
        ending = h(
            ".options.two",
            ui.button("ending.report", ui.words("report.title"), self._open_report),
            h("a.button", ui.words("practice.another"), href="/practice", data_id="ending.another"),
        )
        return table_view(
            self,
            ui,
            lead=home_link(ui),
            hand=hand_view(ui, table, practice),
            pad=practice_pad(ui, table, practice) if is_now else None,
            menu=self._menu_items,
            report=[review_button(ui, table, practice), ending] if is_now else None,
        )


def practice_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    rows, notice = PracticeRows(site.store.database), None
    if "id" in visitor.arguments:
        try:
            screen = PracticeScreen(site, PracticeGame.resume(rows, visitor.arguments["id"]), preferences)
            return Painter(screen, screen.draw)
        except CompanionError as error:
            notice = error.sentence(words_in(preferences.language))
    start = PracticeStart(rows, preferences)
    start.tell(notice)
    return Painter(start, start.draw)
