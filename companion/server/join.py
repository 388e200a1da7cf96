"""Becoming the referee or the room's TV, by a scanned key or by a form for a short code."""

import re
from collections.abc import Callable
from html import escape
from urllib.parse import parse_qsl, urlencode

from starlette.requests import Request
from starlette.responses import RedirectResponse, Response

from companion.locale import Translator
from companion.server import access, streamlit_internals
from companion.server.keys import GuessLimit, keyring
from companion.server.language import words_for
from companion.server.shell import HEADERS, plain_page

_YEAR = 365 * 24 * 3600
_MAX_FORM_BYTES = 1024
_OUR_PAGE = re.compile(r"/[a-z]+(\?[\w.~%+=&-]*)?", re.ASCII)


def _wanted_file(request: Request) -> str:
    """The download of ours that a home-screen app has handed to this browser, or ''."""
    file = request.query_params.get("file", "")
    return file if file.startswith(("/api/", streamlit_internals.DOWNLOADS)) else ""


def _wanted_page(request: Request) -> str:
    """The page of ours that was asked for before the code was, or ''."""
    page = request.query_params.get("next", "")
    if request.url.path not in ("/", "/join"):
        query = [
            pair for pair in request.query_params.multi_items() if pair[0] not in ("watch", "play")
        ]
        page = f"{request.url.path}?{urlencode(query)}".rstrip("?")
    return page if _OUR_PAGE.fullmatch(page) else ""


def form_page(request: Request, status: int, problem: str = "") -> Response:
    """The short-code form, which leads on to the page, table or file that was asked for."""
    tr, table_id = words_for(request), request.query_params.get("table", "")
    query = {"lang": tr.language, "table": table_id}
    if file := _wanted_file(request):
        query["file"] = file
    if page := _wanted_page(request):
        query["next"] = page
    action = "/join?" + urlencode(query)
    advice = tr(
        "To referee or to watch, open “Connect a device” on the computer that serves the game, and "
        "scan a QR code. With no camera, type the referee's short code from that page."
    )
    return _form(tr, action, advice, tr("Become the referee"), status, problem)


def tv_form_page(request: Request, status: int, problem: str = "") -> Response:
    """The form for the TV's code. A remote control can fill it in without moving the focus."""
    tr = words_for(request)
    advice = tr(
        "On the computer that serves the game, open “Connect a device”, then “The room's TV”. "
        "Type the short code from that page here."
    )
    return _form(tr, _tv_page(request), advice, tr("Show the games"), status, problem, tv=True)


def _form(
    tr: Translator,
    action: str,
    advice: str,
    button: str,
    status: int,
    problem: str,
    *,
    tv: bool = False,
) -> Response:
    alert = f'<p role="alert">{escape(problem)}</p>' if problem else ""
    body = f"""<main><form class="fl-join{" fl-tv" * tv}" method="post" action="{escape(action)}">
  <img src="/icons/app-192.png" alt="" width="96" height="96" />
  <h1>{escape(tr("Papers, comrade"))}</h1>
  <p>{escape(advice)}</p>
  {alert}
  <label for="fl-code">{escape(tr("Short code"))}</label>
  <input id="fl-code" name="code" inputmode="numeric" autocomplete="off" maxlength="20" required
    {"autofocus" * tv} />
  <button>{escape(button)}</button>
</form></main>"""
    return plain_page(tr, '<link rel="stylesheet" href="/shell/join.css" />', body, status)


def remember(response: Response, address: object, cookie: str, value: str) -> None:
    """Set a key's cookie, in the answer to a request for this address."""
    secure = str(address).startswith("https:")
    response.set_cookie(cookie, value, max_age=_YEAR, httponly=True, secure=secure)


def _admit(request: Request) -> Response:
    table_id = request.query_params.get("table")
    address = "/room" if "room" in request.query_params else "/"
    if table_id:
        address += "?" + urlencode({"table": table_id})
    response = RedirectResponse(
        _wanted_file(request) or _wanted_page(request) or address, 303, HEADERS
    )
    remember(response, request.url, access.REFEREE_COOKIE, keyring().current().referee)
    return response


def _tv_page(request: Request) -> str:
    """The TV's address, with the language and the theme that were asked for and with no key."""
    kept = [pair for pair in request.query_params.items() if pair[0] in ("lang", "theme")]
    return f"{access.TV_PAGE}?{urlencode(kept)}".rstrip("?")


def admit_tv(request: Request) -> Response:
    """The key goes into a cookie, so that the room cannot read it in the address bar."""
    response = RedirectResponse(_tv_page(request), 303, HEADERS)
    remember(response, request.url, access.TV_COOKIE, keyring().current().tv_key)
    return response


async def _typed_code(request: Request) -> str:
    body = b""
    async for chunk in request.stream():
        body += chunk
        if len(body) > _MAX_FORM_BYTES:
            return ""
    return dict(parse_qsl(body.decode(errors="replace"))).get("code", "")


async def join(request: Request, guesses: GuessLimit) -> Response:
    """Make a device the referee, by the key in a scanned address or by a typed short code."""
    tr = words_for(request)
    if request.method != "POST":
        key = request.query_params.get("key")
        if key is None:
            if (file := _wanted_file(request)) and access.viewer_of(request).referee:
                return RedirectResponse(file, 303, HEADERS)
            return form_page(request, 200)
        if keyring().current().opens(key):
            return _admit(request)
        problem = tr("This link no longer works. Ask the referee for the new one.")
        return form_page(request, 403, problem)
    return await try_code(request, guesses, form_page, for_referee=True)


async def try_code(
    request: Request,
    guesses: GuessLimit,
    form: Callable[[Request, int, str], Response],
    *,
    for_referee: bool,
) -> Response:
    """Admit the device that posted a code, or show its form again. Any form takes the TV's code."""
    tr, code = words_for(request), await _typed_code(request)
    address = request.client.host if request.client else ""
    if not guesses.allows(address):
        problem = tr("Too many wrong codes. Wait a minute, or scan the QR code.")
        response = form(request, 429, problem)
        response.headers["Retry-After"] = str(int(guesses.WINDOW))
        return response
    if keyring().current().accepts_tv_code(code):
        return admit_tv(request)
    if for_referee and keyring().current().accepts_code(code):
        return _admit(request)
    guesses.miss(address)
    return form(request, 403, tr("That is not the code."))
