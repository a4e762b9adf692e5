"""The history page's pane."""

import panel as pn

from dashboards.pages.history.screen import History


class HistoryPlot:
    """The one place in which each view's chart is shown."""

    def __init__(self, history: History) -> None:
        self._history = history
        self._figure: object = None
        # It always holds something, since Bokeh warns of an empty column.
        self.panes = [pn.Column(pn.Spacer(), sizing_mode="stretch_width", margin=0)]

    def update(self) -> None:
        figure = self._history.answer and self._history.answer.figures.chart
        if figure is not self._figure:
            self._figure = figure
            shown = (
                pn.Spacer()
                if figure is None
                else pn.pane.Bokeh(figure, sizing_mode="stretch_width", margin=0)
            )
            self.panes[0].objects = [shown]
