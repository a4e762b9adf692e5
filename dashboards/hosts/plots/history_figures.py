"""The table and the chart of each view. Every row gets a `label`."""

from collections.abc import Sequence

import pandas as pd

from companion.analytics.history import HistoryFrames
from companion.analytics.history_rates import FEWEST_GAMES
from companion.analytics.piece_labels import piece_labels
from companion.library.past import PastGame, Selection
from companion.wording.names import civilization_name
from companion.wording.words import words_in
from dashboards.charts.history import MOST_LINES, rate_chart, rating_chart, share_chart, style_chart
from dashboards.charts.looks import Chart, Look, untitled
from dashboards.host import Figures, HistoryFigures
from dashboards.ui.screen import Preferences

MOST_CHARTED = 12  # rows of a chart of rates


def figures_of(
    frames: HistoryFrames, view: str, focus: str, look: Look, games: Sequence[PastGame] = ()
) -> tuple[pd.DataFrame, Chart | None]:
    """`games` are those behind the frames, which label unnamed pieces in English."""
    words, table = look.words, getattr(frames, view)
    if view in ("head_to_head", "style"):
        table = table[table["player"] == focus]
    if table.empty:
        return table, None
    title, axis = words(f"history.question.{view}", name=focus), words(f"history.axis.{view}")
    match view:
        case "ratings":
            latest = table.drop_duplicates("player", keep="last")
            busiest = latest.sort_values("n", ascending=False, kind="stable")["player"]
            drawn = list(dict.fromkeys([focus, *busiest]))[:MOST_LINES]
            latest = latest.assign(label=latest["player"], settled=latest["n"] >= FEWEST_GAMES)
            latest = latest.sort_values(["settled", "rating"], ascending=False)
            return latest, rating_chart(table, drawn, look, title)
        case "style":
            table = table.assign(label=[words(f"action.{action}") for action in table["action"]])
            return table, style_chart(table, look, title, axis)
        case "endings" | "tiebreaks":
            table = table.assign(label=[words(f"history.{view}.{each}") for each in table.iloc[:, 0]])
            return table, share_chart(table, look, title, axis)
        case "seat_order":
            seats = zip(table["order"], table["player_count"], strict=True)
            labels = [words("history.seat", order=order, players=players) for order, players in seats]
        case "civilizations":
            labels = [civilization_name(words, name) for name in table["civilization"]]
        case "advisors" | "cards":
            english, own = piece_labels(words_in(), games), piece_labels(words, games)
            translated = {english[key]: label for key, label in own.items()}
            labels = [translated.get(name, name) for name in table.iloc[:, 0]]
        case _:
            labels = list(table["player" if view == "players" else "opponent"])
    table = table.assign(label=labels)
    rated = table[table["n"] > 0].head(MOST_CHARTED)
    return table, None if rated.empty else rate_chart(rated, look, title, axis)


def history_figures(games: Sequence[PastGame], selection: Selection) -> HistoryFigures:
    frames = HistoryFrames(games, selection)

    def figures(view: str, focus: str, preferences: Preferences) -> Figures:
        table, chart = figures_of(frames, view, focus, Look(preferences.language, preferences.theme), games)
        rows = [
            {str(column): value for column, value in row.items() if value == value}  # NaN is unknown
            for row in table.to_dict("records")
        ]
        if chart is None:
            return Figures(rows)
        title, figure = untitled(chart)
        return Figures(rows, title, figure, len(rows) <= MOST_CHARTED)

    return figures
