"""Which address goes in the QR code, on made-up machines. No test here may open a socket."""

import socket
import subprocess
from types import SimpleNamespace

import psutil
import pytest

from dashboards.hosts.server import network

LINUX = """Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT
eth1\t0038A8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0
eth0\t00000000\t0102A8C0\t0003\t0\t0\t1000\t00000000\t0\t0\t0
wlan0\t00000000\t0100000A\t0003\t0\t0\t600\t00000000\t0\t0\t0
"""
WINDOWS = """IPv4 Směrovací tabulka
Aktivní směrování:
       Cíl v síti   Síťová maska            Brána        Rozhraní Metrika
          0.0.0.0          0.0.0.0      192.168.2.1      192.168.2.7    281
          0.0.0.0          0.0.0.0         10.0.0.1        10.0.0.23     35
     192.168.56.0    255.255.255.0       Propojené      192.168.56.1     25
Trvalé trasy:
          0.0.0.0          0.0.0.0      192.168.2.1  Výchozí
"""
MAC = """Routing tables

Internet:
Destination        Gateway            Flags           Netif Expire
default            link#22            UCSIg       bridge100      !
default            10.0.0.1           UGScg             en0
default            192.168.2.1        UGScIg            en5

Internet6:
default            fe80::%utun0       UGcIg           utun0
"""


@pytest.fixture
def addresses_on(monkeypatch, tmp_path):
    def found(adapters, *, proc=None, netstat=None):
        def run(command, **options):
            if netstat is None:
                raise FileNotFoundError(command[0])
            return SimpleNamespace(stdout=netstat)

        if proc is not None:
            (tmp_path / "route").write_text(proc)
        entries = {
            name: [SimpleNamespace(family=socket.AF_INET, address=address)]
            for name, address in adapters.items()
        }
        with monkeypatch.context() as patch:
            patch.setattr(network, "_LINUX_ROUTES", tmp_path / "route", raising=False)
            patch.setattr(subprocess, "run", run)
            patch.setattr(psutil, "net_if_addrs", lambda: entries)
            patch.setattr(psutil, "net_if_stats", lambda: dict.fromkeys(adapters, SimpleNamespace(isup=True)))
            patch.delattr(socket, "socket")
            return network.lan_addresses()

    return found


@pytest.mark.parametrize(
    ("names", "routes"),
    [
        (("eth1", "eth2", "eth0", "wlan0"), {"proc": LINUX}),
        (("Ethernet 2", "Ethernet 3", "Ethernet", "vEthernet (External)"), {"netstat": WINDOWS}),
        (("bridge100", "en7", "en5", "en0"), {"netstat": MAC}),
    ],
    ids=["linux", "windows", "mac"],
)
def test_the_address_of_the_default_route_comes_first(addresses_on, names, routes):
    adapters = dict(zip(names, ("192.168.56.1", "169.254.3.4", "192.168.2.7", "10.0.0.23"), strict=True))
    assert addresses_on(adapters, **routes) == ["10.0.0.23", "192.168.2.7", "192.168.56.1", "169.254.3.4"]


def test_with_no_route_to_go_by_virtual_and_self_assigned_addresses_come_last(addresses_on):
    adapters = {
        "VMware Network Adapter VMnet8": "192.168.17.1",
        "VirtualBox Host-Only Network": "192.168.56.1",
        "Ethernet": "169.254.3.4",
        "Wi-Fi": "172.20.10.2",
        "Loopback": "127.0.0.1",
    }
    assert addresses_on(adapters) == ["172.20.10.2", "192.168.17.1", "192.168.56.1", "169.254.3.4"]


def test_a_vpn_that_takes_the_default_route_is_not_where_phones_are(addresses_on):
    routes = LINUX + "tun0\t00000000\t0100080A\t0003\t0\t0\t50\t00000000\t0\t0\t0\n"
    assert addresses_on({"tun0": "10.8.0.2", "wlan0": "10.0.0.23"}, proc=routes)[0] == "10.0.0.23"
