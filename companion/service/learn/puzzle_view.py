"""A puzzle in words, with what comes of each card. Nothing of it is saved."""

from collections.abc import Sequence
from typing import TypedDict

from companion.deck.builtin import builtin_deck
from companion.explain.story.beat import Namer
from companion.explain.story.narrate import narrate
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.decide import resolve
from companion.rules.table.state import Table
from companion.service.learn.puzzles import LEVELS, Puzzle, Way, make, play
from companion.service.request import NotFoundError, Request, Viewer
from companion.service.views.cards import HandCard, hand_card
from companion.service.views.question import question_view
from companion.service.views.story import story_view
from companion.service.views.table import TableView, table_view
from companion.store.model import Saved

LAST = 999


class Attempt(TypedDict):
    """A card as far as it has been played. While its view has a question, it has no verdict."""

    saves: bool
    verdict: str
    told: list[str]
    """The card, and then Impact."""
    cites: list[str]
    view: TableView
    """Between the two."""


class Tried(Attempt):
    """A card played in its best way, to be shown once the puzzle is solved."""

    card: HandCard


class PuzzleView(TypedDict):
    view: TableView
    odds: int
    hand: list[Tried]


def _shown(table: Table, tr: Translator) -> TableView:
    return table_view(Saved("", 0, table, builtin_deck(), None, None, None), tr)


def _told(puzzle: Puzzle, way: Way, verdict: str, tr: Translator) -> Attempt:
    """Impact follows once the card has no choice left to make."""
    deck, shown = builtin_deck(), _shown(way.after, tr)
    asked = question_view(Namer(way.after, deck, tr), dealt=True)
    for option in asked["options"] if asked else ():
        option.pop("verdict", None)  # It would give the answer away.
    story = story_view(puzzle.table, way.events, deck, tr)
    played = narrate(puzzle.table, way.events, deck, tr)
    landed = () if asked or way.after.winners else resolve(way.after, cmd.Impact()).events
    blows = tuple(event for event in landed if isinstance(event, ev.Struck))
    impact = story_view(way.after, blows, deck, tr)
    return {
        "saves": not asked and way.hp_left > 0,
        "verdict": "" if asked else verdict,
        "told": [
            " ".join(beat.text for beat in played),
            "" if asked else " ".join(beat["text"] for beat in impact["beats"]),
        ],
        "cites": list(dict.fromkeys(story["cites"] + impact["cites"])),
        "view": {**shown, "story": story, "question": asked},
    }


def _verdict(ways: Sequence[Way], tr: Translator) -> str:
    saving = sum(way.hp_left > 0 for way in ways)
    if not saving and len(ways) > 1:
        return tr("You die in all {n} ways to play it. For example:", n=len(ways))
    if not saving:
        return tr("That does not save you.")
    if saving == len(ways):
        return tr("That saves you!")
    return tr("That saves you, in {n} of the {ways} ways to play it!", n=saving, ways=len(ways))


def _at_best(puzzle: Puzzle, code: str, tr: Translator) -> Tried:
    ways = puzzle.ways[code]
    best = max(ways, key=lambda way: (way.hp_left, way.after.line != puzzle.table.line))
    told = _told(puzzle, best, _verdict(ways, tr), tr)
    return {**told, "card": hand_card(code, builtin_deck(), tr)}


def _asked_for(request: Request) -> Puzzle:
    level, number = request.query.get("level", "easy"), request.query.get("number", "1")
    if level not in LEVELS or number not in map(str, range(1, LAST + 1)):
        raise NotFoundError("There is no such puzzle.")
    return make(level, int(number))


def puzzle(viewer: Viewer, request: Request) -> PuzzleView:
    """The one with the query's `level` and `number`."""
    made = _asked_for(request)
    return {
        "view": _shown(made.table, request.tr),
        "odds": round(made.odds),
        "hand": [_at_best(made, code, request.tr) for code in made.ways],
    }


def attempt(viewer: Viewer, request: Request) -> Attempt:
    """That puzzle after the query's `card`, and its `choices` so far with commas between them."""
    made, query = _asked_for(request), request.query
    code, choices = query.get("card", ""), query.get("choices")
    way = play(made, code, choices.split(",") if choices else [])
    # A failure does not say whether other choices would have done better.
    verdict = _verdict(made.ways[code] if way.hp_left > 0 else [way], request.tr)
    return _told(made, way, verdict, request.tr)
