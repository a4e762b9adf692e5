"""A stored game's page: the seat picker, the table or the big screen."""

from functools import partial

from dashboards.addresses import new_game_path
from dashboards.pages.table.big_screen import big_screen_view
from dashboards.pages.table.dialogs.invite import invite_dialog
from dashboards.pages.table.dialogs.menu import download_link, seat_choices, set_status
from dashboards.pages.table.dialogs.take_over import way_back
from dashboards.pages.table.hosted import HostedTable
from dashboards.pages.table.page import shut_out_view, table_view
from dashboards.parts.bar import home_link, logo, page_bar
from dashboards.parts.share import ending_offers
from dashboards.site import Site, Visitor
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h, hint
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


def _draw(table: HostedTable, ui: Frame) -> Node:
    words, status, is_host = ui.words, table.game.label.status, table.visitor.is_host
    if not table.may_look:
        return shut_out_view(table, ui)
    if table.may_play and table.seat is None:
        return h(
            "div",
            page_bar(ui, table, words("app.name"), logo(), table.game.setup.rules),
            h(
                "main.page.narrow",
                h("h2", words("seat.title")),
                hint(words("seat.hint")),
                seat_choices(ui, table),
            ),
        )
    banner = way_back(ui, table)
    if status != "kept":
        resume = (
            ui.button("take-up", words("menu.take_up"), partial(set_status, table, "kept"))
            if is_host
            else None
        )
        banner = h(
            ".banner", h("span", words(f"error.game_{status}" if is_host else "table.abandoned")), resume
        )
    real_end = table.trial is None and table.game.position.phase == "over"
    report, offers = (
        ending_offers(ui, table, table.site, table.visitor, table.game) if real_end else (None, None)
    )
    download = download_link(ui, table, "download") if table.may_play else None
    again = None
    if is_host and real_end:
        again = h("a.button", words("setup.again"), href=new_game_path(table.game.id), data_id="ending.again")
    ending = h(".ending", again, offers, download, data_key="ending")
    return table_view(
        table, ui, lead=home_link(ui) if is_host else None, banners=banner, report=report, ending=ending
    )


def game_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    table = HostedTable(site, visitor, site.store.open(visitor.arguments["id"]), preferences)
    if visitor.arguments.get("view") == "screen":
        table.address, table.charts = None, "large"
        return Painter(table, partial(big_screen_view, table))
    if visitor.is_host:
        site.announce(table.game)
        if "invite" in visitor.arguments:
            table.open(invite_dialog(table))
    return Painter(table, partial(_draw, table))
