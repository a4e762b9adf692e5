"""Draws a screen as JSON and takes its taps. It needs no browser, so tests can drive it."""

import logging
from collections.abc import Callable
from typing import Any

import msgspec

from companion.errors import CompanionError, Stale
from companion.formats.json_text import whole_characters
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, icon
from dashboards.ui.screen import Screen

_VERSIONS_KEPT = 8
_log = logging.getLogger(__name__)


def _typed(value: Any) -> Any:
    """A browser's text is UTF-16, and may hold half a character, with which no picture could be sent."""
    if isinstance(value, dict):
        return {key: _typed(each) for key, each in value.items()}
    return whole_characters(value) if isinstance(value, str) else value


class Painter:
    def __init__(self, screen: Screen, page: Callable[[Frame], Node]) -> None:
        self.screen = screen
        self._page = page
        self._frames: dict[str, Frame] = {}  # the last drawing of each recent view_version, the newest last
        self._serial = 0

    def paint(self, *, whole: bool = True) -> str:
        screen = self.screen
        try:
            ui, tree = self._draw(whole)
        except CompanionError as error:
            ui = Frame(screen.words)
            tree = h(".app", h("main.page", h("h1", screen.title), h("p.warning", error.sentence(ui.words))))
        self._frames.pop(screen.view_version, None)
        self._frames[screen.view_version] = ui
        if len(self._frames) > _VERSIONS_KEPT:
            del self._frames[next(iter(self._frames))]
        self._serial += 1
        picture = {
            "serial": self._serial,  # every tap gets an answer, even if nothing changed
            "view_version": screen.view_version,
            "language": ui.words.locale.language,
            "theme": screen.preferences.theme,
            "title": screen.title,
            "cookies": screen.cookies,
            "address": screen.address,
            "destination": screen.destination,
            "waiting": ui.words("connection.waiting"),
            "lost": ui.words("connection.lost"),
            "tree": tree,
        }
        return msgspec.json.encode(picture).decode()

    def _draw(self, whole: bool) -> tuple[Frame, Node]:
        ui = Frame(self.screen.words, next(reversed(self._frames.values()), None), whole=whole)
        page = self._page(ui)
        try:
            dialog = self._dialog(ui)
        except (Stale, LookupError):
            # What the dialog was about is gone: someone undid it on another device.
            self.screen.close()
            self.screen.tell(ui.words("error.stale"))
            dialog = None
        return ui, h(".app", page, h(".toast", None if dialog else self._notice(ui)), dialog)

    def _notice(self, ui: Frame) -> Node | None:
        if self.screen.notice is None:
            return None
        dismiss = ui.button(
            "notice.close", icon("close"), lambda: None, "plain", label=ui.words("control.close")
        )
        return h(".notice", h("span", self.screen.notice, role="alert", data_id="notice"), dismiss)

    def _dialog(self, ui: Frame) -> Node | None:
        screen = self.screen
        if not screen.dialogs:
            return None
        view = screen.dialogs[-1](ui)
        symbol, label = ("back", "control.back") if len(screen.dialogs) > 1 else ("close", "control.close")
        leave = ui.button("dialog.back", icon(symbol), screen.back, "plain", label=ui.words(label))
        return h(
            "dialog.dialog" + ".wide" * view.wide + ".tall" * view.tall,
            # With their own roles, these would be the page's second banner and its footer.
            h("header", h("h2", view.title, id="dialog-title"), leave, role="none"),
            h(".toast", self._notice(ui)),
            h(".body", view.body, tabindex=0),
            h("footer", view.footer, role="none") if view.footer else None,
            aria_labelledby="dialog-title",
            data_key=f"{len(screen.dialogs)}:{id(screen.dialogs[-1])}",
        )

    def receive(self, view_version: str, key: str, value: Any = None) -> None:
        """Runs the handler of the control that was used. Only a control that was drawn has one."""
        screen = self.screen
        if screen.destination is not None:
            return
        screen.notice = None
        try:
            newest, seen = next(reversed(self._frames.values())), self._frames.get(view_version)
            if seen is None and (key in newest.committing or key not in newest.handlers):
                raise Stale
            frame = seen if seen is not None and key in seen.committing | newest.committing else newest
            if handler := frame.handlers.get(key):
                screen.tapped(view_version, key)
                handler(_typed(value))
        except CompanionError as error:
            screen.tell(error.sentence(screen.words))
        except Exception:
            # A fault of ours must not leave the table with a dead page.
            _log.exception("The control %r failed", key)
            screen.tell(screen.words("error.unexpected"))
