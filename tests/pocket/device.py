"""One tablet with the pocket edition, kept open across tests, since Python is slow to start."""

from contextlib import contextmanager, suppress
from urllib.parse import urlencode

from playwright.sync_api import Error, expect

from tests.browser.tablet import centre
from tests.chromium import CLOCK
from tests.pocket.hosting import Host

TABLET = {"width": 1180, "height": 820}
_MODULES = """async () => {
  const script = document.querySelector("script[src$='screens/main.js']").src;
  const names = ["main.js", "../status.js", "../transport.js"];
  const modules = await Promise.all(names.map((name) => import(new URL(name, script))));
  window.app = Object.assign({}, ...modules);
}"""
# What tests replace, and put back for the next.
_KEEP = """() => {
  const [{ setTimeout }, { animate }, status] = [window, Element.prototype, { ...app.status }];
  window.afresh = () => {
    Object.assign(window, { setTimeout });
    Object.assign(Element.prototype, { animate });
    delete navigator.share, delete navigator.canShare, delete navigator.wakeLock;
    const shown = performance.now();
    delete performance.now;
    const real = performance.now.bind(performance), ahead = shown - real() + 10_000;
    performance.now = () => real() + ahead;
    if (document.fullscreenElement) document.exitFullscreen();
    for (const dialog of document.querySelectorAll("dialog")) dialog.close();
    localStorage.clear();
    document.documentElement.dataset.theme = "dark";
    app.report({ ...status, storage: "persistent" });
  };
}"""
_ASK = """([table, action, body]) => {
  const sent = typeof body === "string" ? new Blob([body]) : (body ?? undefined);
  return app.pocketTransport("en").ask(table, action, sent);
}"""


def ready(page):
    """Wait for Python, and put the site's own modules in `window.app`."""
    page.evaluate(_MODULES)
    page.wait_for_function("app.status.engine !== 'starting'", timeout=180_000)
    assert page.evaluate("app.status.fault") == ""


class Device:
    def __init__(self, page, host):
        self.page, self.host = page, host
        page.goto(f"{host.url}?page=about")
        ready(page)
        page.evaluate(_KEEP)
        self._touch = page.context.new_cdp_session(page)
        page.context.new_cdp_session = lambda _: self._touch  # One hand, for `afresh` to lift.

    def reload(self):
        self.page.reload()
        ready(self.page)
        self.page.evaluate(_KEEP)

    def ask(self, table, action, body=None):
        """A text is sent as a file."""
        return self.page.evaluate(_ASK, [table, action, body])

    def go(self, **query):
        self.page.evaluate("(to) => app.router.host.go(to)", f"{self.host.url}?{urlencode(query)}")

    def drag(self, piece, to):
        (x0, y0), (x1, y1) = centre(piece), centre(to)
        for kind, part in (("touchStart", 0), ("touchMove", 0.5), ("touchMove", 1)):
            point = {"x": x0 + (x1 - x0) * part, "y": y0 + (y1 - y0) * part}
            self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": [point]})
        self._touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    def report(self, **status):
        self.page.evaluate("(status) => app.report(status)", status)

    def afresh(self):
        """All but the saved tables and decks is as on a first visit."""
        self.host.start()
        with suppress(Error):  # No finger was left down.
            self._touch.send("Input.dispatchTouchEvent", {"type": "touchCancel", "touchPoints": []})
        self.page.set_viewport_size(TABLET)
        self.page.emulate_media(reduced_motion="no-preference")
        self.page.evaluate(f"afresh(); {CLOCK.read_text('utf-8')}; 0")
        self.go(page="about")
        expect(self.page.locator(".about-device")).to_be_visible()


@contextmanager
def device_on(browser, site):
    """Yields the device and the list of its script errors."""
    faults = []
    with (
        Host(site) as host,
        browser.new_context(viewport=TABLET, has_touch=True, locale="en-GB") as context,
    ):
        context.set_default_timeout(20_000)
        context.add_init_script(path=CLOCK)
        context.on("weberror", lambda fault: faults.append(fault.error.stack or str(fault.error)))
        yield Device(context.new_page(), host), faults
