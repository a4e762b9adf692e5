"""Says what is wrong with the library, and offers its good backups."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from companion.errors import CompanionError, StorageError
from companion.library.backups import require_whole
from companion.library.database import Database
from companion.library.failures import storage_errors
from companion.library.good_backups import Backup, checked_backup, good_backups
from dashboards.parts.bar import home_link, page_bar
from dashboards.parts.export import export_link, export_losses
from dashboards.site import Site, Visitor
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences, Screen

_BACKUPS_OFFERED = 3


class Findings(NamedTuple):
    damage: StorageError | None
    was_missing: bool
    backups: list[Backup]


def _examine(library: Path) -> Findings:
    backups = list(islice(good_backups(library), _BACKUPS_OFFERED))
    try:
        with closing(Database(library)) as database:
            missing = database.backup_of_missing_library
        with storage_errors(library), closing(sqlite3.connect(library)) as connection:
            require_whole(connection, library)
    except StorageError as damage:
        return Findings(damage, False, backups)
    if missing and (last := checked_backup(missing, missing.stat().st_mtime)):
        backups = [last, *(each for each in backups if each.made != last.made)]
    return Findings(None, missing is not None, backups)


class Rescue(Screen):
    def __init__(self, site: Site, preferences: Preferences) -> None:
        super().__init__(preferences)
        self._site, self._tasks = site, site.host.tasks()
        self._findings: Findings | CompanionError | None = None
        self._restored: tuple[Backup, Path | None] | None = None
        self._exports_before = len(site.exports)
        self._tasks.run(
            "files", partial(_examine, site.store.database.path), partial(setattr, self, "_findings")
        )

    @property
    def title(self) -> str:
        return f"{self.words('rescue.title')} · {super().title}"

    @property
    def revision(self) -> int:
        return len(self._site.exports)

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        return self._tasks.watch(changed)

    def draw(self, ui: Frame) -> Node:
        bar = page_bar(ui, self, ui.words("rescue.title"), home_link(ui))
        return h("div", bar, h("main.page", self._body(ui), data_id="rescue"))

    def _body(self, ui: Frame) -> Content:
        words, found = ui.words, self._findings
        if self._restored is not None:
            backup, kept = self._restored
            return h(
                "section.panel",
                h("h2", words("rescue.restored", backup=self._label(backup))),
                hint(words("cli.kept", path=kept)) if kept else None,
                h("a.button.primary", words("app.home"), href="/", data_id="rescue.home"),
            )
        if not isinstance(found, Findings):
            return h("p", found.sentence(words) if found else words("rescue.checking"), role="status")
        state = "damaged" if found.damage else "missing" if found.was_missing else "whole"
        buttons = [
            ui.button(
                f"rescue.backup.{index}",
                [h("strong", self._label(backup)), h("small", backup.path.name)],
                partial(self.open, partial(self._confirm, backup)),
                "option primary" if index == 0 and state != "whole" else "option",
            )
            for index, backup in enumerate(found.backups)
        ]
        return [
            h("p" if state == "whole" else "p.warning", words(f"rescue.{state}")),
            h(
                "section.panel",
                h("h2", words("rescue.backups")),
                h(".options", buttons) if buttons else h("p", words("rescue.no_backup")),
            ),
            h(
                "section.panel",
                h("h2", words("rescue.newer_games")),
                h("p", words("rescue.export_first")),
                export_link(ui, self._site),
                export_losses(ui, self._site.exports[self._exports_before :]),
            ),
            hint(found.damage.sentence(words)) if found.damage else None,
        ]

    def _label(self, backup: Backup) -> str:
        when = f"{self.words.date(backup.made.date())} {backup.made:%H:%M}"
        return f"{when} · {self.words('history.games', count=backup.games)}"

    def _confirm(self, backup: Backup, ui: Frame) -> DialogView:
        restore = partial(self._restore, backup)
        button = ui.button("rescue.restore", ui.words("rescue.restore"), restore, "primary", commits=True)
        body = [h("p", h("strong", self._label(backup))), h("p", ui.words("rescue.consequence"))]
        return DialogView(ui.words("rescue.restore"), body, button)

    def _restore(self, backup: Backup) -> None:
        self._restored = backup, self._site.store.database.restore(backup.path)
        self._site.backup_failure = None
        self._site.store.refresh_open_games()
        self.switch_view()


def rescue_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    rescue = Rescue(site, preferences)
    return Painter(rescue, rescue.draw)
