"""The table in a notebook cell."""

from functools import partial

from companion.game import Game, ledger_of
from companion.wording.words import languages
from dashboards.charts.live import LiveChart
from dashboards.pages.table import table_page
from dashboards.seating.roles import Role
from dashboards.seating.table import Table
from dashboards.surface.painter import Painter
from dashboards.surface.screen import Preferences
from dashboards.surface.surface import Surface


def embedded_table(game: Game, language: str) -> Surface:
    if language not in languages():
        raise ValueError(f"language must be one of {', '.join(languages())}, not {language!r}")
    table = Table(ledger_of(game), Role("host"), Preferences(language))
    return Surface(Painter(table, partial(table_page, table)), LiveChart(table))
