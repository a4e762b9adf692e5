"""The charts of the views, in one document each."""

from collections.abc import Callable
from functools import partial

import panel as pn
from bokeh.events import Tap
from bokeh.models import Column, Spacer
from bokeh.models.annotations.geometry import Span

from companion.game.tracking import round_ends
from dashboards.charts.looks import Look, untitled
from dashboards.hosts.notebook.cell_page import Display
from dashboards.hosts.plots.report_figures import figure_of
from dashboards.pages.history.screen import History
from dashboards.pages.report.screen import Report


def _holder() -> pn.pane.Bokeh:
    """It always holds something, since Bokeh warns of an empty column."""
    column = Column(children=[Spacer()], sizing_mode="stretch_width")
    return pn.pane.Bokeh(column, autodispatch=False, sizing_mode="stretch_width", margin=0)


class ReplayPlots:
    """A report's charts, drawn again when its game changes. A tap calls `pick` with the nearest move."""

    def __init__(self, report: Report, pick: Callable[[int], None], display: Display) -> None:
        self._report, self._pick, self._display = report, pick, display
        self.panes = [_holder() for _ in report.listed]
        self._cursors: dict[int, Span] = {}
        self._drawn = self._wanted()
        for place in range(len(report.chart_names)):
            self._draw(place, self._drawn)

    def _wanted(self) -> tuple[object, Look]:
        preferences = self._report.preferences
        return self._report.tallies, Look(preferences.language, preferences.theme)

    def update(self) -> None:
        self._place_cursors()
        if self._drawn != (wanted := self._wanted()):
            self._drawn = wanted
            for place in range(len(self._report.chart_names)):
                self._display.change_later(partial(self._draw, place, wanted))

    def _draw(self, place: int, wanted: tuple[object, Look]) -> None:
        if wanted != self._wanted():
            return
        figure, cursor = figure_of(self._report.chart_names[place], self._report.tallies.steps, wanted[1])
        self._cursors.pop(place, None)
        if cursor is not None:
            self._cursors[place] = cursor
            figure.on_event(Tap, partial(self._tapped, cursor))
            self._place_cursors()
        self.panes[place].object.children = [figure]

    def _place_cursors(self) -> None:
        for cursor in self._cursors.values():
            cursor.location = self._report.cursor_at(cursor.tags[0])

    def _tapped(self, cursor: Span, event: Tap) -> None:
        tallies = self._report.tallies
        if event.x is None:
            return
        places: dict[float, int] = {place: move for move, place in enumerate(tallies.places)}
        if cursor.tags[0] == "round":
            places = {number: step.number for number, step in round_ends(tallies.steps).items()}
        at = event.x
        self._pick(places[min(places, key=lambda place: abs(place - at))])


class HistoryPlot:
    """The history's chart, which its answer holds as a HoloViews object."""

    def __init__(self, history: Callable[[], History]) -> None:
        self._history = history
        self._chart: object = None
        self.panes = [_holder()]
        self.update()

    def update(self) -> None:
        answer = self._history().answer
        chart = answer.figures.chart if answer else None
        if chart is not self._chart:
            self._chart = chart
            self.panes[0].object.children = [Spacer() if chart is None else untitled(chart)]
