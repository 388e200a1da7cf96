"""Listening at an address, and telling the terminal where the app is."""

import io
import socket

import segno

from companion.errors import InputError
from companion.locale import Translator
from companion.server.access import is_loopback, referee_path
from companion.server.keys import keyring

EVERY_ADDRESS = ("", "0.0.0.0", "::")


def origin(host: str, port: int, scheme: str = "http") -> str:
    """`http://host:port`."""
    return f"{scheme}://[{host}]:{port}" if ":" in host else f"{scheme}://{host}:{port}"


def listen(host: str, port: int) -> socket.socket:
    """A listening socket whose connections send without delay."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.create_server((host, port), family=family, dualstack_ipv6=host == "::")
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def cannot_listen(host: str, port: int, error: Exception) -> InputError:
    """Words an error that `listen` raised."""
    cause = str(getattr(error, "strerror", None) or error).split(" (while")[0]
    return InputError(
        "Cannot listen on {host}, port {port}: {cause}.", host=host, port=port, cause=cause
    )


def own_address(listening_on: str, port: int, scheme: str = "http") -> str:
    """The address at which a browser on this machine is the referee."""
    if listening_on in EVERY_ADDRESS:
        return origin("127.0.0.1", port, scheme)
    address = origin(listening_on, port, scheme)
    return address if is_loopback(listening_on) else address + referee_path()


def greeting(tr: Translator, here: str, origins: list[str], *, is_open: bool) -> str:
    """What the terminal shows at the start: where the app is, and how a tablet gets in."""
    lines = [tr("Front Line Companion is at {address}", address=here), ""]
    if origins:
        picture = io.StringIO()
        segno.make(origins[0] + referee_path()).terminal(picture, compact=True, border=2)
        lines += [tr("Scan this with the referee's tablet:"), ""]
        # White on black whatever the terminal's colours, or the code would be a negative.
        lines += [f"\x1b[97;40m{row}\x1b[0m" for row in picture.getvalue().splitlines()]
        code = keyring().current().spaced_code
        form = f"{origins[0]}/join"
        lines += ["", tr("Or open {address} and type the code {code}", address=form, code=code)]
        if origins[1:]:
            lines.append(tr("Other addresses: {addresses}", addresses=", ".join(origins[1:])))
    elif not is_open:
        lines.append(
            tr("Only this computer can reach it until you press “Connect a device” in the app.")
        )
    else:
        lines.append(tr("This computer is on no network, so no other device can reach it yet."))
    lines.append(tr("Ctrl-C stops it."))
    return "\n" + "".join(f"  {line}\n" for line in lines)
