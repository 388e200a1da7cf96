"""A finger on the board. Every touch goes through it, and is counted."""

import math
import time
from collections import Counter

from playwright.sync_api import Locator, Page

Point = tuple[float, float]

_CENTRE = """(control) => {
  const { x, y, width, height } = control.getBoundingClientRect();
  const spot = [x + width / 2, y + height / 2];
  return [spot, control.contains(document.elementFromPoint(...spot))];
}"""
_SWIPE = """(control) => {
  const scrolls = (each) => /auto|scroll/.test(getComputedStyle(each).overflow)
    && (each.scrollWidth > each.clientWidth || each.scrollHeight > each.clientHeight);
  let list = control.parentElement;
  while (!scrolls(list)) list = list.parentElement;
  const [box, wanted] = [list, control].map((each) => each.getBoundingClientRect());
  const along = (at, size, moves) => {
    const middle = box[at] + box[size] / 2;
    const away = moves ? wanted[at] + wanted[size] / 2 - middle : 0;
    const half = Math.sign(away) * Math.min(Math.abs(away), box[size] * 0.9) / 2;
    return [middle + half, middle - half];
  };
  const sideways = list.scrollWidth > list.clientWidth;
  const [xs, ys] = [along("x", "width", sideways), along("y", "height", !sideways)];
  return [[xs[0], ys[0]], [xs[1], ys[1]]];
}"""
MOST_SWIPES = 6
FIRST_PX = 20


class Finger:
    def __init__(self, page: Page) -> None:
        self.page = page
        self.purpose = ""
        self.gestures: Counter[str] = Counter()
        """Taps, drags and swipes, by their purpose."""
        self.swipes = 0
        self._tools = page.context.new_cdp_session(page)

    def _touch(self, kind: str, *points: Point) -> None:
        touches = [{"x": x, "y": y} for x, y in points]
        self._tools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": touches})

    def _stroke(self, start: Point, end: Point) -> None:
        self.gestures[self.purpose] += 1
        self._touch("touchStart", start)
        # A real finger starts slowly enough for the browser to take the stroke for a scroll.
        for part in (min(FIRST_PX / math.dist(start, end), 1), 0.5, 1):
            x, y = (old + (new - old) * part for old, new in zip(start, end, strict=True))
            self._touch("touchMove", (x, y))
        time.sleep(0.1)  # The finger stops before it lifts, so nothing is flung.
        self._touch("touchEnd")
        self.page.evaluate("pause()")

    def sees(self, control: Locator) -> bool:
        """Whether it can be touched with no scrolling."""
        return control.count() > 0 and bool(control.first.evaluate(_CENTRE)[1])

    def _reach(self, control: Locator) -> Point:
        """A swipe moves a list by nine tenths of its length at most."""
        for _ in range(MOST_SWIPES):
            (x, y), in_sight = control.first.evaluate(_CENTRE)
            if in_sight:
                return x, y
            start, end = control.first.evaluate(_SWIPE)
            self.swipes += 1
            self._stroke(start, end)
        raise AssertionError(f"No swipe brings {control} into sight.")

    def tap(self, *controls: Locator) -> None:
        for control in controls:
            spot, clicks = self._reach(control), self.page.evaluate("clicks")
            self.gestures[self.purpose] += 1
            self._touch("touchStart", spot)
            self._touch("touchEnd")
            self.page.wait_for_function(f"() => clicks > {clicks} && pause().then(() => true)")

    def drag(self, control: Locator, position: int) -> None:
        start = self._reach(control)
        end, _ = self.page.locator(".line .column").nth(position - 1).evaluate(_CENTRE)
        self._stroke(start, end)

    def drag_to(self, control: Locator, landing: Locator) -> None:
        """To a button that appears only once the drag has begun."""
        x, y = self._reach(control)
        self.gestures[self.purpose] += 1
        self._touch("touchStart", (x, y))
        for rise in (FIRST_PX, 2 * FIRST_PX):
            self._touch("touchMove", (x, y - rise))
        self._touch("touchMove", landing.evaluate(_CENTRE)[0])
        time.sleep(0.1)
        self._touch("touchEnd")
        self.page.evaluate("pause()")
