"""The Tables page."""

import json
from datetime import timedelta

import pytest
from playwright.sync_api import expect

from companion.store.tables import open_store
from tests.browser.stock import button, says, shows, upload
from tests.browser.tablet import PHONE, Tablet
from tests.serving import Server
from tests.store.playing import new_table


def test_naming_exporting_deleting_importing_and_resuming(server, new_page):
    store, page = open_store(), new_page(base_url=server.url, viewport=PHONE)
    table = new_table(store, names=["Ada", "*Bo* <i>", ":red[Cy]"])
    tablet = Tablet(page, table)
    page.route("**/commands*", lambda route: route.abort())
    tablet.tap("Ada: lose 1 HP", settle=False)
    page.goto("about:blank")
    page.unroute_all()

    with page.expect_response("**/commands*"):  # The page sends the tap that was left waiting.
        page.goto("/tables")
    row = page.locator(f".st-key-table_{table}")
    says(row, "Ada, *Bo* <i>, :red[Cy]")
    with page.expect_download() as download:
        button(row, "Export").tap()
    export = download.value.path().read_bytes()
    assert export.decode() == store.export(table)
    assert len(json.loads(export)["steps"]) == 1

    button(row, "Rename").tap()
    shows(page.get_by_role("dialog").get_by_role("textbox"))
    page.get_by_role("dialog").get_by_role("textbox").fill("*The* final")
    button(page, "Save").tap()
    says(row, "*The* final")
    expect(page.get_by_role("dialog")).to_have_count(0)

    place = button(row, "Delete").bounding_box()
    button(row, "Delete").dblclick()
    shows(button(page, "Undo"))
    under_finger = button(page.locator(f".st-key-deleted_{table}"), "Delete")
    expect(under_finger).to_be_disabled()
    assert under_finger.bounding_box() == pytest.approx(place, abs=4)
    expect(page.get_by_role("alert")).to_have_count(0)
    button(page, "Undo").tap()
    shows(row)

    before = len(store.list())
    page.get_by_text("Import a table").tap()
    upload(page, {"table.json": export[:200]})
    shows(page.get_by_text("The file is cut short"))
    expect(page.get_by_text("The file is cut short")).to_be_in_viewport()
    upload(page, {"table.json": export})
    shows(page.get_by_text("Imported the table of Ada"))
    assert len(store.list()) == before + 1

    expect(row.get_by_role("link", name="Resume")).to_have_attribute("href", f"/?table={table}")
    page.goto("/board")
    expect(button(page, "*The* final · round 1")).to_be_visible()


def test_restoring_a_damaged_database_and_moving_everything(home, new_page):
    store = open_store()
    table, other = new_table(store), new_table(store)
    store.backups.make_if_due()
    store.database.close()
    store.database.path.write_bytes(b"garbage" * 999)
    with Server(home) as server:
        page = new_page(viewport=PHONE)
        page.goto(f"{server.url}/board")
        page.get_by_role("link", name="Restore on the Tables page").tap()
        shows(button(page, "Restore from the backups"))
        button(page, "Restore from the backups").tap()
        shows(page.get_by_text("2 tables restored."))
        expect(page.get_by_text("set aside, unchanged")).to_have_count(0)
        assert "Warning: The database was damaged" in server.output

        with store.database.writing() as db:
            db.execute("UPDATE tables SET head = 9 WHERE id = ?", [other])
        page.get_by_text("Move to another computer").tap()
        with page.expect_download() as download:
            page.get_by_role("link", name="Export everything").tap()
        shows(page.get_by_text(f"damaged, and were left out: {other}."))

        whole = download.value.path().read_bytes()
        store.delete(table)
        store.purge(timedelta())
        for content, answer in [(whole[:-9], "cut short"), (whole, "1 table imported.")]:
            file = {"name": "everything.frontline", "mimeType": "", "buffer": content}
            with page.expect_file_chooser() as chooser:
                button(page, "Import everything").tap()
            chooser.value.set_files([file])
            shows(page.get_by_text(answer))
            expect(page.get_by_text(answer)).to_be_in_viewport()
        shows(page.locator(f".st-key-table_{table}"))
