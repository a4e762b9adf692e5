"""The rows and the chart of each view of the history page."""

from collections.abc import Callable, Sequence

from companion.analytics.history import HistoryFrames
from companion.library.past import PastGame, Selection
from dashboards import charts
from dashboards.charts.history import MOST_LINES
from dashboards.charts.history_data import MOST_CHARTED, HistoryData, busiest
from dashboards.charts.looks import Chart, untitled
from dashboards.host import Figures, HistoryFigures
from dashboards.pages.history.views import OF_ONE_PLAYER
from dashboards.ui.screen import Preferences


def history_figures(
    games: Sequence[PastGame], selection: Selection, draw: Callable[[Chart], object] = untitled
) -> HistoryFigures:
    frames = HistoryFrames(games, selection)

    def figures(view: str, focus: str, preferences: Preferences) -> Figures:
        look = {"language": preferences.language, "theme": preferences.theme}
        data = HistoryData(frames, view, **look, player=focus)
        rows = [
            {str(column): value for column, value in row.items() if value == value}  # NaN is unknown
            for row in data.table.to_dict("records")
        ]
        if not any(row["n"] for row in rows):
            return Figures(rows)
        whose: list[object] = [focus] * (view in OF_ONE_PLAYER)
        if view == "ratings":
            whose = [list(dict.fromkeys([focus, *busiest(frames.ratings)]))[:MOST_LINES]]
        figure = draw(getattr(charts, view)(frames, *whose, **look))
        return Figures(rows, data.title, figure, len(rows) <= MOST_CHARTED)

    return figures
