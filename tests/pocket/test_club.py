"""The club's players are saved in the browser, as its games are."""

from playwright.sync_api import expect


def test_a_recorded_result_and_a_rename_outlast_a_reload(device):
    page = device.page

    def tap(name, role="button"):
        page.get_by_role(role, name=name, exact=True).first.tap()

    tap("Club", "link")
    tap("Record a result", "link")
    for name in ("Brnuo", "Ottavia"):
        page.get_by_label("Another name").fill(name)
        tap("Add")
        expect(page.get_by_role("listitem", name=name)).to_be_visible()
    tap("Save the result")
    tap("Brnuo", "link")
    page.get_by_label("Name", exact=True).fill("Bruno R")
    tap("Rename")
    expect(page.get_by_role("heading", name="Bruno R")).to_be_visible()
    device.reload()
    expect(page.get_by_role("heading", name="Bruno R")).to_be_visible(timeout=60_000)
