"""The table in a notebook cell."""

from functools import partial

from companion.api.game import Game, ledger_of
from dashboards.charts.live import LiveChart
from dashboards.pages.table import table_page
from dashboards.seating.roles import Role
from dashboards.seating.table import Table
from dashboards.surface.painter import Painter
from dashboards.surface.screen import Preferences
from dashboards.surface.surface import Surface


def embedded_table(game: Game, language: str) -> Surface:
    table = Table(ledger_of(game), Role("host"), Preferences.asked_for(language))
    return Surface(Painter(table, partial(table_page, table)), LiveChart(table))
