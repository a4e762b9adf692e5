"""The game's links, as QR codes for phones to scan."""

from functools import partial

from dashboards.addresses import game_path
from dashboards.pages.table.hosted import HostedScreen
from dashboards.parts.invite import lan_instructions, qr_code
from dashboards.ui.controls import chips, group
from dashboards.ui.dialogs import Dialog, DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint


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


def invite_dialog(screen: HostedScreen) -> Dialog:
    chosen = {"link": "play", "origin": ""}

    def draw(ui: Frame) -> DialogView:
        words, game, visitor, find_origins = ui.words, screen.stored, screen.visitor, screen.site.lan_origins
        title = words("invite.title")
        if find_origins is None:
            return DialogView(title, lan_instructions(ui))
        origins = find_origins() if visitor.is_host else [visitor.origin]
        if not origins:
            return DialogView(title, hint(words("cli.lan_none")))
        paths = {
            "play": game_path(game.id, game.label.play_key),
            "watch": game_path(game.id, game.label.watch_key),
            "screen": game_path(game.id, game.label.watch_key, view="screen"),
        }
        origin = chosen["origin"] if chosen["origin"] in origins else origins[0]
        link = origin + paths[chosen["link"]]
        kinds = {kind: words(f"invite.{kind}") for kind in paths}
        addresses = {each: each.removeprefix("http://") for each in origins}
        body = [
            chips(ui, "invite", kinds, chosen["link"], partial(chosen.__setitem__, "link")),
            h("img.qr", src=qr_code(link), alt=words("invite.code")),
            h("p.link", h("code", link, data_id="invite.link")),
            hint(words(f"invite.{chosen['link']}_hint")),
            group(
                words("invite.address"),
                chips(ui, "invite.origin", addresses, origin, partial(chosen.__setitem__, "origin")),
            )
            if len(origins) > 1
            else None,
            hint(words("invite.home_only")),
        ]
        footer = [ui.button("invite.done", words("control.done"), screen.close, "primary")]
        if visitor.is_host:
            footer.insert(
                0,
                ui.button("invite.renew", words("invite.renew"), lambda: screen.push(_renew_dialog(screen))),
            )
        return DialogView(title, body, footer)

    return draw
