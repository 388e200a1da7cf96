"""A real Chromium, and devices in it. A process can have only one, so every folder shares these."""

import os
import shutil
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import Error, expect, sync_playwright

CLOCK = Path(__file__).parent / "browser" / "clock.js"
_OUR_HOSTS = {"127.0.0.1", "localhost", "room.test"}
_RESOLVER = "MAP room.test 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
_PATIENCE_MS = 20_000
QUICK_WASM = "--js-flags=--liftoff-only"
"""Optimising Pyodide in the background takes more work than any test gains from it."""

expect.set_options(timeout=_PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    # The shell is the same engine without the browser's own windows, which each device would draw.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    installed = next(filter(None, map(shutil.which, names)), None)
    with sync_playwright() as playwright:
        try:
            chromium = playwright.chromium.launch(
                executable_path=installed,
                args=[f"--host-resolver-rules={_RESOLVER}", "--no-proxy-server", QUICK_WASM],
            )
        except Error as error:
            reason = (
                "Chromium did not start: put `chromium` on PATH or run "
                f"`playwright install chromium`. ({error.message.splitlines()[0]})"
            )
            (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
        yield chromium
        chromium.close()


@pytest.fixture
def new_page(browser):
    """Makes devices, with Playwright's context options. Script errors and outside requests fail."""
    contexts, faults = [], []

    def check(request):
        address = urlsplit(request.url)
        if address.scheme not in ("data", "blob") and address.hostname not in _OUR_HOSTS:
            faults.append(f"request to {request.url}")

    def make(**options):
        tablet = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "locale": "en-GB"}
        context = browser.new_context(**{**tablet, **options})
        contexts.append(context)
        context.set_default_timeout(_PATIENCE_MS)
        context.add_init_script(path=CLOCK)
        context.on("request", check)
        context.on("weberror", lambda fault: faults.append(fault.error.stack or str(fault.error)))
        page = context.new_page()
        page.on("websocket", check)
        return page

    yield make
    for context in contexts:
        context.close()
    assert faults == []
