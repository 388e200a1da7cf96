"""A player's finger on a dealt table. It skips the bots' turns, so no test waits for the pace."""

from playwright.sync_api import expect

from companion.deck.builtin import builtin_deck
from companion.rules.dealt.position import in_position
from companion.rules.table.setup import Dealing, Options, Player, new_setup
from companion.store.tables import open_store

PERSON, EASY = Player.PERSON, Player.EASY
NAMES = ["Ada", "Lev", "Gio", "Marta", "Noor", "Massimiliano", "Zoë", "Mary Ann", "Ivy", "Bo"]

# What the screen wants of its player, or nothing yet. A Skip can go at any moment, so it is no tap.
_WANTED = """() => {
  const screen = document.querySelector('.dealt[aria-busy="false"]');
  if (!screen) return null;
  if (screen.querySelector('.result')) return 'over';
  if (screen.querySelector('.covered .gold') && !screen.dataset.duty) return 'uncover';
  if (!screen.dataset.duty && window.skipped !== screen.dataset.revision) {
    const skip = screen.querySelector('[data-control=skip]');
    if (skip) [window.skipped] = [screen.dataset.revision, skip.click()];
  }
  return screen.dataset.duty;
}"""
# Whoever has nothing to play is passed for, so this button too can go at any moment.
_PASS = """() => {
  const pass = document.querySelector('[data-control=pass]');
  pass?.click();
  return pass && document.querySelector('.dealt').dataset.revision;
}"""


def dealt_table(*players, base_hp=10, names=NAMES, seed=1):
    deck = builtin_deck()
    setup = new_setup(
        names[: len(players)],
        rules=deck.rules,
        seed=seed,
        options=Options(base_hp=base_hp, reduce_hp=False),
        dealing=Dealing(players),
    )
    return open_store().create(setup, deck)


def table_in(line, hands, **more):
    deck = builtin_deck()
    return open_store().create(in_position(line, deck.rules, hands, **more), deck)


class Seat:
    def __init__(self, page, address=None):
        self.page = page
        self.screen = page.locator(".dealt")
        self.cards = page.locator(".hand .own-card")
        self.stage = page.locator(".stage")
        if address:
            page.goto(address)
        expect(self.screen).to_have_attribute("aria-busy", "false")

    @property
    def line(self):
        return self.page.locator(".line .name, .line .gap")

    @property
    def codes(self):
        return self.cards.evaluate_all("cards => cards.map(card => card.dataset.code)")

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=isinstance(name, str))

    def control(self, name):
        return self.page.locator(f"[data-control={name}]")

    def card(self, code):
        return self.page.locator(f".own-card[data-code={code}]").first

    def press(self, control):
        """Tap what sends a command, and wait until the screen has moved on."""
        revision = self.screen.get_attribute("data-revision")
        control.tap()
        expect(self.screen).not_to_have_attribute("data-revision", revision)
        expect(self.screen).to_have_attribute("aria-busy", "false")

    def wanted(self):
        return self.page.evaluate(_WANTED)

    def wait(self):
        return self.page.wait_for_function(_WANTED, polling=20).json_value()

    def answer(self, duty):
        """Do the simplest thing."""
        if duty == "uncover":
            self.page.locator(".covered .gold").tap()
            expect(self.screen).not_to_have_attribute("data-duty", "")
        elif duty in ("keep", "lay", "discard"):
            self.page.locator(".own-card:not(.laid)").first.tap()
            self.press(self.control(duty))
        elif duty == "choose":
            self.press(self.page.locator(".legal .face, .choice").first)
        elif revision := self.page.evaluate(_PASS):
            expect(self.screen).not_to_have_attribute("data-revision", revision)
            expect(self.screen).to_have_attribute("aria-busy", "false")

    def play_until(self, *ends):
        while (duty := self.wait()) not in ends:
            self.answer(duty)
