"""What the coach says at a lesson's table."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from companion.explain.story.beat import Namer
from companion.explain.story.narrate import narrate
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules.dealt.view import events_seen_by, seen_by
from companion.rules.formats import codec
from companion.service.dealt import automatic
from companion.service.learn import first_game, referee_round
from companion.service.learn.place import LessonProgress, is_learners, place_of
from companion.store.model import Saved, Step


class CoachView(TypedDict):
    state: Literal["lesson", "wrong", "astray", "done"]
    text: str
    told: str
    """What a wrong move did, in the ruling's words."""
    progress: float
    waits: bool
    """The game goes on when this has been read."""
    wanted: dict[str, object] | None
    """The command that the learner is asked for."""
    card: str | None
    seats: list[int | None]


def _told(slip: Sequence[Step], saved: Saved, tr: Translator) -> str:
    """A laid card acts when it is revealed, and a pass at Impact."""
    wrong = slip[0].command
    acts = {cmd.Lay: cmd.Next, cmd.Pass: cmd.Impact}.get(type(wrong), object)
    start = max((n for n, step in enumerate(slip) if type(step.command) is acts), default=0)
    told: list[str] = []
    for step in slip[start:]:
        before, events = step.before, step.events
        if before.deal:
            before, events = seen_by(before, None), events_seen_by(events, None)
        told += [beat.text for beat in narrate(before, events, saved.deck, tr)]
    return " ".join(told)


def _instead(place: LessonProgress, namer: Namer) -> str:
    tr, cue = namer.tr, place.cue
    if isinstance(place.since[0].command, cmd.Pass) and cue.card:
        return tr("You passed, and the lesson asked for {card}.", card=namer.card(cue.card))
    if cue.card:
        return tr(
            "The lesson asked for {card}, and this happened instead:", card=namer.card(cue.card)
        )
    return tr("The lesson asked for something else, and this happened instead:")


def _last_words(place: LessonProgress, saved: Saved) -> str:
    if not saved.table.deal:
        return "" if place.since else referee_round.LAST_WORDS
    if saved.table.winners:
        return first_game.OVER
    return first_game.LAST_WORDS if all(map(automatic.was_automatic, place.since)) else ""


def _lesson(place: LessonProgress, saved: Saved, view: CoachView, namer: Namer) -> CoachView:
    cue, dealt = place.cue, bool(saved.table.deal)
    asks = not dealt or is_learners(cue.command)
    if not (view["waits"] or (asks and not (dealt and automatic.unheld(saved)))):
        return {**view, "text": namer.tr("Watch the line.")}
    return {
        **view,
        "text": namer.tr(cue.text, card=namer.card(cue.card) if cue.card else ""),
        "wanted": codec.dump(cue.command) if asks else None,
        "card": cue.card,
        "seats": list(cue.seats),
    }


def coach_view(saved: Saved, tr: Translator) -> CoachView | None:
    """None if the table is no lesson, or the coach has no more to say."""
    place = place_of(saved)
    if place is None:
        return None
    namer = Namer(saved.table, saved.deck, tr)
    view: CoachView = {
        "state": "lesson",
        "text": "",
        "told": "",
        "progress": place.done / len(place.cues),
        "waits": automatic.held(saved) is not None,
        "wanted": None,
        "card": None,
        "seats": [],
    }
    if place.finished:
        text = _last_words(place, saved)
        return {**view, "state": "done", "text": tr(text)} if text else None
    if not place.since:
        return _lesson(place, saved, view, namer)
    slip = place.slip
    if len(slip) == len(place.since):
        told = _told(slip, saved, tr)
        return {**view, "state": "wrong", "text": _instead(place, namer), "told": told}
    text = tr("You are playing your own way.") if slip else tr("Let us see what that does.")
    return {**view, "state": "astray", "text": text}
