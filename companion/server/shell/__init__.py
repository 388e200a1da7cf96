"""What every HTML page has in common. The files beside this one are served under /shell."""

from starlette.responses import HTMLResponse

from companion.locale import Translator
from companion.server.shell import browser, downloads, lockout
from printables.drawing import palette

FONT_FAMILY = "Fira Sans Condensed"
FONT_FACES = {
    "Regular": (400, "normal"),
    "Italic": (400, "italic"),
    "Bold": (700, "normal"),
    "ExtraBold": (800, "normal"),
    "Black": (900, "normal"),
}
HEADERS = {
    "Cache-Control": "no-store",
    "Content-Security-Policy": "frame-ancestors 'self'",
    "Referrer-Policy": "same-origin",
}

COLOURS = " ".join(f"--{name}: {colour};" for name, colour in palette.ON_SCREEN.items())
HOME_SCREEN = f"""<meta name="theme-color" content="{palette.INK}" />
    <meta name="mobile-web-app-capable" content="yes" />
    <meta name="apple-mobile-web-app-capable" content="yes" />
    <meta name="apple-mobile-web-app-title" content="Front Line" />
    <meta name="apple-mobile-web-app-status-bar-style" content="black" />"""


def common_head(tr: Translator, *, streamlit: bool) -> str:
    """What goes into the head of a page, ahead of its own scripts."""
    return f"""<title>Front Line Companion</title>
    <link rel="manifest" href="/manifest.webmanifest" />
    <link rel="apple-touch-icon" href="/icons/app-180.png" />
    {HOME_SCREEN}
    <style>:root {{ {COLOURS} }}</style>
    <link rel="stylesheet" href="/shell/app.css" />
    {browser.check(tr, streamlit=streamlit)}
    <script src="/shell/theme.js"></script>
    <script type="module" src="/shell/clipboard.js"></script>
    <script type="module" src="/shell/downloads.js"></script>
    {downloads.dialog_template(tr)}
    {lockout.watch(tr) if streamlit else ""}"""


def font_address(face: str) -> str:
    return f"/fonts/FiraSansCondensed-{face}.ttf"


FONTS = "\n".join(
    f'@font-face {{ font-family: "{FONT_FAMILY}"; src: url("{font_address(face)}"); '
    f"font-weight: {weight}; font-style: {style}; }}"
    for face, (weight, style) in FONT_FACES.items()
)


def plain_page(
    tr: Translator, head: str, body: str, status: int = 200, *, body_attributes: str = ""
) -> HTMLResponse:
    """A page that needs nothing of Streamlit's."""
    html = f"""<!DOCTYPE html>
<html lang="{tr.language}">
  <head>
    <meta charset="UTF-8" />
    <meta name="viewport" content="width=device-width, initial-scale=1" />
    {common_head(tr, streamlit=False)}
    <style>{FONTS}</style>
    {head}
  </head>
  <body {body_attributes}>{body}{browser.no_script(tr)}</body>
</html>"""
    return HTMLResponse(html, status, HEADERS)
