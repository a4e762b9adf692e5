"""The history's charts. Each takes one of its frames with a `label` for every row."""

from collections.abc import Sequence
from typing import Any

import holoviews as hv
import pandas as pd
from bokeh.models import BasicTicker

from companion.api.drawing import PALETTE
from dashboards.charts.dashes import DASHES
from dashboards.charts.looks import MARKERS, Chart, Look, hover, plain, styled, tick

MOST_LINES = len(DASHES)
_MOST_POINTS = 150  # on one line
_LONGEST_LABEL = 16
_PERCENT = {"xlim": (-6, 106), "xticks": [0, 25, 50, 75, 100]}


def _in_rows(table: pd.DataFrame) -> pd.DataFrame:
    """Rows go by number, since two labels can be the same once they are cut short."""
    return table.assign(row=range(len(table) - 1, -1, -1))


def _by_row(layers: list[Chart], table: pd.DataFrame, look: Look, **options: Any) -> Chart:
    ticks = [
        (row, tick(label, _LONGEST_LABEL)) for row, label in zip(table["row"], table["label"], strict=True)
    ]
    height = 120 + 30 * len(table)
    return styled(
        hv.Overlay(layers), look, height=height, yticks=ticks, ylim=(-0.6, len(table) - 0.4), **options
    )


def _reference(table: pd.DataFrame, column: str, look: Look) -> Chart:
    marks = table.assign(start=table["row"] - 0.36, end=table["row"] + 0.36, again=table[column])
    return hv.Segments(marks, [column, "start", "again", "end"], []).opts(
        color=look.tone("text"), line_width=2
    )


def _estimates(table: pd.DataFrame, rate: str, look: Look, name: str) -> list[Chart]:
    words = look.words
    table = table.assign(
        percent=100 * table[rate],
        start=100 * table["low"],
        end=100 * table["high"],
        again=table["row"],
        shown=[f"{share:.0%}" for share in table[rate]],
        likely=[f"{low:.0%} – {high:.0%}" for low, high in zip(table["low"], table["high"], strict=True)],
    )
    tips = {
        "label": name,
        "shown": words("history.axis.share"),
        "likely": words("history.interval"),
        "n": words("history.view.games"),
    }
    ranges = hv.Segments(table, ["start", "row", "end", "again"], [])
    points = hv.Points(table, ["percent", "row"], list(tips))
    return [
        ranges.opts(color=look.tone("accent"), alpha=0.4, line_width=8),
        points.opts(color=look.tone("accent"), size=13, tools=[hover(tips)]),
    ]


def rate_chart(table: pd.DataFrame, look: Look, title: str, axis: str) -> Chart:
    """Each row's win rate and its interval, against the chance rate."""
    table = _in_rows(table)
    chance = _reference(table.assign(percent=100 * table["chance"]), "percent", look)
    layers = [*_estimates(table, "win_rate", look, axis), chance]
    return _by_row(layers, table, look, title=title, x=look.words("history.axis.wins"), y=axis, **_PERCENT)


def share_chart(table: pd.DataFrame, look: Look, title: str, axis: str) -> Chart:
    table = _in_rows(table)
    layers = _estimates(table, "share", look, axis)
    return _by_row(layers, table, look, title=title, x=look.words("history.axis.games"), y=axis, **_PERCENT)


def style_chart(table: pd.DataFrame, look: Look, title: str, axis: str) -> Chart:
    """One player's actions in a game, against the group's."""
    words, table = look.words, _in_rows(table).round(1)
    tips = {
        "label": axis,
        "per_game": words("history.axis.per_game"),
        "group_per_game": words("history.group"),
    }
    bars = table.assign(zero=0, start=table["row"] - 0.25, end=table["row"] + 0.25, length=table["per_game"])
    layers = [
        hv.Rectangles(bars, ["zero", "start", "length", "end"], list(tips)).opts(
            color=look.tone("accent"), alpha=0.7, line_color=None, tools=[hover(tips)]
        ),
        _reference(table, "group_per_game", look),
    ]
    longest = max(1.0, table["per_game"].max(), table["group_per_game"].max())
    x = words("history.axis.per_game")
    return _by_row(layers, table, look, title=title, x=x, y=axis, xlim=(0, longest * 1.05))


def rating_chart(ratings: pd.DataFrame, players: Sequence[str], look: Look, title: str) -> Chart:
    """A line for each of the players, and the first one's interval as a band."""
    words, layers = look.words, []
    tips = {
        "player": words("result.player"),
        "day": words("history.date"),
        "rating": words("history.axis.ratings"),
        "likely": words("history.interval"),
    }
    for index, (player, colour) in enumerate(zip(players, DASHES, strict=False)):
        line = ratings[ratings["player"] == player]
        if line.empty:
            continue
        line = line.iloc[:: -(len(line) // _MOST_POINTS + 1)].iloc[::-1].round({"rating": 1})
        line = line.assign(
            day=["?" if pd.isna(day) else words.date(day.date()) for day in line["date"]],
            likely=[f"{low:.1f} – {high:.1f}" for low, high in zip(line["low"], line["high"], strict=True)],
        )
        # A legend joins entries of the same text, which two names cut short can be.
        label, ink = plain(player, _LONGEST_LABEL) + "\u200b" * index, PALETTE[colour]
        if not index:
            band = hv.Area(line, "number", ["low", "high"])
            layers.append(band.opts(color=ink, alpha=0.18, line_alpha=0, show_legend=False))
        curve = hv.Curve(line, "number", "rating", label=label)
        points = hv.Scatter(line, "number", ["rating", "player", "day", "likely"], label=label)
        size = 8 if len(line) < 30 else 4
        layers += [
            curve.opts(color=ink, line_width=2, line_dash=DASHES[colour] or "solid"),
            points.opts(color=ink, marker=MARKERS[colour], size=size, tools=[hover(tips)]),
        ]
    axes = {"x": words("history.axis.number"), "y": words("history.axis.ratings")}
    options: dict[str, Any] = {"show_legend": True, "legend_position": "top", "legend_cols": 2}
    last = ratings["number"].max()
    options["xlim"] = (0.7 - last / 50, last * 1.02 + 0.3)
    return styled(hv.Overlay(layers), look, title=title, height=360, hooks=[_spaced], **axes, **options)


def _spaced(plot: Any, element: Chart) -> None:
    plot.state.legend.spacing = 6
    plot.state.xaxis.ticker = BasicTicker(min_interval=1, desired_num_ticks=5)
