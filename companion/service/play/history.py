"""A table's story so far, and going back to a moment of it."""

from typing import NamedTuple, TypedDict

from companion.explain.story.frames import frames
from companion.explain.story.timeline import table_after
from companion.rules.formats import codec
from companion.service.html.rulings import frames_html
from companion.service.html.story import Chronicle, branch_words, story_html, table_html
from companion.service.play.tables import Opened
from companion.service.request import NotFoundError, Request, Viewer
from companion.store.model import START
from companion.store.tables import open_store


class BranchView(TypedDict):
    tip: int
    label: str


class Story(TypedDict):
    moment: int
    """How many steps had been played."""
    last: int
    head: int | None
    """The moment at which the table stands. None on a branch that it has left."""
    step: int
    """The moment's id, to rewind to."""
    rounds: list[int]
    """The moment at which each begins."""
    table: str
    steps: str
    detail: str
    """These three are HTML."""
    branches: list[BranchView]


class _Rewind(NamedTuple):
    step: int


def _number(request: Request, name: str) -> int | None:
    text = request.query.get(name, "")
    if text and not (text.isdecimal() and len(text) < 10):
        raise NotFoundError("There is nothing at this address.")
    return int(text) if text else None


def story(viewer: Viewer, request: Request) -> Story:
    """The game at the query's `moment`, or as it stands. A `branch` is named by its last step."""
    store, tr = open_store(), request.tr
    tip, wanted = _number(request, "branch"), _number(request, "moment")
    saved = store.load(request.table)
    present = Chronicle.of(saved)
    game = present if tip is None else Chronicle.of(saved, tip)
    last = len(game.steps)
    moment = min(next(each for each in (wanted, game.head, last) if each is not None), last)
    step = game.steps[moment - 1] if moment else None
    return {
        "moment": moment,
        "last": last,
        "head": game.head,
        "step": step.id if step else START,
        "rounds": [each.steps.start for each in game.rounds],
        "table": table_html(table_after(game.first, game.steps, moment), game, tr),
        "steps": story_html(game, moment, tr),
        "detail": frames_html(frames(step.before, step.events, saved.deck, tr), tr) if step else "",
        "branches": [
            {"tip": branch.tip, "label": branch_words(branch, present, tr)}
            for branch in store.branches(saved.id)
        ],
    }


def rewind(viewer: Viewer, request: Request) -> Opened:
    step = codec.load_record(_Rewind, request.data, "moment").step
    return {"id": open_store().rewind(request.table, step).id}
