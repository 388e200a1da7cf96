"""Getting a tablet and phones in, and out again, over plain http."""

from playwright.sync_api import expect

from companion.server.access import referee_path, watch_path
from companion.server.keys import keyring
from companion.store.tables import open_store
from tests.store.playing import new_table

TABLE = "table => fetch(`/api/tables/${table}`).then(r => r.ok ? r.json() : r.status)"


def test_a_tablet_joins_by_the_short_code_and_lands_on_its_table(server, new_page):
    table, tablet = new_table(open_store()), new_page()
    tablet.goto(f"{server.room_url}/?table={table}")
    assert tablet.evaluate("isSecureContext") is False
    tablet.get_by_label("Short code").fill("0")
    tablet.get_by_role("button", name="Become the referee").tap()
    expect(tablet.get_by_role("alert")).to_have_text("That is not the code.")

    tablet.get_by_label("Short code").fill(keyring().current().spaced_code)
    tablet.get_by_role("button", name="Become the referee").tap()
    tablet.get_by_role("button", name="Ada: lose 1 HP").wait_for()
    assert tablet.evaluate(TABLE, table)["referee"] is True


def test_a_watch_link_reaches_nothing_else(server, new_page):
    table, other = new_table(open_store()), new_table(open_store(), names=["Olga", "Pia"])
    tablet, phone = new_page(), new_page(viewport={"width": 390, "height": 844})
    tablet.goto(server.room_url + referee_path(table) + "&room")
    tablet.get_by_role("button", name="Players' phones").tap()
    expect(tablet.get_by_role("img", name="QR code to watch this game")).to_be_visible()
    phone.goto(tablet.get_by_text("watch=").inner_text())
    expect(phone.get_by_text("Niccolò").first).to_be_visible()
    assert phone.evaluate(TABLE, table)["referee"] is False
    assert phone.evaluate(TABLE, other) == 403

    for address in ("/tables", "/room", "/decks", f"/?table={other}"):
        phone.goto(server.room_url + address)
        expect(
            phone.get_by_label("Short code").or_(phone.get_by_text("Niccolò")).first
        ).to_be_visible()
        expect(phone.get_by_text("Olga")).to_have_count(0)
        expect(phone.get_by_text(keyring().current().spaced_code)).to_have_count(0)

    link = watch_path(table)
    tablet.get_by_role("button", name="Revoke all watch links").tap()
    expect(tablet.get_by_text("The old codes no longer work")).to_be_visible()
    phone.goto(server.room_url + link)
    expect(phone.get_by_role("alert")).to_contain_text("no longer works")


def test_revoking_locks_out_the_other_tablets_but_not_the_one_that_did_it(server, new_page):
    table, tablet, friend = new_table(open_store()), new_page(), new_page()
    for device in (friend, tablet):
        device.goto(server.room_url + referee_path() + "&room")
        expect(device.get_by_text(keyring().current().spaced_code)).to_be_visible()
    tablet.get_by_role("button", name="Revoke the referee key").tap()
    expect(tablet.get_by_text("The old codes no longer work")).to_be_visible()
    expect(tablet.get_by_text(keyring().current().spaced_code)).to_be_visible()
    assert tablet.evaluate(TABLE, table)["referee"] is True
    assert friend.evaluate(TABLE, table) == 403


def test_the_theme_is_dark_until_light_is_chosen_for_every_page(page):
    app = page.get_by_test_id("stApp")
    page.goto("/room")
    expect(app).to_have_css("background-color", "rgb(29, 27, 25)")
    page.wait_for_function(
        "[...document.fonts].some(f => f.family.includes('Fira') && f.status === 'loaded')"
    )
    page.goto("/room?theme=light")
    page.goto("/tables")
    expect(app).to_have_css("background-color", "rgb(251, 246, 234)")


def test_a_code_that_another_screen_revokes_is_replaced_on_this_one(page):
    table = new_table(open_store())
    page.goto(f"/board?page=room&players=1&table={table}")
    expect(page.get_by_text("watch=")).to_contain_text(watch_path(table))
    keyring().revoke_watchers()
    expect(page.get_by_text("watch=")).to_contain_text(watch_path(table))


def test_a_revoked_page_says_why_it_has_stopped(server, new_page):
    page = new_page()
    page.goto(server.room_url + referee_path() + "&room")
    code = page.get_by_text(keyring().current().spaced_code)
    expect(code).to_be_visible()
    keyring().revoke_referee()
    expect(page.get_by_role("alert").filter(has_text="key was revoked")).to_be_visible()
    expect(code).to_be_hidden()
    page.get_by_role("link", name="Type the code").tap()
    expect(page.get_by_label("Short code")).to_be_visible()
