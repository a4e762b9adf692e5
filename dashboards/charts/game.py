"""One game's charts."""

from typing import Any

import holoviews as hv
import pandas as pd

from companion.analytics.standing import UNKNOWN
from companion.api.game import Game
from companion.rules.amounts import RESOURCES
from dashboards.charts.chart_types import Ticks, bars, layer, lines, tiles
from dashboards.charts.game_data import GameData
from dashboards.charts.looks import Chart, hover, plain

_BEST_PIECES = 10
_MOST_ROUND_TICKS = 12
_PERCENT = [(share / 100, str(share)) for share in range(0, 101, 25)]


def _round_ticks(places: "pd.Series[int]") -> Ticks:
    """From each round's place on the axis."""
    stride = -(-len(places) // _MOST_ROUND_TICKS)
    return [(int(place), str(number)) for number, place in list(places.items())[::stride]]


def _rounds_of(data: pd.DataFrame) -> Ticks:
    return _round_ticks(data.groupby("round")["round"].min())


def _seat_ticks(of: GameData) -> Ticks:
    return [(seat, plain(player, 30 // len(of.colours))) for seat, player in enumerate(of.colours)]


def _along(of: GameData) -> str:
    """Where some rounds have no moves to measure them, the axis is a place in rounds."""
    return "move" if of.tallies.tracking == "moves" else "place"


def _by_move(of: GameData, plotted: pd.DataFrame, value: str, **more: Any) -> Chart:
    along = _along(of)
    kept = dict.fromkeys((along, value, "move", "round", "player", *more["tips"]))
    if along == "move":
        starts = plotted.groupby("round").move.min()
        more |= {"ticks": _round_ticks(starts), "marked": [*starts, plotted.move.max()]}
    else:
        cards = [(place, of.words("report.axis.cards")) for place in plotted.place[plotted.adds_cards][:1]]
        more |= {"ticks": _rounds_of(plotted) + cards, "marked": list(range(int(plotted.place.max()) + 1))}
        more |= {"steps": False, "x": of.words("report.axis.round_end")}
    return lines(plotted[list(kept)], of.colours, of.look, along=along, value=value, **more)


def _by_round(of: GameData, data: pd.DataFrame, **more: Any) -> Chart:
    return lines(data, of.colours, of.look, along="round", ticks=_rounds_of(data), height=258, **more)


def trajectory(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """The score after each move, with a ring for each new leader. Dimensions: move, total, player, round.

    If any round was tracked by rounds, the axis is `place`, in rounds, and `total` is VP plus loyalty
    unless the card points were always stated.
    """
    of = GameData(game, "score_by_move", language, theme)
    if of.is_empty:
        return of.nothing("move", "total", "player")
    plotted, tips = of.frame("plotted"), of.tips("move", "previous")
    changes = of.frame("lead_changes").merge(plotted[["move", "player", "total", "place"]])
    changes = changes.drop_duplicates(["move", "player"]).replace({"previous": {"": "–"}})
    rings = layer(hv.Points, changes, [_along(of), "total"]).opts(
        size=11, fill_alpha=0, line_color=of.look.tone("text"), line_width=1.4, tools=[hover(tips)]
    )
    axes = of.axes("by_move", "points")
    if not of.tallies.course.has_card_points:
        axes["y"] = of.words("charts.without_cards")
    extras = [rings] if len(changes) else []
    return _by_move(
        of, plotted, "total", tips=of.tips("round", "move", "total"), extras=extras, height=328, **axes
    )


def chances(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """Each player's chance to win, an estimate from games between bots. Dimensions: move, chance, player."""
    of = GameData(game, "chances", language, theme)
    if of.is_empty:
        return of.nothing("move", "chance", "player")
    plotted = of.frame("plotted")
    plotted = plotted[~plotted.adds_cards].assign(percent=(plotted.chance * 100).round())
    tips, axes = of.tips("move", "percent"), of.axes("by_move", "percent")
    return _by_move(of, plotted, "chance", tips=tips, reach=[0, 1], yticks=_PERCENT, height=258, **axes)


def loyalty(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """Loyalty after each move, and the line at which it ends the game. Dimensions: move, loyalty, player."""
    of = GameData(game, "loyalty", language, theme)
    if of.is_empty:
        return of.nothing("move", "loyalty", "player")
    plotted, collapse, ink = of.frame("plotted"), of.tallies.setup.rules.collapse_at, of.look.tone("bad")
    line = hv.HLine(collapse).opts(color=ink, line_width=1.5)
    caption = hv.Text(0, collapse, of.words("report.axis.collapse", loyalty=collapse)).opts(
        text_color=ink, text_font_size="12px", text_align="left", text_baseline="bottom"
    )
    return _by_move(
        of,
        plotted[~plotted.adds_cards],
        "loyalty",
        tips=of.tips("round", "move", "loyalty"),
        extras=[line, caption],
        reach=[collapse],
        height=258,
        **of.axes("by_move", "loyalty"),
    )


def rounds(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """The score as each round ended. Dimensions: round, total, player, vp, loyalty, card_vp."""
    of = GameData(game, "score_by_round", language, theme)
    data = of.frame("rounds")
    if data.total.isna().all():
        return of.nothing("round", "total", "player")
    tips = of.tips("round", "total", "vp", "loyalty", "card_vp")
    return _by_round(of, data, value="total", tips=tips, **of.axes("round", "points"))


def _in_rows(of: GameData, data: pd.DataFrame, column: str, phrases: str) -> tuple[pd.DataFrame, list[str]]:
    """Adds the row of each value of the column, and its name in the chart's language."""
    names = {each: of.words(f"{phrases}.{each}") for each in data[column]}
    rows = [list(names).index(each) for each in data[column]]
    return data.assign(row=rows, **{f"{column}_label": data[column].map(names)}), list(names.values())


def points(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """Where each player's points came from. Dimensions: points, source, player."""
    of = GameData(game, "sources", language, theme)
    if of.is_empty:
        return of.nothing("source", "points", "player")
    won = of.frame("points")
    order = won.groupby("source").points.sum().sort_values(ascending=False, kind="stable").index
    cells = pd.MultiIndex.from_product([order, list(of.colours)], names=["source", "player"])
    data = won.groupby(["source", "player"]).points.sum().reindex(cells, fill_value=0).reset_index()
    data, labels = _in_rows(of, data, "source", "report.source")
    tips, axes = of.tips("source_label", "points"), of.axes("points", "source")
    return bars(data, of.colours, of.look, labels=labels, value="points", tips=tips, **axes)


def ladder(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """The tiebreak ladder, down to the rung that decides. Dimensions: value, criterion, player, best."""
    of = GameData(game, "ladder", language, theme)
    if not of.tallies.ladder:
        return of.nothing("criterion", "value", "player")
    data, labels = _in_rows(of, of.frame("ladder"), "criterion", "result.criterion")
    tips, axes = of.tips("criterion_label", "value"), of.axes("value", "criterion")
    return bars(data, of.colours, of.look, labels=labels, value="value", tips=tips, **axes)


def pieces(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """The ten cards and other pieces that earned the most. Dimensions: points, name, player, cost."""
    of = GameData(game, "best_pieces", language, theme)
    if of.is_empty:
        return of.nothing("name", "points", "player")
    best = of.frame("pieces").query("points > 0").nlargest(_BEST_PIECES, "points")
    data = best.assign(row=range(len(best)), paid=[UNKNOWN if pd.isna(n) else f"{n:.0f}" for n in best.cost])
    tips, axes = of.tips("name", "points", "paid", "returned"), of.axes("points", "name")
    return bars(data, of.colours, of.look, labels=list(best["name"]), value="points", tips=tips, **axes)


def _spread(of: GameData, value: str, quantities: list[str]) -> pd.DataFrame:
    """A column for each quantity, and their sum under the name `value`."""
    wide = of.frame("resources").pivot(index=["round", "player"], columns="quantity", values=value)[
        quantities
    ]
    return wide.assign(**{value: wide.sum(axis="columns", skipna=False)}).reset_index()


def resources(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """What was held as each round ended. Dimensions: round, held (the sum), player, food, ships, tools."""
    of = GameData(game, "stock", language, theme)
    if of.is_empty:
        return of.nothing("round", "held", "player")
    data, tips = _spread(of, "held", [*RESOURCES]), of.tips("round", *RESOURCES)
    return _by_round(of, data, value="held", tips=tips, reach=[0], **of.axes("round", "held"))


def income(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """Income before the cap. Dimensions: round, income (the sum), player, food, ships, tools."""
    of = GameData(game, "income", language, theme)
    if of.is_empty:
        return of.nothing("round", "income", "player")
    data, tips = _spread(of, "income", [*RESOURCES]), of.tips("round", *RESOURCES)
    return _by_round(of, data, value="income", tips=tips, **of.axes("round", "income"))


def _round_tiles(of: GameData, data: pd.DataFrame, value: str, *tips: str) -> Chart:
    return tiles(
        data.assign(column=data["round"], row=of.seats(data.player)),
        of.colours,
        of.look,
        columns=_rounds_of(data),
        labels=list(of.colours),
        value=value,
        tips=of.tips("round", *tips),
        **of.axes("round", "player"),
    )


def waste(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """The gains that a full track had no room for. Dimensions: round, waste, player, and each quantity."""
    of, quantities = GameData(game, "waste", language, theme), [*RESOURCES, "loyalty"]
    if of.is_empty:
        return of.nothing("round", "waste", "player")
    data = _spread(of, "waste", quantities).dropna().astype({"waste": int})
    return _round_tiles(of, data, "waste", *quantities)


def mobilisation(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """The action cubes of each round. Dimensions: round, cubes, player, sector."""
    of = GameData(game, "mobilisation", language, theme)
    if of.is_empty:
        return of.nothing("round", "cubes", "player")
    data, _ = _in_rows(of, of.frame("mobilisation"), "sector", "sector")
    return _round_tiles(of, data, "cubes", "sector_label", "cubes")


def _seat_tiles(of: GameData, data: pd.DataFrame, labels: list[str], x: str, y: str, tip: str) -> Chart:
    data, tips = data.assign(column=of.seats(data[x])), of.tips(tip, "times")
    columns, axes = _seat_ticks(of), of.axes(x, y)
    return tiles(data, of.colours, of.look, columns=columns, labels=labels, value="times", tips=tips, **axes)


def actions(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """How often each player took each action. Dimensions: action, times, player."""
    of = GameData(game, "actions", language, theme)
    if of.is_empty:
        return of.nothing("action", "times", "player")
    data, labels = _in_rows(of, of.frame("actions"), "action", "action")
    return _seat_tiles(of, data, labels, "player", "action", "action_label")


def attacks(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """Who attacked whom. Dimensions: player, target, times."""
    of = GameData(game, "attacks", language, theme)
    if of.is_empty:
        return of.nothing("target", "times", "player")
    pairs = [(player, target) for player in of.colours for target in of.colours if player != target]
    cells = pd.MultiIndex.from_tuples(pairs, names=["player", "target"])
    made = of.frame("attacks").groupby(["player", "target"]).size()
    data = made.reindex(cells, fill_value=0).reset_index(name="times")
    return _seat_tiles(
        of, data.assign(row=of.seats(data.player)), list(of.colours), "target", "attacker", "target"
    )


def times(game: Game, *, language: str = "en", theme: str = "light") -> Chart:
    """The time that each player took, without breaks. Dimensions: minutes, seconds, player, average."""
    of = GameData(game, "time", language, theme)
    if of.is_empty:
        return of.nothing("player", "minutes", "seconds")
    waits = of.frame("times").query("~is_break").groupby("player").seconds
    data = pd.DataFrame({"seconds": waits.sum(), "average": waits.mean().round().astype(int)})
    data = data.sort_values("seconds", ascending=False).reset_index()
    data = data.assign(minutes=(data.seconds / 60).round(1), row=range(len(data)))
    tips, axes = of.tips("minutes", "average"), of.axes("minutes", "player")
    return bars(data, of.colours, of.look, labels=list(data.player), value="minutes", tips=tips, **axes)
