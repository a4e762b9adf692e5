"""What the server gives its pages."""

from collections.abc import Sequence

from companion.library.past import PastGame, Selection
from dashboards.host import BrowserStorage, HistoryFigures, Phones
from dashboards.hosts.download_addresses import DownloadAddresses
from dashboards.hosts.server.worker import ServerTasks
from dashboards.ui.tasks import Tasks


class ServerHost:
    downloads = DownloadAddresses()
    phones: Phones | None = None  # until the server listens
    browser_storage: BrowserStorage | None = None

    def offers(self, feature: str) -> bool:
        return True

    def tasks(self) -> Tasks:
        return ServerTasks()

    def history_figures(self, games: Sequence[PastGame], selection: Selection) -> HistoryFigures:
        from dashboards.hosts.plots.history_figures import history_figures  # pandas is slow to import

        return history_figures(games, selection)
