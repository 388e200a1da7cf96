"""The saved tables, for a screen that has no Tables page of Streamlit's behind it."""

import base64
from typing import NamedTuple, TypedDict

from companion.locale import Translator
from companion.rules.formats import codec
from companion.service.play.tables import Opened
from companion.service.request import Request, Viewer
from companion.store import wording
from companion.store.model import Summary
from companion.store.tables import KEEP_DELETED, open_store


class Listed(TypedDict):
    id: str
    heading: str
    name: str
    names: tuple[str, ...]
    progress: str
    deck: str
    began: str
    """In ISO 8601."""
    over: bool
    damaged: bool
    deleted: bool


class Library(TypedDict):
    tables: list[Listed]
    days_kept: int


class Told(TypedDict):
    told: list[str]
    """What happened, a sentence each."""


class Packed(Told):
    name: str
    base64: str


class Named(NamedTuple):
    name: str


def progress(table: Summary, tr: Translator) -> str:
    """How far the game has got or, if it is damaged, the remedy that this edition has."""
    no_backup = table.damaged and open_store().database.mirrored
    return tr("Damaged: import its export") if no_backup else wording.progress(table, tr)


def _listed(table: Summary, deleted: bool, tr: Translator) -> Listed:
    return {
        "id": table.id,
        "heading": wording.heading(table, tr),
        "name": table.name,
        "names": table.names,
        "progress": progress(table, tr),
        "deck": wording.cards(table, tr),
        "began": table.created.isoformat(timespec="seconds"),
        "over": bool(table.winners),
        "damaged": table.damaged,
        "deleted": deleted,
    }


def listing(viewer: Viewer, request: Request) -> Library:
    """The latest first. A deleted table keeps its place among the others."""
    found = [(each, gone) for gone in (False, True) for each in open_store().list(deleted=gone)]
    found.sort(key=lambda pair: (pair[0].updated, pair[0].id), reverse=True)
    tables = [_listed(table, deleted, request.tr) for table, deleted in found]
    return {"tables": tables, "days_kept": KEEP_DELETED.days}


def rename(viewer: Viewer, request: Request) -> Opened:
    open_store().rename(request.table, codec.load_record(Named, request.data, "table").name)
    return {"id": request.table}


def delete(viewer: Viewer, request: Request) -> Opened:
    open_store().delete(request.table)
    return {"id": request.table}


def undelete(viewer: Viewer, request: Request) -> Opened:
    open_store().undelete(request.table)
    return {"id": request.table}


def left_out_words(table_ids: list[str], tr: Translator) -> list[str]:
    """The sentence that names the damaged tables which an export of everything lacks, if any."""
    if not table_ids:
        return []
    return [tr("These games are damaged, and were left out: {ids}.", ids=", ".join(table_ids))]


def export(viewer: Viewer, request: Request) -> Packed:
    """The file that moves everything, for a transport that carries only JSON."""
    from companion.store.transfer import export_everything

    left_out: list[str] = []
    content = b"".join(export_everything.pack(open_store(), left_out))
    return {
        "name": export_everything.usual_name(),
        "base64": base64.b64encode(content).decode(),
        "told": left_out_words(left_out, request.tr),
    }
