"""The Panel pages, each built once for every device that opens it."""

from collections.abc import Callable
from functools import partial
from importlib import import_module
from pathlib import Path

from bokeh.application.handlers import FunctionHandler
from bokeh.core.templates import get_env
from bokeh.document import Document
from panel.io.application import Application
from panel.io.state import set_curdoc

from companion.bundled import EXAMPLE_GAME
from companion.formats.record import load_record
from companion.game.ledger import Ledger
from dashboards.charts.live import LiveChart
from dashboards.pages.big_screen import big_screen_page
from dashboards.pages.home import Home
from dashboards.pages.new_game import NewGame
from dashboards.pages.table import example_page, hosted_page
from dashboards.report.page import hosted_report_page
from dashboards.report.plots import ReportPlots
from dashboards.report.screen import HostedReport
from dashboards.seating.hosted import HostedTable
from dashboards.seating.roles import Role
from dashboards.seating.table import Table
from dashboards.server.visitors import preferences_of, visitor_of
from dashboards.sheets.invite import invite_sheet
from dashboards.site import Site, Visitor
from dashboards.surface.painter import Painter
from dashboards.surface.screen import Preferences
from dashboards.surface.surface import Plots, Surface

Page = Callable[[Site, Visitor, Preferences], tuple[Painter, Plots | None]]
TEMPLATE = get_env().from_string((Path(__file__).parent / "page.html").read_text(encoding="utf-8"))


def _home(site: Site, visitor: Visitor, preferences: Preferences) -> tuple[Painter, None]:
    home = Home(site, preferences)
    if "deleted" in visitor.arguments:
        home.tell(home.words("home.just_deleted"))
        home.address = "/"
    return Painter(home, home.draw), None


def _new_game(site: Site, visitor: Visitor, preferences: Preferences) -> tuple[Painter, None]:
    form = NewGame(site, preferences, visitor.arguments.get("like"))
    return Painter(form, form.draw), None


def _example(site: Site, visitor: Visitor, preferences: Preferences) -> tuple[Painter, LiveChart]:
    table = Table(Ledger(load_record(EXAMPLE_GAME)), Role("watcher"), preferences)
    table.look_at(0)
    return Painter(table, partial(example_page, table)), LiveChart(table)


def _game(site: Site, visitor: Visitor, preferences: Preferences) -> tuple[Painter, LiveChart]:
    table = HostedTable(site, visitor, site.store.open(visitor.arguments["id"]), preferences)
    if visitor.arguments.get("view") == "screen":
        table.address = None
        return Painter(table, partial(big_screen_page, table)), LiveChart(table, large=True)
    if visitor.is_host:
        site.announce(table.game)
        if "invite" in visitor.arguments:
            table.open(invite_sheet(table))
    return Painter(table, partial(hosted_page, table)), LiveChart(table)


def _report(site: Site, visitor: Visitor, preferences: Preferences) -> tuple[Painter, ReportPlots]:
    report = HostedReport(visitor, site.store.open(visitor.arguments["id"]), preferences)
    return Painter(report, partial(hosted_report_page, report)), ReportPlots(report)


def _imported_when_opened(module: str, name: str) -> Page:
    """For the pages that an evening at the table may never need, so that they don't slow the start."""
    return lambda *arguments: getattr(import_module(f"dashboards.{module}"), name)(*arguments)


PAGES: dict[str, Page] = {
    "/": _home,
    "/new": _new_game,
    "/example": _example,
    "/game": _game,
    "/learn": _imported_when_opened("learn.served", "learn_page"),
    "/practice": _imported_when_opened("practice.page", "practice_page"),
    "/box": _imported_when_opened("box.page", "box_page"),
    "/report": _report,
    "/history": _imported_when_opened("history.page", "history_page"),
    "/pad": _imported_when_opened("pages.score_pad", "score_pad_page"),
}


def _build(site: Site, page: Page, document: Document) -> None:
    assert document.session_context is not None
    request = document.session_context.request  # type: ignore[attr-defined]
    visitor, preferences = visitor_of(request), preferences_of(request)
    with set_curdoc(document):
        painter, plots = page(site, visitor, preferences)
        words = painter.screen.words
        Surface(painter, plots, document).server_doc(document, title=words("app.name"), location=False)
    document.template = TEMPLATE
    document.config.reconnect_session = False
    document.config.notify_connection_status = False
    document.template_variables.update(
        visitor=visitor, language=words.locale.language, theme=preferences.theme, loading=words("app.loading")
    )


def applications(site: Site) -> dict[str, Application]:
    return {path: Application(FunctionHandler(partial(_build, site, page))) for path, page in PAGES.items()}
