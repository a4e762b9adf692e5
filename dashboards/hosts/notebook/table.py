"""The table in a notebook cell."""

from functools import partial

from companion.api.game import Game, ledger_of
from dashboards.hosts.page_view import PageView
from dashboards.hosts.plots.live import LiveChart
from dashboards.pages.table.page import table_view
from dashboards.pages.table.roles import Role
from dashboards.pages.table.table import Table
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


def embedded_table(game: Game, language: str) -> PageView:
    table = Table(ledger_of(game), Role("host"), Preferences.asked_for(language))
    return PageView(Painter(table, partial(table_view, table)), LiveChart(table))
