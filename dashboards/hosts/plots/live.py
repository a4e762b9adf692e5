"""The table's trajectory chart. Plain Bokeh, since it is updated on every device at every move."""

from itertools import pairwise

import panel as pn
from bokeh.models import BasicTicker, ColumnDataSource, FixedTicker, Range1d
from bokeh.plotting import figure

from companion.api.drawing import PALETTE
from companion.game.steps import Step
from dashboards.charts.dashes import DASHES
from dashboards.pages.table.screen import TableScreen

_INK = {"dark": "#aab4c8", "light": "#4a5468"}


class LiveChart:
    def __init__(self, screen: TableScreen, *, large: bool = False) -> None:
        self._screen = screen
        self._drawn: tuple[Step | None, str] = (None, "")
        self._source = ColumnDataSource()
        self._moves, self._points = Range1d(), Range1d()
        self._rounds = FixedTicker(ticks=[])
        plot = self._plot = figure(
            x_range=self._moves,
            y_range=self._points,
            tools="",
            toolbar_location=None,
            sizing_mode="stretch_both",
            background_fill_color=None,
            border_fill_color=None,
            outline_line_color=None,
        )
        for seat, player in enumerate(screen.game.setup.players):
            plot.line(
                "move",
                f"seat{seat}",
                source=self._source,
                color=PALETTE[player.colour],
                line_width=5 if large else 2.5,
                line_dash=[length * (2 if large else 1) for length in DASHES[player.colour]],
            )
        plot.xaxis.ticker = plot.xgrid.ticker = self._rounds
        plot.yaxis.ticker = BasicTicker(min_interval=1, desired_num_ticks=4)
        plot.axis.minor_tick_line_color = plot.axis.major_tick_line_color = plot.axis.axis_line_color = None
        plot.axis.major_label_text_font_size = "26px" if large else "12px"
        plot.grid.grid_line_alpha = 0.2
        self.panes = [pn.pane.Bokeh(plot, sizing_mode="stretch_both", margin=0)]
        self.update()

    def update(self) -> None:
        steps, theme = self._screen.table.steps, self._screen.preferences.theme
        if self._drawn == (steps[-1], theme) or not self._screen.may_look:
            return
        self._drawn = (steps[-1], theme)
        totals = list(zip(*(step.totals for step in steps), strict=True))
        self._source.data = {"move": list(range(len(steps)))} | {
            f"seat{seat}": list(line) for seat, line in enumerate(totals)
        }
        # The ranges grow in strides: moving one makes the browser lay the whole plot out again.
        self._moves.update(start=0, end=(len(steps) // 20 + 1) * 20)
        lowest, highest = min(map(min, totals)), max(map(max, totals))
        self._points.update(start=(lowest - 1) // 5 * 5, end=(highest // 5 + 1) * 5)
        starts = {0: "1"} | {
            after.number: str(after.position.round)
            for before, after in pairwise(steps)
            if after.position.round != before.position.round
        }
        self._rounds.ticks = list(starts)
        self._plot.xaxis.update(major_label_overrides=starts)
        self._plot.axis.major_label_text_color = self._plot.grid.grid_line_color = _INK[theme]
