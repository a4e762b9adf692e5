"""Draws a screen as JSON and takes its taps. It needs no browser, so tests can drive it."""

import logging
import time
from collections.abc import Callable, Mapping
from contextlib import suppress
from typing import Any

import msgspec

from companion.errors import CompanionError, Stale
from companion.formats.json_text import whole_characters
from dashboards.ui.dialogs import Trail, dialog_node
from dashboards.ui.drafts import Kept
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, icon
from dashboards.ui.screen import Screen, Tap

BACK, ENTER = "browser.back", "browser.enter"  # keys that stand for no one control
_VERSIONS_KEPT = 12
_LONGEST_MEMORY = 500_000  # characters
_LONGEST_TRAIL = 8
_log = logging.getLogger(__name__)


class Memory(msgspec.Struct, omit_defaults=True):
    """What the device keeps for the page, and hands back when it is opened again."""

    drafts: Kept = {}
    place: Any = None
    form: tuple[str, Trail] | None = None  # the open dialog's draft, and the way to it


def _typed(value: Any) -> Any:
    """A browser's text is UTF-16, and may hold half a character, with which no picture could be sent."""
    if isinstance(value, dict):
        return {key: _typed(each) for key, each in value.items()}
    return whole_characters(value) if isinstance(value, str) else value


class Painter:
    def __init__(self, screen: Screen, page: Callable[[Frame], Node]) -> None:
        self.screen = screen
        self._page = page
        self._frames: dict[str, Frame] = {}  # the last drawing of each recent version, the newest last
        self._serial = 0
        self._heard = 0  # the number of the device's latest message

    def paint(self, *, whole: bool = True) -> str:
        ui, tree = self._draw(whole)
        screen = self.screen
        self._serial += 1
        picture = {
            "serial": self._serial,  # every tap gets an answer, even if nothing changed
            "heard": self._heard,
            "view_version": screen.view_version,
            "language": ui.words.locale.language,
            "theme": screen.preferences.theme,
            "title": screen.title,
            "cookies": screen.cookies,
            "address": screen.address,
            "destination": screen.destination,
            "depth": screen.depth,
            "awake": screen.stays_awake,
            "memory": self._memory(),
            "waiting": ui.words("connection.waiting"),
            "lost": ui.words("connection.lost"),
            "tree": tree,
        }
        return msgspec.json.encode(picture).decode()

    def _draw(self, whole: bool) -> tuple[Frame, Node]:
        screen = self.screen
        ui = Frame(screen.words, next(reversed(self._frames.values()), None), whole=whole)
        ui.begin_form(screen.unread)
        try:
            shown = screen.under_dialog if screen.dialogs else None
            page = self._page(ui) if shown is None else ui.part("page", (shown, whole), self._page)
        except Exception as error:
            screen.close()
            screen.drafts.drop_resumed()
            ui = Frame(screen.words)
            warning = h("p.warning", self._explain(error), data_id="failure")
            page = h("main.page", h("h1", ui.words("app.name")), warning, screen.rescue_link(error))
        dialog = None
        if screen.dialogs:
            top = screen.dialogs[-1]
            try:
                dialog = dialog_node(ui, top, self._notice, screen.back, nested=len(screen.dialogs) > 1)
            except Exception as error:
                screen.close()
                screen.tell(self._explain(error))
                if not isinstance(error, Stale):
                    screen.drafts.drop_resumed()
                return self._draw(whole)
        tree = h(".app", page, h(".toast", None if dialog else self._notice(ui)), dialog)
        self._frames.pop(version := screen.view_version, None)
        self._frames[version] = ui
        if len(self._frames) > _VERSIONS_KEPT:
            del self._frames[next(iter(self._frames))]
        return ui, tree

    def _explain(self, error: Exception) -> str:
        """Anything but a `CompanionError` is a fault of ours: it is logged, and the page says whose it is."""
        if isinstance(error, CompanionError):
            try:
                return self.screen.explain(error)
            except Exception as unworded:
                error = unworded
        _log.error("The page failed, after the control %r", self.screen.tap.key, exc_info=error)
        return self.screen.words("error.unexpected")

    def _notice(self, ui: Frame) -> Node | None:
        if self.screen.notice is None:
            return None
        dismiss = ui.button(
            "notice.close", icon("close"), lambda: None, "plain", label=ui.words("control.close")
        )
        return h(".notice", h("span", self.screen.notice, role="alert", data_id="notice"), dismiss)

    def hear(self, message: Mapping[str, Any]) -> bool:
        """Takes one message from the device. Returns whether that needs a new picture."""
        self.screen.heard_at = time.monotonic()
        if isinstance(number := message.get("number"), int):
            self._heard = number
        if "key" in message:
            self.receive(str(message.get("view_version")), str(message["key"]), message.get("value"))
            return True
        try:
            self.screen.refresh()
            if isinstance(memory := message.get("memory"), str) and len(memory) <= _LONGEST_MEMORY:
                self._recall(memory, reloaded=bool(message.get("reloaded")))
        except Exception as error:
            self.screen.tell(self._explain(error))
            return True
        return message.get("view_version") != self.screen.view_version

    def receive(self, view_version: str, key: str, value: Any = None) -> None:
        """Runs the handler of the control that was used. Only a control that was drawn has one."""
        screen, newest = self.screen, next(reversed(self._frames.values()))
        then, now = view_version.split("."), screen.view_version.split(".")
        in_dialog, in_view = then[:1] == now[:1], then[:2] == now[:2]
        if screen.destination is not None or not (in_dialog or key == BACK):
            return  # it was aimed at a dialog that has gone, or at the page under one that has opened
        screen.notice = None
        key, value = (newest.enter_key or key) if key == ENTER else key, _typed(value)
        seen = self._frames.get(view_version)
        commits = key in newest.committing or (seen is not None and key in seen.committing)
        trail = screen.dialogs[-1].trail if screen.dialogs else ()
        is_repeatable = trail is not None and not commits and isinstance(value, str | None)
        screen.tap = Tap(view_version, key, (*(trail or ()), (key, value)) if is_repeatable else None)
        try:
            if key == BACK:
                screen.step_back()
            elif not commits:
                if handler := newest.handlers.get(key):
                    handler(value)
            elif not in_view:
                pass  # the second of two taps, of which the first switched the view
            elif newest.problems:
                screen.tell(newest.problems[0])
            elif seen is None or key not in seen.handlers:
                raise Stale
            else:
                seen.handlers[key](value)
        except Exception as error:
            screen.tell(self._explain(error))

    def _memory(self) -> str:
        screen = self.screen
        forms = [(each.draft.name, each.trail) for each in screen.dialogs if each.draft and each.trail]
        memory = Memory(screen.drafts.unfinished(), screen.place, forms[-1] if forms else None)
        return msgspec.json.encode(memory).decode()

    def _recall(self, text: str, *, reloaded: bool) -> None:
        screen, memory = self.screen, Memory()
        with suppress(msgspec.DecodeError, UnicodeError, RecursionError):  # another release kept it
            memory = msgspec.json.decode(text, type=Memory)
        screen.drafts.restore(memory.drafts)
        screen.open_drafts()
        if not reloaded:
            return
        if memory.place is not None:
            screen.return_to(memory.place)
        if memory.form is not None and screen.notice is None:
            self._reopen(*memory.form)

    def _reopen(self, draft: str, trail: Trail) -> None:
        """Goes the way that led to a form. If that now leads elsewhere, its draft waits to be opened."""
        screen = self.screen
        for key, value in trail[:_LONGEST_TRAIL]:
            if key in self._draw(whole=True)[0].committing:
                break
            self.receive(screen.view_version, key, value)
        self._draw(whole=True)
        if not (screen.dialogs and (found := screen.dialogs[-1].draft) and found.name == draft):
            screen.close()
