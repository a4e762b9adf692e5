"""The table in a notebook cell."""

from functools import partial

from companion.api.game import Game, ledger_of
from dashboards.hosts.page_view import PageView
from dashboards.hosts.plots.live import LiveChart
from dashboards.pages.table.page import table_view
from dashboards.pages.table.roles import HOST
from dashboards.pages.table.screen import TableScreen
from dashboards.pages.table.sessions.live import LiveSession, on_cardboard
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


def embedded_table(game: Game, language: str) -> PageView:
    screen = TableScreen(
        LiveSession(ledger_of(game), partial(on_cardboard, HOST)), Preferences.asked_for(language)
    )
    return PageView(Painter(screen, partial(table_view, screen)), LiveChart(screen))
