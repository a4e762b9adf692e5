"""A stored game's page: the seat picker, the table or the big screen."""

from functools import partial

import msgspec

from companion.errors import CompanionError, Stale
from companion.game.entries import Play
from companion.rules.moves import Move
from dashboards.addresses import new_game_path
from dashboards.pages.table.big_screen import big_screen_view
from dashboards.pages.table.hosted import KEEPER_SEAT, HostedScreen
from dashboards.pages.table.menu.invite import invite_dialog
from dashboards.pages.table.menu.stored_game import download_link, game_items, seat_choices, set_status
from dashboards.pages.table.page import shut_out_view, table_view
from dashboards.parts.bar import home_link, logo, page_bar
from dashboards.parts.share import ending_offers
from dashboards.site import Site, Visitor
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


def _banner(screen: HostedScreen, ui: Frame) -> Node | None:
    words, status, is_host = ui.words, screen.stored.label.status, screen.visitor.is_host
    if status != "kept":
        resume = (
            ui.button("take-up", words("menu.take_up"), partial(set_status, screen, "kept"))
            if is_host
            else None
        )
        return h(
            ".banner", h("span", words(f"error.game_{status}" if is_host else "table.abandoned")), resume
        )
    if screen.own_seat is None or not screen.game.allows.role.keeps_score or screen.copy is not None:
        return None
    back = ui.button("seat.back", words("seat.back"), partial(screen.sit, screen.own_seat))
    return h(".banner", h("span", words("seat.keeping")), back, data_key="keeping")


def _draw(screen: HostedScreen, ui: Frame) -> Node:
    words, game, is_host = ui.words, screen.stored, screen.visitor.is_host
    if not screen.may_look:
        return shut_out_view(screen, ui)
    if screen.may_play and screen.seat is None:
        return h(
            "div",
            page_bar(ui, screen, words("app.name"), logo(), game.setup.rules),
            h(
                "main.page.narrow",
                h("h2", words("seat.title")),
                hint(words("seat.hint")),
                seat_choices(ui, screen),
            ),
        )
    real_end = screen.copy is None and game.position.phase == "over"
    report, offers = (
        ending_offers(ui, screen, screen.site, screen.visitor, game) if real_end else (None, None)
    )
    download = download_link(ui, screen, "download") if screen.may_play else None
    again = halted = None
    if is_host and real_end:
        again = h("a.button", words("setup.again"), href=new_game_path(game.id), data_id="ending.again")
    if game.label.status != "kept" and screen.copy is None:
        halted = h("section.pad.c-none", h("h2", words(f"table.halted.{game.label.status}"), data_id="turn"))
    return table_view(
        screen,
        ui,
        lead=home_link(ui) if is_host else None,
        banners=_banner(screen, ui),
        report=report,
        ending=h(".ending", again, offers, download, data_key="ending"),
        pad=halted,
        menu=lambda ui: game_items(ui, screen),
    )


def _try_instead(screen: HostedScreen, number: str, move: str) -> None:
    """Opens a what-if in which another move was made."""
    if screen.seat is None:
        screen.sit(KEEPER_SEAT)
    try:
        if not (number.isdecimal() and len(number) < 10 and 0 < int(number) < len(screen.stored.steps)):
            raise Stale
        screen.try_from(int(number) - 1)
        assert screen.copy is not None
        screen.copy.ledger.submit(Play((msgspec.json.decode(move, type=Move),)))
    except (CompanionError, msgspec.DecodeError):
        screen.look_at(None)
        screen.tell(screen.words("review.not_playable"))


def game_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    screen = HostedScreen(site, visitor, site.store.open(visitor.arguments["id"]), preferences)
    if visitor.arguments.get("view") == "screen":
        screen.charts = "large"
        return Painter(screen, partial(big_screen_view, screen))
    screen.take_usual_seat()
    if "instead" in visitor.arguments and screen.may_play:
        _try_instead(screen, visitor.arguments.get("of", ""), visitor.arguments["instead"])
    if visitor.is_host:
        site.announce(screen.stored)
        if "invite" in visitor.arguments and site.host.phones is not None:
            screen.open(invite_dialog(screen, site.host.phones))
    return Painter(screen, partial(_draw, screen))
