"""The routes that draw pictures, which the pocket edition cannot do."""

import base64
import io
from functools import lru_cache

from companion.service.play import board, lookup
from companion.service.request import Request, Viewer
from companion.service.routing import File
from companion.service.views.cards import DeckView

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
