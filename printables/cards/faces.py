"""The front of a card. The words get the room that they need, and the art takes the rest."""

import re
from typing import Literal, NamedTuple

from printables.cards import art, corner, gauges, photo
from printables.cards.foot import draw_foot, draw_long_credit
from printables.cards.model import Drawn, Face, Look, Problem, Stock
from printables.drawing import fonts
from printables.drawing.icon_files import has_icon, is_portrait
from printables.drawing.palette import BLACK, GREY, INK, PAPER, WHITE, legible, lettering
from printables.drawing.shapes import PT, Box, Drawing, rectangle, segment, text_width
from printables.drawing.typeset import Block, Paragraph, plain, size_to_fit, sizes, tidy

_POSTERS = (Look.LINE, Look.INITIATIVE, Look.TARGET)  # Their title stands under the art.
_BAND = 9.5
_BADGE = 12.5
_SLANT = 5.5
_LEAST_ART = 15.0
_GOOD_ART = 32.0
_GOOD_FACE = 42.0
_SCENE = 35.5
_TALLEST_SCENE = 38.5
_SCENE_PT = 9  # A scene keeps its size for as long as the rules can be this large.
_SPACE = 1.6
_SOFT_BLACK = "#444444"
_CAPTION = 4.4  # The strip with the label, under a maker's art.
_FOOT = 3.2
_ORDINARY_TITLE = re.compile(r"[^<>=*_\\{}\[\]`&@]*")


class _Body(NamedTuple):
    text: Block | None
    flavour: Block | None
    height: float


def draw_face(face: Face, stock: Stock) -> Drawn:
    """Lay out a face. What does not fit or cannot be spelled is left out and reported."""
    # Low ink draws a photographed card afresh, unless the photo holds its only rules.
    if face.image and face.whole_image and not (stock.low_ink and face.text):
        return photo.draw_photo(face, face.image, stock)
    if face.strip and face.strip.note:  # A mini card has no room for the remark at a legible size.
        word, remark = face.strip.note
        note = word, remark if stock.smallest < 10 else ""
        face = face._replace(strip=face.strip._replace(note=note, note_size=stock.smallest))
    drawn = _Painter(face, stock).paint()
    if drawn.problems and face.strip and not face.strip.is_line:  # Signs only repeat the words.
        return draw_face(face._replace(strip=None), stock)
    if drawn.problems and face.credit:  # The rules need the room, so the credit shrinks instead.
        drawn = _Painter(face, stock).paint(credit_lines=False)
    if drawn.problems and face.type != fonts.OURS:
        narrower = _Painter(face._replace(type=fonts.OURS), stock).paint()
        if set(narrower.problems) < set(drawn.problems):
            return narrower._replace(font_left_out=True)
    return drawn


def shouted(title: str) -> str:
    """A title in capitals, unless it looks like a formula or a tag, whose case may matter."""
    return title.upper() if _ORDINARY_TITLE.fullmatch(title) else title


def title_block(title: Paragraph, box: Box, largest: float) -> Block | None:
    """A title on one line if that stays large, and otherwise on two."""
    one_line = largest * PT * 1.21
    return title.fit(box.width, one_line, sizes(largest, 11.5)) or title.fit(
        box.width, box.height - 0.8, sizes(11, 7)
    )


class _Painter:
    def __init__(self, face: Face, stock: Stock) -> None:
        self.face, self.stock = face, stock
        self.drawing = Drawing()
        self.problems: list[Problem] = []
        self.flavour_left_out = self.small_print = False
        self.under_scene = 1.0
        self.uses = face.uses if face.uses <= gauges.MOST_USES else 0
        self.picture = b"" if stock.low_ink else face.image or b""
        if face.image and photo.opened(face.image, 64) is None:
            self.problems.append(Problem("image", "unknown"))
            self.picture = b""
        if self.picture:
            self.face = face._replace(scene=None)
        self.foot = _FOOT + (1.4 if face.look in _POSTERS else 0.6 if self.face.scene else 0)

    def paint(self, credit_lines: bool = True) -> Drawn:
        safe = self.stock.safe
        beside = (
            safe.width / 2 - 1.5 if self.foot > _FOOT else safe.width
        )  # The label is there too.
        if credit_lines and (
            taken := draw_long_credit(self.drawing, self.face, self.stock, beside)
        ):
            self.face, safe = (
                self.face._replace(credit=""),
                safe._replace(bottom=safe.bottom + taken),
            )
        if self.face.look in _POSTERS:
            self._poster(safe)
        else:
            self._standard(safe)
        stamp = self.stock.stamp(self.drawing, PAPER)
        drawn = Drawn(stamp, tuple(self.problems), self.flavour_left_out, self.small_print)
        return drawn._replace(under_scene=self.under_scene)

    def _standard(self, safe: Box) -> None:
        band = safe._replace(bottom=safe.top - _BAND)
        below = safe._replace(top=band.bottom)
        look = self.face.look
        scene = self.face.scene
        badged = look is not Look.HEALTH and bool(self.face.badge or self.face.blank or scene)
        if badged or look is Look.ABILITY:
            if scene and not self.stock.low_ink:  # The band shows round the badge's shape.
                self.drawing.fill(rectangle(band), INK)
            self._title(band._replace(left=band.left + _BADGE + 0.4 * bool(scene)), 16, 0)
        else:
            self._title(band, 17, 0.5)
        if look is Look.HEALTH:
            scale = below._replace(right=below.left + _BADGE, top=below.top - 0.6)
            gauges.health_scale(self.drawing, scale, self.stock.low_ink)
            below = below._replace(left=scale.right + 1.2)
        body, foot = self._measure(below, _CAPTION), below
        if scene:
            tall = min(_TALLEST_SCENE, (below.height - body.height) * 2 // 1 / 2)
            panel = below._replace(bottom=below.top - max(_LEAST_ART, tall))
            colour, low_ink = self.face.colour, self.stock.low_ink
            self.drawing.add(art.scene_panel(scene, look, colour, panel, low_ink))
            foot = self._label_at_foot(below)
            self.under_scene = panel.bottom / self.stock.card.height
        elif self.picture:
            tall = min(below.width / art.ART_ASPECT + _CAPTION, below.height - body.height)
            panel = below._replace(bottom=below.top - tall)
            caption = panel._replace(top=panel.bottom + _CAPTION)
            self.drawing.fill(rectangle(caption._replace(top=caption.top + 0.1)), self.face.colour)
            self._art(panel._replace(bottom=caption.top), 0)
            self._label(panel.right - 1.5, panel.bottom + 1.1, panel.width - 3, 1, on_colour=True)
        else:
            panel = below._replace(bottom=self._panel_bottom(below, body))
            self._art(panel, _SLANT)
            self._label(panel.right - 0.4, panel.bottom + 0.1, panel.width * 0.42, 1)
        self._body(body, below._replace(top=panel.bottom))
        self.problems += draw_foot(self.drawing, self.face, foot, self.stock)
        depth = _BAND - 0.1 if self.picture else _BADGE  # Nothing may cover a maker's art.
        square = Box(band.left, band.top - depth, band.left + _BADGE, band.top).grown(0.1)
        if look is Look.ABILITY:
            corner.draw_pointer(self.drawing, square, self.stock)
        elif badged:
            figure = self._short("badge", self.face.badge, fonts.HEAVY)
            corner.draw_badge(self.drawing, self.face, figure, square, self.stock)

    def _poster(self, safe: Box) -> None:
        band_height = 11.5
        rest = safe._replace(top=safe.top - band_height)
        body = self._measure(rest, 0)
        bottom = self._panel_bottom(rest, body)
        self._art(safe._replace(bottom=bottom + band_height), 0)
        self._title(Box(safe.left, bottom, safe.right, bottom + band_height), 21, 0.5)
        self._body(body, safe._replace(top=bottom))
        self.problems += draw_foot(self.drawing, self.face, self._label_at_foot(safe), self.stock)

    def _label_at_foot(self, room: Box) -> Box:
        """Returns the room that is left."""
        taken = self._label(room.left + 0.4, room.bottom + 0.9, room.width / 2, 0)
        return room._replace(left=room.left + taken + 1.5 * bool(taken))

    def _measure(self, room: Box, caption: float) -> _Body:
        """Large text beside good art if there is room; then less art; then the smallest text."""
        face, stock = self.face, self.stock
        fixed = self.foot + _SPACE + 0.6
        if face.blank:
            return _Body(None, None, fixed + 28)
        if face.strip:
            fixed += gauges.strip_height(face.strip) + 0.6
        if self.uses:
            fixed += gauges.USES_HEIGHT + 0.6
        text = self._spelled("text", Paragraph(face.text, face.type.regular))
        joke = self._spelled("flavour", Paragraph(face.flavour, face.type.italic))
        width, free = room.width - 1.2, room.height - fixed
        small = stock.smallest
        flavour = joke.fit(width, 11, sizes(max(8.5, small * 0.82), small * 0.82))
        taken = flavour.height + _SPACE if flavour and flavour.lines else 0
        large = 11 if stock.low_ink or room.width < 50 else 13
        if self.picture:  # Its window keeps its size for as long as any legible text allows.
            good, modest = room.width / art.ART_ASPECT + caption + 1, small
        elif face.scene:
            good, modest = _SCENE, max(_SCENE_PT, small)
        else:
            good, modest = _GOOD_FACE if is_portrait(face.icon) else _GOOD_ART, max(10, small)
        block = text.fit(width, free - taken - good, sizes(max(large, small), modest)) or text.fit(
            width, free - taken - _LEAST_ART, sizes(modest, small)
        )
        if block is None or flavour is None:
            flavour, taken = None, 0
            block = self._without_flavour(text, width, free - _LEAST_ART)
        return _Body(block, flavour, fixed + taken + (block.height if block else 0))

    def _without_flavour(self, text: Paragraph, width: float, height: float) -> Block | None:
        """A card under poker size gives up its joke, and then its 8 pt, rather than be refused."""
        small = self.stock.scale < 1
        largest = max(10, self.stock.smallest)
        tried = sizes(largest, self.stock.smallest) + (sizes(largest, 7) if small else [])
        block = text.fit(width, height, tried)
        if block is None:
            self.problems.append(Problem("text", "too long"))
        elif small:
            self.flavour_left_out = bool(self.face.flavour)
            self.small_print = block.size < self.stock.smallest
        else:
            self.problems.append(Problem("flavour", "too long"))
        return block

    def _spelled(self, part: Literal["title", "text", "flavour"], text: Paragraph) -> Paragraph:
        if not text.missing:
            return text
        self.problems.append(Problem(part, "no glyph", "".join(dict.fromkeys(text.missing))))
        return plain("")

    def _short(self, part: Literal["label", "badge"], text: str, font: str) -> str:
        text = " ".join(tidy(text).split())
        if lacking := fonts.missing(text, font):
            self.problems.append(Problem(part, "no glyph", lacking))
            return ""
        return text

    @staticmethod
    def _panel_bottom(room: Box, body: _Body) -> float:
        """Panels come in steps of 2 mm, so that many cards can share one."""
        spare = room.height - body.height
        return room.top - max(_LEAST_ART, min(spare - 1, room.width * 1.05) // 2 * 2)

    def _art(self, box: Box, slant: float) -> None:
        face, low_ink = self.face, self.stock.low_ink
        if self.picture:
            self.drawing.add(art.window(self.picture, face.look, face.colour, box))
        elif is_portrait(face.icon):
            bust = art.portrait_panel(face.icon, face.look, face.colour, box, slant, low_ink)
            self.drawing.add(bust)
            return
        else:
            self.drawing.add(art.panel(face.look, face.colour, box, slant, low_ink))
        if face.icon and not has_icon(face.icon):
            self.problems.append(Problem("icon", "unknown", face.icon))
        elif face.icon and not self.picture:
            x, y, radius = art.emblem_place(face.look, box, slant)
            paint = self.drawing.icon_outline if low_ink else self.drawing.icon
            paint(face.icon, x, y, art.icon_size(face.look, radius), self.stock.ink)

    def _title(self, band: Box, largest: float, align: float) -> None:
        font, ground = self.face.type.heavy, self.face.colour if self.picture else INK
        if self.stock.low_ink:
            font, largest = fonts.BOLD if font == fonts.HEAVY else font, largest * 0.85
            self.drawing.stroke(
                segment(band.left, band.bottom, band.right, band.bottom), BLACK, 0.2
            )
        elif self.face.blank:
            self.drawing.fill(rectangle(band), WHITE)
            self.drawing.stroke(rectangle(band), self.stock.ink, 0.3)
        else:
            self.drawing.fill(rectangle(band), ground)
        box = band._replace(left=band.left + 1.8, right=band.right - 1.5)
        title = plain(shouted(" ".join(self.face.title.split())), font)
        block = title_block(self._spelled("title", title), box, largest)
        if block is None:
            self.problems.append(Problem("title", "too long"))
            return
        x, colour = box.left + align * box.width, BLACK if self.stock.low_ink else lettering(ground)
        block.draw(self.drawing, x, box.y + block.height / 2, colour, align)

    def _label(
        self, x: float, y: float, width: float, align: float, on_colour: bool = False
    ) -> float:
        """Returns the width that it takes."""
        font, colour = self.face.type.heavy, self.face.colour
        label = self._short("label", self.face.label.upper(), font)
        size = size_to_fit(label, font, width, 9)
        if size < 5:
            self.problems.append(Problem("label", "too long"))
            return 0
        colour = lettering(colour) if on_colour else legible(colour, PAPER)
        self.drawing.text(x, y, label, font, size, BLACK if self.stock.low_ink else colour, align)
        return text_width(label, font, size)

    def _body(self, body: _Body, box: Box) -> None:
        face, drawing, low_ink = self.face, self.drawing, self.stock.low_ink
        if face.blank:
            for line in range(4):
                y = box.top - 7 - line * 6.5
                drawing.stroke(segment(box.left, y, box.right, y), GREY, 0.15)
            return
        top = box.top - _SPACE - max(0.0, box.height - body.height) / 2
        if face.strip:
            with drawing.moved(box.x, top - 0.2):
                drawing.add(gauges.diagram(face.strip, box.width, face.colour, low_ink))
            top -= gauges.strip_height(face.strip) + 0.6
        if body.text:
            body.text.draw(drawing, box.x, top, self.stock.ink)
            top -= body.text.height
        if self.uses:
            with drawing.moved(box.x, top - 0.6):
                drawing.add(gauges.uses_track(self.uses, face.colour, low_ink))
        if body.flavour:
            top = box.bottom + self.foot + 0.4 + body.flavour.height
            body.flavour.draw(drawing, box.x, top, _SOFT_BLACK if low_ink else GREY)
