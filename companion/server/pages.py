"""The HTML that an address gets: Streamlit's page for the referee, the plain board for watchers."""

import json
from contextlib import suppress
from html import escape

from starlette.requests import Request
from starlette.responses import HTMLResponse, Response

from companion.errors import StorageError
from companion.locale import Translator
from companion.server import access, streamlit_internals
from companion.server.join import form_page, remember
from companion.server.language import board_settings, words_for
from companion.server.shell import HEADERS, browser, common_head, plain_page
from companion.store.errors import UnknownTableError
from companion.store.tables import open_store


def _board(request: Request, table_id: str) -> Response:
    tr = words_for(request)
    settings = escape(json.dumps(board_settings(table_id, tr)))
    script = '<script type="module" src="/board/page.js"></script>'
    return plain_page(tr, script, "", body_attributes=f'data-board="{settings}"')


def _first_to_show(table_id: str) -> str:
    """A watch link's own table or, if that has been deleted, its first rematch that has not."""
    store = open_store()
    with suppress(StorageError):  # The board will ask, and be told.
        try:
            store.load(table_id)
        except UnknownTableError:
            return next(iter(store.rematches(table_id)), table_id)
    return table_id


def streamlit_page(tr: Translator) -> str:
    """The HTML in which Streamlit draws each of its pages."""
    head = common_head(tr, streamlit=True)
    return streamlit_internals.page_html(tr.language, head, browser.no_script(tr))


def page(request: Request) -> Response:
    """The answer to any page address. A watch link or a seat's leaves its key in a cookie."""
    query, tr = request.query_params, words_for(request)
    viewer = access.identify(access.is_local(request), request.cookies, query)
    link = access.link_in(query)
    if viewer.watching:
        response = _board(request, _first_to_show(viewer.watching))
        if link:
            remember(response, request.url, access.WATCH_COOKIE, link)
        return response
    if not viewer.referee:
        revoked = tr("This link no longer works. Ask the referee for the new one.")
        return form_page(request, 403, revoked if link else "")
    if request.url.path == "/board":
        return _board(request, "")
    return HTMLResponse(streamlit_page(tr), headers=HEADERS)
