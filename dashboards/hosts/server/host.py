"""What the server gives its pages."""

from collections.abc import Sequence
from urllib.parse import urlencode

from companion.library.past import PastGame, Selection
from dashboards.addresses import address_of
from dashboards.host import HistoryFigures, Phones
from dashboards.hosts.server.worker import ServerTasks
from dashboards.ui.tasks import Tasks

BLANK_BOX = "blank"


class ServerDownloads:
    def record(self, game_id: str, key: str) -> str:
        return address_of("/record", game_id, key)

    def report(self, game_id: str, key: str, file: str) -> str:
        return address_of("/download", game_id, key, file=file)

    def box(self, box: int | None, file_type: str) -> str:
        return "/box-file?" + urlencode({"box": BLANK_BOX if box is None else box, "as": file_type})

    def library(self) -> str:
        return "/export"


class ServerHost:
    downloads = ServerDownloads()
    phones: Phones | None = None  # until the server listens

    def tasks(self) -> Tasks:
        return ServerTasks()

    def history_figures(self, games: Sequence[PastGame], selection: Selection) -> HistoryFigures:
        from dashboards.hosts.plots.history_figures import history_figures  # pandas is slow to import

        return history_figures(games, selection)
