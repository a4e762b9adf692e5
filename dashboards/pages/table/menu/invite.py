"""The game's links, as QR codes for phones to scan."""

from functools import partial

from dashboards.addresses import game_path
from dashboards.host import Phones
from dashboards.pages.table.hosted import HostedScreen
from dashboards.parts.invite import Invite
from dashboards.ui.controls import chips
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h


def _renew_dialog(screen: HostedScreen) -> Dialog:
    game, label = screen.stored, screen.stored.label

    def renew() -> None:
        screen.back()
        if game.label == label:  # or another tab has, and people may be scanning those
            screen.site.store.renew_links(game.id)
            screen.site.announce(game)
        screen.tell(screen.words("invite.renewed"))

    def draw(ui: Frame) -> DialogView:
        words = ui.words
        footer = [
            ui.button("renew.cancel", words("control.cancel"), screen.back),
            ui.button("renew.confirm", words("invite.renew"), renew, "primary", commits=True),
        ]
        warning = h("p", words("invite.renew_warning", names=words.all_of(game.setup.names)))
        return DialogView(words("invite.renew"), warning, footer)

    return draw


def invite_dialog(screen: HostedScreen, phones: Phones) -> Dialog:
    invite, chosen = Invite(screen, phones, screen.visitor), {"link": "play"}

    def draw(ui: Frame) -> DialogView:
        words, game, kind = ui.words, screen.stored, chosen["link"]
        paths = {
            "play": game_path(game.id, game.label.play_key),
            "watch": game_path(game.id, game.label.watch_key),
            "screen": game_path(game.id, game.label.watch_key, view="screen"),
        }
        names = {each: words(f"invite.{each}") for each in paths}
        kinds = chips(ui, "invite", names, kind, partial(chosen.__setitem__, "link"))
        renew = None
        if screen.visitor.is_host:
            renew = ui.button(
                "invite.renew", words("invite.renew"), lambda: screen.push(_renew_dialog(screen))
            )
        title, about = words("invite.title"), words(f"invite.{kind}_hint")
        return invite.view(ui, title, paths[kind], about, above=kinds, buttons=renew)

    return draw
