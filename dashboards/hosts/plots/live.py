"""The table's trajectory chart. Plain Bokeh, since it is updated on every device at every move."""

from collections.abc import Sequence
from itertools import groupby, pairwise
from math import nan

import panel as pn
from bokeh.models import BasicTicker, ColumnDataSource, FixedTicker, Range1d
from bokeh.plotting import figure

from companion.api.drawing import PALETTE
from companion.game.steps import Step
from companion.game.tracking import Point, trajectory
from dashboards.pages.table.screen import TableScreen
from dashboards.parts.dashes import DASHES

_INK = {"dark": "#aab4c8", "light": "#4a5468"}


def _by_move(steps: Sequence[Step]) -> tuple[list[float], dict[float, str]]:
    """Each point's place on the axis, and the marks where rounds start."""
    starts = {
        after.number: after.position.round
        for before, after in pairwise(steps)
        if after.position.round != before.position.round
    }
    return list(range(len(steps))), {0: "1"} | {number: str(round_) for number, round_ in starts.items()}


def _by_round(points: Sequence[Point]) -> tuple[list[float], dict[float, str]]:
    """Every round is as wide as any other, and its mark is where it ends."""
    places: list[float] = []
    for number, of_round in groupby(points, lambda point: point.step.position.round):
        steps = [point.step for point in of_round]
        distinct = list(dict.fromkeys(step for step in steps if step.number))
        places += [0.0] * (not steps[0].number)
        places += [number - 1 + (index + 1) / len(distinct) for index in range(len(distinct))]
    places += [places[-1] + 0.5] * (len(points) - len(places))  # the card points' step
    return places, {number: str(number) for number in range(1, points[-1].step.position.round + 1)}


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
        self._dots = [
            plot.scatter(
                "move",
                f"seat{seat}",
                source=self._source,
                color=PALETTE[player.colour],
                size=12 if large else 6,
                visible=False,
            )
            for seat, player in enumerate(screen.game.setup.players)
        ]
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
        points = trajectory(steps).points
        by_rounds = any(step.position.by_rounds for step in steps)
        places, marks = _by_round(points) if by_rounds else _by_move(steps)
        lines = [
            [nan if total is None else total for total in line]
            for line in zip(*(point.totals for point in points), strict=True)
        ]
        self._source.data = {"move": places} | {f"seat{seat}": line for seat, line in enumerate(lines)}
        for dots in self._dots:  # a round between two gaps has no line
            dots.visible = by_rounds
        # The ranges grow in strides: moving one makes the browser lay the whole plot out again.
        self._moves.update(
            start=0, end=max(4, int(places[-1]) + 1) if by_rounds else (len(steps) // 20 + 1) * 20
        )
        known = [total for point in points for total in point.totals if total is not None]
        self._points.update(start=(min(known) - 1) // 5 * 5, end=(max(known) // 5 + 1) * 5)
        self._rounds.ticks = list(marks)
        self._plot.xaxis.update(major_label_overrides=marks)
        self._plot.axis.major_label_text_color = self._plot.grid.grid_line_color = _INK[theme]
