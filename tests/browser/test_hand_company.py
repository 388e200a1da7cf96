"""Several people at a dealt table: on their own phones, or passing one tablet."""

from urllib.parse import urlsplit

from playwright.sync_api import expect

from companion.server.access import referee_path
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
    expect(page.get_by_role("note")).to_contain_text("frontline serve --room")
    expect(page.get_by_role("dialog").get_by_role("img")).to_have_count(0)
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
