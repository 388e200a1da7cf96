"""A table's story so far, and going back to a moment of it."""

from typing import NamedTuple, TypedDict

from htpy import Node, fragment

from companion.errors import RefusedError
from companion.explain.report.battle import Report, battle_report
from companion.explain.story.frames import frames
from companion.explain.story.timeline import table_after
from companion.locale import Translator
from companion.rules.formats import codec
from companion.rules.table.state import Table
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


class Moment(NamedTuple):
    """A moment on one line of a game's history."""

    game: Chronicle
    number: int
    """How many steps had been played."""

    @classmethod
    def of(cls, game: Chronicle, wanted: int | None) -> "Moment":
        """The wanted moment or, with none, the one at which the game stands."""
        last = len(game.steps)
        number = next(each for each in (wanted, game.head, last) if each is not None)
        return cls(game, min(max(number, 0), last))

    @property
    def step_id(self) -> int:
        return self.game.steps[self.number - 1].id if self.number else START

    @property
    def table(self) -> Table:
        return table_after(self.game.first, self.game.steps, self.number)

    def detail(self, tr: Translator) -> Node:
        """The step that led to it, with its diagrams."""
        if not self.number:
            return None
        step = self.game.steps[self.number - 1]
        return frames_html(frames(step.before, step.events, self.game.saved.deck, tr), tr)


def story(viewer: Viewer, request: Request) -> Story:
    """The game at the query's `moment`, or as it stands. A `branch` is named by its last step."""
    store, tr, tip = open_store(), request.tr, _number(request, "branch")
    present = Chronicle.of(store.load(request.table))
    game = present if tip is None else Chronicle.of(present.saved, tip)
    moment = Moment.of(game, _number(request, "moment"))
    return {
        "moment": moment.number,
        "last": len(game.steps),
        "head": game.head,
        "step": moment.step_id,
        "rounds": [each.steps.start for each in game.rounds],
        "table": str(table_html(moment.table, game, tr)),
        "steps": str(story_html(game, moment.number, tr)),
        "detail": str(fragment[moment.detail(tr)]),
        "branches": [
            {"tip": branch.tip, "label": branch_words(branch, present, tr)}
            for branch in store.branches(present.saved.id)
        ],
    }


def battle_report_of(request: Request) -> Report:
    """The battle report so far. That of a "what if" begins with the trial."""
    game = Chronicle.of(open_store().load(request.table))
    return battle_report(game.first, game.steps[: game.head], game.saved.deck, request.tr)


def check_has_history(table_id: str) -> None:
    """The steps of a recorded result only put its players in order."""
    if open_store().club_facts(table_id).recorded_for:
        raise RefusedError("This game was played without the app, so it has no history.")


def rewind(viewer: Viewer, request: Request) -> Opened:
    check_has_history(request.table)
    step = codec.load_record(_Rewind, request.data, "moment").step
    return {"id": open_store().rewind(request.table, step).id}
