"""Scenes and props as SVG files for the screen. The page behind gives them their colour."""

from functools import lru_cache
from urllib.parse import quote

from printables.drawing.palette import INK
from printables.drawing.scenes import kit, staging
from printables.drawing.scenes.kit import LINE, Group, Mark, Place
from printables.drawing.scenes.staging import GROUND, SKY, WIDTH, WINGS, Scene

_SEE_THROUGH = {"glow": "#fff3d094", "far": "#0002", "ground": "#00000050", "shadow": "#0005"}


def _markup(mark: Mark, scale: float) -> str:
    if isinstance(mark, Group):
        scale *= mark.place.scale
        inside = "".join(_markup(each, scale) for each in mark.marks)
        if mark.place == Place():
            return inside
        matrix = " ".join(f"{round(number, 3):g}" for number in mark.place.matrix)
        return f'<g transform="matrix({matrix})" stroke-width="{LINE / scale:.2f}">{inside}</g>'
    path, fill, stroke, width, tube = mark
    paint = f' fill="{_SEE_THROUGH.get(fill, fill)}"' if fill else ""
    paint += f' stroke="{stroke or "none"}"' if stroke != INK else ""
    paint += f' stroke-width="{width:g}"' if width else ""
    edge = f'<path stroke-width="{width + 2 * LINE / scale:.2f}" d="{path}"/>' if tube else ""
    return f'{edge}<path{paint} d="{path}"/>'


def svg_file(group: Group, view: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" '
        f'preserveAspectRatio="xMidYMax" fill="none" stroke="{INK}" '
        f'stroke-width="{LINE}" stroke-linecap="round" stroke-linejoin="round">'
        f"{_markup(group, 1)}</svg>"
    )


@lru_cache(maxsize=512)
def scene_svg(scene: Scene) -> str:
    shadows, cast = staging.staged(scene)
    whole = Group((*kit.backdrop(staging.backdrop(scene)), *shadows, cast))
    return svg_file(whole, f"{-WINGS} {-SKY} {WIDTH + 2 * WINGS} {SKY + GROUND}")


def kit_svg(name: str) -> str | None:
    """The file that `scene-NAME` or `prop-NAME` stands for, if there is one."""
    sort, _, rest = name.partition("-")
    if sort == "scene" and rest in staging.scene_names():
        return scene_svg(Scene(rest))
    if sort == "prop" and rest in staging.prop_names():
        return svg_file(kit.part(rest, Place()), "-30 -30 60 60")
    return None


def scene_address(scene: Scene) -> str:
    """A file's address from the site's root. A scene that its maker has changed has no file,
    because the pocket edition's are made ahead, so its address holds the drawing.
    """
    if scene == Scene(scene.name):
        return f"icons/scene-{scene.name}.svg"
    return data_address(scene_svg(scene))


def data_address(svg: str) -> str:
    return "data:image/svg+xml," + quote(svg.replace('"', "'"), safe=" '=/:()<>")
