"""The history's charts. A chart of win rates has the twelve rows that were played most."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle
from typing import Any

import holoviews as hv
import pandas as pd

from companion.analytics.history import HistoryFrames, spelling_of
from companion.api.drawing import PALETTE
from dashboards.charts.chart_types import layer, whole_numbers
from dashboards.charts.history_data import MOST_CHARTED, HistoryData, busiest
from dashboards.charts.looks import MARKERS, Chart, hover, plain, styled, tick
from dashboards.parts.dashes import DASHES

MOST_LINES = len(DASHES)
_MOST_POINTS = 150  # on one line
_LONGEST_LABEL = 16
_PERCENT = {"xlim": (-0.06, 1.06), "xticks": [(share / 100, str(share)) for share in range(0, 101, 25)]}


def _in_rows(table: pd.DataFrame) -> pd.DataFrame:
    """Rows go by number, since two labels can be the same once they are cut short."""
    return table.assign(row=range(len(table) - 1, -1, -1))


def _by_row(of: HistoryData, layers: list[Chart], table: pd.DataFrame, x: str, **options: Any) -> Chart:
    rows = zip(table["row"], table["label"], strict=True)
    return styled(
        [each.opts(axiswise=True) for each in layers],
        of.look,
        title=of.title,
        x=of.words(x),
        y=of.axis,
        height=120 + 30 * len(table),
        yticks=[(row, tick(label, _LONGEST_LABEL)) for row, label in rows],
        ylim=(-0.6, len(table) - 0.4),
        axiswise=True,
        **options,
    )


def _reference(of: HistoryData, table: pd.DataFrame, column: str) -> Chart:
    marks = table.assign(bottom=table["row"] - 0.36, top=table["row"] + 0.36, again=table[column])
    return layer(hv.Segments, marks, [column, "bottom", "again", "top"]).opts(
        color=of.look.tone("text"), line_width=2
    )


def _estimates(of: HistoryData, table: pd.DataFrame, rate: str) -> list[Chart]:
    words, ink = of.words, of.look.tone("accent")
    told = table.assign(
        shown=[f"{share:.0%}" for share in table[rate]],
        likely=[f"{low:.0%} – {high:.0%}" for low, high in zip(table["low"], table["high"], strict=True)],
    )
    tips = {
        "label": of.axis,
        "shown": words("history.axis.share"),
        "likely": words("history.interval"),
        "n": words("history.view.games"),
    }
    ranges = layer(hv.Segments, table.assign(again=table["row"]), ["low", "row", "high", "again"])
    return [
        ranges.opts(color=ink, alpha=0.4, line_width=8),
        layer(hv.Points, told, [rate, "row"]).opts(color=ink, size=13, tools=[hover(tips)]),
    ]


def _rates(of: HistoryData) -> Chart:
    """Each row's win rate and its interval, against the chance rate."""
    table = _in_rows(of.table.query("n > 0").head(MOST_CHARTED))
    if table.empty:
        return of.nothing()
    layers = [*_estimates(of, table, "win_rate"), _reference(of, table, "chance")]
    return _by_row(of, layers, table, "history.axis.wins", **_PERCENT)


def _shares(of: HistoryData) -> Chart:
    table = _in_rows(of.table)
    if table.empty:
        return of.nothing()
    return _by_row(of, _estimates(of, table, "share"), table, "history.axis.games", **_PERCENT)


def players(history: HistoryFrames, *, language: str = "en", theme: str = "light") -> Chart:
    """Each player's win rate and its interval, against chance. Dimensions: player, win_rate, low, high, n."""
    return _rates(HistoryData(history, "players", language, theme))


def head_to_head(
    history: HistoryFrames, player: str | None = None, *, language: str = "en", theme: str = "light"
) -> Chart:
    """How often the player, or else whoever plays most, finishes ahead. Dimensions: opponent, win_rate, n."""
    return _rates(HistoryData(history, "head_to_head", language, theme, player))


def leads(history: HistoryFrames, *, language: str = "en", theme: str = "light") -> Chart:
    """How often each player's lead at halfway wins. Dimensions: player, win_rate, low, high, chance, n."""
    return _rates(HistoryData(history, "leads", language, theme))


def civilizations(history: HistoryFrames, *, language: str = "en", theme: str = "light") -> Chart:
    """Each civilization's win rate. Dimensions: civilization, win_rate, low, high, chance, n."""
    return _rates(HistoryData(history, "civilizations", language, theme))


def seat_order(history: HistoryFrames, *, language: str = "en", theme: str = "light") -> Chart:
    """The win rate of each place in the first round. Dimensions: player_count, order, win_rate, n."""
    return _rates(HistoryData(history, "seat_order", language, theme))


def advisors(history: HistoryFrames, *, language: str = "en", theme: str = "light") -> Chart:
    """The win rate of those who hired each advisor. Dimensions: advisor, win_rate, low, high, chance, n."""
    return _rates(HistoryData(history, "advisors", language, theme))


def cards(history: HistoryFrames, *, language: str = "en", theme: str = "light") -> Chart:
    """The win rate of those who built each card. Dimensions: card, win_rate, low, high, chance, n."""
    return _rates(HistoryData(history, "cards", language, theme))


def endings(history: HistoryFrames, *, language: str = "en", theme: str = "light") -> Chart:
    """What ended the games. Dimensions: ending, share, low, high, games, n."""
    return _shares(HistoryData(history, "endings", language, theme))


def tiebreaks(history: HistoryFrames, *, language: str = "en", theme: str = "light") -> Chart:
    """What decided the games. Dimensions: decided_by, share, low, high, games, n."""
    return _shares(HistoryData(history, "tiebreaks", language, theme))


def style(
    history: HistoryFrames, player: str | None = None, *, language: str = "en", theme: str = "light"
) -> Chart:
    """The actions of the player, or else of whoever plays most. Dimensions: action, per_game, n."""
    of = HistoryData(history, "style", language, theme, player)
    words, table = of.words, _in_rows(of.table).round(1)
    if table.empty:
        return of.nothing()
    tips = {
        "label": of.axis,
        "per_game": words("history.axis.per_game"),
        "group_per_game": words("history.group"),
    }
    outline = table.assign(zero=0, bottom=table["row"] - 0.25, top=table["row"] + 0.25)
    # Hover can't read a rectangle's own corner, so the bar ends at a copy of the number.
    boxes = layer(hv.Rectangles, outline.assign(end=table["per_game"]), ["zero", "bottom", "end", "top"])
    boxes.opts(color=of.look.tone("accent"), alpha=0.7, line_color=None, tools=[hover(tips)])
    longest = max(1.0, table["high"].max(), table["group_per_game"].max())
    ranges = layer(hv.Segments, table.assign(again=table["row"]), ["low", "row", "high", "again"])
    layers = [
        boxes,
        ranges.opts(color=of.look.tone("muted"), line_width=2),
        _reference(of, table, "group_per_game"),
    ]
    return _by_row(of, layers, table, "history.axis.per_game", xlim=(0, longest * 1.05))


def _rating_line(of: HistoryData, history: HistoryFrames, player: str) -> pd.DataFrame:
    line = history.ratings[history.ratings["player"] == player].drop(columns=["game", "date"])
    line = line.iloc[:: -(len(line) // _MOST_POINTS + 1)].iloc[::-1]
    return line.assign(
        day=[
            "?" if pd.isna(day) else of.words.date(day.date()) for day in history.ratings["date"][line.index]
        ],
        shown=[of.words.decimal(rating) for rating in line["rating"]],
        likely=[f"{low:.1f} – {high:.1f}" for low, high in zip(line["low"], line["high"], strict=True)],
    )


def ratings(
    history: HistoryFrames,
    players: Sequence[str] | None = None,
    *,
    language: str = "en",
    theme: str = "light",
) -> Chart:
    """The ratings of the players, or else of the four who play most. Dimensions: number, rating, player.

    The band is the first one's 95% interval, from `low` to `high`.
    """
    of = HistoryData(history, "ratings", language, theme)
    words, rated = of.words, busiest(history.ratings)
    wanted = rated[:MOST_LINES] if players is None else [players] if isinstance(players, str) else players
    names = [name for name in dict.fromkeys(spelling_of(history, each) for each in wanted) if name in rated]
    if not names:
        return of.nothing()
    tips = {
        "who": words("result.player"),
        "day": words("history.date"),
        "shown": words("history.axis.ratings"),
        "likely": words("history.interval"),
    }
    curves, marks, lines = {}, {}, {name: _rating_line(of, history, name) for name in names}
    for index, (name, colour) in enumerate(zip(names, cycle(DASHES), strict=False)):
        line, ink = lines[name].rename(columns={"player": "who"}), PALETTE[colour]
        shape = list(DASHES)[(index + index // MOST_LINES) % MOST_LINES]  # a colour comes back in another
        curves[name] = layer(hv.Curve, line, ["number"], "rating").opts(
            color=ink, line_width=2, line_dash=DASHES[shape] or "solid"
        )
        marks[name] = layer(hv.Scatter, line, ["number"], "rating").opts(
            color=ink, marker=MARKERS[shape], size=8 if len(line) < 30 else 4, tools=[hover(tips)]
        )
    # A legend joins entries of the same text, which two names cut short can be.
    labels = {name: plain(name, _LONGEST_LABEL) + "\u200b" * index for index, name in enumerate(names)}
    by_player = hv.Dimension("player", value_format=labels.get)
    first = lines[names[0]]
    outline = {
        "number": [*first["number"], *first["number"][::-1]],
        "rating": [*first["low"], *first["high"][::-1]],
    }
    band = hv.Polygons([outline | {"player": names[0]}], ["number", "rating"], "player")
    band.opts(color=PALETTE[next(iter(DASHES))], alpha=0.18, line_alpha=0, show_legend=False)
    return styled(
        [*(hv.NdOverlay(each, by_player, sort=False) for each in (curves, marks)), band],
        of.look,
        title=of.title,
        x=words("history.axis.number"),
        y=words("history.axis.ratings"),
        height=360,
        padding=(0.04, 0.05),
        hooks=[partial(whole_numbers, "xaxis")],
    )
