"""What a page is, its routes, and what it can learn from a request."""

from collections.abc import Callable, Mapping
from datetime import datetime, timedelta, timezone, tzinfo
from typing import NamedTuple, TypedDict

from htpy import Node, fragment

from companion.service.request import Request, Viewer
from companion.service.routing import TABLE, Access, Route

_DAY_MINUTES = 24 * 60


class Page(NamedTuple):
    title: str
    body: Node
    query: Mapping[str, str] | None = None
    """What the address should say from now on, if that is not what was asked."""
    refresh_seconds: int = 0
    """How often to ask again, for a page that another device can change."""


class PageAnswer(TypedDict):
    title: str
    html: str
    query: dict[str, str] | None
    refresh_seconds: int


def page_routes(
    name: str, show: Callable[[Viewer, Request], Page], access: Access = Access.REFEREE
) -> tuple[Route, Route]:
    """The page by itself, which is the referee's, and about one game, which `access` may see."""

    def answer(viewer: Viewer, request: Request) -> PageAnswer:
        page = show(viewer, request)
        return {
            "title": page.title,
            "html": str(fragment[page.body]),
            "query": None if page.query is None else dict(page.query),
            "refresh_seconds": page.refresh_seconds,
        }

    alone = Route("GET", f"/api/pages/{name}", answer, "query", thread=True, compressed=True)
    return alone, alone._replace(path=f"{TABLE}/pages/{name}", access=access)


def number(request: Request, name: str) -> int | None:
    """A whole number in the query. Anything else there counts as left out."""
    text = request.query.get(name, "")
    return int(text) if text.removeprefix("-").isdecimal() and len(text) < 10 else None


def time_zone(request: Request) -> tzinfo | None:
    """The device's clock, if it has told it."""
    minutes = number(request, "zone")
    known = minutes is not None and abs(minutes) < _DAY_MINUTES
    return timezone(timedelta(minutes=minutes or 0)) if known else None


def local_time(time: datetime, request: Request) -> str:
    return f"{time.astimezone(time_zone(request)):%Y-%m-%d %H:%M}"


def in_dialog(request: Request) -> bool:
    """The page is shown over a board, which has its own title and tabs."""
    return "dialog" in request.query
