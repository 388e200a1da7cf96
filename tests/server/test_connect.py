"""The page Connect a device. test_room.py opens and closes a real server."""

from companion.server.access import REFEREE_COOKIE, seat_path, watch_path
from companion.server.keys import keyring
from companion.store.tables import open_store
from tests.server.test_access import TABLET, watch_cookie
from tests.service.pages.visitor import Visitor
from tests.service.sitting import drafted
from tests.store.playing import new_table

ORIGIN = f"http://{TABLET['host']}"


def on_tablet(device, address):
    return Visitor(
        address, client=device(**TABLET, cookies={REFEREE_COOKIE: keyring().current().referee})
    )


def test_only_the_laptop_itself_has_the_button(device):
    for address in ("/", "/room"):
        assert Visitor(address).control("Connect a device")["data-post"] == "room/open"
        assert not on_tablet(device, address).html.select("[data-post^='room/open']")


def test_the_players_tab_hides_the_short_code_and_keeps_its_game(device, table):
    page, code = on_tablet(device, "/room"), keyring().current().spaced_code
    assert code in page.text
    assert code not in page.tap("Players' phones").text
    new_table(open_store())
    old = watch_path(table)
    page.tap("Revoke all watch links")
    assert page.all("code") == [ORIGIN + watch_path(table)] != [ORIGIN + old]


def test_a_seats_link_is_shown_only_when_asked_for_and_can_be_replaced(device):
    game = drafted("pph")
    page = on_tablet(device, f"/room?players=1&table={game}")
    old = seat_path(open_store().load(game), 1)
    assert "play=" not in str(page.html) and page.all(".field button") == ["Ada", "Lev"]
    assert page.tap("Lev").all("code")[1] == ORIGIN + old
    assert page.tap("Replace this link").all("code")[1] != ORIGIN + old
    assert "play=" not in str(page.change(table=drafted("pp")).html)


def test_a_watcher_gets_pages_to_read_with_nothing_to_post(device, table):
    phone = device(**TABLET, cookies=watch_cookie(table))
    for page in ("search", "rulings", "report", "why"):
        shown = Visitor(f"/{page}?table={table}&write=dispute&dialog=1", client=phone).html
        assert shown.text and not shown.select("[data-post], [download], textarea")
