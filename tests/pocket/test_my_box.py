"""My box with its photos in the pocket edition, which has no Pillow."""

from playwright.sync_api import expect

from tests.browser.test_setup_box import camera_picture
from tests.pocket.test_screens import tap
from tests.service.box.boxes import photo, remembered, save
from tests.service.box.test_sharing import exported, imported


def test_a_box_comes_from_a_laptop_gains_a_photo_and_goes_back(device):
    save("Boris", extra_hp=2, photo=photo())
    page = device.page

    def give(button, content):
        with page.expect_file_chooser() as asked:
            tap(page, button)
        asked.value.set_files({"name": "file", "mimeType": "image/jpeg", "buffer": content})

    device.go(deck="My box")
    tap(page, "My box")
    give("Import", exported())
    expect(page.locator(".imported")).to_contain_text("Boris")
    expect(page.locator(".remembered img")).to_have_attribute("src", photo())
    tap(page, "Add a character")
    page.get_by_role("textbox", name="Name", exact=True).fill("Olga")
    give("Take a photo", camera_picture())
    expect(page.locator(".character-editor img")).to_be_visible()
    tap(page, "Save")
    with page.expect_download() as download:
        tap(page, "Export")
    assert imported(download.value.path().read_bytes()) == ["Added to My box (1): Olga"]
    assert remembered()["Olga"]["photo"].startswith("data:image/jpeg")
    assert device.ask("", "decks/delete", {"name": "My box"})["code"] == 200
