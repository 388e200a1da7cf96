"""What the commands with actions of their own share, as in `frontline table list`."""

import sys
from argparse import ArgumentParser
from collections.abc import Mapping

from companion.locale import languages


def add_actions(
    parser: ArgumentParser, summaries: Mapping[str, tuple[object, str]]
) -> dict[str, ArgumentParser]:
    """A parser for each name, from its function and its summary."""
    actions = parser.add_subparsers(metavar="ACTION", required=True)
    made = {}
    for name, (action, summary) in summaries.items():
        made[name] = actions.add_parser(name, help=summary, description=summary)
        made[name].add_argument("--lang", choices=languages(), default="en")
        made[name].set_defaults(action=action)
    return made


def warn(text: str) -> None:
    print(f"frontline: {text}", file=sys.stderr)
