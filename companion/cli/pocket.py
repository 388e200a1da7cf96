"""`frontline pocket`: the static site that referees on a tablet alone."""

import argparse
from pathlib import Path

from companion.locale import languages, translator


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="DIR", help="the folder to write to")
    add("--runtime", type=Path, metavar="DIR", help="Pyodide's files (default: fetched with npm)")
    add("--lang", choices=languages(), default="en", type=str.lower, help="of these messages")


def run(args: argparse.Namespace) -> int:
    from companion.pocket.build import build
    from companion.pocket.bundle import can_compile

    tr, out = translator(args.lang), args.out.expanduser()
    built = build(out, args.runtime and args.runtime.expanduser())
    print(tr("Wrote {path}", path=out))
    print(tr("A first visit downloads {size} MB.", size=f"{built.first_visit / 1e6:.1f}"))
    if not can_compile():
        print(tr("Node.js was not found, so this site will start more slowly than it could."))
    print(tr("Put the folder on any https host, or try it at http://localhost:8000 with:"))
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{out}"')
    return 0
