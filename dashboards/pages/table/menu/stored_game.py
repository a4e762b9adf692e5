"""What the menu offers for a stored game: seats, links, its record, and putting it away."""

from functools import partial

from companion.library.stored_ledger import Status
from dashboards.addresses import game_path
from dashboards.pages.table.hosted import KEEPER_SEAT, HostedScreen
from dashboards.pages.table.menu.invite import invite_dialog
from dashboards.parts.marks import player_name
from dashboards.parts.share import report_link
from dashboards.ui.dialogs import DialogView
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Content, Node, h, hint


def seat_choices(ui: Frame, screen: HostedScreen) -> Node:
    players, buttons = screen.stored.setup.players, []
    for seat in screen.seats:
        content: Content = [h("strong", ui.words("seat.keeper")), h("small", ui.words("seat.keeper_hint"))]
        if seat != KEEPER_SEAT:
            in_use = h("small", ui.words("seat.in_use")) if screen.is_used_elsewhere(seat) else None
            content = [h("strong", player_name(players[int(seat) - 1])), in_use]
        taken = None if screen.seat is None else seat == screen.seat
        buttons.append(ui.button(f"seat.{seat}", content, partial(screen.sit, seat), "option", pressed=taken))
    return h(".options", buttons)


def download_link(ui: Frame, screen: HostedScreen, key: str) -> Node:
    return h(
        "a.button",
        ui.words("menu.download"),
        href=screen.site.host.downloads.record(screen.stored.id, screen.visitor.key),
        download="",
        data_id=key,
    )


def set_status(screen: HostedScreen, status: Status) -> None:
    screen.site.store.set_status(screen.stored.id, status)
    screen.close()
    if status == "deleted":
        screen.destination = "/?deleted=1"


def game_items(ui: Frame, screen: HostedScreen) -> Content:
    words, game = ui.words, screen.stored
    big_screen = game_path(game.id, game.label.watch_key, view="screen")
    link = h("a.button", words("invite.screen"), href=big_screen, target="_blank", data_id="menu.screen")
    items = [link] if screen.site.host.offers("big_screen") else []
    items.append(report_link(ui, screen.visitor, game, "menu.report"))
    if screen.may_play:
        seats = partial(screen.push, lambda ui: DialogView(ui.words("seat.title"), seat_choices(ui, screen)))
        if (phones := screen.site.host.phones) is not None:
            invite = partial(screen.push, invite_dialog(screen, phones))
            items.append(ui.button("menu.invite", words("invite.title"), invite))
        items += [
            ui.button("menu.seat", words("menu.seat"), seats),
            download_link(ui, screen, "menu.download"),
        ]
    if screen.visitor.is_host and game.label.status == "kept" and game.position.phase != "over":
        items.append(
            ui.button("menu.abandon", words("menu.abandon"), partial(set_status, screen, "abandoned"))
        )
    if screen.visitor.is_host and game.label.status != "deleted":
        items.append(ui.button("menu.delete", words("menu.delete"), partial(set_status, screen, "deleted")))
        items.append(hint(words("menu.nothing_lost")))
    return items
