"""The Panel pages, each built once for every device that opens it."""

from functools import partial
from pathlib import Path
from typing import Any

from bokeh.application.handlers import FunctionHandler
from bokeh.core.templates import get_env
from bokeh.document import Document
from panel.io.application import Application
from panel.io.state import set_curdoc

from dashboards.hosts.page_view import PageView, Plots
from dashboards.hosts.plots.live import LiveChart
from dashboards.hosts.plots.report import ReportPlots
from dashboards.hosts.server.visitors import preferences_of, visitor_of
from dashboards.routes import ROUTES, Route
from dashboards.site import Site

TEMPLATE = get_env().from_string((Path(__file__).parent / "page.html").read_text(encoding="utf-8"))


def _plots_for(screen: Any) -> Plots | None:
    if screen.charts == "history":
        from dashboards.hosts.plots.history import HistoryPlot  # an evening may never need it

        return HistoryPlot(screen)
    if screen.charts == "report":
        return ReportPlots(screen)
    return None if screen.charts is None else LiveChart(screen, large=screen.charts == "large")


def _build(site: Site, route: Route, document: Document) -> None:
    assert document.session_context is not None
    request = document.session_context.request  # type: ignore[attr-defined]
    visitor, preferences = visitor_of(request), preferences_of(request)
    with set_curdoc(document):
        painter = route.build(site, visitor, preferences)
        words = painter.screen.words
        PageView(painter, _plots_for(painter.screen), document).server_doc(
            document, title=words("app.name"), location=False
        )
    document.template = TEMPLATE
    document.config.reconnect_session = False
    document.config.notify_connection_status = False
    document.template_variables.update(
        visitor=visitor,
        language=words.locale.language,
        theme=preferences.theme,
        loading=words("app.loading"),
        too_old=words("access.too_old"),
    )


def applications(site: Site) -> dict[str, Application]:
    return {
        path: Application(FunctionHandler(partial(_build, site, route))) for path, route in ROUTES.items()
    }
