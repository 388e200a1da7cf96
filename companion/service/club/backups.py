"""Restoring from the backups, and declining to."""

from typing import NamedTuple

from companion.rules.formats import codec
from companion.service.club.library import Told
from companion.service.request import NotFoundError, Request, Viewer
from companion.store import wording
from companion.store.tables import open_store


class Restored(Told):
    whole: bool


class _Wish(NamedTuple):
    backup: str = ""
    """A backup's file name. With none, all of them are used."""


def restore(viewer: Viewer, request: Request) -> Restored:
    store, name = open_store(), codec.load_record(_Wish, request.data, "backup").backup
    path = next((each.path for each in store.backups.all() if each.path.name == name), None)
    if name and not path:
        raise NotFoundError("That backup has been replaced by a later one. Choose another.")
    done = store.restore(path)
    return {"told": wording.restored(done, request.tr), "whole": done.is_whole}


def dismiss(viewer: Viewer, request: Request) -> Told:
    open_store().backups.settle()
    return {"told": []}
