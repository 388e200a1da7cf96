"""The files of one version of the site, apart from Python. They lie as they do in `companion`."""

import io
import json
from collections.abc import Iterator
from importlib import metadata
from pathlib import Path

from companion.deck.builtin import builtin_deck
from companion.deck.editions import every_edition
from companion.deck.library.shelf import reinforcements, starter
from companion.deck.model import Card
from companion.locale import languages, translator
from companion.pocket.bundle import LIBRARIES, ROOT
from companion.pocket.cache import cached
from companion.printing.job import Job
from companion.printing.options import PrintOptions
from companion.printing.output import File
from companion.printing.preview import under_scene
from companion.printing.selection import own_cards
from companion.server import assets
from companion.server.shell import FONT_FACES, font_address
from printables.drawing.icon_files import own_icons
from printables.drawing.icon_search import icon_names
from printables.drawing.scenes.sprites import sprites_css
from printables.drawing.scenes.staging import Scene, scene_names
from printables.drawing.scenes.svg import scene_address, scene_svg

_COMPANION = ROOT / "companion"
SITE = _COMPANION / "pocket" / "site"
_PAPERS = ("a4", "letter")
_PARTS = ("cards", "learn", "rules", "booklet", "box", "mat", "reference")
_EXPANSION_PARTS = ("cards", "leaflet", "rules")
_STARTER_PARTS = ("cards", "box")
_CARD_PIXELS = 252
_LIBRARIES = ("snowballstemmer", "fontpkg-fira-sans-condensed", "material-design-icons-pack")


def _json(data: object) -> bytes:
    return json.dumps(data, ensure_ascii=False, separators=(",", ":"), sort_keys=True).encode()


def front_end() -> Iterator[File]:
    """Scripts and styles, with the words, icons and fonts that they use."""
    found = [*(_COMPANION / "board").rglob("*"), *SITE.rglob("*")]
    paths = [p for p in found if p.suffix in (".js", ".css", ".svg") and p != SITE / "sw.js"]
    for path in paths:
        yield path.relative_to(_COMPANION).as_posix(), path.read_bytes()
    for name in ("app.css", "browser.js", "theme.js"):
        yield f"shell/{name}", (_COMPANION / "server" / "shell" / name).read_bytes()
    for face in FONT_FACES:
        yield font_address(face).lstrip("/"), assets.font_file(face).read_bytes()

    quoted = assets.quoted_in(path for path in paths if path.suffix == ".js")
    for code in languages():
        messages = translator(code).messages
        yield f"words/{code}.json", _json({text: messages[text] for text in quoted & {*messages}})
    yield "icons/controls.json", _json(assets.icons_among(quoted))
    views = [_COMPANION / "deck" / "wording.py", *(_COMPANION / "service").rglob("*.py")]
    emblems = {card.icon for card in (*every_edition(), *reinforcements().own.cards)}
    named = quoted | assets.quoted_in(views) | own_icons() | emblems
    # The word "box" is also a deprecated icon's name, for which the library prints a warning.
    for name, svg in assets.icons_among(named - {"box"}).items():
        yield f"icons/{name}.svg", svg.encode()
    yield "icons/sprites.css", sprites_css().encode()
    for scene in map(Scene, scene_names()):
        yield scene_address(scene), scene_svg(scene).encode()


def _picture(language: str, card: Card) -> str:
    return f"cards/{language}/{card.code}.webp"


def _drawn() -> Iterator[File]:
    deck, more = builtin_deck(), reinforcements()
    for code in languages():
        tr = translator(code)
        for box, cards in ((deck, deck.cards), (more.box, own_cards(more))):
            for card in cards:
                small = io.BytesIO()  # A scene is smaller and sharper in its own SVG file.
                under_scene(card, box, tr, _CARD_PIXELS).save(small, "WEBP", quality=40)
                yield _picture(code, card), small.getvalue()
        for paper in _PAPERS:
            for name, pdf in Job(deck, PrintOptions(parts=_PARTS, paper=paper), tr).files():
                yield f"box/{code}/{paper}/{name}", pdf
            options = PrintOptions(parts=_EXPANSION_PARTS, paper=paper, own_cards=True)
            for name, pdf in Job(more, options, tr).files():
                yield f"box/{code}/{paper}/reinforcements-{name}", pdf
            for name, pdf in Job(starter(), PrintOptions("pdf", _STARTER_PARTS, paper), tr).files():
                yield f"box/{code}/{paper}/starter-{name}", pdf
            rest = Job(deck, PrintOptions(parts=("cards",), paper=paper, rest=True), tr)
            yield f"box/{code}/{paper}/starter-rest.pdf", rest.pdf("cards")
    yield "all-icons.json", _json(assets.icons_among(icon_names()))


def drawn() -> dict[str, bytes]:
    """Our cards as pictures and as PDFs, and every icon that a deck may name."""
    folders = [_COMPANION / name for name in ("deck", "explain", "locale", "printing", "rules")]
    found = sorted(path for folder in [*folders, ROOT / "printables"] for path in folder.rglob("*"))
    code = [
        path
        for path in [Path(__file__), *found]
        if path.suffix in (".py", ".po", ".csv", ".svg", ".txt")
    ]
    versions = [metadata.version(name) for name in (*_LIBRARIES, "reportlab", "pillow")]
    inputs = [*(path.read_bytes() for path in code), _json(versions)]
    return cached("drawn", inputs, lambda: dict(_drawn()))


def licences() -> bytes:
    """Of all that the site holds."""
    texts = [Path(__file__).with_name("licences.txt").read_text("utf-8")]
    for name in (*LIBRARIES, *_LIBRARIES):
        library = metadata.distribution(name)
        texts.append(f"{'=' * 78}\n{name} {library.version}")
        for file in library.files or ():
            if file.name.startswith(("LICEN", "COPYING")) and "dist-info" in file.parts[0]:
                texts.append(file.read_text("utf-8"))
    return "\n\n".join(texts).encode()
