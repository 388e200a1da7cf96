"""The scenes of scenes.txt, and a maker's choice of one with another cast or prop."""

import zlib
from functools import cache, lru_cache
from typing import NamedTuple

from printables.drawing.scenes import kit
from printables.drawing.scenes.figures import CAST, figure, pose, upwards
from printables.drawing.scenes.kit import Group, Mark, Place, Shape

WIDTH = 160
WINGS = 5
"""This much more shows on each side of the stage."""
SKY = 98
GROUND = 7
"""The stage reaches `SKY` above the line that people stand on, and `GROUND` below it."""
MIRRORED = "mirrored"
_PROP_BASE = 20  # A prop is drawn round its middle, and stands on a line this far below.
_HORIZONS = ("wire", "ruin", "tree", "hill", "factory")
_ATTACHMENTS = ("holds", "swings", "wears")


class Scene(NamedTuple):
    """A scene of the kit, with whatever its maker has changed."""

    name: str
    cast: tuple[str, ...] = ()
    """These take the first parts, in the order in which the scene lists them."""
    prop: str = ""
    mirrored: bool = False

    def __str__(self) -> str:
        return " ".join(filter(None, (self.name, *self.cast, self.prop, MIRRORED * self.mirrored)))


def scene_names() -> list[str]:
    return list(kit.sections("scenes"))


def prop_names() -> list[str]:
    return list(kit.sections("props"))


@cache
def _pieces(name: str) -> list[list[str]]:
    return [piece.split() for line in kit.sections("scenes")[name] for piece in line.split(";")]


def cast_of(scene: Scene) -> tuple[str, ...]:
    """Who plays each part."""
    usual = [words[0] for words in _pieces(scene.name) if words[0] in CAST]
    return (*scene.cast, *usual[len(scene.cast) :])[: len(usual)]


def headings(scene: Scene) -> frozenset[int]:
    """The ways in which people and things move: -1 is to the left, and 1 to the right."""
    return _headings(scene.name, scene.mirrored)


@cache
def _headings(name: str, mirrored: bool) -> frozenset[int]:
    found = set()
    for first, *words in _pieces(name):
        way = pose(words[0]).heading if first in CAST else -kit.moves(first.lstrip("@"))
        if way:
            place = kit.read_place(_split(words[2:] if first in CAST else words)[0])
            found.add(round(way * place.matrix[0] / place.scale) * (-1 if mirrored else 1))
    return frozenset(found - {0})


def _split(words: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    """A piece's own words, and those of each thing that is attached to it."""
    own: list[str] = []
    attached, current = {}, own
    for word in words:
        if word in _ATTACHMENTS:
            current = []
            attached[word] = current
        else:
            current.append(word)
    return own, attached


def _thing(words: list[str], prop: str, *, standing: bool = False) -> Group:
    name, place = words[0], upwards(kit.read_place(words[1:]))
    if standing and not any(word.lstrip("-").isdigit() for word in words[2:3]):
        place = place._replace(y=-_PROP_BASE * place.scale)
    return kit.part((prop or name[1:]) if name[0] == "@" else name, place)


@lru_cache(maxsize=512)
def staged(scene: Scene) -> tuple[tuple[Shape, ...], Group]:
    """The shadows and then all else, with the origin on the ground at the left edge."""
    pieces, cast = _pieces(scene.name), iter(cast_of(scene))
    unplaced = "" if any(word[0] == "@" for words in pieces for word in words) else scene.prop
    shadows: list[Shape] = []
    marks: list[Mark] = []
    for words in pieces:
        if words[0] not in CAST:
            marks.append(_thing(words, scene.prop, standing=True))
            continue
        own, attached = _split(words[3:])
        has = {how: _thing(thing, scene.prop) for how, thing in attached.items()}
        if unplaced:
            has["holds"], unplaced = kit.part(unplaced, Place(0, -6, 0.7)), ""
        place = upwards(kit.read_place(own))
        marks.append(Group(figure(next(cast), words[1], words[2], has), place))
        if pose(words[1]).limbs:
            x = WIDTH - place.x if scene.mirrored else place.x
            shadows.append(Shape(kit.ellipse(x, 0.5, 19 * place.scale, 2.6), "shadow"))
    side = Place(WIDTH, flipped=True) if scene.mirrored else Place()
    return tuple(shadows), Group(tuple(marks), side)


def backdrop(scene: Scene) -> str:
    """The name of its horizon."""
    return f"{_HORIZONS[zlib.crc32(scene.name.encode()) % len(_HORIZONS)]}-horizon"
