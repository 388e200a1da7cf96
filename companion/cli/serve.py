"""`frontline serve`: start the app."""

import argparse
from contextlib import suppress


def port_number(text: str) -> int:
    if not (text.isascii() and text.isdigit() and int(text) <= 65535):
        raise argparse.ArgumentTypeError(f"a port is a number from 0 to 65535, not {text!r}")
    return int(text)


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the options."""
    where = parser.add_mutually_exclusive_group()
    where.add_argument(
        "--host", default="127.0.0.1", help="the address to listen on (default: %(default)s)"
    )
    where.add_argument(
        "--room",
        action="store_true",
        help="start open to tablets and phones on this network, and show the referee's QR code",
    )
    parser.add_argument(
        "--port", type=port_number, default=8501, help="default: %(default)s; 0 picks a free one"
    )
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> int:
    """Serve until Ctrl-C."""
    from companion.server.app import serve
    from companion.ui.app import main, show_failure

    with suppress(KeyboardInterrupt):
        serve(
            main,
            show_failure,
            args.host,
            args.port,
            opened=args.room,
            open_browser=not args.no_browser,
        )
    return 0
