"""The way in: the app's HTML page for those with a key, and the short-code form for the rest."""

from functools import cache
from html import escape
from pathlib import Path
from urllib.parse import parse_qsl, urlencode

from starlette.requests import Request
from starlette.responses import HTMLResponse, RedirectResponse, Response
from streamlit import file_util

from companion.api import access
from companion.api.keys import GuessLimit, keyring
from companion.api.language import words_for
from companion.locale import Translator
from companion.ui.settings import INK

_YEAR = 365 * 24 * 3600
_MAX_FORM_BYTES = 1024
_HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'self'",
    "Referrer-Policy": "same-origin",
}
_HEAD = f"""<title>Front Line Companion</title>
    <link rel="manifest" href="/manifest.webmanifest" />
    <link rel="apple-touch-icon" href="/icons/app-180.png" />
    <meta name="theme-color" content="{INK}" />
    <meta name="mobile-web-app-capable" content="yes" />
    <meta name="apple-mobile-web-app-capable" content="yes" />
    <meta name="apple-mobile-web-app-title" content="Front Line" />
    <meta name="apple-mobile-web-app-status-bar-style" content="black" />
    <link rel="stylesheet" href="/shell/app.css" />
    <script src="/shell/theme.js"></script>"""


@cache
def _app_html(language: str) -> str:
    html = (Path(file_util.get_static_dir()) / "index.html").read_text(encoding="utf-8")
    html = html.replace('<html lang="en">', f'<html lang="{language}">')
    return html.replace("<title>Streamlit</title>", _HEAD)


def join_form(tr: Translator, table_id: str = "", problem: str = "") -> str:
    """The markup of the short-code form, which leads on to a table if one is given."""
    action = "/join?" + urlencode({"lang": tr.language, "table": table_id})
    alert = f'<p role="alert">{escape(problem)}</p>' if problem else ""
    advice = tr(
        "To referee or to watch, scan a QR code on the Room page of the computer that serves "
        "the game. With no camera, type the referee's short code from that page."
    )
    return f"""<form class="fl-join" method="post" action="{escape(action)}">
  <img src="/icons/app-192.png" alt="" width="96" height="96" />
  <h1>{escape(tr("Papers, comrade"))}</h1>
  <p>{escape(advice)}</p>
  {alert}
  <label for="fl-code">{escape(tr("Short code"))}</label>
  <input id="fl-code" name="code" inputmode="numeric" autocomplete="off" maxlength="20" required />
  <button>{escape(tr("Become the referee"))}</button>
</form>"""


def _form_page(request: Request, status: int, problem: str = "") -> Response:
    tr = words_for(request)
    html = f"""<!DOCTYPE html>
<html lang="{tr.language}">
  <head>
    <meta charset="UTF-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    {_HEAD}
    <link rel="stylesheet" href="/shell/join.css" />
  </head>
  <body class="fl-door">
    <main>{join_form(tr, request.query_params.get("table", ""), problem)}</main>
  </body>
</html>"""
    return HTMLResponse(html, status, _HEADERS)


def _remember(response: Response, request: Request, cookie: str, value: str) -> None:
    secure = request.scope["scheme"] == "https"
    response.set_cookie(cookie, value, max_age=_YEAR, httponly=True, secure=secure)


def app_page(request: Request) -> Response:
    """The answer to any page address. A watch link leaves its key in a cookie for the socket."""
    query = request.query_params
    viewer = access.identify(access.is_local(request), request.cookies, query)
    tr = words_for(request)
    if viewer == access.STRANGER:
        revoked = tr("This link no longer works. Ask the referee for the new one.")
        return _form_page(request, 403, revoked if "watch" in query else "")
    response = HTMLResponse(_app_html(tr.language), headers=_HEADERS)
    if "watch" in query:
        _remember(response, request, access.WATCH_COOKIE, f"{viewer.watching}.{query['watch']}")
    return response


def _admit(request: Request) -> Response:
    table_id = request.query_params.get("table")
    address = "/room" if "room" in request.query_params else "/"
    if table_id:
        address += "?" + urlencode({"table": table_id})
    response = RedirectResponse(address, 303, _HEADERS)
    _remember(response, request, access.REFEREE_COOKIE, keyring().current().referee)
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
            return _form_page(request, 200)
        if keyring().current().opens(key):
            return _admit(request)
        problem = tr("This link no longer works. Ask the referee for the new one.")
        return _form_page(request, 403, problem)

    code = await _typed_code(request)
    address = request.client.host if request.client else ""
    if not guesses.allows(address):
        problem = tr("Too many wrong codes. Wait a minute, or scan the QR code.")
        response = _form_page(request, 429, problem)
        response.headers["Retry-After"] = str(int(guesses.WINDOW))
        return response
    if keyring().current().accepts_code(code):
        return _admit(request)
    guesses.miss(address)
    return _form_page(request, 403, tr("That is not the code."))
