"""Whole tables: trying a "what if", a rematch, and the export."""

from typing import TypedDict

from companion.rules.table import state
from companion.service.dealt import pace
from companion.service.players.matching import carried_over
from companion.service.request import Request, Viewer
from companion.service.routing import File
from companion.service.setup.seating import new_seed, with_bots_renamed
from companion.store.tables import open_store


class Opened(TypedDict):
    """The table to show next."""

    id: str


def rematch(viewer: Viewer, request: Request) -> Opened:
    saved = open_store().load(request.table)
    setup = state.rematch(saved.table, new_seed(dealt=bool(saved.table.deal)))
    setup, club = carried_over(saved, with_bots_renamed(setup, saved.deck, request.tr))
    table_id = open_store().create(setup, saved.deck, saved.id, club=club)
    pace.hand_on(saved.id, table_id, request.now)
    return {"id": table_id}


def fork(viewer: Viewer, request: Request) -> Opened:
    return {"id": open_store().fork(request.table)}


def keep(viewer: Viewer, request: Request) -> Opened:
    return {"id": open_store().keep(request.table)}


def discard(viewer: Viewer, request: Request) -> Opened:
    return {"id": open_store().discard(request.table)}


def export(viewer: Viewer, request: Request) -> File:
    content = open_store().export(request.table).encode()
    return File(content, "application/json", f"table-{request.table}.json")
