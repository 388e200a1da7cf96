"""`frontline everything`: one file that moves all games, decks and settings."""

import argparse
import zipfile
from pathlib import Path

from companion.cli.actions import add_actions, warn
from companion.cli.table import import_file, run
from companion.errors import InputError, StorageError
from companion.home import written
from companion.locale import Translator
from companion.locale.causes import cause_of
from companion.service.club.library import left_out_words
from companion.store.tables import Store
from companion.store.transfer import export_everything

__all__ = ["configure", "run"]


def configure(parser: argparse.ArgumentParser) -> None:
    """Declare the actions and their options."""
    summaries = {
        "export": (_export, "write every game, deck, picture and setting to one file"),
        "import": (import_file, "add what such a file holds to what is here"),
    }
    made = add_actions(parser, summaries)
    made["export"].add_argument(
        "file", metavar="FILE", nargs="?", default=".", help="or a folder; default: this folder"
    )
    made["import"].add_argument("file", metavar="FILE")


def _export(store: Store, args: argparse.Namespace, tr: Translator) -> None:
    path, left_out = Path(args.file), list[str]()
    try:
        if path.is_dir():
            path /= export_everything.usual_name()
        if path.exists() and not (path.is_file() and zipfile.is_zipfile(path)):
            raise InputError("{path} exists, and is not an earlier export.", path=path)
        with written(path) as file:
            file.writelines(export_everything.pack(store, left_out))
    except OSError as error:
        raise StorageError(
            "{path} was not written: {cause}.", path=path, cause=cause_of(error)
        ) from None
    print(path)
    for sentence in left_out_words(left_out, tr):
        warn(sentence)
