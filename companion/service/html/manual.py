"""The manual's passages."""

import re
from html import escape

from companion.explain.manual import book
from companion.explain.manual.box import Layout
from companion.explain.manual.reasons import Reason
from companion.explain.search.finder import Passage
from companion.locale import Translator
from companion.service.html.rulings import frames_html, icon_html, reason_html
from printables.drawing import palette


def _layout_html(layout: Layout, tr: Translator) -> str:
    """The table from above, without its legend."""
    (width, height), (wide, tall) = layout.size, layout.card_size
    cards = ""
    for card in layout.cards:
        style = f"left:{card.x / width:.2%};top:{card.y / height:.2%};"
        style += f"width:{wide / width:.2%};height:{tall / height:.2%};"
        if card.colour:
            ink = palette.INK if palette.is_light(card.colour) else palette.WHITE
            style += f"background:{card.colour};color:{ink};border:1px solid {palette.INK}"
        icon = icon_html(card.icon) if card.icon else ""
        number = f"<b>{card.number}</b>" if card.number else ""
        cards += f'<div style="{style}">{icon}{escape(card.label)}{number}</div>'
    return (
        f'<div class="fl-layout" role="img" aria-label="{escape(tr("The table, laid out"))}" '
        f'style="aspect-ratio:{width}/{height}">{cards}</div>'
    )


def _marked(text: str) -> str:
    return re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", escape(text))


def _part_html(part: book.Part, tr: Translator) -> str:
    if isinstance(part, str):
        return f"<p>{_marked(part)}</p>"
    if isinstance(part, Reason):
        return reason_html(part, tr)
    if isinstance(part, book.Example):
        return frames_html(part.frames, tr, reasons=False)
    if isinstance(part, book.FigureTable):
        rows = ("".join(f"<td>{escape(cell)}</td>" for cell in row) for row in part.rows)
        return f"<table><tr>{'</tr><tr>'.join(rows)}</tr></table>"
    picture = _layout_html(part, tr) if isinstance(part, book.Layout) else ""
    tag = "ul" if isinstance(part, book.Points) else "ol"
    return f"{picture}<{tag}>{''.join(f'<li>{_marked(item)}</li>' for item in part.items)}</{tag}>"


def passage_html(passage: Passage, tr: Translator) -> str:
    parts = "".join(_part_html(part, tr) for part in passage.parts)
    return f'<div class="fl-found"><p class="fl-label">{escape(passage.chapter)}</p>{parts}</div>'
