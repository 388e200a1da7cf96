"""The routes that draw pictures and PDFs, which the pocket edition cannot do."""

import base64
import io
from datetime import UTC, datetime
from functools import lru_cache

from companion.explain.rulings import links
from companion.service.pages.page import local_time
from companion.service.play import board, lookup
from companion.service.play.history import battle_report_of
from companion.service.request import Request, Viewer
from companion.service.routing import File
from companion.service.views.cards import DeckView
from companion.store.tables import open_store
from printables.drawing.papers import usual_paper

_THUMBNAIL = (128, 128)
_CARD_PIXELS = 480


@lru_cache(maxsize=256)
def thumbnail(picture: bytes) -> str | None:
    """A `data:` address."""
    from PIL import Image, ImageOps

    small = io.BytesIO()
    try:
        with Image.open(io.BytesIO(picture), formats=["JPEG", "PNG"]) as image:
            image.draft("RGB", _THUMBNAIL)
            ImageOps.fit(image.convert("RGBA"), _THUMBNAIL).save(small, "WEBP")
    except (OSError, ValueError, Image.DecompressionBombError):
        return None  # The card's emblem stands in.
    return f"data:image/webp;base64,{base64.b64encode(small.getvalue()).decode()}"


def deck(viewer: Viewer, request: Request) -> DeckView:
    """The cards that the picker offers, with a deck's own pictures made small."""
    return board.deck(viewer, request, thumbnail)


def card(viewer: Viewer, request: Request) -> File:
    from companion.printing.preview import card_png  # The fonts are slow to load.

    png = card_png(*lookup.card(viewer, request), request.tr, _CARD_PIXELS)
    return File(png, "image/png", cached_seconds=3600)


def ruling(viewer: Viewer, request: Request) -> File:
    from companion.printing.ruling import ruling_png

    return File(
        ruling_png(links.from_address(request.query), request.tr), "image/png", "ruling.png"
    )


def report(viewer: Viewer, request: Request) -> File:
    """The battle report, on the paper that is usual where the query's `locale` is spoken."""
    from companion.printing.report import report_pdf

    last = open_store().load(request.table).last
    day = local_time(last.time if last else datetime.now(UTC), request).split()[0]
    paper = usual_paper(request.query.get("locale"))
    pdf = report_pdf(battle_report_of(request), day, request.tr, paper)
    return File(pdf, "application/pdf", f"battle-report-{request.table}.pdf")
