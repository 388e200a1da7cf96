"""What a step did, or what a move would do: its sentences, and its animation."""

from functools import cache
from typing import NotRequired, TypedDict

from companion.deck.model import Deck
from companion.explain.manual.reasons import cite
from companion.explain.story.beat import Namer
from companion.explain.story.narrate import narrate
from companion.explain.story.sentence import sentence
from companion.locale import Translator
from companion.rules import events as ev
from companion.rules.commands import Command, MoveTo, is_correction
from companion.rules.dealt.view import in_the_open
from companion.rules.decide import resolve
from companion.rules.table.state import Table
from companion.service.views.outlook import OutlookView, outlook_view
from companion.service.views.show import ShowView, show_view
from companion.store.model import Saved, Step

_cite = cache(cite)
"""Every preview of a drag cites the same few reasons."""


class BeatView(TypedDict):
    text: str
    headline: bool
    instruction: bool


class StoryView(TypedDict):
    sentence: str
    beats: list[BeatView]
    cites: list[str]
    show: ShowView
    correction: NotRequired[bool]


class Told(TypedDict):
    """The last step, and what Undo and Redo would take back or bring back."""

    story: StoryView | None
    undo: str | None
    redo: str | None


class MovePreview(TypedDict):
    story: StoryView
    outlook: OutlookView


class MovesView(TypedDict):
    revision: int
    seat: int
    previews: dict[str, MovePreview]
    """By position."""


def story_view(
    before: Table,
    events: tuple[ev.Event, ...],
    deck: Deck | None,
    tr: Translator,
    command: Command | None = None,
) -> StoryView:
    beats = narrate(before, events, deck, tr)
    cited = dict.fromkeys(reason for beat in beats for reason in beat.reasons)
    return {
        "sentence": sentence(events, beats, Namer(before, deck, tr), command),
        "beats": [
            {"text": beat.text, "headline": beat.headline, "instruction": beat.instruction}
            for beat in beats
        ],
        "cites": [_cite(reason, tr) for reason in cited],
        "show": show_view(before, events),
    }


def _label(step: Step, story: StoryView, tr: Translator) -> str:
    return tr("The kept “what if”") if step.batch else story["sentence"]


def last_and_next(saved: Saved, tr: Translator) -> Told:
    told: Told = {"story": None, "undo": None, "redo": None}
    if last := saved.last:
        story = story_view(last.before, last.events, saved.deck, tr, last.command)
        told["story"] = {**story, "correction": is_correction(last.command, last.before)}
        told["undo"] = _label(last, story, tr)
    if redo := saved.redo:
        told["redo"] = _label(
            redo, story_view(redo.before, redo.events, saved.deck, tr, redo.command), tr
        )
    return told


def moves_view(saved: Saved, seat: int, tr: Translator) -> MovesView:
    """The outcome of dropping a comrade on each other position, the Kommissar's included."""
    table = in_the_open(saved.table) if saved.table.deal else saved.table
    previews: dict[str, MovePreview] = {}
    if table.hp[seat] and not table.winners:
        after, outlook = None, None
        for position, there in enumerate((*table.line, None), 1):
            if there != seat:
                outcome = resolve(table, MoveTo(seat, position))
                events = tuple(outcome.events)
                # A drop on the Kommissar ends where one on the last position does.
                if outlook is None or outcome.table != after:
                    after = outcome.table
                    outlook = outlook_view(Namer(after, saved.deck, tr))
                previews[str(position)] = {
                    "story": story_view(table, events, saved.deck, tr),
                    "outlook": outlook,
                }
    return {"revision": saved.revision, "seat": seat, "previews": previews}
