"""Finding an icon by a few letters of its English name."""

import difflib
import re
import warnings
from functools import cache, lru_cache

import material_design_icons_pack as pack

from printables.drawing.icon_files import own_icons


@cache
def icon_names() -> tuple[str, ...]:
    with warnings.catch_warnings(action="ignore"):
        icons = [getattr(pack, name) for name in dir(pack) if name.isupper()]
    return tuple(sorted({icon.slug for icon in icons if not icon.deprecated} | own_icons()))


@lru_cache(maxsize=256)
def similar_icons(name: str) -> tuple[str, ...]:
    """What a misspelt name probably means, the likeliest first."""
    alike = [other for other in icon_names() if other[0] == name[:1]]
    return tuple(difflib.get_close_matches(name[:40], alike, n=8, cutoff=0.75))


def find_icons(query: str) -> list[str]:
    """Names with all the query's words: whole words first, and then the shortest."""
    words = re.findall(r"[a-z0-9]+", query.lower())
    found = [name for name in icon_names() if words and all(word in name for word in words)]
    found.sort(key=lambda name: (not set(words) <= set(name.split("-")), len(name)))
    return found or list(similar_icons("-".join(words)))
