import io
from itertools import combinations
from xml.etree.ElementTree import fromstring

import pytest
from material_design_icons_pack import get_icon
from PIL import Image, ImageChops, ImageStat

from companion.deck.builtin import builtin_deck
from companion.deck.model import Card, Deck, Kind, Style
from companion.explain.rulings import dispute
from companion.locale import translator
from companion.printing.design import Designer
from companion.printing.job import Job
from companion.printing.options import PrintOptions
from companion.printing.ruling import ruling_png
from printables.cards.faces import draw_face
from printables.cards.model import Stock
from printables.cards.pictures import screen_images
from printables.drawing.document import Document
from printables.drawing.icon_files import icon_svg, is_portrait, own_icons
from printables.drawing.icon_search import find_icons
from printables.drawing.raster import page_images
from printables.drawing.shapes import Drawing

EN = translator("en")
PORTRAITS = sorted(filter(is_portrait, own_icons()))
COOKS_NOSE, POETS_SKIN = (0xE5, 0x80, 0x6F), (0xCF, 0x94, 0x66)
PAINT = {"fill", "stroke", "stroke-width"}
SUBSET = {
    "g": {"transform"},
    "path": {"d", *PAINT},
    "circle": {"cx", "cy", "r", *PAINT},
    "ellipse": {"cx", "cy", "rx", "ry", *PAINT},
}


def picture(name, pixels, margin=0):
    drawing, document, side = Drawing(), Document(""), 200 + 2 * margin
    drawing.icon(name, side / 2, side / 2, 200, "#000000")
    document.add_page(side, side, drawing)
    (image,) = page_images(document.finish(), width=pixels)
    return image


def colours(image):
    return {colour for _, colour in image.convert("RGB").getcolors(image.width * image.height)}


def shows(image, colour):
    return any(
        all(abs(a - b) <= 1 for a, b in zip(each, colour, strict=True)) for each in colours(image)
    )


@pytest.mark.parametrize("name", PORTRAITS)
def test_a_portrait_is_small_and_holds_only_what_print_and_screen_draw_alike(name):
    assert len(icon_svg(name)) < 4500
    for element in fromstring(icon_svg(name)).iterfind(".//*"):
        assert set(element.attrib) <= SUBSET[element.tag.rpartition("}")[2]]
    left, top, right, bottom = ImageChops.invert(picture(name, 240, margin=20)).getbbox()
    assert min(left, top) >= 19 and right <= 221, "a browser would cut it off"
    assert bottom >= 220, "it must stand on the lower edge"


def test_the_eleven_differ_at_44_pixels_even_in_grey():
    small = {name: picture(name, 44).convert("L") for name in PORTRAITS}
    assert len(small) == 11
    for one, other in combinations(small, 2):
        assert ImageStat.Stat(ImageChops.difference(small[one], small[other])).mean[0] > 35


def test_our_drawings_are_found_and_hide_no_icon_that_a_deck_may_already_name():
    assert set(PORTRAITS) <= set(find_icons("portrait"))
    for name in own_icons():
        assert get_icon(name) is None
        assert name in find_icons(name)
        assert ImageChops.invert(picture(name, 24)).getbbox()


@pytest.mark.parametrize("kind", Kind)
def test_any_card_of_a_makers_takes_a_portrait_which_low_ink_outlines(kind):
    card = Card(kind, "Mine", code="X1", icon="portrait-cook")
    face = Designer(Deck("Mine", (card,), style=Style(symbol="portrait-poet")), EN).face(card)
    images = []
    for stock in (Stock(), Stock(low_ink=True)):
        drawn = draw_face(face, stock)
        assert not drawn.problems
        images += screen_images([drawn.stamp], stock, 300)
    full, low = images
    assert shows(full, COOKS_NOSE)
    assert all(red == green == blue for red, green, blue in colours(low))
    assert ImageStat.Stat(low.convert("L")).mean[0] > 230


@pytest.mark.parametrize("part", ["cards", "rules", "box"])
def test_each_part_shows_the_faces_and_stays_small(part):
    pdf = Job(builtin_deck(), PrintOptions(parts=(part,)), EN).pdf(part)
    assert len(pdf) < 1_000_000
    (page,) = page_images(pdf, [0], dpi=200)
    assert shows(page, COOKS_NOSE) and shows(page, POETS_SKIN)


def test_a_ruling_shows_faces_only_where_a_game_says_who_plays_whom():
    typed = dispute.typed("Ada Lev _ Gio", "Ada back 1")
    for built in (True, False):
        image = Image.open(io.BytesIO(ruling_png(typed._replace(built=built), EN)))
        assert shows(image, POETS_SKIN) is not built
