"""The made-up example game, to step through."""

from functools import partial

from msgspec.structs import replace

from companion.bundled import CLOSE_EXAMPLE
from companion.formats.record import load_record
from companion.game.ledger import Ledger
from companion.practice.box import practice_box
from companion.rules.definitions import KINDS
from dashboards.pages.table.page import table_view
from dashboards.pages.table.roles import WATCHER
from dashboards.pages.table.screen import TableScreen
from dashboards.pages.table.sessions.live import LiveSession, on_cardboard
from dashboards.parts.bar import home_link
from dashboards.site import Site, Visitor
from dashboards.ui.frame import Frame
from dashboards.ui.nodes import Node
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


def _draw(screen: TableScreen, ui: Frame) -> Node:
    return table_view(screen, ui, lead=home_link(ui))


def example_page(site: Site, visitor: Visitor, preferences: Preferences) -> Painter:
    record, named = load_record(CLOSE_EXAMPLE), practice_box(preferences.language)
    pieces = {f"{kind}s": {key: named.of(kind)[key] for key in record.setup.of(kind)} for kind in KINDS}
    game = LiveSession(
        Ledger(replace(record, setup=replace(record.setup, **pieces))), partial(on_cardboard, WATCHER)
    )
    screen = TableScreen(game, preferences, has_present=False)
    return Painter(screen, partial(_draw, screen))
