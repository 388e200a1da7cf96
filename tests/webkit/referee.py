"""A referee's hand in WebKit."""

from selenium.common.exceptions import StaleElementReferenceException
from selenium.webdriver.common.by import By
from selenium.webdriver.support.wait import WebDriverWait

from tests.serving import ROOT

CLOCK = (ROOT / "tests" / "browser" / "clock.js").read_text(encoding="utf-8")
_READY = 'main.board[data-waiting="0"] .line'


class Referee:
    def __init__(self, driver, patience=60):
        self._driver = driver
        self._wait = WebDriverWait(driver, patience, 0.05, [StaleElementReferenceException])

    def _find(self, selector):
        return self._driver.find_elements(By.CSS_SELECTOR, selector)

    def _ready(self):
        self._driver.execute_script(f"if (!window.hurry) {{ {CLOCK} }}")
        return self._find(_READY) and not self._driver.execute_script(
            "return document.querySelector('.line').getAnimations({subtree: true}).length"
        )

    def until(self, condition, what):
        return self._wait.until(lambda _: condition(), f"waiting for {what}")

    def _named(self, name):
        label = f'(@aria-label="{name}" or starts-with(@aria-label, "{name},"))'
        path = f'(//button[not(@disabled)] | //a)[{label} or normalize-space()="{name}"]'
        return self._driver.find_elements(By.XPATH, path)

    def find(self, name):
        """The control with this accessible name, or with a name that goes on after it."""
        return self.until(lambda: self._named(name), name)[0]

    def button(self, name):
        """The same, on a board that is at rest."""
        return self.until(lambda: self._ready() and self._named(name), name)[0]

    def press(self, *names):
        for name in names:
            self.button(name).click()

    def sees(self, text, where="body"):
        def shown():
            return any(text.lower() in found.text.lower() for found in self._find(where))

        self.until(shown, text)
