"""Starting a lesson, and the coach's two buttons."""

from dataclasses import dataclass

from companion.deck.builtin import builtin_deck
from companion.rules.formats import codec
from companion.service.dealt import automatic, pace
from companion.service.learn import first_game, referee_round
from companion.service.learn.place import place_of
from companion.service.play.tables import Opened
from companion.service.request import NotFoundError, Request, Viewer
from companion.service.setup.sample import create_sample
from companion.store.tables import open_store


@dataclass(frozen=True)
class _Wish:
    seen: int
    """The revision that was read. At any other, nothing happens."""
    again: bool = False


def start_game(viewer: Viewer, request: Request) -> Opened:
    name = request.tr("Your first game")
    table_id = open_store().create(first_game.setup(), builtin_deck(), name=name)
    pace.follow(table_id, None, request.now)
    return {"id": table_id}


def start_round(viewer: Viewer, request: Request) -> Opened:
    return {"id": create_sample(referee_round.SEED)}


def answer(viewer: Viewer, request: Request) -> Opened:
    """Go on from what was read, or back to just before the wrong move."""
    wish, store = codec.load_record(_Wish, request.data, "coach"), open_store()
    saved = store.load(request.table)
    place = place_of(saved)
    if place is None:
        raise NotFoundError("This game is not a lesson.")
    if wish.again:
        if place.since and not place.finished:
            saved = store.rewind(saved.id, place.since[0].parent)
    elif wish.seen == saved.revision and (command := automatic.held(saved)):
        saved = store.advance(saved, command)
    if saved.table.deal:
        state = pace.follow(saved.id, None, request.now)
        state.lift(state.stops)
    return {"id": saved.id}
