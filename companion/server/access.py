"""Who is asking: the referee, a seat or a watcher of one table, the TV, or a stranger."""

import ipaddress
from collections.abc import Mapping
from urllib.parse import parse_qsl, urlencode, urlsplit

from starlette.requests import HTTPConnection

from companion.server.keys import keyring
from companion.service.dealt.seat_links import holder_tag
from companion.service.request import REFEREE, STRANGER, TV, Viewer
from companion.store.model import Saved

REFEREE_COOKIE = "frontline_key"
WATCH_COOKIE = "frontline_watch"
TV_COOKIE = "frontline_tv"
TV_PAGE = "/tv"

_PROXY_HEADERS = frozenset(
    {"forwarded", "via", "x-real-ip", "x-client-ip", "true-client-ip", "cf-connecting-ip"}
)


def is_loopback(host: str | None) -> bool:
    """Whether this name or address can only mean the machine itself."""
    if host == "localhost":
        return True
    try:
        address = ipaddress.ip_address(host or "")
    except ValueError:
        return False
    return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def is_same_origin(connection: HTTPConnection) -> bool:
    """False if a page of another site made this request."""
    origin = connection.headers.get("origin")
    if origin is None:
        return True
    host = connection.headers.get("host", "").lower()
    return origin.lower() in (f"http://{host}", f"https://{host}")


def is_local(connection: HTTPConnection) -> bool:
    """Whether this came straight from the serving machine, addressed to the serving machine."""
    if connection.client is None or not is_loopback(connection.client.host):
        return False
    # Browsers never speak HTTP/1.0, but a proxy that adds no header of its own often does.
    if connection.scope.get("http_version") == "1.0":
        return False
    for name in connection.headers:
        if name in _PROXY_HEADERS or name.startswith("x-forwarded-"):
            return False
    try:
        host = urlsplit("//" + connection.headers.get("host", "")).hostname
    except ValueError:
        return False
    return is_loopback(host) and is_same_origin(connection)


def link_in(page: Mapping[str, str]) -> str | None:
    """The seat's link or the watch link that a page's address is, as the cookie keeps it."""
    if "play" in page:
        return f"{page.get('table', '')}.{page['play']}.{page.get('seat', '')}"
    return f"{page.get('table', '')}.{page['watch']}" if "watch" in page else None


def identify(local: bool, cookies: Mapping[str, str], page: Mapping[str, str]) -> Viewer:
    """The viewer with these cookies, on a page whose address has these parameters.

    A page opened by a link can do only what the link can, even in the referee's own browser.
    """
    keys, link = keyring().current(), link_in(page)
    if link is None and local:
        return REFEREE
    if link is None and keys.opens(cookies.get(REFEREE_COOKIE, "")):
        return Viewer(referee=True, admission=keys.admission)
    table_id, _, key = (link or cookies.get(WATCH_COOKIE, "")).partition(".")
    seat_key, _, seat = key.partition(".")
    if (holder := keys.holder_of(table_id, seat, seat_key)) is not None:
        return Viewer(watching=table_id, seat=int(seat), holder=holder, replaced=keys.replaced)
    return Viewer(watching=table_id) if keys.shows(table_id, key) else STRANGER


def has_tv_key(connection: HTTPConnection) -> bool:
    return keyring().current().opens_tv(connection.cookies.get(TV_COOKIE, ""))


def viewer_of(connection: HTTPConnection) -> Viewer:
    """The viewer behind a request that a page or a program made.

    The TV's page has only the TV's rights, even in the referee's own browser.
    """
    if not is_same_origin(connection):
        return STRANGER
    page, _, query = connection.headers.get("referer", "").partition("?")
    if page.endswith(TV_PAGE):
        return TV if has_tv_key(connection) else STRANGER
    viewer = identify(is_local(connection), connection.cookies, dict(parse_qsl(query)))
    return TV if viewer == STRANGER and not page and has_tv_key(connection) else viewer


def referee_path(table_id: str | None = None) -> str:
    """The address that makes a device the referee, and then opens a table if one is given."""
    query = {"key": keyring().current().referee}
    if table_id:
        query["table"] = table_id
    return f"/join?{urlencode(query)}"


def seat_path(saved: Saved, seat: int) -> str:
    """The address that plays this one seat, for the person who holds it now."""
    keys = keyring().current()
    key = keys.seat_key(saved.id, str(seat), holder_tag(saved, seat, keys.replaced))
    return "/?" + urlencode({"table": saved.id, "seat": seat, "play": key})


def tv_path() -> str:
    """The address that makes a device the room's TV."""
    return f"{TV_PAGE}?{urlencode({'key': keyring().current().tv_key})}"


def watch_path(table_id: str) -> str:
    """The address that shows this one table and changes nothing."""
    return "/?" + urlencode({"table": table_id, "watch": keyring().current().watch_key(table_id)})
