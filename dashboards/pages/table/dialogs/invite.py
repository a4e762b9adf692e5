"""The game's links, as QR codes for phones to scan."""

from functools import partial

from dashboards.addresses import game_path
from dashboards.pages.table.hosted import HostedTable
from dashboards.parts.invite import lan_instructions, qr_code
from dashboards.ui.controls import chips, group
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import h, hint
from dashboards.ui.screen import Dialog, DialogView


def invite_dialog(table: HostedTable) -> Dialog:
    chosen = {"link": "play", "origin": ""}

    def renew() -> None:
        table.site.store.renew_links(table.game.id)
        table.site.announce(table.game)
        table.tell(table.words("invite.renewed"))

    def draw(ui: Frame) -> DialogView:
        words, game, visitor, find_origins = ui.words, table.game, table.visitor, table.site.lan_origins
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
        footer = [ui.button("invite.done", words("control.done"), table.close, "primary")]
        if visitor.is_host:
            footer.insert(0, ui.button("invite.renew", words("invite.renew"), renew, commits=True))
        return DialogView(title, body, footer)

    return draw
