"""Restoring from the backups, and declining to."""

from companion.service.club.library import Told
from companion.service.request import Request, Viewer
from companion.store import wording
from companion.store.tables import open_store


class Restored(Told):
    whole: bool


def restore(viewer: Viewer, request: Request) -> Restored:
    done = open_store().restore()
    return {"told": wording.restored(done, request.tr), "whole": done.is_whole}


def dismiss(viewer: Viewer, request: Request) -> Told:
    open_store().backups.settle()
    return {"told": []}
