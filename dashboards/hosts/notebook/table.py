"""The table in a notebook cell."""

from dataclasses import replace
from functools import partial

from companion.api.game import Game, ledger_of
from companion.api.library import Library, catalogue_in, catalogue_of
from companion.library.catalogue import Catalogue
from dashboards.hosts.notebook.cell_page import CellPage, Content
from dashboards.hosts.plots.live import LiveChart
from dashboards.pages.table.page import table_view
from dashboards.pages.table.roles import HOST
from dashboards.pages.table.screen import TableScreen
from dashboards.pages.table.sessions.live import LiveSession, on_cardboard
from dashboards.ui.painter import Painter
from dashboards.ui.screen import Preferences


def _box_for(game: Game, library: Library | None, name: str | None) -> Catalogue | None:
    own = catalogue_of(game)
    if library is None:
        if name is not None:
            raise ValueError("box names a box of a library, so it needs library as well")
        return own
    wanted = catalogue_in(library, name)
    if own is None:
        return wanted
    if own.database.path != wanted.database.path or (name is not None and own.box != wanted.box):
        raise ValueError("a game from a library is played with its own box; use game.branch() to try another")
    return own


def embedded_table(
    game: Game, preferences: Preferences, library: Library | None, box: str | None
) -> CellPage:
    if not isinstance(game, Game):
        raise TypeError(f"expected a Game, such as Game.example(), got {type(game).__name__}")
    session = LiveSession(ledger_of(game), partial(on_cardboard, HOST), _box_for(game, library, box))

    def content() -> Content:
        screen = TableScreen(session, replace(preferences))
        return Content(
            Painter(screen, partial(table_view, screen)),
            lambda repaint: game.watch(lambda _: repaint()),
            lambda _: LiveChart(screen),
        )

    return CellPage(content)
