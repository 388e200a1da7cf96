"""The pictures of the board's animations as one style sheet, so that none is fetched mid-show.

A face replaces the portrait inside an element with `data-who` and `data-mood` or `data-reacts`.
Any other picture is the background of an element with `data-sprite`.
"""

from collections.abc import Iterator
from functools import cache

from printables.drawing.scenes import kit
from printables.drawing.scenes.figures import CAST, HEAD_SCALE, figure
from printables.drawing.scenes.kit import Group, Place
from printables.drawing.scenes.svg import data_address, svg_file

_MOODS = {"afraid": "panic", "hurt": "stand", "smug": "proud", "angry": "stand", "dazed": "stand"}
"""Each mood of a face, and the pose of the body under it."""
_PODIUM = {"cheering": "cheer", "glum": "stand", "dazed": "sit"}
"""The same for the whole figures on the podium."""
_EFFECTS = (
    "boom",
    "pow",
    "shot",
    "smoke",
    "dust",
    "hearts",
    "sweat",
    "shell",
    "tombstone",
    "sheet",
)
_AWARDS = ("shovel", "boot", "bomb", "banana", "candle", "target", "helmet", "poppy")
_BUST = f"{-103 * HEAD_SCALE:.0f} -91 {200 * HEAD_SCALE:.0f} {200 * HEAD_SCALE:.0f}"
"""This view has the head where the portraits have theirs."""
_FIGURE = "-44 -98 88 100"


def _rule(selector: str, group: Group, view: str) -> str:
    return f'{selector}{{background-image:url("{data_address(svg_file(group, view))}")}}'


def _rules() -> Iterator[str]:
    for name in (*_EFFECTS, *_AWARDS):
        yield _rule(f'.board [data-sprite="{name}"]', kit.part(name, Place()), "-36 -36 72 72")
    for who in CAST.keys() - {"kommissar"}:
        owner = f'.board [data-who="portrait-{who}"]'
        for mood, pose in _MOODS.items():
            shown = f':is([data-reacts="{mood}"],[data-mood="{mood}"]:not([data-reacts]))'
            bust = Group(figure(who, pose, mood, {}))
            yield _rule(f"{owner}{shown} .icon.portrait", bust, _BUST)
        for mood, pose in _PODIUM.items():
            standing = Group(figure(who, pose, mood, {}))
            yield _rule(f'{owner} [data-sprite="{mood}"]', standing, _FIGURE)


@cache
def sprites_css() -> str:
    return "\n".join(sorted(_rules()))
