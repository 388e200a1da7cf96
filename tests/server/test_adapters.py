"""Which address is offered, for model-written adapters and routing tables of each system."""

import sys

import ifaddr
import pytest

from companion.server import adapters

LINUX_HEAD = "Iface\tDestination\tGateway \tFlags\tRefCnt\tUse\tMetric\tMask\t\tMTU\tWindow\tIRTT\n"


def linux_routes(**metrics):
    row = "{}\t00000000\t0100000A\t0003\t0\t0\t{}\t00000000\t0\t0\t0\n"
    local = "virbr0\t007AA8C0\t00000000\t0001\t0\t0\t0\t00FFFFFF\t0\t0\t0\n"
    return LINUX_HEAD + local + "".join(row.format(*each) for each in metrics.items())


def windows_routes(*routes):
    row = "          0.0.0.0          0.0.0.0         10.0.0.1    {:>13}     {}\r\n"
    head = "Route attive:\r\n     Indirizzo rete       Mask      Gateway  Interfaccia Metrica\r\n"
    local = "     192.168.56.0    255.255.255.0         On-link      192.168.56.1    281\r\n"
    return head + "".join(row.format(*each) for each in routes) + local


MACOS_ROUTES = """Destination        Gateway            Flags               Netif Expire
default            10.8.0.1           UGScg               utun4
default            10.0.0.1           UGScIg                en0
default            link#22            UCSIg           bridge100      !
192.168.64         link#22            UC              bridge100      !

Internet6:
default            fe80::%utun0       UGcIg               utun0
"""

# An address, and the adapter's name. On Windows, its description and then its name.
LINUX = {
    "127.0.0.1": ["lo"],
    "172.17.0.1": ["docker0"],
    "192.168.122.1": ["virbr0"],
    "169.254.7.7": ["eth0"],
    ("fe80::1", 0, 2): ["eth0"],
}
WIFI = {"10.0.0.4": ["wlan0"]}
MACOS = {"192.168.64.1": ["bridge100"], "10.8.0.2": ["utun4"], "192.168.7.2": ["en5"]}
WINDOWS = {
    "192.168.56.1": ["VirtualBox Host-Only Ethernet Adapter", "Ethernet 2"],
    "192.168.208.1": ["Hyper-V Virtual Ethernet Adapter", "vEthernet (WSL (Hyper-V firewall))"],
    "172.20.0.1": ["Hyper-V Virtual Ethernet Adapter #2", "vEthernet (Default Switch)"],
}
WINDOWS_WIFI = {"10.0.0.4": ["Intel(R) Wi-Fi 6 AX201 160MHz", "Wi-Fi"]}

CASES = {
    "linux": ("linux", LINUX | WIFI, linux_routes(wlan0=600), ["10.0.0.4"]),
    "linux, with a cable preferred to Wi-Fi": (
        "linux",
        {"192.168.1.2": ["wlan0"], "10.0.0.9": ["eth1"]},
        linux_routes(wlan0=600, eth1=100),
        ["10.0.0.9", "192.168.1.2"],
    ),
    "linux, with a VPN": (
        "linux",
        LINUX | WIFI | {"192.168.9.2": ["tun0"]},
        linux_routes(tun0=50),
        ["10.0.0.4", "192.168.9.2"],
    ),
    "linux, on Wi-Fi with no gateway": ("linux", LINUX | WIFI, linux_routes(), ["10.0.0.4"]),
    "linux, on no network": ("linux", LINUX, linux_routes(), []),
    "macOS, with a VPN": (
        "darwin",
        MACOS | {"10.0.0.4": ["en0"]},
        MACOS_ROUTES,
        ["10.0.0.4", "192.168.7.2", "10.8.0.2", "192.168.64.1"],
    ),
    "macOS, with no routing table": (
        "darwin",
        MACOS,
        "",
        ["192.168.7.2", "10.8.0.2", "192.168.64.1"],
    ),
    "windows": ("win32", WINDOWS | WINDOWS_WIFI, windows_routes(("10.0.0.4", 35)), ["10.0.0.4"]),
    "windows, with a VPN": (
        "win32",
        WINDOWS | WINDOWS_WIFI | {"192.168.9.2": ["TAP-Windows Adapter V9", "Ethernet 3"]},
        windows_routes(("192.168.9.2", 1), ("10.0.0.4", 35)),
        ["10.0.0.4", "192.168.9.2"],
    ),
    "windows, whose network comes through Hyper-V": (
        "win32",
        {
            "192.168.7.2": ["Realtek USB GbE Family Controller", "Ethernet"],
            "10.0.0.4": ["Hyper-V Virtual Ethernet Adapter #3", "vEthernet (External)"],
        },
        windows_routes(("10.0.0.4", 25)),
        ["10.0.0.4", "192.168.7.2"],
    ),
    "windows, on no network": ("win32", WINDOWS, windows_routes(), []),
}


@pytest.mark.parametrize(("system", "names", "routes", "offered"), CASES.values(), ids=CASES)
def test_the_address_in_real_use_comes_first(monkeypatch, system, names, routes, offered):
    found = [ifaddr.Adapter(n[0], n[0], [ifaddr.IP(ip, 24, n[-1])]) for ip, n in names.items()]
    with monkeypatch.context() as patch:
        patch.setattr(ifaddr, "get_adapters", lambda: found)
        patch.setattr(adapters, "_routing_table", lambda: routes)
        patch.setattr(adapters, "_default_routes", adapters._default_routes.__wrapped__)
        patch.setattr(sys, "platform", system)
        assert adapters.addresses() == offered
