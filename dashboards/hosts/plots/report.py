"""The report page's panes. The page shows at once, and its charts arrive one by one from the worker."""

import logging
from concurrent.futures import Future
from functools import partial

import panel as pn
from bokeh.document import Document
from bokeh.models import Column, Plot, Spacer
from bokeh.models.annotations.geometry import Span
from panel.io.state import set_curdoc
from tornado.ioloop import IOLoop

from companion.game.steps import Step
from dashboards.hosts.background import THREADS
from dashboards.pages.report.chart_list import REPLAY_CHARTS
from dashboards.pages.report.screen import Report

_Drawn = tuple[Plot, Span | None]
_log = logging.getLogger(__name__)


def _draw(name: str, steps: tuple[Step, ...], language: str, theme: str) -> _Drawn:
    # Imported here, so that the worker pays for HoloViews and pandas and the event loop never does.
    from dashboards.charts.looks import Look
    from dashboards.hosts.plots.report_figures import figure_of

    return figure_of(name, steps, Look(language, theme))


class ReportPlots:
    def __init__(self, report: Report) -> None:
        self._report = report
        self._document: Document | None = pn.state.curdoc
        self._look = ("", "")
        self._waiting: int | None = None  # the first chart that the reader hasn't come near
        self._cursors: dict[str, Span] = {}
        # Charts go in through Bokeh: Panel's own sending logs a traceback if the page has just closed.
        self._holders = [Column(children=[Spacer()], sizing_mode="stretch_width") for _ in report.chart_names]
        wide = {"sizing_mode": "stretch_width", "margin": 0}
        self.panes = [pn.Column(pn.pane.Bokeh(holder, **wide), **wide) for holder in self._holders]

    def update(self) -> None:
        preferences = self._report.preferences
        if self._look != (look := (preferences.language, preferences.theme)):
            self._look = look
            self._order(0)
        elif self._waiting is not None:
            self._order(self._waiting)
        for cursor in self._cursors.values():
            cursor.location = self._report.cursor_at(cursor.tags[0])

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

    def _place(self, index: int, look: tuple[str, str], done: Future[_Drawn]) -> None:
        if look != self._look or self._document is None:
            return
        name = self._report.chart_names[index]
        with set_curdoc(self._document):
            if error := done.exception():
                _log.error("The chart %r failed", name, exc_info=error)
                self.panes[index].objects = [
                    self.panes[index][0],
                    pn.pane.Str(self._report.words("report.undrawn")),
                ]
            else:
                figure, cursor = done.result()
                if cursor is not None:
                    self._cursors[name] = cursor
                    self.update()
                self._holders[index].children = [figure]
                if len(self.panes[index]) > 1:  # an earlier failure's message
                    self.panes[index].pop(-1)
        self._order(index + 1)
