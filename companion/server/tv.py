"""The room's TV over HTTP: its page, and the one stream that carries all its games."""

import json
from collections.abc import AsyncIterator, Callable
from contextlib import aclosing
from datetime import UTC, datetime
from html import escape

from starlette.requests import Request as HttpRequest
from starlette.responses import Response

from companion.errors import WordedError
from companion.server import access, join
from companion.server.feed import EVERY_GAME, Feed, to_json
from companion.server.keys import GuessLimit, keyring
from companion.server.language import words_for
from companion.server.shell import plain_page
from companion.service.request import Request, Viewer
from companion.service.tv.screen import Screen, TvUpdate

# Many TVs, and phones that cast to one, would otherwise claim a width at which the line stands up.
_HEAD = """<meta name="viewport" content="width=1280" />
    <script type="module" src="/board/tv/main.js"></script>"""


async def page(request: HttpRequest, guesses: GuessLimit) -> Response:
    """The TV's page or, for a device without its key, the form for its code."""
    tr, key = words_for(request), request.query_params.get("key")
    if request.method == "POST":
        return await join.try_code(request, guesses, join.tv_form_page, for_referee=False)
    admitted = access.has_tv_key(request) if key is None else keyring().current().opens_tv(key)
    if admitted and (key or request.url.path != access.TV_PAGE):
        return join.admit_tv(request)
    if admitted:
        settings = escape(json.dumps({"language": tr.language}))
        return plain_page(tr, _HEAD, "", body_attributes=f'data-board="{settings}"')
    if key is None and access.TV_COOKIE not in request.cookies:
        return join.tv_form_page(request, 200)
    revoked = tr("This TV's link no longer works. Ask the referee for the new short code.")
    return join.tv_form_page(request, 403, revoked)


def _screen(request: Request) -> Screen:
    return Screen(request.tr, request.query.get("shown", "").split(","))


async def snapshot(viewer: Viewer, request: Request) -> TvUpdate | None:
    """All that is on show now. The query's `shown` lists the tiles that the TV had before."""
    return await _screen(request).update(datetime.now(UTC))


async def events(feed: Feed, request: Request, allowed: Callable[[], bool]) -> AsyncIterator[bytes]:
    """The snapshot and then each change, for as long as the key lasts.

    What only time changes, such as the end of a podium, is noticed at the next ping.
    """
    screen = _screen(request)
    async with aclosing(feed.wakes(EVERY_GAME, allowed)) as wakes:
        async for ping in wakes:
            try:
                update = await screen.update(datetime.now(UTC))
            except WordedError:  # The TV connects again, and is told why.
                return
            if update:
                yield b"data: " + to_json(update) + b"\n\n"
            if ping:
                yield b"event: ping\ndata: 0\n\n"
