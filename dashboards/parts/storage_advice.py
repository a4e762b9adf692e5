"""What people should know when a browser keeps their games: its risks, copies and updates."""

from dashboards.host import BrowserStorage
from dashboards.site import Site
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint

COPY_AFTER_GAMES = 3


def _install(ui: Frame, storage: BrowserStorage) -> Node | None:
    if storage.install != "offered":
        return None
    return h("a.button", ui.words("pocket.install"), href="/install", data_id="storage.install")


def _save_copy(ui: Frame, site: Site, key: str, style: str = "") -> Node:
    address = site.host.downloads.library()
    return h(f"a.button{style}", ui.words("pocket.save_copy"), href=address, download="", data_id=key)


def storage_warning(ui: Frame, site: Site, *, before_game: bool = False) -> Node | None:
    """Before a game it also names a risk that is only possible, since not every browser admits to one."""
    storage = site.host.browser_storage
    if storage is None or (risk := storage.risk) is None or (risk == "evictable" and not before_game):
        return None
    style = "hint" if risk == "evictable" else "warning"
    return h(f"p.storage.{style}", ui.words(f"pocket.risk.{risk}"), data_id="storage.risk")


def storage_reminders(ui: Frame, site: Site) -> Content:
    """For the top of the home page."""
    words, storage = ui.words, site.host.browser_storage
    if storage is None:
        return None
    update = h("a.button", words("pocket.update"), href="/update", data_id="storage.update")
    games, copy = storage.games_not_copied, _save_copy(ui, site, "storage.copy-now", ".primary")
    return [
        storage_warning(ui, site),
        h(".banner", h("span", words("pocket.update_ready")), update) if storage.may_update else None,
        h(".banner", h("span", words("pocket.not_copied", count=games)), copy, data_id="storage.reminder")
        if games >= COPY_AFTER_GAMES
        else None,
    ]


def storage_panel(ui: Frame, site: Site) -> Node | None:
    words, storage = ui.words, site.host.browser_storage
    if storage is None:
        return None
    may_vanish = storage.risk == "evictable"
    licences = h("a.button", words("pocket.licences"), href="licences.txt", target="_blank")
    return h(
        "section.panel.storage",
        h("h2", words("pocket.title")),
        h("p", words("pocket.kept_here")),
        h("p.warning", words("pocket.risk.evictable"), data_id="storage.evictable") if may_vanish else None,
        hint(words("pocket.install_by_hand")) if may_vanish and storage.install == "by_hand" else None,
        h(".options", _install(ui, storage), _save_copy(ui, site, "storage.copy"), licences),
        data_key="storage",
    )
