"""A puzzle in words, with what comes of each card. Nothing of it is saved."""

from typing import TypedDict

from companion.deck.builtin import builtin_deck
from companion.explain.story.narrate import narrate
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.decide import resolve
from companion.rules.table.state import Table
from companion.service.learn.puzzles import LEVELS, Puzzle, make
from companion.service.request import NotFoundError, Request, Viewer
from companion.service.views.cards import HandCard, hand_card
from companion.service.views.story import story_view
from companion.service.views.table import TableView, table_view
from companion.store.model import Saved

LAST = 999


class Tried(TypedDict):
    card: HandCard
    saves: bool
    verdict: str
    told: list[str]
    """The card played in its best way, and then Impact."""
    cites: list[str]
    view: TableView
    """Between the two."""


class PuzzleView(TypedDict):
    view: TableView
    odds: int
    hand: list[Tried]


def _shown(table: Table, tr: Translator) -> TableView:
    return table_view(Saved("", 0, table, builtin_deck(), None, None, None), tr)


def _verdict(saving: int, ways: int, tr: Translator) -> str:
    if not saving and ways > 1:
        return tr("You die in all {n} ways to play it. For example:", n=ways)
    if not saving:
        return tr("That does not save you.")
    if saving == ways:
        return tr("That saves you!")
    return tr("That saves you, in {n} of the {ways} ways to play it!", n=saving, ways=ways)


def _tried(puzzle: Puzzle, code: str, tr: Translator) -> Tried:
    deck, ways = builtin_deck(), puzzle.ways[code]
    best = max(ways, key=lambda way: (way.hp_left, way.after.line != puzzle.table.line))
    story = story_view(puzzle.table, best.events, deck, tr)
    played = narrate(puzzle.table, best.events, deck, tr)
    landed = () if best.after.winners else resolve(best.after, cmd.Impact()).events
    blows = tuple(event for event in landed if isinstance(event, ev.Struck))
    impact = story_view(best.after, blows, deck, tr)
    return {
        "card": hand_card(code, deck, tr),
        "saves": code == puzzle.answer,
        "verdict": _verdict(sum(way.hp_left > 0 for way in ways), len(ways), tr),
        "told": [
            " ".join(beat.text for beat in played),
            " ".join(beat["text"] for beat in impact["beats"]),
        ],
        "cites": list(dict.fromkeys(story["cites"] + impact["cites"])),
        "view": {**_shown(best.after, tr), "story": story},
    }


def puzzle(viewer: Viewer, request: Request) -> PuzzleView:
    """The one with the query's `level` and `number`."""
    level, number = request.query.get("level", "easy"), request.query.get("number", "1")
    if level not in LEVELS or number not in map(str, range(1, LAST + 1)):
        raise NotFoundError("There is no such puzzle.")
    made = make(level, int(number))
    return {
        "view": _shown(made.table, request.tr),
        "odds": round(made.odds),
        "hand": [_tried(made, code, request.tr) for code in made.ways],
    }
