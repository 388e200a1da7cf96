"""Sheets for a cutting machine, against their outlines and the published layouts."""

import io
from xml.etree import ElementTree

import ezdxf
import ezdxf.path
import pytest
from PIL import ImageChops

from companion.deck.model import Card, Deck, Kind
from companion.locale import translator
from companion.printing.advice import how_to
from companion.printing.sizes import parse_size
from printables.drawing.papers import Margins
from printables.drawing.raster import page_images
from tests.printing.paper import job, read_pages

BLEED = 0.625
MANY = Deck("Many", (Card(Kind.EVENT, "Card", 40, "X"),))


def cut(deck=MANY, **options):
    return job(deck, cutter="silhouette", **options)


def near(value):
    return pytest.approx(value, abs=0.05)


def svg_outlines(content, page):
    svg = ElementTree.fromstring(content)
    assert [float(svg.get(side).removesuffix("mm")) for side in ("width", "height")] == near(page)
    assert [float(number) for number in svg.get("viewBox").split()] == near([0, 0, *page])
    for rect in svg:
        x, y, width, height, radius = (
            float(rect.get(a)) for a in ("x", "y", "width", "height", "rx")
        )
        assert radius == 3
        yield x, page[1] - y - height, x + width, page[1] - y


def dxf_outlines(content):
    document = ezdxf.read(io.StringIO(content.decode(), newline=None))
    assert not document.audit().has_errors
    assert document.header["$INSUNITS"] == ezdxf.units.MM
    for outline in document.modelspace():
        assert outline.is_closed
        box = ezdxf.path.bbox([ezdxf.path.make_path(outline)])
        arcs = [part.dxf for part in outline.virtual_entities() if part.dxftype() == "ARC"]
        assert [arc.radius for arc in arcs] == near([3] * 4)
        assert all(box.inside(arc.center) for arc in arcs)
        assert min(arc.center.x for arc in arcs) == near(box.extmin.x + 3)  # Round, not bitten.
        yield box.extmin.x, box.extmin.y, box.extmax.x, box.extmax.y


# From Silhouette Card Maker's layouts.json. It draws no arm longer than 20 mm.
@pytest.mark.parametrize(
    ("paper", "size", "landscape", "columns", "rows", "arm"),
    [
        ("letter", "63x88", True, 4, 2, 8.04),
        ("a4", "63x88", True, 4, 2, 9.4),
        ("legal", "63x88", True, 5, 2, 8.04),
        ("a3", "63x88", True, 6, 3, 6.6),
        ("tabloid", "63x88", False, 4, 4, 20),
        ("letter", "2.5x3.5in", True, 4, 2, 7.2),
        ("a3", "2.5x3.5in", False, 4, 4, 19.05),
        ("a4", "2.25x3.5in", False, 3, 3, 6.69),
        ("letter", "1.75x2.5in", True, 5, 3, 14.82),
        ("a4", "1.75x2.5in", False, 4, 4, 8.38),
        ("a4", "44x68", True, 6, 2, 20),
        ("legal", "2.75x4.75in", True, 4, 1, 20),
        ("letter", "88x126", False, 2, 2, 8.04),
    ],
)
def test_outlines_and_cards_coincide_in_the_published_layout(
    paper, size, landscape, columns, rows, arm
):
    width, height = parse_size(size)
    printed = cut(paper=paper, size=(width, height), bleed=3, layout="fronts")
    files = dict(printed.files())
    page = read_pages(files["cards.pdf"])[0]
    assert (page.size[0] > page.size[1]) == landscape
    assert printed.grid.arm == pytest.approx(arm, abs=0.15)  # Its own figures are whole pixels.
    left = (page.size[0] - columns * (width + 1.25) + 1.25) / 2
    top = (page.size[1] + rows * (height + 1.25) - 1.25) / 2
    corners = [
        (left + column * (width + 1.25), top - row * (height + 1.25))
        for row in range(rows)
        for column in range(columns)
    ]
    outlines = svg_outlines(files["cut.svg"], page.size), dxf_outlines(files["cut.dxf"])
    for (x, y), card, svg, dxf in zip(corners, page.cards, *outlines, strict=True):
        trim = [edge + way * BLEED for edge, way in zip(card.box, (1, 1, -1, -1), strict=True)]
        assert trim == near([x, y - height, x + width, y])
        assert (list(svg), list(dxf), card.up) == (near(trim), near(trim), (0, 1))


def test_the_fronts_have_a_square_and_two_corners_in_clear_paper():
    pdf = cut(paper="letter", cut_lines=True).pdf("cards", 1)
    front, back = (ImageChops.invert(page) for page in page_images(pdf, dpi=254))

    def ink(image, *area):
        box = image.crop([round(10 * mm) for mm in area]).getbbox()
        return box and pytest.approx([area[n % 2] + box[n] / 10 for n in range(4)], abs=0.11)

    assert ink(front, 0, 0, 40, 18.5) == [9.5, 9.5, 15.5, 15.5]
    assert ink(front, 240, 0, 279, 18.5) == [261.3, 9.5, 269.9, 18.1]
    assert ink(front, 0, 197.5, 33, 215) == [9.5, 197.8, 18.1, 206.4]
    assert ink(front, 11, 197.5, 33, 205) is None  # The inside of the L.
    assert ink(front, 246, 197.5, 279, 215) is None
    assert ink(back, 0, 0, 279, 16.5) is None


@pytest.mark.parametrize("flip", ["long", "short"])
@pytest.mark.parametrize("paper", ["letter", "tabloid"])
def test_backs_lie_behind_their_fronts(paper, flip):
    deck = Deck("Two", (Card(Kind.EVENT, "A", 2, "X1"), Card(Kind.LINE, "B", 1, "X2")))
    fronts, backs = read_pages(cut(deck, paper=paper, flip=flip).pdf("cards"))
    width, height = fronts.size
    head_over_heels = (width > height) == (flip == "long")
    for front, back in zip(fronts.cards, backs.cards, strict=True):
        x, y = front.centre
        assert back.centre == near((x, height - y) if head_over_heels else (width - x, y))
        assert back.up == (0, -1 if head_over_heels else 1)
        assert back.says("FALLEN") == front.says("X2")


def test_the_offset_runs_along_the_scales_of_the_machines_calibration_sheet():
    plain, moved = (read_pages(cut(offset=o).pdf("cards", 1))[1] for o in ((0, 0), (2, 1)))
    x, y = plain.cards[0].centre
    assert moved.cards[0].centre == near((x + 1, y - 2))
    upright, turned = (read_pages(each.pdf("calibration"))[1] for each in (job(), cut()))
    left, bottom, right, top = upright.lines[0]
    assert turned.lines[0] == near((bottom, 210 - right, top, 210 - left))


def test_what_the_machine_needs_is_said():
    printed, tr = cut(paper="letter", bleed=3, margins=Margins(12, 12, 3, 3)), translator()
    bleed, margin = printed.notes(tr)
    assert "the bleed is 0.625 mm" in bleed
    assert "margin of 12 mm would cut them off" in margin
    assert "length 8.1 mm, thickness 1 mm, inset 10 mm" in how_to(printed, tr)[-1]
