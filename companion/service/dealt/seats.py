"""Sitting at a dealt table: a seat's cards, its advice, and the pace of the game."""

from dataclasses import dataclass
from typing import TypedDict

from companion.errors import RefusedError
from companion.rules.formats import codec
from companion.service.dealt import automatic, pace, permits
from companion.service.dealt.pace import PaceView, Speed
from companion.service.play.shown import Notes, notes_for, shared_view
from companion.service.request import NotFoundError, Request, Viewer
from companion.service.views.advice import Advice, Previews, advice_view, previews_view
from companion.service.views.review import ReviewView, review_view
from companion.service.views.seat import HandView, hand_view
from companion.service.views.table import TableView
from companion.store.model import Saved
from companion.store.tables import open_store


class Can(TypedDict):
    undo: bool
    stop: bool
    skip: bool
    """And set the speed."""
    hint: bool


class Seated(HandView):
    view: TableView
    notes: Notes
    can: Can


class Paced(TypedDict):
    pace: PaceView | None


@dataclass(frozen=True)
class _Wish:
    seat: int | None = None
    speed: Speed | None = None
    skip: bool = False
    stop: bool | None = None
    to_end: bool = False


def _dealt(request: Request) -> Saved:
    saved = open_store().load(request.table)
    if saved.table.deal is None:
        raise NotFoundError("This game is played with paper cards, so the app holds no hands.")
    return saved


def seated(viewer: Viewer, request: Request, seat: object) -> tuple[Saved, int]:
    """The table, for that seat's key or the referee's."""
    if viewer.must_play(request.table) != seat or seat is None:
        viewer.must_be_referee()
    saved = _dealt(request)
    if type(seat) is not int or not 0 <= seat < len(saved.table.names):
        raise NotFoundError("There is nothing at this address.")
    return saved, seat


def _can_stop(saved: Saved, seat: int) -> bool:
    table = saved.table
    return bool(table.dealt.round) and not table.winners and seat in automatic.living_people(table)


def seat(viewer: Viewer, request: Request) -> Seated:
    """The shared view, and all that only the seat in `data` may know."""
    saved, seat = seated(viewer, request, request.data)
    hand, own = hand_view(saved, seat, request.tr), None if viewer.referee else seat
    return {
        **hand,
        "view": shared_view(saved, request.tr),
        "notes": notes_for(viewer, saved, request.tr),
        "can": {
            "undo": permits.may_undo(saved, own),
            "stop": _can_stop(saved, seat),
            "skip": permits.may_hurry(saved.table, own) and not saved.table.winners,
            "hint": hand["duty"] is not None,
        },
    }


def previews(viewer: Viewer, request: Request) -> Previews:
    """What each of the seat's legal commands would do as things stand."""
    return previews_view(*seated(viewer, request, request.data), request.tr)


def hint(viewer: Viewer, request: Request) -> Advice:
    """What the expert would do in the seat, and why."""
    return advice_view(*seated(viewer, request, request.data), request.tr)


def review(viewer: Viewer, request: Request) -> ReviewView:
    """The decisions that cost the seat most in a finished game. Ask until it says `done`."""
    return review_view(*seated(viewer, request, request.data), request.tr)


def set_pace(viewer: Viewer, request: Request) -> Paced:
    """A screen says that it is still following, and perhaps how."""
    screen = viewer.must_play(request.table)
    wish, saved = codec.load_record(_Wish, request.data, "pace"), _dealt(request)
    seat = screen if wish.seat is None else seated(viewer, request, wish.seat)[1]
    state = pace.follow(saved.id, screen, request.now)
    if wish.stop and (seat is None or _can_stop(saved, seat)):
        state.stop(seat, screen)
    elif wish.stop is False or wish.skip:
        state.lift(state.stops if seat is None else [seat])
    if wish.speed or wish.skip:
        if not permits.may_hurry(saved.table, screen):
            raise RefusedError("While other people are playing, the referee sets the pace.")
        state.speed = wish.speed or state.speed
    if wish.skip:
        state.skip(request.now)
        state.ending = wish.to_end and automatic.is_alone(saved.table)
    return {"pace": pace.pace_view(saved, request.tr)}
