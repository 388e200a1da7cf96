"""Entry point: finds the subcommand, runs it, and turns bad input into exit status 2."""

import argparse
import atexit
import errno
import gc
import importlib
import io
import os
import sys

from companion.errors import StorageError, WordedError
from companion.locale import translator
from companion.locale.causes import cause_of

# Each is a module of this package with `configure(parser)` and `run(args) -> int`. It may also
# have `arrange(arguments)`, to put what argparse would trip over into a form that it reads.
_COMMANDS = {
    "serve": ("serve", "start the app (the default)"),
    "rule": ("rule", "explain a move, a death or an Assault step by step"),
    "print": ("print_box", "make the cards and the rules, ready to print"),
    "deck": ("deck", "export and check decks"),
    "standings": ("standings", "show the club's games, wins, places and kills"),
    "table": ("table", "create, list, show, name, export, import and restore games"),
    "everything": ("everything", "move all games, decks and settings to another computer"),
    "pocket": ("pocket", "write the pocket edition: a site that needs no laptop at the table"),
    "playtest": ("playtest", "let bots play whole games and report on a deck"),
}


def _parse(argv: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="frontline", description="An unofficial companion to Front Line No Komrades."
    )
    commands = parser.add_subparsers(metavar="COMMAND", required=True)
    if not argv or (argv[0].startswith("-") and argv[0] not in ("-h", "--help")):
        argv = ["serve", *argv]
    for name, (module_name, summary) in _COMMANDS.items():
        command = commands.add_parser(name, help=summary, description=summary)
        if name == argv[0]:  # Only the command that runs is imported, for a quick start.
            module = importlib.import_module(f"companion.cli.{module_name}")
            module.configure(command)
            command.set_defaults(run=module.run)
            argv = [name, *getattr(module, "arrange", list)(argv[1:])]
    return parser.parse_args(argv)


def _say(args: argparse.Namespace, error: WordedError) -> None:
    print(f"frontline: {translator(getattr(args, 'lang', None)).say(error)}", file=sys.stderr)


def main(argv: list[str] | None = None) -> int:
    """Run `frontline` with these arguments, or the process's own, and return its exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if argv is None and sys.argv[1:2] == ["print"]:
        gc.set_threshold(100_000)  # Drawing makes many small objects, and hardly any garbage.
        atexit.register(gc.freeze)  # That spares the last collection too.
    args = _parse(sys.argv[1:] if argv is None else argv)
    if argv is None:
        gc.freeze()  # Modules last as long as the process, so no collection need scan them.
    try:
        status: int = args.run(args)
        sys.stdout.flush()
    except WordedError as error:
        _say(args, error)
        return 2
    except OSError as error:
        reader_left = isinstance(error, BrokenPipeError)  # It has what it wants, as `head` does.
        if not reader_left and error.errno not in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG):
            raise
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes it again.
        if reader_left:
            return 0
        cut = StorageError("The output is incomplete: {cause}.", cause=cause_of(error))
        _say(args, cut)
        return 2
    except KeyboardInterrupt:
        return 130
    return status
