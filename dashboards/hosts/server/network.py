"""This machine's addresses and ports. Nothing here sends a packet."""

import re
import socket
import subprocess
from contextlib import suppress
from ipaddress import IPv4Address
from pathlib import Path

import psutil
from tornado.netutil import bind_sockets

from companion.errors import CompanionError

DEFAULT_PORT = 8765
LOOPBACK, EVERY_ADDRESS = "127.0.0.1", "0.0.0.0"
_TUNNELS = ("tun", "utun", "tailscale", "wg")
_VIRTUAL = ("docker", "br-", "bridge", "veth", "virbr", "vmnet", "vmware", "vboxnet", "virtualbox")
_LINUX_ROUTES = Path("/proc/net/route")


def _default_routes() -> list[str]:
    """The interface of each, by name or on Windows by address. The one in use is first."""
    with suppress(OSError):
        rows = [line.split() for line in _LINUX_ROUTES.read_text(errors="replace").splitlines()[1:]]
        defaults = sorted((int(row[6]), row[0]) for row in rows if row[1] == row[7] == "00000000")
        return [name for _, name in defaults]
    with suppress(OSError, subprocess.TimeoutExpired):
        table = subprocess.run(
            ["netstat", "-rn"], capture_output=True, errors="replace", timeout=2, check=False
        ).stdout
        on_windows = re.findall(r"^ *0\.0\.0\.0 +0\.0\.0\.0 .* ([\d.]+) +(\d+) *$", table, re.MULTILINE)
        on_mac = re.findall(r"^default +[\d.]+ +\w+[ \d]+(\w+)", table, re.MULTILINE)
        return [address for address, _ in sorted(on_windows, key=lambda route: int(route[1]))] + on_mac
    return []


def lan_addresses() -> list[str]:
    """The likeliest to be the home network first: that of the default route, unless a VPN has taken it."""
    up = {name for name, stats in psutil.net_if_stats().items() if stats.isup}
    found = {
        entry.address: name
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET and not IPv4Address(entry.address).is_loopback
    }
    routes = _default_routes() if len(found) > 1 else []

    def unlikeliness(address: str) -> tuple[int, ...]:
        name = found[address]
        return (
            IPv4Address(address).is_link_local,
            name.lower().startswith(_TUNNELS),
            next((place for place, way in enumerate(routes) if way in (name, address)), len(routes)),
            name.lower().startswith(_VIRTUAL),
            not address.startswith("192.168."),
        )

    return sorted(sorted(found), key=unlikeliness)


def bind(port: int, *, lan: bool) -> list[socket.socket]:
    return bind_sockets(port, EVERY_ADDRESS if lan else LOOPBACK, socket.AF_INET)


def listen(port: int | None, *, lan: bool) -> list[socket.socket]:
    """On the port asked for; without one, on the default or the next that is free."""
    ports = [*range(DEFAULT_PORT, DEFAULT_PORT + 20), 0] if port is None else [port]
    cause = None
    for candidate in ports:
        try:
            return bind(candidate, lan=lan)
        except OSError as error:
            cause = error.strerror
    raise CompanionError("port_taken", {"port": ports[0], "cause": cause})
