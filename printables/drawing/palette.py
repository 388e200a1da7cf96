"""The game's colours, as `#rrggbb`."""

import colorsys
from functools import lru_cache

RED = "#b8261c"
INK = "#1d1b19"
PAPER = "#f3e9d2"
GOLD = "#e0a526"
BLUE = "#24506e"
GREEN = "#4c6b2f"
PLUM = "#6b3569"
GREY = "#5f594e"
WHITE = "#ffffff"
BLACK = "#000000"
DAYLIGHT = "#fbf6ea"

_LEGIBLE = 4.5

ON_SCREEN = {
    "red": RED,
    "ink": INK,
    "paper": PAPER,
    "gold": GOLD,
    "blue": BLUE,
    "daylight": DAYLIGHT,
}
"""Every page gets these as CSS variables: `var(--red)`."""


def rgb(colour: str) -> tuple[float, float, float]:
    """Red, green and blue, each from 0 to 1."""
    red, green, blue = bytes.fromhex(colour.removeprefix("#"))
    return red / 255, green / 255, blue / 255


@lru_cache(maxsize=1024)
def colour_operands(colour: str) -> str:
    """A colour as PDF writes it."""
    return "{:.3f} {:.3f} {:.3f}".format(*rgb(colour))


@lru_cache(maxsize=512)
def mix(colour: str, other: str, share: float) -> str:
    """The colour with this share of the other stirred in."""
    pairs = zip(rgb(colour), rgb(other), strict=True)
    return "#" + bytes(round(255 * (a + (b - a) * share)) for a, b in pairs).hex()


@lru_cache(maxsize=512)
def paler(colour: str, share: float) -> str:
    """The colour this share of the way to white. Unlike a mix, it keeps its saturation."""
    hue, light, saturation = colorsys.rgb_to_hls(*rgb(colour))
    channels = colorsys.hls_to_rgb(hue, light + (1 - light) * share, saturation)
    return "#" + bytes(round(255 * channel) for channel in channels).hex()


@lru_cache(maxsize=512)
def is_light(colour: str) -> bool:
    """Whether dark lettering reads better on this colour than light."""
    return contrast(colour, INK) > contrast(colour, WHITE)


def _luminance(colour: str) -> float:
    linear = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in rgb(colour))
    return float(sum(c * share for c, share in zip(linear, (0.2126, 0.7152, 0.0722), strict=True)))


def contrast(colour: str, other: str) -> float:
    """The ratio that WCAG defines, from 1 to 21."""
    dark, light = sorted((_luminance(colour), _luminance(other)))
    return (light + 0.05) / (dark + 0.05)


@lru_cache(maxsize=512)
def lettering(ground: str, light: str = PAPER) -> str:
    """A colour for words on this ground. White or black always reads where ours do not."""
    return next(each for each in (light, INK, WHITE, BLACK) if contrast(each, ground) >= _LEGIBLE)


@lru_cache(maxsize=512)
def legible(colour: str, ground: str) -> str:
    """The colour, darkened until words in it can be read on this light ground."""
    shades = (mix(colour, INK, step / 10) for step in range(11))
    return next((shade for shade in shades if contrast(shade, ground) >= _LEGIBLE), BLACK)
