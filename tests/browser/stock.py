"""Driving the stock pages, which show old and new elements side by side while a rerun lasts."""

from playwright.sync_api import expect


def settle(page):
    expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    expect(page.locator("[data-stale=true]")).to_have_count(0)


def upload(page, files):
    """Hand these files, as name to content, to the page's one uploader."""
    settle(page)
    field = page.locator("input[type=file]")
    expect(field).to_have_count(1)
    field.set_input_files(
        [{"name": name, "mimeType": "", "buffer": data} for name, data in files.items()]
    )
