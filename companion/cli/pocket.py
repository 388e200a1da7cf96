"""`frontline pocket`: the static site that referees on a tablet alone."""

import argparse
import sys
from pathlib import Path

from companion.locale import languages, translator


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="DIR", help="the folder to write to")
    add("--runtime", type=Path, metavar="DIR", help="Pyodide's files (default: fetched with npm)")
    add("--lang", choices=languages(), default="en", type=str.lower, help="of these messages")


def run(args: argparse.Namespace) -> int:
    from companion.pocket.build import build

    tr, out = translator(args.lang), args.out.expanduser()
    built = build(out, args.runtime and args.runtime.expanduser())
    print(tr("Wrote {path}", path=out))
    print(tr("A first visit downloads {size} MB.", size=f"{built.first_visit / 1e6:.1f}"))
    if built.warning:
        print(tr.say(built.warning), file=sys.stderr)
    print(tr("Put the folder on any https host, or try it at http://localhost:8000 with:"))
    print(f'  {sys.executable} -m http.server --bind 127.0.0.1 --directory "{out}"')
    return 0
