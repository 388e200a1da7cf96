"""With ten long names, at every size, names are whole and whatever is cut short can be read."""

import pytest
from playwright.sync_api import expect

from companion.deck.builtin import builtin_deck
from companion.rules import commands as cmd
from companion.rules.effects.vocabulary import Kind
from tests.browser.tablet import IN_STREAMLIT, PHONE, Tablet, new_table
from tests.effort import THOROUGH
from tests.games import blast, card

LONG = [
    *["Francesca", "Francesco", "Maria Antonietta Rossi", "Maria Antonietta Russo"],
    *["Massimiliano", "Massimiliana", "Gianbattista Dell'Acqua", "Gianbattista Dell'Aquila"],
    *["Wolfeschlegelsteinhausen", "Wolfeschlegelsteinhauser"],
]
SIZES = [(1180, 820), (820, 1180), (1024, 768), (390, 720)]
GEAR = [card.code for card in builtin_deck().of_kind(Kind.EQUIPMENT)]
OWN = [cmd.Equip(2, 2), cmd.Guard(2, 1, True), blast(2), blast(3), card(cmd.MoveTo(6, 1))]
EQUIPPED = [cmd.Announce("A07"), *[cmd.Reveal(GEAR[n % len(GEAR)]) for n in range(9)]]
OFFERS = [*EQUIPPED, card(cmd.MoveTo(6, 1))]
CHOICE = [cmd.Announce("A07"), cmd.Next(), cmd.Next(), cmd.Reveal("M08")]
FACE = ".comrade[data-seat='2'] .face"
SCREENS = {
    "own box": (None, OWN, [[".slot.aimed"], [FACE], [FACE, ".modes .end"], [".banner button"]]),
    "quick": (None, [cmd.SetOptions(turns=False), *OWN], [[".slot.aimed"], [FACE]]),
    "new round": (None, [], [[".top > .square"]]),
    "offers": (builtin_deck(), OFFERS, [[FACE], [FACE, ".modes .end"], [".read"]]),
    "picker": (builtin_deck(), EQUIPPED[:3], [["button.lead"]]),
    "choice": (builtin_deck(), CHOICE, []),
    "winner": (None, [cmd.Kill((0, 1, 2, 3, 4, 5, 6, 8, 9))], []),
}
# Text is cut if it pokes out of a box that cannot scroll that way, or out of its card or button.
_CUT = """() => {
  const cut = [];
  const layer = document.querySelector("dialog[open]") ?? document.querySelector(".board");
  const walker = document.createTreeWalker(layer, NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode()); ) {
    const exempt = text.parentElement.closest(".unseen, option, .harm, .fl-tile");
    if (!text.data.trim() || exempt) continue;
    const range = document.createRange();
    range.selectNode(text);
    const { left, right, top, bottom, width } = range.getBoundingClientRect();
    const leading = parseFloat(getComputedStyle(text.parentElement).fontSize) / 4;
    let [x, y] = [true, true];
    for (let box = text.parentElement; width && layer.contains(box); box = box.parentElement) {
      const style = getComputedStyle(box), edge = box.getBoundingClientRect();
      const holds = box.matches("button, .comrade, .lead, .story, .panel");
      if (style.overflowX === "auto" && !holds) x = false;
      if (style.overflowY === "auto" && !box.matches(".story")) y = false;
      if (!holds && style.overflowX === "visible") continue;
      const wide = x && (left < edge.left - 1 || right > edge.right + 1);
      if (wide || (y && (top + leading < edge.top - 1 || bottom - leading > edge.bottom + 1))) {
        const name = Boolean(box.closest(".comrade"));
        cut.push({ text: text.data.trim().replace(/^· /, ""), name });
        break;
      }
    }
  }
  return cut;
}"""
_MISFITS = """() => {
  const found = [];
  const parts = innerWidth > 600 ? ".board, .panel, .top" : ".board, .top";
  for (const part of document.querySelectorAll(parts)) {
    const tall = part.scrollHeight > part.clientHeight + 1;
    if (tall || part.scrollWidth > part.clientWidth + 1) found.push(`${part.className} scrolls`);
  }
  for (const control of document.querySelectorAll(".board :is(button, a, input, select)")) {
    const { width, height } = control.getBoundingClientRect();
    const name = control.ariaLabel ?? control.innerText;
    if (width && (width < 43.9 || height < 43.9)) found.push(`${name} is small`);
  }
  const story = document.querySelector(".story");
  if (story && story.clientHeight < 52) found.push("the story has under two lines");
  return found;
}"""


def faults(page, tablet):
    """What is wrong with the screen, and then back to the board at rest."""
    page.evaluate("document.fonts.ready")
    found, cut = page.evaluate(_MISFITS), page.evaluate(_CUT)
    in_dialog, in_hand = (page.locator(part).count() for part in ("dialog", ".comrade.selected"))
    whole = ""
    if cut and in_hand:
        tablet.tap(page.locator(".panel .end"))
        whole = page.locator("dialog").text_content()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    if cut and not in_dialog:
        tablet.tap(page.locator(".read"))
        expect(page.locator("dialog .found")).to_have_attribute("aria-busy", "false")
        whole += page.locator("dialog").text_content()
        page.keyboard.press("Escape")
    return found + [each["text"] for each in cut if each["name"] or each["text"] not in whole]


@pytest.mark.parametrize("locale", ["en-GB", "it-IT"] if THOROUGH else ["it-IT"])
@pytest.mark.parametrize("screen", SCREENS)
def test_ten_long_names_fit_every_screen(server, new_page, screen, locale):
    deck, commands, ways = SCREENS[screen]
    page = new_page(base_url=server.url, locale=locale, reduced_motion="reduce")
    page.goto(f"/board?table={new_table(10, deck, commands, names=LONG)}")
    tablet, found = Tablet(page), {}
    for width, height in SIZES:
        page.set_viewport_size({"width": width, "height": height})
        for taps in [[], *ways]:
            tablet.tap(*(page.locator(tap).first for tap in taps))
            if screen == "picker" and taps:
                expect(page.locator(".tile").first).to_be_visible()
            found[width, *taps] = faults(page, tablet)
    assert {where: what for where, what in found.items() if what} == {}


def test_on_a_phone_the_target_editor_leaves_five_comrades_in_sight(server, new_page):
    page = new_page(base_url=server.url, viewport=PHONE)
    tablet = Tablet(page, new_table(), IN_STREAMLIT)
    tablet.tap("Lay a target on position 2")
    for part in page.locator(".comrade, .gap, .kommissar, .slot").all():
        expect(part).to_be_in_viewport(ratio=0.9)
