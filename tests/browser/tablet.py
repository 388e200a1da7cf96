"""A referee's finger on the board. It counts its taps and drags."""

import time

from playwright.sync_api import expect

from companion.rules.table.setup import new_setup
from companion.store.tables import open_store
from tests.effort import THOROUGH

NAMES = ["Ada", "Lev", "Gio", "Marta", "Noor", "Massimiliano", "Zoë", "Mary Ann", "Ivy", "Bo"]
PHONE = {"width": 390, "height": 720}
# The same board is on both pages, but Streamlit's takes three times the work to load.
PLAIN, IN_STREAMLIT = "/board", "/"
USUAL = IN_STREAMLIT if THOROUGH else PLAIN


def new_table(players=5, deck=None, commands=(), names=NAMES, **more):
    store = open_store()
    setup = new_setup(names[:players], rules=deck.rules if deck else (), **more)
    table_id = store.create(setup, deck)
    for command in commands:
        store.submit(table_id, command)
    return table_id


def centre(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


class Tablet:
    """Opens this table on the page `at` or, given none, takes the board that is on show."""

    def __init__(self, page, table_id=None, at=USUAL):
        self.page = page
        self.board = page.locator("main.board")
        self.taps = 0
        self._touch = page.context.new_cdp_session(page)
        if table_id:
            page.goto(f"{at}?table={table_id}")
        self.settle()

    @property
    def table_id(self):
        return self.page.url.split("table=")[1].split("&")[0]

    @property
    def saved(self):
        return open_store().load(self.table_id).table

    @property
    def line(self):
        cells = self.page.locator(".line .name, .line .gap").all_inner_texts()
        return " ".join("_" if cell == "empty" else cell for cell in cells)

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def comrade(self, name):
        return self.page.locator(".comrade", has=self.page.get_by_text(name, exact=True))

    def hp(self, name):
        return self.comrade(name).locator(".hp b")

    def settle(self):
        expect(self.page.locator(".line, .ending").first).to_be_visible()
        expect(self.board).to_have_attribute("data-waiting", "0")

    def _stand_still(self):
        """Skip to the end of the line's animations, for which nothing in the board waits."""
        self.page.evaluate(
            "document.querySelector('.line')?.getAnimations({subtree: true})"
            ".forEach((each) => each.finish())"
        )

    def tap(self, *targets, settle=True):
        for target in targets:
            self._stand_still()
            (target if hasattr(target, "tap") else self.button(target)).tap()
            self.taps += 1
            if settle:
                self.settle()

    def face(self, name):
        return self.comrade(name).locator(".face")

    def position(self, number):
        return self.page.locator(".line > :is(.comrade, .gap, .kommissar)").nth(number - 1)

    def _finger(self, kind, *points, **more):
        touches = [{"x": x, "y": y} for x, y in points]
        self._touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches, **more})

    def hold_over(self, name, position, wait_for_lift=False):
        """Drag a comrade to a position by touch, and keep the finger down."""
        self._stand_still()
        (x0, y0), (x1, y1) = centre(self.face(name)), centre(self.position(position))
        self._finger("touchStart", (x0, y0))
        if wait_for_lift:
            expect(self.comrade(name)).to_have_attribute("data-lifted", "")
        for part in (0.3, 0.6, 1):
            self._finger("touchMove", (x0 + (x1 - x0) * part, y0 + (y1 - y0) * part))
        expect(self.page.locator(".column").nth(position - 1)).to_contain_class("over")

    def move_over(self, button):
        self._finger("touchMove", centre(button))

    def let_go(self, settle=True):
        self._finger("touchEnd")
        self.taps += 1
        expect(self.page.locator(".column.over")).to_have_count(0)
        if settle:
            self.settle()

    def drum(self, spot, taps, ms):
        """Tap one spot several times, `ms` apart, with the screen keeping up in between."""
        self.page.evaluate("ms => hurry(ms)", ms)
        for _ in range(taps):
            self.page.touchscreen.tap(*spot)
            self.page.wait_for_function("new Promise(requestAnimationFrame)")
            self.settle()

    def swipe(self, spot, right, down):
        """One quick stroke. Timers are held back, so that a busy machine cannot make it a hold."""
        self.page.evaluate(
            "window.setTimeout = ((real) => (f, ms) => real(f, ms + 5000))(setTimeout); 0"
        )
        self._finger("touchStart", spot)
        for part in (0.2, 0.4, 0.6, 0.8, 1):
            self._finger("touchMove", (spot[0] + right * part, spot[1] + down * part))
        self._finger("touchEnd")

    def flick_then_tap(self, name, position, button):
        """As fast as a finger goes: nothing is waited for until the end."""
        (x0, y0), (x1, y1) = centre(self.face(name)), centre(self.position(position))
        spot, began = centre(self.button(button)), time.time()
        for step in range(7):
            point = x0 + (x1 - x0) * step / 6, y0 + (y1 - y0) * step / 6
            self._finger("touchMove" if step else "touchStart", point, timestamp=began + step / 100)
        self._finger("touchEnd", timestamp=began + 0.07)
        self._finger("touchStart", spot, timestamp=began + 0.15)
        self._finger("touchEnd", timestamp=began + 0.18)

    def drag(self, name, position):
        self.hold_over(name, position)
        self.let_go()

    def carry(self, button, position):
        """Drag a target or a card to a position."""
        self._stand_still()
        (x0, y0), (x1, y1) = centre(button), centre(self.position(position))
        self._finger("touchStart", (x0, y0))
        for point in ((x0, (y0 + y1) / 2), (x1, y1)):
            self._finger("touchMove", point)
        expect(self.page.locator(".column").nth(position - 1)).to_contain_class("over")
        self.let_go()

    def touch_together(self, *spots):
        touches = [{"x": x, "y": y, "id": n} for n, (x, y) in enumerate(spots)]
        for down in range(1, len(spots) + 1):
            event = {"type": "touchStart", "touchPoints": touches[:down]}
            self._touch.send("Input.dispatchTouchEvent", event)
        self._finger("touchEnd")
