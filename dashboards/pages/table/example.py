"""The made-up example game, to step through."""

from functools import partial

from companion.bundled import EXAMPLE_GAME
from companion.formats.record import load_record
from companion.game.ledger import Ledger
from dashboards.pages.table.page import table_view
from dashboards.pages.table.roles import Role
from dashboards.pages.table.table import Table
from dashboards.parts.bar import home_link
from dashboards.site import Site, Visitor
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node, h
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


def _draw(table: Table, ui: Frame) -> Node:
    banner = h(".banner", ui.words("home.example_hint"), data_id="made-up")
    return table_view(table, ui, lead=home_link(ui), banners=banner, has_present=False)


def example_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    table = Table(Ledger(load_record(EXAMPLE_GAME)), Role("watcher"), preferences)
    table.look_at(0)
    return Painter(table, partial(_draw, table))
