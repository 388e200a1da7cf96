"""The published game in set-up: its turns, its characters, and sharing My box."""

import base64
import io

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect

from companion.deck.library import saved_decks
from companion.deck.library.shelf import MY_BOX
from tests.browser.test_setup import LAYOUT_FAULTS, Screen
from tests.service.box.boxes import photo, remembered, save


@pytest.fixture
def page(module_server, new_page):
    saved_decks.path_of(MY_BOX).unlink(missing_ok=True)
    return new_page(base_url=module_server.url)


def give(screen, button, content):
    with screen.page.expect_file_chooser() as asked:
        screen.tap(button)
    asked.value.set_files({"name": "file", "mimeType": "image/jpeg", "buffer": content})
    return asked.value.element


def camera_picture():
    """Large, and stored on its side: its upper half is red only if it is turned upright."""
    image, exif, file = Image.new("RGB", (4000, 3000), "blue"), Image.Exif(), io.BytesIO()
    image.paste("red", (0, 0, 2000, 3000))
    exif[0x0112] = 6
    image.save(file, "JPEG", exif=exif)
    return file.getvalue()


def test_a_character_is_added_with_a_photo_and_seated_in_the_next_game(page):
    screen = Screen(page, "/board")
    screen.tap(screen.character(1))
    screen.box("The name on your card").fill("<i>Boris</i>")
    screen.tap("Add HP, an ability or a photo", "Extra HP: one more", "Extra HP: one more")
    screen.box("Ability").fill("Shrugs off one hit.")
    give(screen, "Choose a picture", b"no picture")
    expect(page.get_by_role("alert")).to_contain_text("cannot read that picture")
    assert give(screen, "Take a photo", camera_picture()).get_attribute("capture")
    expect(page.locator("dialog img")).to_be_visible()
    assert page.locator("dialog").evaluate(LAYOUT_FAULTS) == []
    assert Axe().run(page, "dialog").violations_count == 0
    screen.tap("Save")
    expect(screen.hp(1)).to_have_value("12")
    expect(screen.character(1).locator("img")).to_be_visible()

    boris = remembered()["<i>Boris</i>"]
    face = Image.open(io.BytesIO(base64.b64decode(boris["photo"].partition(",")[2])))
    assert (face.size, boris["note"]) == ((384, 384), "Shrugs off one hit.")
    assert face.getpixel((370, 20))[0] > 200 > face.getpixel((20, 370))[0]
    assert screen.start().table.names[:2] == ("<i>Boris</i>", "Player 2")

    screen = Screen(page, "/board")
    screen.tap(screen.character(3), page.locator(".remembered > button").first)
    assert screen.start().table.hp == (10, 10, 12, 10, 10)


def test_the_seat_follows_a_character_that_is_renamed_or_forgotten(page):
    save("Boris", extra_hp=2)
    screen = Screen(page, "/board")
    screen.tap(screen.character(1), page.locator(".remembered > button").first)
    screen.tap("My box", "Edit Boris")
    screen.box("Name").fill("Borya")
    screen.tap("Save", "Edit Borya")
    expect(page.locator(".seat").first).to_contain_text("Borya")
    screen.tap("Forget this character", "Close")
    expect(screen.hp(1)).to_have_value("10")
    assert remembered() == {}


def test_my_box_is_the_published_game_and_moves_as_one_file(page):
    save("Boris", photo=photo())
    before = remembered()
    screen = Screen(page, "/?deck=my+box")
    expect(page.get_by_text("The tablet can replace the line")).to_be_visible()
    screen.tap("My box")
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").tap()
    file = download.value.path().read_bytes()
    saved_decks.path_of(MY_BOX).unlink()
    give(screen, "Import", file[:50])
    expect(page.get_by_role("alert")).to_contain_text("breaks off")
    give(screen, "Import", file)
    expect(page.locator(".imported")).to_have_text("Added to My box (1): Boris")
    assert remembered() == before
    screen.tap("Close")
    assert screen.start().deck is None


def test_turns_follow_the_cards_until_they_are_chosen(page):
    screen = Screen(page, "/board")

    def turns_are(on):
        screen.tap("Options")
        expect(screen.button("Follow turns")).to_have_attribute("aria-pressed", str(on).lower())

    turns_are(False)
    screen.tap("Close", "The deck printed from this app")
    turns_are(True)
    screen.tap("Follow turns", "Close", "With Reinforcements")
    turns_are(False)
    screen.tap("Close")
    assert not screen.start().table.options.turns
