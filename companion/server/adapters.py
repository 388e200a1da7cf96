"""This computer's addresses on its networks, read from the system without sending any packet."""

import ipaddress
import re
import subprocess
import sys
from functools import lru_cache
from pathlib import Path

import ifaddr

# These match an adapter's name on Linux and macOS, and its description or its name on Windows.
_TUNNEL = re.compile(
    r"^(u?tun|tap|wg|ppp|ipsec|zt|cscotun|gpd)|vpn|tunnel|wireguard|tailscale|zerotier|nordlynx"
    r"|anyconnect|pangp|fortinet",
    re.IGNORECASE | re.MULTILINE,
)
_GUESTS_ONLY = re.compile(
    r"^(docker|podman|br-|veth(?!ernet)|virbr|lx[cd]br|vmnet|vboxnet)|virtualbox|vmware"
    r"|\((wsl|default switch)",
    re.IGNORECASE | re.MULTILINE,
)
_BRIDGE = re.compile(r"^bridge|virtual", re.IGNORECASE | re.MULTILINE)
"""A virtual machine's network, or else a hotspot that this computer makes."""

_DEFAULT_ROUTE = {
    "linux": r"^(?P<adapter>\S+)\s+0{8}\s+\w+\s+\w+\s+\d+\s+\d+\s+(?P<metric>\d+)\s+0{8}\s",
    "darwin": r"^default +[\d.]+ +\w+ +(?:\d+ +\d+ +)?(?P<adapter>\w+)(?P<metric>)",
    "win32": r"^ *0\.0\.0\.0 +0\.0\.0\.0 +[\d.]+ +(?P<adapter>[\d.]+) +(?P<metric>\d+)",
}


def _routing_table() -> str:
    """As the system prints it, or empty if it will not."""
    command = ["/usr/sbin/netstat" if sys.platform == "darwin" else "netstat", "-rn"]
    try:
        if sys.platform == "linux":
            table = Path("/proc/net/route").read_bytes()
        else:
            table = subprocess.run(command, capture_output=True, timeout=3).stdout
    except (OSError, subprocess.TimeoutExpired):
        return ""
    return table.decode(errors="replace")


@lru_cache(maxsize=1)
def _default_routes(_addresses: frozenset[str]) -> list[str]:
    """Their adapters' names, or addresses on Windows, with the preferred route first.

    The table is read again only when the computer's addresses have changed.
    """
    pattern = _DEFAULT_ROUTE.get(sys.platform, _DEFAULT_ROUTE["darwin"])
    routes = re.finditer(pattern, _routing_table(), re.MULTILINE)
    return [route["adapter"] for route in sorted(routes, key=lambda r: int(r["metric"] or 0))]


def addresses() -> list[str]:
    """Those that another device may reach, the likeliest first. IPv6 ones are too long to type.

    The order is: a default route that is no tunnel, other real adapters, tunnels, bridges.
    """
    found = {
        each.ip: (adapter, each)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str)
    }
    routes = _default_routes(frozenset(found))
    ranked = []
    for host, (adapter, each) in found.items():
        address, names = ipaddress.ip_address(host), f"{adapter.nice_name}\n{each.nice_name}"
        route = next((n for n, way in enumerate(routes) if way in (adapter.name, host)), None)
        if address.is_loopback or address.is_link_local:
            continue
        if _TUNNEL.search(names) or each.network_prefix == 32:
            kind = 2
        elif route is not None:
            kind = 0
        elif _GUESTS_ONLY.search(names):
            continue
        else:
            kind = 3 if _BRIDGE.search(names) else 1
        home = host.startswith("192.168.")
        ranked.append((kind, route is None, route, not home, not address.is_private, host))
    return [rank[-1] for rank in sorted(ranked)]
