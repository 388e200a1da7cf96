"""Several people at a dealt table: on their own phones, or passing one tablet."""

from dataclasses import replace
from urllib.parse import urlsplit

from playwright.sync_api import expect

from companion.deck.builtin import builtin_deck
from companion.rules.commands import Keep, Kill, Lay, Leave, Rename
from companion.rules.table.setup import Options
from companion.server import adapters
from companion.server.access import referee_path, seat_path
from companion.store.tables import open_store
from tests.browser.seat import EASY, PERSON, Seat, dealt_table, table_in
from tests.browser.tablet import PHONE

_ANSWER = """(duty) => {
  const press = (selector) => document.querySelector(selector)?.click();
  if (duty === "choose") return press(".legal .face, .choice");
  if (!["keep", "lay", "discard"].includes(duty)) return press("[data-control=pass]");
  if (!document.querySelector(`[data-control=${duty}]`)) press(".own-card:not(.laid)");
  press(`[data-control=${duty}]`);
}"""


def play_round_the_room(tablet, phones, done):
    """In company a pass can be made for a player meanwhile, so these presses wait for nothing."""
    for _ in range(3000):
        if done():
            return
        tablet.wanted()
        for phone in phones:
            if (duty := phone.wanted()) not in (None, "", "over"):
                phone.page.evaluate(_ANSWER, duty)
        tablet.page.wait_for_function("new Promise(requestAnimationFrame)")
    raise AssertionError("The game does not go on.")


def test_three_phones_and_two_bots_play_across_a_restart(own_server, new_page):
    table = dealt_table(PERSON, PERSON, PERSON, EASY, EASY, base_hp=2)
    page = new_page(reduced_motion="reduce")
    page.goto(own_server.room_url + referee_path())
    tablet = Seat(page, f"{own_server.room_url}/board?table={table}")
    tablet.button("Ada: QR code").tap()
    phones = []
    for name, then in (("Ada", "Next: Lev"), ("Lev", "Next: Gio"), ("Gio", "Done")):
        expect(page.get_by_role("dialog").get_by_role("img")).to_have_attribute(
            "alt", f"{name}: QR code"
        )
        address = page.get_by_text("play=").inner_text()
        assert urlsplit(address).hostname == "room.test"
        phones.append(Seat(new_page(viewport=PHONE, reduced_motion="reduce"), address))
        tablet.button(then).tap()

    for phone in phones:
        phone.page.locator(".pack .own-card").first.tap()
    for phone in phones[:2]:
        phone.press(phone.control("keep"))
    expect(page.locator(".prompt")).to_have_text("Keeping a card: Gio.")
    expect(phones[0].button("Undo")).to_have_count(0)
    phones[2].press(phones[2].control("keep"))

    def now():
        return open_store().load(table).table

    play_round_the_room(tablet, phones, lambda: now().dealt.round)
    assert phones[0].wait() == "lay"
    expect(page.locator(".own-card")).to_have_count(0)
    own_server.restart()
    phones[1].page.reload()
    for seat, phone in enumerate(phones):
        expect(phone.cards).to_have_count(5)
        assert phone.codes == list(now().dealt.hands[seat])

    play_round_the_room(tablet, phones, lambda: now().winners)
    for screen in (tablet, *phones):
        expect(screen.page.locator(".result")).to_be_visible()
    tablet.button("Play again").tap()
    for phone in phones:
        expect(phone.screen).to_have_attribute("data-duty", "keep")


def test_two_people_pass_one_tablet_with_the_hand_covered(page):
    hands = {"Ada": ["M01", "M03"], "Lev": ["M02", "M04"]}
    table = table_in("Ada Lev _", hands, players=(PERSON, PERSON), assaults=["A01"])
    tablet = Seat(page, f"/board?table={table}")
    for press in ("Ada: on this screen", "Lev: on this screen", "Done"):
        tablet.button(press).tap()

    def is_covered_for(name):
        expect(page.get_by_text(f"Pass the screen to {name}.")).to_be_visible()
        secrets = ("M01", "Sudden Zeal", "M03", "Medal Fever", "M02", "Bootlace", "M04", "Rethink")
        assert [each for each in secrets if each in page.locator("main").inner_html()] == []

    assert tablet.wait() == "uncover"
    is_covered_for("Ada")
    tablet.button("Show Ada's hand").tap()
    tablet.card("M01").tap()
    expect(tablet.stage).to_contain_text("Sudden Zeal")
    page.reload()
    is_covered_for("Ada")
    tablet.button("Show Ada's hand").tap()
    tablet.card("M01").tap()
    tablet.press(tablet.control("lay"))
    is_covered_for("Lev")
    tablet.button("Show Lev's hand").tap()
    expect(tablet.cards).to_have_count(2)
    assert tablet.codes == hands["Lev"]
    tablet.button("Cover").tap()
    is_covered_for("Lev")


def test_the_referee_corrects_and_hands_a_seat_to_a_bot_and_back(page):
    hands = {"Ada": ["M01"], "Lev": ["M02"]}
    table = table_in("Ada Lev _", hands, players=(PERSON, PERSON), assaults=["A01"])
    tablet = Seat(page, f"/board?table={table}")
    tablet.button("Ada: QR code").tap()
    expect(page.get_by_role("note")).to_contain_text("Phones can join once")
    expect(page.get_by_role("dialog").get_by_role("img")).to_have_count(0)
    tablet.button("Connect a device").tap()
    if adapters.addresses():
        expect(page.get_by_role("img", name="Ada: QR code")).to_be_visible()
    else:
        expect(page.get_by_role("dialog")).to_contain_text("on no network")
    assert page.request.post("/api/room/close", data={}).ok
    tablet.button("Seats").tap()
    lev = page.get_by_label("Who plays for Lev")
    lev.select_option("Hard bot")
    expect(page.locator(".prompt")).to_have_text("Laying a card: Ada.")
    expect(lev).to_have_value("hard")
    lev.select_option("Person")
    expect(tablet.button("Lev: QR code")).to_be_visible()
    tablet.button("Done").tap()

    page.locator("[data-seat='1'] .face").tap()
    tablet.button("Correction").tap()
    tablet.press(tablet.button("HP: one less"))
    tablet.press(tablet.button("Holds the Initiative"))
    tablet.press(tablet.button("1"))
    tablet.button("Close").tap()
    expect(tablet.line).to_have_text(["Lev", "Ada", "empty"])
    tablet.press(tablet.button("Undo"))
    now = open_store().load(table).table
    assert (now.line, now.hp, now.holder) == ((0, 1, None), (10, 9), 1)
    for name in ("Next", "Impact", "What if?", "Ada: lose 1 HP"):
        expect(tablet.button(name)).to_have_count(0)


def open_phone(new_page, server, table, seat):
    address = server.room_url + seat_path(open_store().load(table), seat)
    return Seat(new_page(viewport=PHONE, reduced_motion="reduce"), address)


def test_one_person_on_the_tablet_is_covered_too_and_after_every_pick(page):
    tablet = Seat(page, f"/board?table={dealt_table(PERSON, PERSON)}")
    cards, table = page.locator(".own-card"), page.url.split("table=")[1]
    tablet.button("Lev: on this screen").tap()
    tablet.button("Done").tap()
    for first in (0, 1):  # Lev makes the last pick of one pack, and then the first of the next.
        expect(page.get_by_text("Lev, tap your name")).to_be_visible()
        expect(cards).to_have_count(0)
        if first == 0:
            open_store().submit(table, Keep(0, open_store().load(table).table.dealt.packs[0][0]))
            expect(page.locator(".prompt")).to_have_text("Keeping a card: Lev.")
        tablet.button("Show Lev's hand").tap()
        cards.first.tap()
        tablet.press(tablet.control("keep"))
    expect(cards).to_have_count(0)
    tablet.button("Show Lev's hand").tap()
    expect(cards).to_have_count(2)
    tablet.button("Menu").tap()
    tablet.button("Seats").tap()
    expect(cards).to_have_count(0)


def test_playing_again_without_a_leaver_keeps_each_person_on_their_screen(page):
    table = dealt_table(PERSON, PERSON, PERSON)
    tablet = Seat(page, f"/board?table={table}")
    tablet.button("Lev: on this screen").tap()
    tablet.button("Done").tap()
    for command in (Leave(0), Kill((2,))):
        open_store().submit(table, command)
    tablet.button("Play again").tap()
    expect(page.locator(".covered button")).to_have_text(["Lev"])
    expect(page.locator(".own-card")).to_have_count(0)


def test_links_go_on_to_a_rematch_with_a_new_player_only_with_their_people(server, page, new_page):
    table = dealt_table(PERSON, PERSON, PERSON)
    ada, lev, gio = (open_phone(new_page, server, table, seat) for seat in range(3))
    open_store().submit(table, Kill((0, 1)))
    Seat(page, f"/board?table={table}").button("Rematch with other players").tap()
    for name in ("Move or remove seat 1", "Remove this seat", "3"):  # Another Ada sits down.
        page.get_by_role("button", name=name, exact=True).tap()
    page.get_by_role("textbox", name="Seat 3", exact=True).fill("Ada")
    page.get_by_role("button", name="Start the game").tap()
    expect(page.get_by_role("heading", name="Seats")).to_be_visible()
    second = open_store().load(page.url.split("table=")[1]).table
    for seat, phone in enumerate((lev, gio)):
        expect(phone.card(second.dealt.packs[seat][0])).to_be_visible()

    def has_ended(phone):
        expect(phone.page.get_by_text("ask the referee for a new QR code")).to_be_visible()
        expect(phone.page.locator(".own-card")).to_have_count(0)

    has_ended(ada)
    open_store().submit(page.url.split("table=")[1], Rename(0, "Mia"))
    has_ended(lev)
    page.get_by_role("button", name="Undo").dispatch_event("click")
    expect(lev.screen).to_have_attribute("data-duty", "keep")
    page.request.post(f"/api/tables/{page.url.split('table=')[1]}/seats/1/link", data={})
    has_ended(gio)
    expect(lev.screen).to_have_attribute("data-duty", "keep")


def test_a_touch_or_a_selected_card_holds_the_last_chance(server, page, new_page):
    hands = {"Ada": ["M17", "M01"], "Lev": ["M02", "E01"]}
    table = table_in("Ada Lev _", hands, players=(PERSON, PERSON), assaults=["A12"])
    ada, lev = (open_phone(new_page, server, table, seat) for seat in range(2))

    def pace(**wish):
        return page.request.post(f"/api/tables/{table}/pace", data=wish).json()["pace"]

    pace(speed="fast", skip=True)
    lev.card("M02").tap()
    lev.press(lev.control("lay"))
    lev.card("E01").tap()
    ada.card("M17").tap()
    ada.press(ada.control("lay"))
    expect(ada.screen).to_have_attribute("data-duty", "last_chance")
    while pace()["stopped"] != [1]:
        assert open_store().load(table).table.round == 1
    expect(lev.control("play")).to_be_visible()
    pace(speed="slow")
    lev.button("Put it back").tap()
    lev.button("Go on").tap()
    for phone in (ada, lev):
        expect(phone.page.get_by_role("timer")).to_be_visible()
    ada.page.route("**/pace*", lambda route: route.abort(), times=1)
    ada.page.locator("[data-seat='0'] .face").dispatch_event("click")  # An open sheet holds it too.
    expect(lev.page.locator(".prompt")).to_have_text("Ada has stopped the game.")
    pace(stop=False)
    expect(lev.page.get_by_role("timer")).to_be_visible()
    ada.page.get_by_role("dialog").get_by_role("heading", name="Ada").tap()
    expect(lev.page.locator(".prompt")).to_have_text("Ada has stopped the game.")
    ada.button("Close").tap()
    ada.press(ada.control("pass"))
    expect(lev.screen).to_have_attribute("data-duty", "last_chance")
    expect(lev.page.get_by_role("timer")).to_be_visible()


def test_a_ghost_who_has_walked_off_is_handed_to_a_bot(page):
    setup = open_store().load(dealt_table(PERSON, PERSON, PERSON)).table.setup
    table = open_store().create(replace(setup, options=Options(ghosts=True)), builtin_deck())
    open_store().submit(table, Kill((1,)))
    Seat(page, f"/board?table={table}")
    expect(page.get_by_role("button", name="Lev: QR code")).to_be_visible()
    page.get_by_label("Who plays for Lev").select_option("Easy bot")
    expect(page.get_by_role("button", name="Lev: QR code")).to_have_count(0)
    assert open_store().load(table).table.dealt.players[1] is EASY


def test_names_keep_their_places_and_covering_closes_an_enlarged_card(page):
    hands = {"Ada": ["M01", "M03"], "Lev": ["M02", "M04"]}
    table = table_in("Ada Lev _", hands, players=(PERSON, PERSON), assaults=["A01"])
    tablet = Seat(page, f"/board?table={table}")
    for press in ("Ada: on this screen", "Lev: on this screen", "Done"):
        tablet.button(press).tap()
    assert tablet.wait() == "uncover"
    place = tablet.button("Show Lev's hand").bounding_box()
    open_store().submit(table, Lay(0, "M01"))
    expect(page.get_by_text("Pass the screen to Lev.")).to_be_visible()
    assert tablet.button("Show Lev's hand").bounding_box() == place
    tablet.button("Show Lev's hand").tap()
    tablet.card("M02").tap()
    tablet.stage.get_by_role("button").first.tap()
    expect(page.get_by_role("dialog")).to_contain_text("Bootlace")
    page.evaluate("""Object.defineProperty(document, "hidden", { value: true });
        document.dispatchEvent(new Event("visibilitychange"))""")
    expect(page.get_by_role("dialog")).to_have_count(0)
