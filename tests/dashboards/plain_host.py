"""The server's host with no event loop: slow work is done at once."""

from dashboards.hosts.server.host import ServerHost
from dashboards.ui.tasks import Tasks


class PlainHost(ServerHost):
    def tasks(self):
        return Tasks()
