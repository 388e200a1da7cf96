"""A device's key and its connection to the laptop."""

from companion.server.access import REFEREE_COOKIE
from companion.server.keys import keyring


def let_in(page):
    """Give a device on `server.room_url` the referee's key."""
    key = {"name": REFEREE_COOKIE, "value": keyring().current().referee}
    page.context.add_cookies([{**key, "domain": "room.test", "path": "/"}])


def cut_off(page):
    page.route("**/api/**", lambda route: route.abort())


def reconnect(tablet):
    tablet.page.unroute_all(behavior="ignoreErrors")
    tablet.page.evaluate("dispatchEvent(new Event('online'))")
    tablet.settle()
