"""What a device has after one visit, and what it keeps through a reload, with the host gone."""

import gzip

from playwright.sync_api import expect

from companion.deck.builtin import all_our_cards
from companion.locale import languages
from tests.pocket.device import ready
from tests.pocket.test_screens import control, tap

_MISSING = """async (paths) => {
  const version = new URL("../../..", document.querySelector("script[src$='screens/main.js']").src);
  const isBroken = (path) =>
    Object.assign(new Image(), { src: new URL(path, version) }).decode().then(() => [], () => path);
  return (await Promise.all(paths.map(isBroken))).flat();
}"""


def downloaded_bytes(host):
    """As a host that compresses would have sent them."""
    folder = host.folders[host.path]
    files = {folder / (path.removeprefix(host.path) or "index.html") for path in host.asked}
    contents = [file.read_bytes() for file in files if file.is_file()]
    return sum(min(len(gzip.compress(content, 6)), len(content)) for content in contents)


def test_one_visit_brings_every_card_and_a_reload_keeps_the_ruling_and_the_paper(pocket, new_page):
    page = new_page()
    page.goto(pocket.url)
    ready(page)
    expect(page.get_by_text("Works offline")).to_be_visible()
    pocket.stop()
    assert 5e6 < downloaded_bytes(pocket) < 10e6
    page.context.new_cdp_session(page).send("Network.clearBrowserCache")

    codes = all_our_cards().by_code
    pictures = [f"cards/{language}/{code}.webp" for language in languages() for code in codes]
    assert {"A01", "R30"} < {*codes}
    assert page.evaluate(_MISSING, [*pictures, "cards/en/X1.webp"]) == ["cards/en/X1.webp"]
    tap(page, "Rules")
    for code in ("A01", "R30"):
        page.get_by_role("searchbox").fill(code)
        picture = page.locator(f".held img[src$='/{code}.webp']")
        expect(picture).to_have_js_property("naturalWidth", 252)

    tap(page.locator(".held").first, "Add a house ruling")
    page.get_by_label("The ruling, in your own words").fill("Not on <b>Fridays")
    tap(page, "Save")
    expect(page.locator(".house-ruling")).to_contain_text("Not on <b>Fridays")
    tap(page, "Print", "Letter")
    page.reload()
    letter = control(page, "Letter")
    expect(letter).to_have_attribute("aria-pressed", "true")
    ready(page)
    tap(page, "Games")
    expect(letter).to_have_count(0)
    page.go_back()
    expect(letter).to_have_attribute("aria-pressed", "true")
    page.go_back()
    expect(page.get_by_role("searchbox")).to_have_value("R30")
    expect(page.locator(".house-ruling")).to_contain_text("Not on <b>Fridays")
