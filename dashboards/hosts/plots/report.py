"""The report page's panes. The page shows at once, and its charts arrive one by one from the worker."""

import logging
from concurrent.futures import Future
from functools import partial
from pathlib import Path

import panel as pn
import param
from bokeh.document import Document
from panel.custom import JSComponent
from panel.io.state import set_curdoc
from tornado.ioloop import IOLoop

from companion.game.steps import Step
from dashboards.hosts.background import THREADS
from dashboards.pages.report.chart_list import CHARTS, REPLAY_CHARTS
from dashboards.pages.report.screen import Report

_log = logging.getLogger(__name__)


class DrawnChart(JSComponent):
    """As text, a chart is drawn once for all devices, and Bokeh has no models to walk at each change."""

    item = param.String(doc="Bokeh's `json_item`")
    cursor = param.Number()
    failure = param.String()

    _esm = (Path(__file__).parent / "drawn_chart.js").read_text(encoding="utf-8")


def _draw(name: str, steps: tuple[Step, ...], language: str, theme: str) -> str:
    # Imported here, so that the worker pays for HoloViews and pandas and the event loop never does.
    from dashboards.charts.looks import Look
    from dashboards.hosts.plots.report_figures import item_of

    return item_of(name, steps, Look(language, theme))


class ReportPlots:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._document: Document | None = pn.state.curdoc
        self._look = ("", "")
        self._waiting: int | None = None  # the first chart that the reader hasn't come near
        self.panes = [
            DrawnChart(sizing_mode="stretch_width", margin=0)  # type: ignore[no-untyped-call]
            for _ in report.chart_names
        ]

    def update(self) -> None:
        preferences = self._report.preferences
        if self._look != (look := (preferences.language, preferences.theme)):
            self._look = look
            self._order(0)
        elif self._waiting is not None:
            self._order(self._waiting)
        for pane, name in zip(self.panes, self._report.chart_names, strict=True):
            if kind := CHARTS[name].cursor:
                pane.cursor = self._report.cursor_at(kind)

    def _order(self, index: int) -> None:
        """One at a time, so that several devices take turns and one that leaves costs no more."""
        document, self._waiting = self._document, None
        if document is None or index == len(self.panes):
            return
        if not (self._report.wants_all_charts or self._report.chart_names[index] in REPLAY_CHARTS):
            self._waiting = index
            return
        place = partial(self._place, index, self._look)

        def arrived(_: object) -> None:
            if document.session_context:
                document.add_next_tick_callback(partial(place, drawing))

        drawing = THREADS["charts"].submit(
            _draw, self._report.chart_names[index], self._report.tallies.steps, *self._look
        )
        # By way of the event loop: Panel can lose a callback that another thread adds during a tap.
        IOLoop.current().add_future(drawing, arrived)

    def _place(self, index: int, look: tuple[str, str], done: Future[str]) -> None:
        if look != self._look or self._document is None:
            return
        with set_curdoc(self._document):
            if error := done.exception():
                _log.error("The chart %r failed", self._report.chart_names[index], exc_info=error)
                self.panes[index].param.update(item="", failure=self._report.words("report.undrawn"))
            else:
                self.panes[index].param.update(item=done.result(), failure="")
        self._order(index + 1)
