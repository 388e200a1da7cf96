"""Files that any visitor may fetch: the board's code, fonts, icons and the web manifest."""

import gzip
import io
import math
import re
import zlib
from collections.abc import Iterable
from functools import cache
from importlib import resources
from pathlib import Path

from starlette.middleware import Middleware
from starlette.middleware.gzip import GZipMiddleware
from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Mount, Route
from starlette.staticfiles import StaticFiles
from starlette.types import Scope

from companion.server.shell import FONT_FACES
from printables.drawing.icon_files import icon_svg
from printables.drawing.palette import GOLD, INK, RED
from printables.drawing.scenes.sprites import sprites_css
from printables.drawing.scenes.svg import kit_svg

_HERE = Path(__file__).parent
_BOARD = _HERE.parent / "board"
_KEEP = {"Cache-Control": "public, max-age=2592000"}
ICON_SIZES = (64, 180, 192, 512)
_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


class _Revalidated(StaticFiles):
    """Front-end files that a browser keeps, but checks by their ETag before each use."""

    async def get_response(self, path: str, scope: Scope) -> Response:
        media_type = _TYPES.get(Path(path).suffix)
        if media_type is None:
            return Response(status_code=404)
        response = await super().get_response(path, scope)
        response.headers["Cache-Control"] = "no-cache"
        response.headers["Content-Type"] = f"{media_type}; charset=utf-8"
        return response


def font_file(face: str) -> Path:
    folder = resources.files("fontpkg_fira_sans_condensed") / "files"
    return Path(str(folder / f"FiraSansCondensed-{face}.ttf"))


@cache
def _packed_font(face: str) -> bytes:
    """Every new device loads three fonts, and compressing one takes 20 ms."""
    return gzip.compress(font_file(face).read_bytes())


def _accepts_gzip(request: Request) -> bool:
    return "gzip" in request.headers.get("accept-encoding", "")


def _font(request: Request) -> Response:
    face = request.path_params["face"]
    if face not in FONT_FACES:
        return Response(status_code=404)
    if not _accepts_gzip(request):
        return FileResponse(font_file(face), media_type="font/ttf", headers=_KEEP)
    packed = {"Content-Encoding": "gzip", "Vary": "Accept-Encoding"}
    return Response(_packed_font(face), media_type="font/ttf", headers=_KEEP | packed)


async def _icon(request: Request) -> Response:
    name = request.path_params["name"]
    if svg := icon_svg(name) or kit_svg(name):
        return Response(svg, media_type="image/svg+xml", headers=_KEEP)
    return Response(status_code=404)


@cache
def _packed_sprites() -> bytes:
    return gzip.compress(sprites_css().encode(), mtime=0)


def _sprites(request: Request) -> Response:
    """A browser keeps it, but checks by its ETag before each use."""
    tag = f'"{zlib.crc32(_packed_sprites())}"'
    headers = {"Cache-Control": "no-cache", "ETag": tag, "Vary": "Accept-Encoding"}
    if request.headers.get("if-none-match") == tag:
        return Response(status_code=304, headers=headers)
    if not _accepts_gzip(request):
        return Response(sprites_css(), media_type="text/css", headers=headers)
    headers["Content-Encoding"] = "gzip"
    return Response(_packed_sprites(), media_type="text/css", headers=headers)


def quoted_in(paths: Iterable[Path]) -> frozenset[str]:
    """All that stands between two quotes in these scripts, so that no list of it has to be kept."""
    return frozenset(text for path in paths for text in path.read_text("utf-8").split('"'))


@cache
def quoted_by_board() -> frozenset[str]:
    return quoted_in(_BOARD.rglob("*.js"))


def icons_among(texts: Iterable[str]) -> dict[str, str]:
    names = sorted(text for text in texts if re.fullmatch("[a-z][a-z0-9-]*", text))
    return {name: svg for name in names if (svg := icon_svg(name))}


@cache
def _control_icons() -> dict[str, str]:
    return icons_among(quoted_by_board())


@cache
def draw_emblem(size: int) -> bytes:
    """A gold star on red rays, inside the area that a round home-screen mask leaves."""
    from PIL import Image, ImageDraw

    side = size * 3
    image = Image.new("RGB", (side, side), RED)
    draw = ImageDraw.Draw(image)
    for angle in range(0, 360, 30):
        draw.pieslice((-side, -side, 2 * side, 2 * side), angle - 7.5, angle + 7.5, "#9c1f17")
    corners = []
    for corner in range(10):
        reach = side * (0.145 if corner % 2 else 0.36)
        turn = corner * math.pi / 5
        corners.append((side / 2 + reach * math.sin(turn), side * 0.52 - reach * math.cos(turn)))
    draw.polygon(corners, GOLD)
    png = io.BytesIO()
    image.resize((size, size), Image.Resampling.LANCZOS).save(png, "PNG")
    return png.getvalue()


def _emblem(request: Request) -> Response:
    size = request.path_params.get("size", ICON_SIZES[0])
    if size not in ICON_SIZES:
        return Response(status_code=404)
    return Response(draw_emblem(size), media_type="image/png", headers=_KEEP)


def manifest(start: str, icon: str) -> dict[str, object]:
    """`icon` is an address with a `{size}` in it."""
    icons = [
        {
            "src": icon.format(size=size),
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in (192, 512)
    ]
    return {
        "name": "Front Line Companion",
        "short_name": "Front Line",
        "start_url": start,
        "display": "standalone",
        "display_override": ["fullscreen"],
        "background_color": INK,
        "theme_color": INK,
        "icons": icons,
    }


async def _manifest(request: Request) -> Response:
    return JSONResponse(
        manifest("/", "/icons/app-{size}.png"), media_type="application/manifest+json"
    )


def asset_routes() -> list[BaseRoute]:
    """The routes of all these files."""
    packed = [Middleware(GZipMiddleware)]
    return [
        Mount("/board", _Revalidated(directory=_BOARD), middleware=packed),
        Mount("/shell", _Revalidated(directory=_HERE / "shell")),
        Route("/fonts/FiraSansCondensed-{face}.ttf", _font),
        Route("/icons/controls.json", lambda _: JSONResponse(_control_icons()), middleware=packed),
        Route("/icons/sprites.css", _sprites),
        Route("/icons/{name}.svg", _icon, middleware=packed),
        Route("/icons/app-{size:int}.png", _emblem),
        Route("/favicon.png", _emblem),
        Route("/favicon.ico", _emblem),
        Route("/manifest.webmanifest", _manifest),
    ]
