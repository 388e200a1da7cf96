"""Every icon as an SVG file: our own drawings in `art/`, and then Material Design Icons.

An emblem is one path on a grid of 24, in no colour. A portrait is in colour, and its name says so.
"""

import warnings
from functools import cache
from pathlib import Path

from material_design_icons_pack import get_icon

KOMMISSAR = "portrait-kommissar"

_ART = Path(__file__).with_name("art")


@cache
def own_icons() -> frozenset[str]:
    """The names of those that we drew."""
    return frozenset(path.stem for path in _ART.glob("*.svg"))


def icon_svg(name: str) -> str | None:
    if name in own_icons():
        return (_ART / f"{name}.svg").read_text(encoding="utf-8")
    with warnings.catch_warnings(action="ignore"):  # A deprecated icon still draws.
        icon = get_icon(name) if name.isascii() else None
    return icon.svg if icon else None


def has_icon(name: str) -> bool:
    """Whether there is an icon of this name, such as `bomb`."""
    return name in own_icons() or (name.isascii() and get_icon(name) is not None)


def is_portrait(name: str) -> bool:
    return name.startswith("portrait-") and name in own_icons()
