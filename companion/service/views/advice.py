"""What a seat's cards would do as things stand, and which of them the hard bot would pick."""

from typing import TypedDict

from companion.bots.hint import Hint, foresee, hint
from companion.deck.model import Deck
from companion.explain.story.beat import Namer
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.dealt.view import seen_by
from companion.rules.play.impact import is_threatened
from companion.rules.table.line import Line
from companion.service.views.assault import TargetView, target_views
from companion.service.views.cards import hand_card
from companion.service.views.outlook import OutlookView, outlook_view
from companion.service.views.question import QuestionView, question_view
from companion.service.views.seat import PlayView, play_view, plays_of
from companion.service.views.story import StoryView, story_view
from companion.store.model import Saved

_NO_EFFECT = cmd.Keep | cmd.Discard | cmd.Pass | cmd.Haunt


class Foreseen(TypedDict):
    story: StoryView
    """With the choices that the hard bot would make."""
    line: Line
    hp: tuple[int, ...]
    targets: list[TargetView]
    outlook: OutlookView
    damage_before: int
    damage_after: int
    summary: str
    choices: list[QuestionView]
    """The first that the card leaves to the seat, if any."""


class Previews(TypedDict):
    revision: int
    previews: list[Foreseen | None]
    """One for each legal command."""


class HintView(PlayView):
    why: str
    foreseen: Foreseen | None


class Advice(TypedDict):
    revision: int
    hint: HintView | None
    text: str


def _summary(seen: Hint, seat: int, tr: Translator) -> str:
    before, after = seen.damage_before, seen.damage_after
    if seen.after.winners == (seat,):
        return tr("You would win.")
    if not seen.after.hp[seat]:
        return tr("You would die.")
    if not seen.after.options.forecast or not is_threatened(seen.after):
        return ""
    if after >= seen.after.hp[seat]:
        return tr("As things stand, Impact would then kill you.")
    if after == before == 0:
        return tr("As things stand, Impact would not hurt you.")
    if after == before:
        return tr("You would still take {n} damage.", n=after)
    if after == 0:
        return tr("You would take no damage, instead of {n}.", n=before)
    return tr("You would take {n} damage, instead of {before}.", n=after, before=before)


def _first_choice(seen: Hint, seat: int, deck: Deck | None, tr: Translator) -> list[QuestionView]:
    table = seen.before
    for event in seen.events:
        table = event.apply(table)
        asked = question_view(Namer(table, deck, tr)) if isinstance(event, ev.Waiting) else None
        if asked and asked["actor"] == seat and not table.answering:
            return [asked]
    return []


def _foreseen(seen: Hint, seat: int, deck: Deck | None, tr: Translator) -> Foreseen:
    summary, after = _summary(seen, seat, tr), Namer(seen.after, deck, tr)
    if isinstance(seen.command, cmd.Lay) and not seen.events:
        summary = f"{tr('You have no room for more equipment.')} {summary}".strip()
    return {
        "story": story_view(seen.before, seen.events, deck, tr),
        "line": seen.after.line,
        "hp": seen.after.hp,
        "targets": target_views(after),
        "outlook": outlook_view(after),
        "damage_before": seen.damage_before,
        "damage_after": seen.damage_after,
        "summary": summary,
        "choices": _first_choice(seen, seat, deck, tr),
    }


def previews_view(saved: Saved, seat: int, tr: Translator) -> Previews:
    table = seen_by(saved.table, seat)
    return {
        "revision": saved.revision,
        "previews": [
            None
            if isinstance(command, _NO_EFFECT)
            else _foreseen(foresee(table, seat, command), seat, saved.deck, tr)
            for command in plays_of(table, seat)
        ],
    }


def _why(
    seen: Hint, seat: int, foreseen: Foreseen | None, deck: Deck | None, tr: Translator
) -> str:
    if foreseen:
        told = [beat["text"] for beat in foreseen["story"]["beats"]]
        if seen.code and any(isinstance(event, ev.Equipped) for event in seen.events):
            told.append(hand_card(seen.code, deck, tr)["text"])  # Its worth is still to come.
        return " ".join([*told, foreseen["summary"]]).strip()
    if isinstance(seen.command, cmd.Keep):
        return tr("Of these cards, it adds the most to your hand.")
    if isinstance(seen.command, cmd.Haunt):
        return tr("Haunt somebody who has HP to lose, and no other reason to move.")
    if isinstance(seen.command, cmd.Discard):
        return tr("It is the card that your hand would miss least.")
    return f"{tr('Nothing that you can play is worth it now.')} {_summary(seen, seat, tr)}".strip()


def advice_view(saved: Saved, seat: int, tr: Translator) -> Advice:
    table = seen_by(saved.table, seat)
    seen = hint(table, seat) if plays_of(table, seat) else None
    if seen is None:
        text = tr("You have nothing to decide now.")
        return {"revision": saved.revision, "hint": None, "text": text}
    play = play_view(seen.command, Namer(table, saved.deck, tr))
    foreseen = None
    if not isinstance(seen.command, _NO_EFFECT):
        foreseen = _foreseen(seen, seat, saved.deck, tr)
    return {
        "revision": saved.revision,
        "hint": {**play, "why": _why(seen, seat, foreseen, saved.deck, tr), "foreseen": foreseen},
        "text": tr("The hard bot's choice: {play}.", play=play["label"]),
    }
