import pytest
from PIL import ImageStat

from printables.drawing import icons
from printables.drawing.document import Document
from printables.drawing.icon_files import has_icon
from printables.drawing.raster import page_images
from printables.drawing.shapes import Drawing


@pytest.mark.parametrize(
    ("name", "area"),
    [
        ("square", 18 * 18),
        ("circle", 3.1416 * 10**2),
        ("circle-outline", 3.1416 * (10**2 - 8**2)),
        ("triangle", 22 * 19 / 2),
    ],
)
def test_an_icon_covers_the_area_of_its_shape(name, area):
    drawing, document = Drawing(), Document("")
    drawing.icon(name, 12, 12, 24, "#000000")
    document.add_page(24, 24, drawing)
    (image,) = page_images(document.finish(), width=480)
    inked = 1 - ImageStat.Stat(image.convert("L")).mean[0] / 255
    assert inked * 24 * 24 == pytest.approx(area, rel=0.02)


def test_unknown_icons():
    assert has_icon("bomb")
    assert not has_icon("bomba")
    assert not has_icon("\ud800")
    with pytest.raises(KeyError):
        icons.icon_path("bomba")
