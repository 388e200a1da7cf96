"""Puts the site together. Each version has a folder of its own, so that no cache can mix two."""

import gzip
import hashlib
import json
import re
import shutil
from html import escape
from pathlib import Path
from typing import NamedTuple

from companion.errors import InputError, WordedError
from companion.locale import languages, translator
from companion.pocket import contents
from companion.pocket.bundle import bundle
from companion.pocket.cache import digest_of
from companion.pocket.runtime import STDLIB, runtime_files
from companion.printing.output import write_files
from companion.server import assets, shell
from companion.server.shell import browser

_VERSION = re.compile("app-[0-9a-f]{12}")
_MAY_STAY = ("CNAME", "Thumbs.db", "desktop.ini")
_MARK = "// Front Line Companion's service worker, written by `frontline pocket`."


class Built(NamedTuple):
    version: str
    first_visit: int
    """In bytes, from a host that compresses."""
    warning: WordedError | None = None


def _check(out: Path) -> None:
    """A folder that holds an earlier build may hold other things too, which are left alone."""
    if out.is_file():
        raise InputError("{path} is a file, but a folder is needed.", path=out)
    try:
        if (out / "sw.js").is_file() and (out / "sw.js").read_bytes().startswith(_MARK.encode()):
            return
        names = sorted(path.name for path in out.iterdir())
    except OSError:  # It is not there yet, or else writing will say what is wrong.
        return
    others = [name for name in names if not name.startswith(".") and name not in _MAY_STAY]
    if others:
        raise InputError(
            "{folder} holds other files, such as {name}. Give --out a new or an empty folder.",
            folder=out,
            name=others[0],
        )


def _page(template: str, version: str, extras: dict[str, bytes]) -> bytes:
    box = [
        dict(zip(("language", "paper", "part"), name[4:-4].split("/"), strict=True))
        | {"path": f"../{name}", "bytes": len(content)}
        for name, content in extras.items()
        if name.startswith("box/")
    ]
    names = {code: translator(code).name for code in languages()}
    edition = json.dumps({"version": version, "languages": names, "box": box})
    head = f"""<title>Front Line Companion</title>
    <meta name="frontline-edition" content="{escape(edition)}" />
    <link rel="manifest" href="manifest.webmanifest" />
    <link rel="icon" href="icon-64.png" />
    <link rel="apple-touch-icon" href="icon-180.png" />
    {shell.HOME_SCREEN}
    <style>:root {{ {shell.COLOURS} }} {shell.FONTS.replace('"/fonts/', '"app/fonts/')}</style>
    <link rel="stylesheet" href="app/shell/app.css" />
    {browser.check(translator(), streamlit=False).replace('"/shell/', '"app/shell/')}
    <script src="app/shell/theme.js"></script>"""
    page = template.replace("<!-- head -->", head)
    return re.sub(r'"(\./)?app/', f'"./{version}/', page).encode()


def _listed(content: bytes, at_first: bool) -> tuple[str, int, int]:
    """Its digest, its size, and what it adds to the first visit."""
    packed = min(len(gzip.compress(content, 6)), len(content)) if at_first else 0
    return hashlib.sha256(content).hexdigest()[:20], len(content), packed


def write_site(out: Path, page: str, app: dict[str, bytes], extras: dict[str, bytes]) -> Built:
    """`extras` are fetched only when wanted. They lie outside the version's folder, so that a
    device that has not taken the update yet still finds them.
    """
    top = {f"icon-{size}.png": assets.draw_emblem(size) for size in assets.ICON_SIZES} | extras
    top["manifest.webmanifest"] = json.dumps(assets.manifest("./", "icon-{size}.png")).encode()
    script = (contents.SITE / "sw.js").read_text("utf-8")
    parts = (name.encode() + content for name, content in sorted((app | top).items()))
    version = f"app-{digest_of([*parts, script.encode(), _page(page, '', extras)])[:12]}"

    # The page and the service worker come last, since they promise that the rest is there.
    files = {f"{version}/{name}": content for name, content in sorted(app.items())} | top
    files["index.html"] = _page(page, version, extras)
    listed = {name: _listed(content, name not in extras) for name, content in files.items()}
    edition = json.dumps({"version": version, "files": listed}, separators=(",", ":"))
    files["sw.js"] = f"{_MARK}\nself.EDITION = {edition};\n{script}".encode()
    write_files(out, files.items())
    for old in out.iterdir():
        if _VERSION.fullmatch(old.name) and old.name != version:
            shutil.rmtree(old, ignore_errors=True)
    packed = sum(each[2] for each in listed.values()) + len(gzip.compress(files["sw.js"]))
    return Built(version, packed)


def build(out: Path, runtime: Path | None = None) -> Built:
    """Write the site, in place of an earlier one."""
    _check(out)
    pyodide = runtime_files(runtime)
    app = {f"pyodide/{name}": content for name, content in pyodide.items() if name != STDLIB}
    python, warning = bundle(pyodide)
    app |= python | dict(contents.front_end()) | {"licences.txt": contents.licences()}
    extras = contents.drawn()
    app |= {name: extras.pop(name) for name in list(extras) if name.startswith("cards/")}
    page = (contents.SITE / "index.html").read_text("utf-8")
    return write_site(out, page, app, extras)._replace(warning=warning)
