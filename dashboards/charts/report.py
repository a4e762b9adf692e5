"""One game's charts. Each takes frames of the game's tallies, the players' colours by name, and a look."""

from typing import Any

import holoviews as hv
import pandas as pd

from companion.analytics.standing import UNKNOWN
from companion.rules.amounts import RESOURCES
from dashboards.charts.chart_types import Colours, Ticks, Tooltips, bars, lines, tiles
from dashboards.charts.looks import Chart, Look, hover, plain

_BEST_PIECES = 10
_MOST_ROUND_TICKS = 12
_LABELS = {
    "player": "result.player",
    "total": "result.total",
    "card_vp": "result.cards",
    "name": "report.piece",
    "cost": "report.axis.spent",
    "cubes": "quantity.actions",
    "previous": "report.axis.takes_over",
    "held": "report.axis.resources",
}


def _label(look: Look, column: str) -> str:
    keys = (_LABELS.get(column, ""), f"report.axis.{column}", f"quantity.{column}")
    return look.words(next(filter(look.words.has, keys), keys[1]))


def _tips(look: Look, *columns: str) -> Tooltips:
    return {column: _label(look, column) for column in ("player", *columns)}


def _frame(look: Look, name: str, x: str, y: str) -> dict[str, Any]:
    return {"title": look.words(f"report.chart.{name}.title"), "x": _label(look, x), "y": _label(look, y)}


def _round_ticks(places: "pd.Series[int]") -> Ticks:
    """From each round's place on the axis."""
    stride = -(-len(places) // _MOST_ROUND_TICKS)
    return [(int(place), str(number)) for number, place in list(places.items())[::stride]]


def _rounds_of(data: pd.DataFrame) -> Ticks:
    return _round_ticks(data.groupby("round")["round"].min())


def _seat_ticks(colours: Colours) -> Ticks:
    return [(seat, plain(player, 30 // len(colours))) for seat, player in enumerate(colours)]


def _seats(names: "pd.Series[str]", colours: Colours) -> list[int]:
    return [list(colours).index(name) for name in names]


def _by_move(plotted: pd.DataFrame, colours: Colours, look: Look, **more: Any) -> Chart:
    if not plotted.in_rounds.any():
        starts = plotted.groupby("round").move.min()
        marked = [*starts, plotted.move.max()]
        return lines(plotted, colours, look, along="move", ticks=_round_ticks(starts), marked=marked, **more)
    ticks = _rounds_of(plotted)
    ticks += [(place, look.words("report.axis.cards")) for place in plotted.place[plotted.adds_cards][:1]]
    more["x"] = look.words("report.axis.round_end")
    marked = list(range(int(plotted.place.max()) + 1))
    return lines(plotted, colours, look, along="place", ticks=ticks, marked=marked, steps=False, **more)


def _by_round(data: pd.DataFrame, colours: Colours, look: Look, **more: Any) -> Chart:
    return lines(data, colours, look, along="round", ticks=_rounds_of(data), height=230, **more)


def score_by_move(plotted: pd.DataFrame, lead_changes: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    tips = _tips(look, "move", "previous")
    changes = lead_changes.merge(plotted, on=["move", "player", "total"]).drop_duplicates(["move", "player"])
    changes = changes.assign(x=changes.place, y=changes.total).replace({"previous": {"": "–"}})
    rings = hv.Points(changes, ["x", "y"], list(tips)).opts(
        size=11, fill_alpha=0, line_color=look.tone("text"), line_width=1.4, tools=[hover(tips)]
    )
    return _by_move(
        plotted,
        colours,
        look,
        value="total",
        tips=_tips(look, "round", "move", "total"),
        extras=[rings] if len(changes) else [],
        height=300,
        **_frame(look, "score_by_move", "by_move", "points"),
    )


def chances(plotted: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    return _by_move(
        plotted[~plotted.adds_cards].assign(percent=(plotted.chance * 100).round()),
        colours,
        look,
        value="percent",
        tips=_tips(look, "move", "percent"),
        reach=[0, 100],
        height=230,
        **_frame(look, "chances", "by_move", "percent"),
    )


def loyalty(plotted: pd.DataFrame, collapse_at: int, colours: Colours, look: Look) -> Chart:
    line = hv.HLine(collapse_at).opts(color=look.tone("bad"), line_width=1.5)
    caption = hv.Text(0, collapse_at, look.words("report.axis.collapse", loyalty=collapse_at)).opts(
        text_color=look.tone("bad"),
        text_font_size="12px",
        text_align="left",
        text_baseline="bottom",
    )
    return _by_move(
        plotted[~plotted.adds_cards],
        colours,
        look,
        value="loyalty",
        tips=_tips(look, "round", "move", "loyalty"),
        extras=[line, caption],
        reach=[collapse_at],
        height=230,
        **_frame(look, "loyalty", "by_move", "loyalty"),
    )


def score_by_round(rounds: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    tips = _tips(look, "round", "total", "vp", "loyalty", "card_vp")
    frame = _frame(look, "score_by_round", "round", "points")
    return _by_round(rounds, colours, look, value="total", tips=tips, **frame)


def sources(points: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    order = points.groupby("source").points.sum().sort_values(ascending=False, kind="stable").index
    cells = pd.MultiIndex.from_product([order, list(colours)], names=["source", "player"])
    data = points.groupby(["source", "player"]).points.sum().reindex(cells, fill_value=0).reset_index()
    labels = [look.words(f"report.source.{source}") for source in order]
    rows = order.get_indexer(pd.Index(data.source))
    data = data.assign(row=rows, source=[labels[row] for row in rows])
    tips, frame = _tips(look, "source", "points"), _frame(look, "sources", "points", "source")
    return bars(data, colours, look, labels=labels, value="points", tips=tips, **frame)


def best_pieces(pieces: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    best = pieces[pieces.points > 0].nlargest(_BEST_PIECES, "points")
    tips = _tips(look, "name", "points", "cost", "returned")
    frame = _frame(look, "best_pieces", "points", "name")
    data = best.assign(row=range(len(best)), cost=[UNKNOWN if pd.isna(n) else f"{n:.0f}" for n in best.cost])
    return bars(data, colours, look, labels=list(best["name"]), value="points", tips=tips, **frame)


def _spread(resources: pd.DataFrame, value: str, quantities: list[str]) -> pd.DataFrame:
    """A column for each quantity, and their sum under the name `value`."""
    wide = resources.pivot(index=["round", "player"], columns="quantity", values=value)[quantities]
    return wide.assign(**{value: wide.sum(axis="columns", skipna=False)}).reset_index()


def stock(resources: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    data, tips = _spread(resources, "held", [*RESOURCES]), _tips(look, "round", *RESOURCES)
    return _by_round(
        data, colours, look, value="held", tips=tips, reach=[0], **_frame(look, "stock", "round", "held")
    )


def income(resources: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    data, tips = _spread(resources, "income", [*RESOURCES]), _tips(look, "round", *RESOURCES)
    return _by_round(
        data, colours, look, value="income", tips=tips, **_frame(look, "income", "round", "income")
    )


def _round_tiles(
    data: pd.DataFrame, colours: Colours, look: Look, name: str, value: str, *tips: str
) -> Chart:
    data = data.assign(x=data["round"], row=_seats(data.player, colours))
    return tiles(
        data,
        colours,
        look,
        columns=_rounds_of(data),
        labels=list(colours),
        value=value,
        tips=_tips(look, "round", *tips),
        **_frame(look, name, "round", "player"),
    )


def waste(resources: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    quantities = [*RESOURCES, "loyalty"]
    data = _spread(resources, "waste", quantities).dropna().astype({"waste": int})
    return _round_tiles(data, colours, look, "waste", "waste", *quantities)


def mobilisation(sectors: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    data = sectors.assign(sector=[look.words(f"sector.{sector}") for sector in sectors.sector])
    return _round_tiles(data, colours, look, "mobilisation", "cubes", "sector", "cubes")


def actions(counts: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    named = [look.words(f"action.{action}") for action in counts.action]
    labels = list(dict.fromkeys(named))
    data = counts.assign(
        action=named, row=[labels.index(name) for name in named], x=_seats(counts.player, colours)
    )
    tips, frame = _tips(look, "action", "times"), _frame(look, "actions", "player", "action")
    return tiles(
        data, colours, look, columns=_seat_ticks(colours), labels=labels, value="times", tips=tips, **frame
    )


def attacks(made: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    pairs = [(player, target) for player in colours for target in colours if player != target]
    cells = pd.MultiIndex.from_tuples(pairs, names=["player", "target"])
    data = made.groupby(["player", "target"]).size().reindex(cells, fill_value=0).reset_index(name="times")
    data = data.assign(row=_seats(data.player, colours), x=_seats(data.target, colours))
    tips, frame = _tips(look, "target", "times"), _frame(look, "attacks", "target", "attacker")
    labels = list(colours)
    return tiles(
        data, colours, look, columns=_seat_ticks(colours), labels=labels, value="times", tips=tips, **frame
    )


def time(times: pd.DataFrame, colours: Colours, look: Look) -> Chart:
    waits = times[~times.is_break].groupby("player").seconds
    data = pd.DataFrame({"minutes": (waits.sum() / 60).round(1), "average": waits.mean().round().astype(int)})
    data = data.sort_values("minutes", ascending=False).reset_index().assign(row=range(len(data)))
    tips, frame = _tips(look, "minutes", "average"), _frame(look, "time", "minutes", "player")
    return bars(data, colours, look, labels=list(data.player), value="minutes", tips=tips, **frame)
