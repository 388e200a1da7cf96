"""Emblems as PDF paths.

`reportlab.graphics.svgpath` draws them alike, but importing it loads all of ReportLab's layout,
which adds 0.1 s, or a sixth, to printing the box.
"""

import math
import re
from collections.abc import Iterator
from functools import lru_cache

from printables.drawing.icon_files import icon_svg

GRID = 24
"""Icons are drawn on a square of this side, with y running downwards."""

_COMMAND = re.compile(r"([A-Za-z])([^A-Za-z]*)")
_NUMBER = re.compile(r"-?(?:\d+\.?\d*|\.\d+)")
# Which axis each argument of an SVG command lies on; "-" is neither.
_AXES = {
    "M": "xy",
    "L": "xy",
    "H": "x",
    "V": "y",
    "C": "xyxyxy",
    "S": "xyxy",
    "Q": "xyxy",
    "T": "xy",
    "A": "-----xy",
}
_CURVE = "%.2f %.2f %.2f %.2f %.2f %.2f c"


@lru_cache(maxsize=2048)
def icon_path(name: str) -> str:
    """The PDF operators that outline the icon on its grid. Raises KeyError for an unknown one."""
    svg = icon_svg(name)
    if svg is None:
        raise KeyError(name)
    data = svg.partition(' d="')[2].partition('"')[0]
    # A fill closes each outline by itself, but a stroke needs telling.
    return path_operators(re.sub(r"(?<=[^Zz])(?=[Mm]|$)", "Z", data.strip()))


def path_operators(data: str) -> str:
    """An SVG path's `d` as PDF writes it."""
    return " ".join(_operators(data))


def _commands(data: str) -> Iterator[tuple[str, list[float]]]:
    """SVG commands one at a time, with implied repeats spelled out."""
    for letter, arguments in _COMMAND.findall(data):
        if letter in "Zz":
            yield "Z", []
            continue
        numbers = list(map(float, _NUMBER.findall(arguments)))
        count = len(_AXES[letter.upper()])
        for start in range(0, len(numbers), count):
            yield letter, numbers[start : start + count]
            letter = {"M": "L", "m": "l"}.get(letter, letter)


def _operators(data: str) -> Iterator[str]:
    x = y = start_x = start_y = 0.0
    handle = (0.0, 0.0)
    previous = ""
    for letter, values in _commands(data):
        if letter.islower():
            letter = letter.upper()
            origin = {"x": x, "y": y, "-": 0.0}
            values = [v + origin[axis] for v, axis in zip(values, _AXES[letter], strict=True)]
        if letter == "H":
            letter, values = "L", [values[0], y]
        elif letter == "V":
            letter, values = "L", [x, values[0]]
        elif letter in "ST":
            letter = "C" if letter == "S" else "Q"
            mirrored = (2 * x - handle[0], 2 * y - handle[1]) if previous == letter else (x, y)
            values = [*mirrored, *values]

        if letter == "Z":
            values = [start_x, start_y]
            yield "h"
        elif letter == "M":
            start_x, start_y = values
            yield f"{start_x:.2f} {start_y:.2f} m"
        elif letter == "L":
            yield f"{values[0]:.2f} {values[1]:.2f} l"
        elif letter == "C":
            handle = (values[2], values[3])
            yield _CURVE % tuple(values)
        elif letter == "Q":
            handle = (values[0], values[1])
            first = ((x + 2 * values[0]) / 3, (y + 2 * values[1]) / 3)
            second = ((values[2] + 2 * values[0]) / 3, (values[3] + 2 * values[1]) / 3)
            yield _CURVE % (*first, *second, *values[2:])
        else:
            yield from _arc(complex(x, y), values)
        x, y = values[-2:]
        previous = letter


def _arc(start: complex, values: list[float]) -> Iterator[str]:
    """An SVG elliptical arc as Bézier curves, worked out where the ellipse is a unit circle."""
    radius_x, radius_y, degrees, large, sweep, end_x, end_y = values
    end = complex(end_x, end_y)
    if not radius_x or not radius_y or start == end:
        yield f"{end_x:.2f} {end_y:.2f} l"
        return
    tilt = _turn(math.radians(degrees))
    half = (start - end) / 2 / tilt
    half = complex(half.real / radius_x, half.imag / radius_y)
    if (reach := abs(half)) > 1:  # Radii too small to span the ends grow until they do.
        radius_x, radius_y, half = radius_x * reach, radius_y * reach, half / reach
    side = -1j if large != sweep else 1j
    centre = side * half * math.sqrt(max(0.0, 1 / abs(half) ** 2 - 1))
    spoke = half - centre
    swept = (-half - centre) / spoke
    angle = math.atan2(swept.imag, swept.real) % math.tau - (0 if sweep else math.tau)
    pieces = max(1, math.ceil(abs(angle) / (math.pi / 2) - 1e-6))
    step, pull = _turn(angle / pieces), 4j / 3 * math.tan(angle / pieces / 4)
    for _ in range(pieces):
        numbers: list[float] = []
        for point in (spoke * (1 + pull), spoke * step * (1 - pull), spoke * step):
            point += centre
            point = complex(point.real * radius_x, point.imag * radius_y) * tilt + (start + end) / 2
            numbers += (point.real, point.imag)
        yield _CURVE % tuple(numbers)
        spoke *= step


def _turn(radians: float) -> complex:
    return complex(math.cos(radians), math.sin(radians))
