"""The manual's passages."""

from htpy import Node, Renderable, b, div, li, ol, p, table, td, ul
from htpy import tr as row

from companion.explain.manual import book
from companion.explain.manual.box import Layout
from companion.explain.manual.reasons import Reason
from companion.explain.search.finder import Passage
from companion.locale import Translator
from companion.service.html.rulings import frames_html, icon_html, reason_html
from printables.drawing import palette


def _layout_html(layout: Layout, tr: Translator) -> Node:
    """The table from above, without its legend."""
    (width, height), (wide, tall) = layout.size, layout.card_size
    cards = []
    for card in layout.cards:
        style = f"left:{card.x / width:.2%};top:{card.y / height:.2%};"
        style += f"width:{wide / width:.2%};height:{tall / height:.2%};"
        if card.colour:
            ink = palette.INK if palette.is_light(card.colour) else palette.WHITE
            style += f"background:{card.colour};color:{ink};border:1px solid {palette.INK}"
        number = b[card.number] if card.number else None
        cards.append(div(style=style)[card.icon and icon_html(card.icon), card.label, number])
    label, shape = tr("The table, laid out"), f"aspect-ratio:{width}/{height}"
    return div(class_="fl-layout", role="img", aria_label=label, style=shape)[cards]


def _marked(text: str) -> Node:
    """What stands between pairs of asterisks is bold."""
    return [b[part] if index % 2 else part for index, part in enumerate(text.split("**"))]


def _part_html(part: book.Part, tr: Translator) -> Node:
    if isinstance(part, str):
        return p[_marked(part)]
    if isinstance(part, Reason):
        return reason_html(part, tr)
    if isinstance(part, book.Example):
        return frames_html(part.frames, tr, reasons=False)
    if isinstance(part, book.FigureTable):
        return table[[row[[td[cell] for cell in cells]] for cells in part.rows]]
    picture = _layout_html(part, tr) if isinstance(part, book.Layout) else None
    listing = ul if isinstance(part, book.Points) else ol
    return [picture, listing[[li[_marked(item)] for item in part.items]]]


def passage_html(passage: Passage, tr: Translator, more: Node = None) -> Renderable:
    parts = [_part_html(part, tr) for part in passage.parts]
    return div(class_="fl-found")[p(class_="fl-label")[passage.chapter], parts, more]
