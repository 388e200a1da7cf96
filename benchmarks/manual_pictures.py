"""Makes the manual's pictures in docs/images, from the running app and from its printed files.

    python benchmarks/manual_pictures.py [game hand maker paper]

It needs the test extra and Chromium.
"""

import argparse
import io
import os
import tempfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import pypdfium2
from PIL import Image
from playwright.sync_api import Browser, Page, sync_playwright
from table_speed import NAMES, chromium, serving

from companion.cli.main import main as frontline
from companion.deck.builtin import builtin_deck
from companion.rules.commands import Announce, Impact, LayTarget, MoveTo
from companion.rules.table.setup import Options, new_setup
from companion.rules.table.targets import Shape, Target
from companion.server.access import tv_path
from companion.store.tables import open_store

IMAGES = Path(__file__).absolute().parent.parent / "docs" / "images"
TABLET, TV = (1180, 820), (1920, 1080)
WIDEST = 1180
CARD_LIST = b"""Type,Name,Qty,Effect,Scene
manoeuvre,After the Whistle,3,other forward 2,auto
equipment,Tin Hat,1,when hit: self armour 1,auto
assault,Hail,2,explosive middle 2 1,auto
event,Second Wind,1,Draw 2 cards.,auto
"""
_FREEZE_THE_SHOW = """(fraction) => {
  const [later, play, cues] = [setTimeout, Animation.prototype.play, []];
  window.setTimeout = (cue, ms) =>
    new Error().stack.includes("show/stage.js") ? cues.push([ms, cue]) : later(cue, ms);
  Animation.prototype.play = function () {
    play.call(this);
    if (this.id !== "show") return;
    const moment = fraction * this.effect.getTiming().duration;
    for (const each of document.getAnimations()) (each.pause(), (each.currentTime = moment));
    for (const [ms, cue] of cues) if (ms <= moment) cue();
    window.frozen = true;
  };
}"""


def save(picture: Image.Image, name: str) -> None:
    picture.thumbnail((WIDEST, WIDEST), Image.Resampling.LANCZOS)
    picture.convert("RGB").save(IMAGES / f"{name}.webp", quality=85, method=6)


@dataclass
class App:
    browser: Browser
    address: str

    def open(self, path: str, size: tuple[int, int] = TABLET) -> Page:
        page = self.browser.new_page(
            viewport={"width": size[0], "height": size[1]}, has_touch=True, locale="en-GB"
        )
        page.set_default_timeout(120_000)
        page.goto(self.address + path)
        return page


def tap(page: Page, *names: str) -> None:
    """The board ignores a tap on a control that has only just appeared."""
    for name in names:
        button = page.get_by_role("button", name=name, exact=True).first
        button.wait_for()
        page.wait_for_timeout(800)
        button.tap()


def photograph(page: Page, name: str, ready: str) -> None:
    """Waits for the selector `ready`, and then for fonts, pictures and animations."""
    page.wait_for_selector(ready)
    page.wait_for_timeout(3000)
    save(Image.open(io.BytesIO(page.screenshot())), name)


def game(app: App) -> None:
    """One refereed game from set-up to the podium, with two other games beside it on the TV."""
    page, store = app.open("/board?new=1"), open_store()
    for seat, name in enumerate(NAMES, 1):
        page.get_by_role("textbox", name=f"Seat {seat}", exact=True).fill(name)
    photograph(page, "setup", "text=Start the game")

    table = store.create(new_setup(NAMES, hp=[9, 6, 3, 5, 4], options=Options(turns=False)))
    store.submit(table, MoveTo(1, 4))
    position = store.load(table).table.line.index(2) + 1
    store.submit(table, LayTarget(Target(position, Shape.EXPLOSIVE, 3, 1)))
    page.goto(f"{app.address}/board")
    photograph(page, "home", ".ways-in")
    page.goto(f"{app.address}/board?table={table}")
    photograph(page, "board", ".line")
    page.evaluate(_FREEZE_THE_SHOW, 0.55)
    tap(page, "Impact")
    page.wait_for_function("window.frozen")
    photograph(page, "show", ".line")
    page.close()

    deck = builtin_deck()
    for seed, names in enumerate((("Bruno", "Carla", "Dario", "Elsa"), ("Ivy", "Bo", "Kit"))):
        store.submit(store.create(new_setup(names, rules=deck.rules, seed=seed), deck), Announce())
    for order in ("Ada Carla Lev Bruno", "Noor Ada Elsa Gio"):
        frontline(["result", *order.split()])
    store.submit(table, LayTarget(Target(2, Shape.EXPLOSIVE, 2, 1)))
    with app.open(tv_path(), TV) as page:
        photograph(page, "tv", ".line")

    while not (now := store.load(table).table).winners:
        last = max(seat for seat, hp in enumerate(now.hp) if hp)
        store.submit(table, LayTarget(Target(now.line.index(last) + 1, Shape.EXPLOSIVE, 4, 1)))
        store.submit(table, Impact())
    with app.open(f"/board?table={table}") as page:
        photograph(page, "podium", ".ending")


def hand(app: App) -> None:
    """The choice of bots, and the first round of a game against them."""
    with app.open("/board?opponents=1") as page:
        photograph(page, "opponents", "text=How many bots?")
    frontline(["table", "new", "Ivy", "Bo", "Max", "Zoe", "Kit", "--bots", "4", "--seed", "5"])
    with app.open(f"/board?table={open_store().list()[0].id}") as page:
        while True:
            screen = page.wait_for_selector(
                ".dealt[aria-busy=false]:is([data-duty=keep], [data-duty=lay])"
            )
            assert screen is not None
            revision, duty = (screen.get_attribute(f"data-{n}") for n in ("revision", "duty"))
            tap(page, "Hint")
            if duty == "lay":
                break
            page.wait_for_timeout(1500)
            page.locator(".dealt button.gold").first.tap()
            page.wait_for_selector(f".dealt:not([data-revision='{revision}'])")
        photograph(page, "hand", ".advice")


def maker(app: App) -> None:
    with app.open("/print") as page:
        photograph(page, "print", "img[alt=Preview]")
    with app.open("/decks?import=1") as page:
        page.locator("input[type=file]").first.set_input_files(
            {"name": "Winter.csv", "mimeType": "text/csv", "buffer": CARD_LIST}
        )
        photograph(page, "import", "text=Save the deck")
        tap(page, "Save the deck", "3× After the Whistle")
        photograph(page, "editor", "text=Every change is saved at once.")


def _in_rows(files: list[Path], columns: int) -> Image.Image:
    cards = [Image.open(file) for file in files]
    width, height = (side + 12 for side in cards[0].size)
    sheet = Image.new("RGB", (width * columns, height * -(-len(cards) // columns)), "white")
    for number, card in enumerate(cards):
        sheet.paste(card, (number % columns * width + 6, number // columns * height + 6))
    return sheet


def paper(app: App) -> None:
    with tempfile.TemporaryDirectory() as folder:
        for name, columns, cards in (
            (
                "cards",
                5,
                ["--only", "The Cook,A01,A07,M01,M05,M08,M20,Soup Pot,Cardboard Bush,E01"],
            ),
            ("faces", 6, ["--kind", "line"]),
        ):
            out = Path(folder, name)
            frontline(["print", "--out", str(out), "--format", "png", "--bleed", "0", *cards])
            save(_in_rows(sorted(out.glob("png/faces/*.png")), columns), name)
        frontline(["print", "--out", folder, "--parts", "learn"])
        sheet = pypdfium2.PdfDocument(Path(folder, "learn.pdf").read_bytes())[0]
        save(sheet.render(scale=1.15).to_pil(), "learn")


def main() -> None:
    parts: dict[str, Callable[[App], None]] = {f.__name__: f for f in (game, hand, maker, paper)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"of {', '.join(parts)} (default: all)")
    chosen = parser.parse_args().parts or list(parts)
    if unknown := set(chosen) - set(parts):
        parser.error(f"there is no part called {unknown.pop()}")
    with tempfile.TemporaryDirectory() as home, sync_playwright() as playwright:
        os.environ["FRONTLINE_HOME"] = home
        browser = playwright.chromium.launch(executable_path=chromium())
        with serving("frontline", "--no-browser", "--port") as (address, _):
            for name in chosen:
                parts[name](App(browser, address))


if __name__ == "__main__":
    main()
