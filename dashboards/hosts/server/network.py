"""This machine's addresses and ports. Nothing here sends a packet."""

import socket
from ipaddress import IPv4Address

import psutil
from tornado.netutil import bind_sockets

from companion.errors import CompanionError

DEFAULT_PORT = 8765
_VIRTUAL = (
    "docker",
    "br-",
    "veth",
    "virbr",
    "vmnet",
    "vboxnet",
    "vethernet",
    "tun",
    "utun",
    "tailscale",
    "wg",
)


def lan_addresses() -> list[str]:
    """The likeliest to be the home network first."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = [
        (name.lower().startswith(_VIRTUAL), not entry.address.startswith("192.168."), entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET and not IPv4Address(entry.address).is_loopback
    ]
    return [address for *_, address in sorted(found)]


def listen(port: int | None, *, lan: bool) -> list[socket.socket]:
    """On the port asked for; without one, on the default or the next that is free."""
    ports = [*range(DEFAULT_PORT, DEFAULT_PORT + 20), 0] if port is None else [port]
    cause = None
    for candidate in ports:
        try:
            return bind_sockets(candidate, "0.0.0.0" if lan else "127.0.0.1", socket.AF_INET)
        except OSError as error:
            cause = error.strerror
    raise CompanionError("port_taken", {"port": ports[0], "cause": cause})
