"""A character in a pose and a mood. poses.txt has the skeletons, and people.txt the rest."""

import math
from collections.abc import Iterator, Mapping
from functools import cache
from typing import NamedTuple

from printables.drawing.palette import PAPER
from printables.drawing.scenes.kit import (
    Group,
    Mark,
    Place,
    Shape,
    marks_of,
    part,
    read_place,
    sections,
)

HEAD_SCALE = 0.33
"""Heads are drawn at the size of the portraits."""
_NECK = -20.5
_SHOULDERS = -17.5


class _Build(NamedTuple):
    skin: str
    sleeves: str
    trousers: str
    shoulders: float = 7
    """From the spine to each arm."""
    limbs: float = 4.6


CAST = {
    "cook": _Build("#f2c29b", PAPER, "#858b8f", 9.5, 5.6),
    "poet": _Build("#cf9466", "#4d4852", "#8d5fb5", 6, 4),
    "miner": _Build("#ecb48c", "#c5ccd0", "#2f6a94", 8.5, 5.4),
    "tailor": _Build("#8a5636", "#ffffff", "#56504a", 6.5, 4),
    "clerk": _Build("#a86e46", "#2f6a94", "#dcd8cf", 6.5, 4),
    "farmhand": _Build("#e3a374", "#d9503a", "#7a5a36", 11, 6.4),
    "courier": _Build("#d9a273", "#4a9cc2", "#8a6a40", 6.5, 4.2),
    "barber": _Build("#f5d2b0", "#ffffff", "#5b1f33", 6.5, 4),
    "bugler": _Build("#f7cba8", "#7f9c45", "#566a2c", 6.5, 4.4),
    "sexton": _Build("#e4dcc6", "#45423e", "#5d5a55", 6.5, 3.8),
    "kommissar": _Build("#e9ac88", "#66625a", "#45423e", 10.5, 6),
}


class Limb(NamedTuple):
    """A curve from its joint, bent towards one point and ending at another."""

    bend_x: float
    bend_y: float
    x: float
    y: float
    end: str
    """The shape of a hand, or the angle of a boot."""


class Pose(NamedTuple):
    """Facing left, with its origin on the ground."""

    body: Place
    tilt: float
    limbs: tuple[Limb, ...]
    """The leading arm, the trailing arm, the leading leg and the trailing leg, or none."""
    heading: int
    """-1 for a movement to the left, 1 for one to the right, and otherwise 0."""
    effects: tuple[Group, ...]


@cache
def pose(name: str) -> Pose:
    first, *rest = sections("poses")[name]
    trunk, *limbs = (each.split() for each in first.split("|"))
    x, height, lean, tilt = map(float, trunk[:4])
    return Pose(
        Place(x, -height, 1, lean),
        tilt,
        tuple(Limb(float(a), -float(b), float(c), -float(d), end) for a, b, c, d, end in limbs),
        ("right" in trunk) - ("left" in trunk),
        tuple(part(name, upwards(read_place(words))) for name, *words in map(str.split, rest)),
    )


def upwards(place: Place) -> Place:
    """Poses and scenes give heights, and drawings have y running downwards."""
    return place._replace(y=-place.y)


@cache
def _head(who: str, mood: str) -> tuple[Mark, ...]:
    return tuple(marks_of(f"{who}-head", {"eyes": f"{mood}-eyes", "mouth": f"{mood}-mouth"}))


@cache
def _hand(shape: str, skin: str, under: bool) -> tuple[Mark, ...]:
    """It points along x. `under` has the thumb on the other side."""
    marks = (
        mark._replace(fill=skin) if isinstance(mark, Shape) and mark.fill else mark
        for mark in marks_of(f"{shape}-hand")
    )
    return (Group(tuple(marks), Place(degrees=180, flipped=True) if under else Place()),)


def _tube(joint: tuple[float, float], limb: Limb, colour: str, width: float) -> Shape:
    path = f"M{joint[0]:.1f} {joint[1]:.1f}Q{limb.bend_x:g} {limb.bend_y:g} {limb.x:g} {limb.y:g}"
    return Shape(path, "", colour, width, tube=True)


def _arm(
    joint: tuple[float, float], limb: Limb, build: _Build, held: Group | None
) -> Iterator[Mark]:
    angle = math.degrees(math.atan2(limb.y - limb.bend_y, limb.x - limb.bend_x))
    wrist, under = Place(limb.x, limb.y, 1, angle), limb.x < joint[0]
    yield _tube(joint, limb, build.sleeves, build.limbs)
    if held:
        yield Group((held,), Place(*wrist.point(4.5, 0)))
    yield Group(_hand(limb.end, build.skin, under), wrist, f"{limb.end} {build.skin} {under}")


def figure(who: str, pose_name: str, mood: str, has: Mapping[str, Group]) -> tuple[Mark, ...]:
    """`has` is what the leading hand `holds`, the trailing hand `swings` and the head `wears`."""
    build, (body, tilt, limbs, _, effects) = CAST[who], pose(pose_name)
    neck = Place(*body.point(-1, _NECK), 1, body.degrees + tilt)
    head = [Group(_head(who, mood), neck._replace(scale=HEAD_SCALE), f"{who} {mood}", is_head=True)]
    if "wears" in has:
        head.append(Group((has["wears"],), neck))
    if not limbs:
        return tuple(head)
    marks: list[Mark] = [*effects]
    for side, leg in ((1, limbs[3]), (-1, limbs[2])):
        hip = body.point(side * build.shoulders * 0.5, -1)
        marks.append(_tube(hip, leg, build.trousers, build.limbs + 0.8))
        marks.append(part("foot", Place(leg.x, leg.y, 1, float(leg.end))))
    leading, trailing = (body.point(side * build.shoulders, _SHOULDERS) for side in (-1, 1))
    sleeve, *hand = _arm(leading, limbs[0], build, has.get("holds"))
    marks += [sleeve, part(f"{who}-body", body), *head, *hand]
    return (*marks, *_arm(trailing, limbs[1], build, has.get("swings")))
