"""Looking at a table and playing on it."""

from collections.abc import Mapping
from typing import Literal, TypedDict

from companion.errors import InputError, RefusedError
from companion.rules.commands import Command, Join, Rename
from companion.service.dealt import automatic, pace, permits
from companion.service.play.envelope import Envelope, read_envelope
from companion.service.play.shown import Notes, notes_for, shared_view
from companion.service.players.matching import seat_newcomer
from companion.service.request import ForbiddenError, NotFoundError, Request, Viewer
from companion.service.views.ahead import LinesView, lines_view
from companion.service.views.cards import DeckView, Thumbnailer, deck_view
from companion.service.views.story import MovesView, moves_view
from companion.service.views.table import TableView
from companion.store.errors import StaleError, UnknownTableError
from companion.store.model import Redo, Saved, Undo
from companion.store.tables import open_store


class Shown(TypedDict):
    view: TableView
    notes: Notes
    referee: bool
    admission: str
    seat: int | None
    """The one that the viewer's key plays at this table."""


class Verdict(TypedDict):
    status: Literal["saved", "stale", "refused", "revoked"]
    notice: str | None
    view: TableView


def table(viewer: Viewer, request: Request) -> Shown:
    """The table as it stands."""
    saved = open_store().load(request.table)
    return {
        "view": shared_view(saved, request.tr),
        "notes": notes_for(viewer, saved, request.tr),
        "seat": viewer.seat_at(saved.id),
        "referee": viewer.referee,
        "admission": viewer.admission,
    }


def renew_view(answer: object, request: Request) -> None:
    """Bring the view in a command's answer up to date, after the bots have played."""
    if isinstance(answer, dict) and "view" in answer:
        answer["view"] = shared_view(open_store().load(request.table), request.tr)


def _check_undo(saved: Saved, step: int) -> None:
    """Another device's HP tap makes nothing stale, but it is not what this Undo was aimed at.

    If the step is undone already, this may be the same tap again, which the store can tell.
    """
    if step not in (saved.head, saved.redo and saved.redo.id):
        raise RefusedError("Another device has added a step, and Undo would have taken that back.")


def _submit(sent: Envelope, command: Command | Undo | Redo, table_id: str) -> Saved:
    saved = open_store().submit(
        table_id, command, command_id=sent.id, device=sent.device, seen=sent.seen, turn=sent.turn
    )
    if isinstance(command, Join | Rename) and saved.last and saved.last.command == command:
        seat_newcomer(
            saved, len(saved.table.names) - 1 if isinstance(command, Join) else command.seat
        )
    return saved


def _on_paper(sent: Envelope, saved: Saved) -> Saved:
    if sent.undoes is not None:
        _check_undo(saved, sent.undoes)
    return _submit(sent, sent.command, saved.id)


def _dealt(sent: Envelope, saved: Saved, seat: int | None, now: float) -> Saved:
    """For a seat's key or, with no seat, the referee's."""
    command = sent.command
    if open_store().has_applied(saved.id, sent.id):
        return saved
    if seat is not None:
        permits.check_command(saved, seat, command, sent.seen)
    if not isinstance(command, Undo):
        after = _submit(sent, command, saved.id)
        pace.decided(saved.id, automatic.decider(saved.table, command), command)
        return after
    step = permits.last_decision(saved)
    if step is None:
        raise RefusedError("There is nothing to undo.")
    after = _submit(sent, Undo(step.parent), saved.id)
    pace.undone(after, step, seat, now)
    return after


def command(viewer: Viewer, request: Request) -> Verdict:
    """Apply the command in an envelope once, or say why not. A failure to save is raised."""
    seat = viewer.must_play(request.table)
    sent, tr = read_envelope(request.data), request.tr
    saved = open_store().load(request.table)
    if sent.admission not in (None, viewer.admission):
        notice = tr("This device's key was revoked before they were saved.")
        return {"status": "revoked", "notice": notice, "view": shared_view(saved, tr)}
    try:
        if saved.table.deal:
            saved = _dealt(sent, saved, seat, request.now)
        else:
            viewer.must_be_referee()
            saved = _on_paper(sent, saved)
    except (UnknownTableError, ForbiddenError):
        raise
    except InputError as error:
        return {
            "status": "stale" if isinstance(error, StaleError) else "refused",
            "notice": tr.say(error),
            "view": shared_view(open_store().load(request.table), tr),
        }
    return {"status": "saved", "notice": None, "view": shared_view(saved, tr)}


def moves(viewer: Viewer, request: Request) -> MovesView:
    """What each move would do, for the seat in `data`."""
    saved, seat = open_store().load(request.table), request.data
    if type(seat) is not int or not 0 <= seat < len(saved.table.names):
        raise NotFoundError("There is nothing at this address.")
    return moves_view(saved, seat, request.tr)


def lines(viewer: Viewer, request: Request) -> LinesView:
    """What any move would do to a line as long as this table's."""
    return lines_view(len(open_store().load(request.table).table.line))


def deck(viewer: Viewer, request: Request, thumbnail: Thumbnailer | None = None) -> DeckView:
    """The cards that the picker offers. Whoever can shrink pictures says how."""
    return deck_view(open_store().load(request.table).deck, request.tr, thumbnail)


def words(viewer: Viewer, request: Request) -> Mapping[str, str]:
    """The catalogue for the board's own labels."""
    return request.tr.messages
