"""The three shapes of a game's charts: lines, bars and tiles, each in the players' colours.

Every layer keeps all columns of its data as dimensions, so that `select` reaches them all. A layer that
may lack a player has two key dimensions: with one, HoloViews would look for the nearest name, and fail.
"""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

import holoviews as hv
import pandas as pd
from babel.numbers import format_decimal

from companion.api.drawing import PALETTE
from dashboards.charts.looks import MARKERS, Chart, Look, hover, plain, styled, tick
from dashboards.parts.dashes import DASHES

Colours = Mapping[str, str]  # each player's colour, in seat order
Tooltips = Mapping[str, str]  # the columns that hover shows, and their labels
Ticks = list[tuple[float, str]]
_LONGEST_TICK = 14
_AROUND = 84  # pixels for the title and the axis
_APART = 0.07  # of a round, between two players' marks


def layer(kind: Any, data: pd.DataFrame, keys: Sequence[Any], *values: Any) -> Chart:
    """An element with those key dimensions and values first, and then all the other columns."""
    named = [getattr(each, "name", each) for each in (*keys, *values)]
    return kind(data, list(keys), [*values, *(column for column in data if column not in named)])


def _painted(colours: Colours) -> Any:
    return hv.dim("player").categorize({player: PALETTE[colour] for player, colour in colours.items()})


def _shaped(colours: Colours) -> Any:
    return hv.dim("player").categorize({player: MARKERS[colour] for player, colour in colours.items()})


def _numbers(data: pd.DataFrame, x: str, look: Look, **options: Any) -> Chart:
    return layer(hv.Labels, data, [x, "level"], "text").opts(
        text_color=look.tone("text"), text_font_size="13px", **options
    )


def whole_numbers(axis: str, plot: Any, element: Chart) -> None:
    ticker = getattr(plot.state, axis)[0].ticker
    if hasattr(ticker, "min_interval"):  # unless the ticks are given
        ticker.min_interval = 1


def _side_by_side(colours: Colours, player: str | None, plot: Any, element: Chart) -> None:
    """So that equal values don't hide each other. Only the drawing moves; the data keeps its rounds."""
    if plot.handles.get("glyph") is None or not len(element) or "round" not in element.dimensions():
        return
    shifts = {name: (seat - (len(colours) - 1) / 2) * _APART for seat, name in enumerate(colours)}
    shift = shifts[player] if player else [shifts[name] for name in element["player"]]
    plot.handles["source"].data["round"] = element["round"] + shift


def _roomy_hover(plot: Any, element: Chart) -> None:
    """A finger needs a larger target than a mark, and a phone has no room beside it for many tips."""
    for tool in plot.state.hover:
        tool.update(limit=2, attachment="vertical")
    for drawn in plot.state.renderers:
        if hasattr(marks := getattr(drawn, "glyph", None), "hit_dilation"):
            marks.hit_dilation = 2  # type: ignore[union-attr]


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
    height = hv.Dimension(value)
    if reach:  # HoloViews pads only the data's own range
        low, high = min(data[value].min(), *reach), max(data[value].max(), *reach)
        margin = (high - low) * 0.07 or 1
        height.soft_range = (low - margin, high + margin)

    def apart(player: str | None) -> list[Any]:
        return [partial(_side_by_side, colours, player)] * (along == "round")

    curves = {
        player: layer(hv.Curve, data[data.player == player].drop(columns="player"), [along], height).opts(
            color=PALETTE[colour],
            line_dash=DASHES[colour] or "solid",
            line_width=2.2,
            interpolation="steps-post" if steps and marked is not None else "linear",
            hooks=apart(player),
        )
        for player, colour in colours.items()
    }
    known = data.dropna(subset=value)
    # The places that aren't marked still answer to hover.
    known = known.assign(shown=1 if marked is None else known[along].isin(marked).astype(int))
    marks = layer(hv.Points, known, [along, height]).opts(
        color=_painted(colours), marker=_shaped(colours), size=9, alpha="shown", show_legend=False
    )
    span = max(1, data[along].max() - data[along].min())
    whole = [] if "yticks" in frame else [partial(whole_numbers, "yaxis")]
    return styled(
        [
            hv.NdOverlay(curves, hv.Dimension("player", value_format=plain), sort=False),
            *extras,
            marks.opts(tools=[hover(tips)]),
        ],
        look,
        xticks=ticks,
        padding=(max(0.025, 0.4 / span), 0.09),
        hooks=[*apart(None), *whole, _roomy_hover],
        **frame,
    )


def _rows(labels: Sequence[str]) -> Ticks:
    return [(-row, tick(label, _LONGEST_TICK)) for row, label in enumerate(labels)]


def _no_grid(grid: str, plot: Any, element: Chart) -> None:
    getattr(plot.state, grid).visible = False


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
    sharing = int(data.groupby("row").size().max())
    thickness = 0.8 / sharing
    level = -data.row - (data.groupby("row").cumcount() - (sharing - 1) / 2) * thickness
    room = (max(1, data[value].max()) - min(0, data[value].min())) * 0.05
    data = data.drop(columns="row")
    outline = data.assign(zero=0, bottom=level - thickness * 0.4, top=level + thickness * 0.4)
    boxes = layer(hv.Rectangles, outline, [value, "bottom", "zero", "top"]).opts(
        fill_color=_painted(colours), line_color=None, tools=[hover(tips)], show_legend=False, axiswise=True
    )
    ends = data.assign(end=data[value].clip(lower=0) + room, level=level)
    marks = layer(hv.Points, ends, ["end", "level"]).opts(
        color="player",
        cmap={player: PALETTE[colour] for player, colour in colours.items()},
        marker=_shaped(colours),
        size=9,
        axiswise=True,
    )
    figures = [format_decimal(float(number), locale=look.words.locale) for number in data[value]]
    numbers = _numbers(ends.assign(end=ends.end + room * 0.8, text=figures), "end", look, text_align="left")
    return styled(
        [boxes, marks, numbers],
        look,
        yticks=_rows(labels),
        padding=((0, 0.13), 0.1 / len(labels)),
        height=_AROUND + max(94, len(labels) * (sharing * 17 + 12)),
        hooks=[partial(whole_numbers, "xaxis"), partial(_no_grid, "ygrid")],
        axiswise=True,
        **frame,
    )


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
    """A number in each cell, stronger as it grows. `column` is among `columns`; `row` indexes `labels`."""
    across, level = data["column"], -data.row
    data = data.drop(columns=["column", "row"])
    outline = data.assign(left=across - 0.46, right=across + 0.46, bottom=level - 0.44, top=level + 0.44)
    outline["strength"] = 0.06 + 0.6 * (data[value] / max(1, data[value].max())) ** 1.5
    cells = layer(hv.Rectangles, outline, ["left", "bottom", "right", "top"]).opts(
        fill_color=_painted(colours),
        fill_alpha="strength",
        line_color=None,
        tools=[hover(tips)],
        show_legend=False,
        axiswise=True,
    )
    texts = data.assign(across=across, level=level, text=[str(number or "·") for number in data[value]])
    return styled(
        [cells, _numbers(texts, "across", look)],
        look,
        xticks=columns,
        yticks=_rows(labels),
        padding=0.01,
        height=_AROUND + len(labels) * (30 if len(labels) > len(colours) else 44),
        show_grid=False,
        axiswise=True,
        **frame,
    )
