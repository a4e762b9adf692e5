"""The server's host with no event loop: slow work is done at once."""

from dashboards.hosts.server.host import ServerHost
from dashboards.ui.tasks import Tasks


class PlainPhones:
    """A switch with no socket behind it."""

    own_origin = "http://127.0.0.1:8765"

    def __init__(self, are_on):
        self.are_on = are_on

    def origins(self):
        return ["http://table.test"]

    def turn(self, *, on):
        self.are_on = on

    def watch(self, changed):
        return lambda: None


class PlainHost(ServerHost):
    def __init__(self, *, phones_on=False):
        self.phones = PlainPhones(phones_on)

    def tasks(self):
        return Tasks()
