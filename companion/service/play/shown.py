"""The view that everybody at a table shares, and the notes that go with it for one viewer."""

from typing import NotRequired, TypedDict

from companion.locale import Translator
from companion.service.dealt.pace import PaceView, pace_view
from companion.service.request import LINK_ENDED, Viewer
from companion.service.views.table import TableView, table_view
from companion.store.model import Saved
from companion.store.recent import Recent
from companion.store.tables import open_store

_VIEWS: Recent[tuple[str, str], tuple[Saved, TableView]] = Recent(64)


class Notes(TypedDict):
    """What one viewer should know besides the table. It can change while the table does not."""

    backup_warning: NotRequired[str]
    rematch: NotRequired[str]
    """The table that a watcher should go on to."""
    pace: NotRequired[PaceView]
    link_ended: NotRequired[str]


def shared_view(saved: Saved, tr: Translator) -> TableView:
    """The view, worded once for all who read this language. Only one thread may ask."""
    known = _VIEWS.get((saved.id, tr.language))
    if known is None or known[0] is not saved:
        steps = open_store().path(saved) if saved.table.falls or saved.table.winners else ()
        known = _VIEWS.put((saved.id, tr.language), (saved, table_view(saved, tr, steps)))
    return known[1]


def notes_for(viewer: Viewer, saved: Saved, tr: Translator) -> Notes:
    store = open_store()
    notes: Notes = {}
    if viewer.watching:
        latest = (store.rematches(viewer.watching) or [viewer.watching])[-1]
        if latest != saved.id:
            notes["rematch"] = latest
        if viewer.seat is not None and viewer.seat_at(saved.id) is None:
            notes["link_ended"] = tr(LINK_ENDED)
    elif trouble := store.backups.trouble:
        notes["backup_warning"] = tr.say(trouble)
    if paced := pace_view(saved, tr):
        notes["pace"] = paced
    return notes
