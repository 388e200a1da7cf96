"""What is particular to the pocket edition's screens. tests/service/pages has the pages' logic."""

import csv
import io
import json
import re
from urllib.parse import parse_qsl, urlsplit

import pypdfium2
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from companion.deck.library import export
from companion.rules import commands as cmd
from companion.store.tables import open_store
from companion.store.transfer import import_everything
from tests.browser.tablet import PHONE, Tablet, new_table
from tests.browser.test_setup import LAYOUT_FAULTS, LONG_NAMES
from tests.deck.samples import draft, flag, saved
from tests.games import blast
from tests.pocket.device import TABLET

_SHARE = """(failure) => {
  window.shared = [];
  navigator.canShare = () => true;
  navigator.share = async ({ files: [file] }) => {
    if (failure) throw new DOMException("", failure);
    shared.push([file.name, await file.slice(0, 4).text()]);
  };
}"""
_LEAVE_A_TAP = """async ([table, seat]) => {
  const script = document.querySelector("script[src$='screens/main.js']").src;
  const { Outbox, randomId } = await import(new URL("../../../board/outbox.js", script));
  const command = { type: "change_hp", seat, delta: -1 };
  new Outbox(table).add({ id: randomId(), device: "gone", seen: 0, command }, "A tap");
}"""
# test_damage.py has the engine's side of this.
_ADD_TO_EXPORT = """(sentence) => {
  const { parse } = JSON;
  JSON.parse = (text) => {
    const answer = parse(text);
    if (answer?.base64) [JSON.parse, answer.told] = [parse, [sentence]];
    return answer;
  };
}"""


@pytest.fixture
def page(device):
    device.page.evaluate("window.neverLoadedAgain = true")
    yield device.page
    assert device.page.evaluate("window.neverLoadedAgain")


def control(within, name):
    exact = {"name": name, "exact": True}
    return within.get_by_role("button", **exact).or_(within.get_by_role("link", **exact))


def tap(within, *names):
    for name in names:
        control(within, name).tap()


def choose(page, button, name, content):
    with page.expect_file_chooser() as chooser:
        tap(page, button)
    chooser.value.set_files({"name": name, "mimeType": "text/plain", "buffer": content})


def downloaded(page, button):
    with page.expect_download() as download:
        button.tap()
    return download.value.suggested_filename, download.value.path().read_bytes()


def brought(device, *arguments, **more):
    """The id of a table that was made on the laptop."""
    exported = open_store().export(new_table(*arguments, **more))
    return device.ask("", "library/import", exported)["id"]


def test_back_and_forward_go_through_the_screens(device, page):
    tap(page, "Play", "Sample game")
    Tablet(page).tap("Menu")
    tap(page, "History", "Battle report")
    expect(page.get_by_role("figure", name="HP by round")).to_be_visible()
    page.go_back()
    expect(page.locator(".phases .now")).to_have_text("Reveal 3 of 5")
    page.go_back()
    expect(control(page, "New game")).to_be_visible()
    page.go_forward()
    page.go_forward()
    expect(page.get_by_role("figure", name="HP by round")).to_be_visible()
    expect(page.locator("main")).to_have_count(1)
    face = page.locator(".fl-portrait").first
    url = face.evaluate("(each) => getComputedStyle(each).backgroundImage").split('"')[1]
    assert page.evaluate("async (url) => (await fetch(url)).status", url) == 200


def test_an_answer_that_comes_after_its_screen_has_gone_draws_nothing(device, page):
    table = brought(device, 2)
    device.go(table=table)
    Tablet(page).tap("Menu")
    page.evaluate("""() => {
      document.querySelector("[aria-label='Round: one more']").click();
      document.querySelector("dialog").close();
      app.router.host.go("?page=about");
    }""")
    assert device.ask(table, "")["view"]["round"] == 2
    expect(page.locator("dialog")).to_have_count(0)


def test_a_table_is_imported_named_exported_deleted_and_played_again(device, page):
    exported = open_store().export(new_table(2, commands=[blast(1)], names=["<i>Pia", "Ugo"]))
    tap(page, "Games")
    choose(page, "Import", "cut.json", exported[:300].encode())
    expect(page.get_by_role("alert")).to_contain_text("The file is cut short")
    choose(page, "Import", "table.json", exported.encode("utf-16"))
    expect(page.get_by_role("status")).to_contain_text("Imported the game of <i>Pia and Ugo.")
    row = page.get_by_role("listitem").filter(has_text="<i>Pia, Ugo")
    assert downloaded(page, control(row, "Export"))[1].decode() == exported

    tap(row, "Rename")
    page.get_by_role("textbox").fill("Friday <b>")
    page.keyboard.press("Enter")
    expect(row.get_by_role("heading")).to_have_text("Friday <b>")
    tap(row, "Delete", "Undo", "Delete")
    expect(row).to_contain_text("Deleted")
    tap(page, "Games")
    page.get_by_text("Deleted games").tap()
    tap(row, "Bring it back", "Rematch")
    tap(page, "Start the game")
    assert sorted(Tablet(page).line.split()) == ["<i>Pia", "Ugo", "_"]


def test_everything_moves_to_the_laptop_and_comes_back_once(device, page):
    table = device.ask("", "sample", {})["id"]
    tap(page, "Games")
    name, content = downloaded(page, control(page, "Export everything"))
    assert table in import_everything.unpack(open_store(), io.BytesIO(content)).tables
    choose(page, "Import", name, content)
    expect(page.get_by_role("status")).to_contain_text("Everything in the file was here already.")


def test_history_and_an_export_have_the_taps_that_a_board_left_waiting(device, page):
    table = brought(device, 2)
    page.evaluate(_LEAVE_A_TAP, [table, 0])
    device.go(page="history", table=table)
    expect(page.locator(".fl-story")).to_contain_text("Ada loses 1 HP")
    tap(page, "Games")
    export = control(page.get_by_role("listitem").first, "Export")
    expect(export).to_be_visible()
    page.evaluate(_LEAVE_A_TAP, [table, 1])
    assert len(json.loads(downloaded(page, export)[1])["steps"]) == 2


def test_an_export_of_everything_says_what_it_lacks_before_it_is_saved(device, page):
    page.evaluate(_ADD_TO_EXPORT, "These tables are damaged.")
    tap(page, "Export everything")
    expect(page.get_by_role("dialog").get_by_role("alert").last).to_contain_text("are damaged")
    assert downloaded(page, control(page, "Download"))[1].startswith(b"PK")


def test_a_rewind_reaches_the_board(device, page):
    table = brought(device, 3, commands=[cmd.ChangeHp(0, -1), cmd.ChangeHp(1, -2)])
    device.go(table=table)
    tablet = Tablet(page)
    tablet.tap("Menu")
    tap(page, "History", "Previous step", "Rewind to here")
    expect(page.get_by_role("status")).to_contain_text("Nothing was lost")
    tap(page, "Back to the game")
    expect(page.locator(".hp b")).to_have_text(["9", "10", "10"])


def test_the_report_is_printed_whole_and_without_the_controls(device, page):
    hits = [cmd.ChangeHp(seat, -99) for seat in range(9)]
    table = brought(device, 10, commands=[blast(2), cmd.Impact(), *hits], names=LONG_NAMES)
    page.set_viewport_size(PHONE)
    device.go(page="history", table=table, report=1)
    page.evaluate("addEventListener('beforeprint', () => (window.printed = true), { once: true })")
    tap(page, "Print the report")
    page.wait_for_function("window.printed")
    lines = page.locator(".page").inner_text().splitlines()
    paper = pypdfium2.PdfDocument(page.pdf(format="A4"))
    printed = " ".join(" ".join(sheet.get_textpage().get_text_range() for sheet in paper).split())
    for words in (*LONG_NAMES, lines[-1]):
        assert words.casefold() in printed.casefold()
    assert not re.search("Print the report|Back to the game|Club", printed, re.IGNORECASE)


def test_club_has_the_standings_and_their_csv(device, page):
    brought(device, 2, commands=[cmd.Kill((1,))], names=["Zoë", "Ugo, jr"])
    tap(page, "Club")
    expect(page.get_by_role("table", name="All time")).to_contain_text("Ugo, jr")
    name, content = downloaded(page, control(page, "All time (CSV)"))
    rows = {row[0]: row[1:3] for row in csv.reader(io.StringIO(content.decode("utf-8-sig")))}
    assert (name, rows["Zoë"], rows["Ugo, jr"]) == ("standings.csv", ["1", "1"], ["1", "0"])


def test_a_drag_settles_a_dispute_beside_the_line_and_back_returns_to_it(device, page):
    page.set_viewport_size(PHONE)
    device.go(page="rulings", line="Pia Ugo _", action="Ugo forward 1")
    pieces = page.locator("[data-position] > .piece")
    expect(pieces.first).to_contain_text("Pia")
    device.drag(pieces.nth(0), pieces.nth(2))
    for _ in range(2):
        expect(page.locator(".ruling").get_by_text("Pia moves back 2")).to_be_in_viewport(ratio=1)
        expect(pieces.first).to_be_in_viewport(ratio=1)
        tap(page, "Games")
        expect(pieces).to_have_count(0)
        page.go_back()


@pytest.mark.parametrize(
    ("name", "title", "tab"),
    [
        ("rules", "Rules", "Rules"),
        ("rulings", "Settle a dispute", "Rules"),
        ("tables", "Games", "Games"),
        ("history", "History", "Games"),
        ("decks", "Decks", "Print"),
        ("print", "Print the game", "Print"),
        ("about", "The pocket edition", "Play"),
    ],
)
def test_a_released_address_opens_its_page(device, page, name, title, tab):
    query = {"page": name} | ({"table": brought(device, 2)} if name == "history" else {})
    device.go(**query)
    expect(page.get_by_role("heading", level=1)).to_have_text(title)
    expect(page.get_by_role("navigation", name="Pages").locator("[aria-current]")).to_have_text(tab)
    assert query.items() <= dict(parse_qsl(urlsplit(page.url).query)).items()


@pytest.mark.parametrize("form", export.FORMATS)
def test_a_deck_from_the_laptop_is_loaded_and_played(device, page, form):
    text = "kind,title,code,effect,image\nassault,Hail,X1,explosive front 2 4 1,a.png"
    deck = draft(text, name=f"Ours {form}", extend=True, pictures={"a.png": saved(flag())})
    tap(page, "Print", "Decks")
    choose(page, "Import", f"deck.{form}", export.FORMATS[form](deck))
    expect(page.get_by_role("alert")).to_contain_text("ready to play", timeout=90_000)
    expect(page.get_by_role("alert")).to_contain_text("pictures and its font are left out")
    tap(page.get_by_role("group", name=f"Ours {form}"), "Play it")
    tap(page, "Start the game")
    Tablet(page).tap("Pick the Assault", re.compile("^X1 "))
    expect(page.locator(".verdict")).to_contain_text("takes 4")


def test_the_box_downloads_and_says_when_it_cannot(device, page):
    tap(page, "Print", "Letter")
    name, content = downloaded(page, control(page, "Cards, PDF"))
    assert (name, b"612 792" in content) == ("front-line-cards-letter-en.pdf", True)
    device.host.stop()
    assert downloaded(page, control(page, "Cards, PDF"))[1] == content
    tap(page, "A4", "Cards, PDF")
    expect(page.get_by_role("dialog")).to_contain_text("not on the device yet")


def test_a_file_goes_to_the_share_sheet_or_else_is_downloaded(device, page):
    table = brought(device, 2)
    device.go(table=table)
    Tablet(page).tap("Menu")
    page.evaluate(_SHARE, None)
    tap(page, "Export")
    page.wait_for_function("shared.length")
    assert page.evaluate("shared")[0][0] == f"table-{table}.json"
    page.evaluate(_SHARE, "NotAllowedError")
    assert json.loads(downloaded(page, control(page, "Export"))[1])["format"] == "frontline-table"


def test_the_screen_stays_awake_only_at_a_table(device, page):
    page.evaluate("""() => {
      window.held = 0;
      const request = async () => (held += 1, { release: () => (held -= 1) });
      Object.defineProperty(navigator, "wakeLock", { value: { request }, configurable: true });
    }""")
    device.go(table=brought(device, 2))
    Tablet(page).tap("Menu")
    assert (page.evaluate("held"), page.locator("video").count()) == (1, 0)
    tap(page, "Home")
    page.wait_for_function("held === 0")


@pytest.mark.parametrize(("storage", "words"), [("refused", "refused"), ("safari", "Safari may")])
def test_a_risk_to_the_tables_comes_with_its_remedy_but_not_in_a_game(device, page, storage, words):
    device.go(table=brought(device, 2, hp=[1, 9]))
    tablet, top = Tablet(page), page.locator("#top")
    device.report(storage=storage, update=True)
    expect(top).to_have_text("", use_inner_text=True)
    tablet.tap("Ada: lose 1 HP")
    expect(top.get_by_text(words)).to_be_visible()
    assert downloaded(page, control(top, "Export everything"))[1].startswith(b"PK")
    tap(top, "Hide this notice")
    tap(page, "New game")
    expect(control(top, "Update now")).to_be_visible()
    expect(top).not_to_contain_text(words)
    device.report(full=True)
    expect(top.get_by_role("alert")).to_contain_text("storage is full")
    expect(control(top, "Export everything")).to_be_visible()


def test_a_newcomer_is_not_warned_of_losing_tables(device, page):
    device.go()
    expect(control(page, "First game")).to_be_visible()
    device.report(storage="refused", update=True)
    top = page.locator("#top")
    expect(control(top, "Update now")).to_be_visible()
    expect(top).not_to_contain_text("refused")
    device.go(table=brought(device, 2))
    Tablet(page).tap("Menu")
    tap(page, "Home")
    expect(top).to_contain_text("refused")


@pytest.mark.parametrize(("language", "theme"), [("English", "Dark"), ("Italiano", "Daylight")])
def test_every_screen_fits_and_can_be_read(device, page, language, theme):
    table = brought(device, 10, commands=[blast(2), cmd.Impact()], names=LONG_NAMES)
    device.ask("", "decks/load", f"deck name,kind,title\n{'W' * 60},event,Tea")
    tap(page, "Language and theme", theme, language)
    page.keyboard.press("Escape")
    expect(page.locator("html")).to_have_attribute("lang", language[:2].lower())
    device.report(storage="safari", update=True)
    found = {}
    for name in ("home", "tables", "history", "standings", "rulings", "decks", "print", "about"):
        device.go(page=name, **{"table": table} if name == "history" else {})
        expect(page.locator(".page h1")).to_be_visible()
        page.evaluate("document.fonts.ready")
        for size in (PHONE, {"width": 820, "height": 1180}, TABLET):
            page.set_viewport_size(size)
            for part in ("#top", "main"):
                found[name, size["width"], part] = page.locator(part).evaluate(LAYOUT_FAULTS)
        violations = Axe().run(page).response["violations"]
        serious = [each for each in violations if each["impact"] in ("serious", "critical")]
        found[name] = [(each["id"], each["nodes"][0]["html"]) for each in serious]
    assert {where: what for where, what in found.items() if what} == {}
