"""`frontline pocket`: the static site that referees on a tablet alone."""

import argparse
import sys
from contextlib import suppress
from pathlib import Path

from companion.cli.serve import port_number
from companion.locale import Translator, languages, translator


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", required=True, type=Path, metavar="DIR", help="the folder to write to")
    add("--runtime", type=Path, metavar="DIR", help="Pyodide's files (default: fetched with npm)")
    add("--serve", action="store_true", help="then serve it to this computer, until Ctrl-C")
    add("--port", type=port_number, default=8000, help="for --serve (default: %(default)s)")
    add("--lang", choices=languages(), default="en", type=str.lower, help="of these messages")


def _build(out: Path, runtime: Path | None, tr: Translator) -> None:
    from companion.pocket.build import build

    built = build(out, runtime and runtime.expanduser())
    print(tr("Wrote {path}", path=out))
    print(tr("A first visit downloads {size} MB.", size=f"{built.first_visit / 1e6:.1f}"))
    if built.warning:
        print(tr.say(built.warning), file=sys.stderr)


def run(args: argparse.Namespace) -> int:
    from companion.pocket.preview import listen

    tr, out = translator(args.lang), args.out.expanduser()
    if not args.serve:
        _build(out, args.runtime, tr)
        print(tr("Put the folder on any https host, or add --serve to try it on this computer."))
        return 0
    with listen(out, args.port) as server:  # A port that is taken is refused before the slow part.
        _build(out, args.runtime, tr)
        address = f"http://localhost:{server.server_port}"
        with suppress(KeyboardInterrupt):
            print(tr("Try it at {address}, and stop with Ctrl-C.", address=address), flush=True)
            server.serve_forever()
    return 0
