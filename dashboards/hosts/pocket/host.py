"""What the pocket edition gives its pages."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from companion.analytics.intervals import wilson
from companion.library.past import PastGame, Selection
from dashboards.host import Figures, HistoryFigures
from dashboards.hosts.download_addresses import DownloadAddresses
from dashboards.hosts.pocket.device import DeviceStorage
from dashboards.hosts.pocket.tasks import Backlog, DeferredTasks
from dashboards.ui.tasks import Tasks

# The rest needs pandas, Bokeh or a second screen.
_OFFERED = {"history.games", "history.players", "chart.score_by_move", "report.xlsx"}


class PocketHost:
    downloads = DownloadAddresses()
    phones = None

    def __init__(self, browser_storage: DeviceStorage, backlog: Backlog) -> None:
        self.browser_storage, self._backlog = browser_storage, backlog

    def offers(self, feature: str) -> bool:
        return feature in _OFFERED

    def tasks(self) -> Tasks:
        return DeferredTasks(self._backlog)

    def history_figures(self, games: Sequence[PastGame], selection: Selection) -> HistoryFigures:
        return lambda view, focus, preferences: Figures(win_rows(games))


def win_rows(games: Sequence[PastGame]) -> list[dict[str, Any]]:
    """Each player's wins, whoever played most first."""
    shares: dict[str, list[float]] = defaultdict(list)
    for game in games:
        for player, share in zip(game.players, game.shares_of_win, strict=True):
            if player is not None:
                shares[player] += [] if share is None else [share]
    rows = []
    for player, own in sorted(shares.items(), key=lambda pair: (-len(pair[1]), pair[0])):
        wins, n = sum(own), len(own)
        row: dict[str, Any] = {"label": player, "n": n, "wins": wins}
        if n:
            row["win_rate"], (row["low"], row["high"]) = wins / n, wilson(wins, n)
        rows.append(row)
    return rows
