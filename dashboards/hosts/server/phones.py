"""The server's switch for phones."""

from collections.abc import Callable

from dashboards.hosts.server.listener import Listener
from dashboards.hosts.server.network import LOOPBACK, lan_addresses


class ServerPhones:
    def __init__(self, listener: Listener) -> None:
        self._listener = listener
        self._watchers: list[Callable[[], None]] = []

    @property
    def are_on(self) -> bool:
        return self._listener.on_lan

    @property
    def own_origin(self) -> str:
        return f"http://{LOOPBACK}:{self._listener.port}"

    def origins(self) -> list[str]:
        return [f"http://{address}:{self._listener.port}" for address in lan_addresses()]

    def turn(self, *, on: bool) -> None:
        if on == self.are_on:  # another tab got there first
            return
        try:
            (self._listener.open_to_lan if on else self._listener.close_to_lan)()
        finally:  # phones are off even if the port was then lost
            if on == self.are_on:
                for changed in list(self._watchers):
                    changed()

    def watch(self, changed: Callable[[], None]) -> Callable[[], None]:
        self._watchers.append(changed)
        return lambda: self._watchers.remove(changed)
