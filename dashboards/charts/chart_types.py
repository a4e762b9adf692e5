"""The three shapes of a report's charts: lines, bars and tiles, each in the players' colours."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import holoviews as hv
import pandas as pd
from babel.numbers import format_decimal
from bokeh.models import Scatter
from bokeh.models.annotations.legends import Legend, LegendItem

from companion.api.drawing import PALETTE
from dashboards.charts.dashes import DASHES
from dashboards.charts.looks import MARKERS, Chart, Look, hover, plain, styled, tick

Colours = Mapping[str, str]  # each player's colour, in seat order
Tooltips = Mapping[str, str]  # the columns that hover shows, and their labels
Ticks = list[tuple[float, str]]
_LONGEST_TICK = 14
_AXIS_HEIGHT = 56


def _painted(data: pd.DataFrame, colours: Colours) -> pd.DataFrame:
    return data.assign(
        paint=[PALETTE[colours[player]] for player in data.player],
        mark=[MARKERS[colours[player]] for player in data.player],
        shown=1,
    )


def _legend(players: Sequence[str], plot: Any, element: Chart) -> None:
    """Points each name at one of its marks: an element for each player would be slower to draw."""
    marks = next(each for each in plot.state.renderers if isinstance(each.glyph, Scatter))
    items = [
        LegendItem(label={"value": plain(name)}, renderers=[marks], index=players.index(name))
        for name in dict.fromkeys(players)
    ]
    plot.state.add_layout(Legend(items=items, orientation="horizontal", border_line_color=None), "above")


def _marks(data: pd.DataFrame, x: str, y: str, tips: Tooltips) -> Chart:
    columns = [column for column in dict.fromkeys(("paint", "mark", "shown", *tips)) if column not in (x, y)]
    return hv.Points(data, [x, y], columns).opts(
        color="paint", marker="mark", size=9, alpha="shown", tools=[hover(tips)] if tips else []
    )


def _numbers(data: pd.DataFrame, look: Look, **options: Any) -> Chart:
    return hv.Labels(data, ["x", "y"], "text").opts(
        text_color=look.tone("text"), text_font_size="13px", **options
    )


def _whole_numbers(axis: str, plot: Any, element: Chart) -> None:
    getattr(plot.state, axis)[0].ticker.min_interval = 1


def lines(
    data: pd.DataFrame,
    colours: Colours,
    look: Look,
    *,
    along: str,
    value: str,
    tips: Tooltips,
    ticks: Ticks,
    marked: Sequence[int] | None = None,
    steps: bool = True,
    extras: Sequence[Chart] = (),
    reach: Sequence[int] = (),
    **frame: Any,
) -> Chart:
    """A line for each player, with a gap at NaN. The axis takes in `reach`.

    If only some places are `marked` it goes in steps, unless `steps` is off.
    """
    data = _painted(data, colours).assign(x=data[along], y=data[value])
    if marked is None:  # side by side, so that equal values don't hide each other
        seats = {player: seat - (len(colours) - 1) / 2 for seat, player in enumerate(colours)}
        data["x"] = data.x + data.player.map(seats) * 0.07
    else:  # the other places still answer to hover
        data["shown"] = data[along].isin(marked).astype(int)
    curves = [
        hv.Curve(data[data.player == player], "x", "y").opts(
            color=PALETTE[colour],
            line_dash=DASHES[colour] or "solid",
            line_width=2.2,
            interpolation="steps-post" if steps and marked is not None else "linear",
        )
        for player, colour in colours.items()
    ]
    low, high = min(data.y.min(), *reach, data.y.max()), max(data.y.max(), *reach, data.y.min())
    first, last = data[along].min(), data[along].max()
    above, beside = max(1, (high - low) * 0.07), max(0.4, (last - first) * 0.025)
    known = data.dropna(subset="y")
    chart = hv.Overlay([*curves, _marks(known, "x", "y", tips), *extras])
    return styled(
        chart,
        look,
        xticks=ticks,
        xlim=(first - beside, last + beside),
        ylim=(low - above, high + above),
        hooks=[partial(_legend, list(known.player)), partial(_whole_numbers, "yaxis"), _roomy_hover],
        **frame,
    )


def _roomy_hover(plot: Any, element: Chart) -> None:
    """A finger needs a larger target than a mark, and a phone has no room beside it for many tips."""
    for tool in plot.state.hover:
        tool.update(limit=2, attachment="vertical")
    for marks in plot.state.select(Scatter):
        marks.hit_dilation = 2


def _rows(labels: Sequence[str]) -> Ticks:
    return [(-row, tick(label, _LONGEST_TICK)) for row, label in enumerate(labels)]


def bars(
    data: pd.DataFrame,
    colours: Colours,
    look: Look,
    *,
    labels: Sequence[str],
    value: str,
    tips: Tooltips,
    **frame: Any,
) -> Chart:
    """Lying bars. The column `row` indexes `labels`, and players who share a row stand side by side."""
    data = _painted(data, colours)
    sharing = int(data.groupby("row").size().max())
    thickness = 0.8 / sharing
    y = -data.row - (data.groupby("row").cumcount() - (sharing - 1) / 2) * thickness
    low, high = min(0, data[value].min()), max(1, data[value].max())
    room = (high - low) * 0.05
    data = data.assign(y=y, y0=y - thickness * 0.4, y1=y + thickness * 0.4, x0=0, x1=data[value])
    figures = [format_decimal(float(number), locale=look.words.locale) for number in data[value]]
    ends = data.assign(x=data[value].clip(lower=0) + room, text=figures)
    boxes = hv.Rectangles(data, ["x0", "y0", "x1", "y1"], list(dict.fromkeys(("paint", *tips)))).opts(
        fill_color="paint", line_color=None, tools=[hover(tips)]
    )
    numbers = _numbers(ends.assign(x=ends.x + room * 0.8), look, text_align="left")
    return styled(
        boxes * _marks(ends, "x", "y", {}) * numbers,
        look,
        yticks=_rows(labels),
        xlim=(low, high + room * 4.5),
        ylim=(0.5 - len(labels), 0.5),
        height=max(150, _AXIS_HEIGHT + len(labels) * (sharing * 17 + 12)),
        hooks=[
            partial(_legend, list(data.player)),
            partial(_whole_numbers, "xaxis"),
            partial(_no_grid, "ygrid"),
        ],
        **frame,
    )


def _no_grid(grid: str, plot: Any, element: Chart) -> None:
    getattr(plot.state, grid).visible = False


def tiles(
    data: pd.DataFrame,
    colours: Colours,
    look: Look,
    *,
    columns: Ticks,
    labels: Sequence[str],
    value: str,
    tips: Tooltips,
    **frame: Any,
) -> Chart:
    """A number in each cell, stronger as it grows. `x` is a place in `columns`; `row` indexes `labels`."""
    data = _painted(data, colours).assign(y=-data.row, text=[str(number or "·") for number in data[value]])
    data = data.assign(
        x0=data.x - 0.46,
        x1=data.x + 0.46,
        y0=data.y - 0.44,
        y1=data.y + 0.44,
        strength=0.06 + 0.6 * (data[value] / max(1, data[value].max())) ** 1.5,
    )
    cells = hv.Rectangles(data, ["x0", "y0", "x1", "y1"], ["paint", "strength", *tips]).opts(
        fill_color="paint", fill_alpha="strength", line_color=None, tools=[hover(tips)]
    )
    return styled(
        cells * _numbers(data, look),
        look,
        xticks=columns,
        yticks=_rows(labels),
        xlim=(data.x.min() - 0.5, data.x.max() + 0.5),
        ylim=(0.5 - len(labels), 0.5),
        height=_AXIS_HEIGHT + len(labels) * (30 if len(labels) > len(colours) else 44),
        show_grid=False,
        hooks=[partial(_no_grid, "grid")],
        **frame,
    )
