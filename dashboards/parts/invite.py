"""Letting phones join: the host's switch, and a link as a QR code."""

from collections.abc import Callable
from functools import lru_cache, partial

from companion.errors import CompanionError
from dashboards.addresses import game_path
from dashboards.host import Phones
from dashboards.site import Site, Visitor
from dashboards.ui.controls import chips, group
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint
from dashboards.ui.screen import Screen


@lru_cache(maxsize=16)
def qr_code(link: str) -> str:
    import segno  # slow to import, and most pages show no code

    return segno.make(link, micro=False).svg_data_uri(light="#fff", border=3, omitsize=True)


class Invite:
    """The parts of a dialog that hands out a link."""

    def __init__(self, screen: Screen, phones: Phones, visitor: Visitor) -> None:
        self._screen, self._phones, self._visitor = screen, phones, visitor
        self._origin = ""

    def turn(self, *, on: bool) -> None:
        if not self._visitor.is_host:
            raise CompanionError("host_only")
        self._phones.turn(on=on)

    def view(
        self,
        ui: Frame,
        title: str,
        path: str,
        about: str,
        *,
        above: Content = None,
        buttons: Content = None,
    ) -> DialogView:
        """The code for `path`. While phones are off, it asks whether to turn them on instead."""
        words, is_host = ui.words, self._visitor.is_host
        if not self._phones.are_on:
            return self._ask_to_turn_on(ui, title)
        origins = self._phones.origins() if is_host else [self._visitor.origin]
        body = [above, self._code(ui, origins, path, about)] if origins else hint(words("cli.lan_none"))
        done = ui.button("invite.done", words("control.done"), self._screen.close, "primary")
        return DialogView(title, body, [buttons, self.off_button(ui) if is_host else None, done])

    def off_button(self, ui: Frame, key: str = "invite.off") -> Node:
        return ui.button(key, ui.words("invite.turn_off"), partial(self._screen.push, self._ask_to_turn_off))

    def _code(self, ui: Frame, origins: list[str], path: str, about: str) -> Content:
        origin = self._origin if self._origin in origins else origins[0]
        addresses = {each: each.removeprefix("http://") for each in origins}
        others = chips(ui, "invite.origin", addresses, origin, partial(setattr, self, "_origin"))
        return [
            h("img.qr", src=qr_code(origin + path), alt=ui.words("invite.code")),
            h("p.link", h("code", origin + path, data_id="invite.link")),
            hint(about),
            group(ui.words("invite.address"), others) if len(origins) > 1 else None,
            hint(ui.words("invite.home_only")),
        ]

    def _ask_to_turn_on(self, ui: Frame, title: str) -> DialogView:
        words = ui.words
        if not self._visitor.is_host:
            return DialogView(title, h("p", words("error.host_only")))
        body = [h("p", words("invite.on_warning")), h("p", words("invite.home_only"))]
        footer = [
            ui.button("phones.cancel", words("control.cancel"), self._screen.back),
            ui.button(
                "phones.on", words("invite.turn_on"), partial(self.turn, on=True), "primary", commits=True
            ),
        ]
        return DialogView(title, [body, hint(words("invite.on_hint"))], footer)

    def _ask_to_turn_off(self, ui: Frame) -> DialogView:
        words = ui.words

        def turn_off() -> None:
            self.turn(on=False)
            self._screen.close()
            self._screen.tell(words("invite.turned_off"))

        body = [h("p", words("invite.off_warning"))]
        if self._visitor.origin in self._phones.origins():  # which is about to stop answering
            body.append(h("p.warning", words("invite.off_own_address", address=self._phones.own_origin)))
        footer = [
            ui.button("phones.cancel", words("control.cancel"), self._screen.back),
            ui.button("phones.off", words("invite.turn_off"), turn_off, "primary", commits=True),
        ]
        return DialogView(words("invite.turn_off"), body, footer)


def phones_panel(ui: Frame, screen: Screen, site: Site, visitor: Visitor) -> Node | None:
    """The switch and the next game's code, for a page that shows no game."""
    words, phones = ui.words, site.host.phones
    if phones is None:
        return None
    invite = Invite(screen, phones, visitor)
    label = words("invite.show_code" if phones.are_on else "invite.turn_on")
    buttons = [
        ui.button("phones.invite", label, partial(screen.open, _next_game_dialog(site, invite))),
        invite.off_button(ui, "phones.stop") if phones.are_on else None,
    ]
    return h(
        "section.panel.phones",
        h("h2", words("invite.title")),
        h("p", words("invite.on" if phones.are_on else "invite.off"), data_id="phones.state"),
        h(".switch", buttons),
        data_key="phones",
    )


def _next_game_dialog(site: Site, invite: Invite) -> Dialog:
    def draw(ui: Frame) -> DialogView:
        path = game_path(site.invitation.game_id, site.invitation.play_key)
        return invite.view(ui, ui.words("invite.title"), path, ui.words("invite.next_hint"))

    return draw


def watch_phones(site: Site, changed: Callable[[], None]) -> Callable[[], None]:
    """So that a page follows a switch that another tab has turned. Returns the way to stop."""
    return (lambda: None) if site.host.phones is None else site.host.phones.watch(changed)
