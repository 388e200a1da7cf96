"""What a seat's cards would do as things stand, and which of them the expert would pick."""

from typing import TypedDict

from companion.bots.hint import Hint, Preview, foresee, hint
from companion.deck.model import Deck
from companion.explain.story.beat import Namer
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.dealt.view import seen_by
from companion.rules.table.line import Line
from companion.service.views.assault import TargetView, target_views
from companion.service.views.cards import hand_card
from companion.service.views.outlook import OutlookView, outlook_view
from companion.service.views.question import QuestionView, question_view
from companion.service.views.reasons import reason_words
from companion.service.views.seat import PlayView, play_view, plays_of
from companion.service.views.story import StoryView, story_view
from companion.service.views.summary import Tone, summary
from companion.store.model import Saved

_NO_EFFECT = cmd.Keep | cmd.Discard | cmd.Pass | cmd.Haunt
_MOST_BEATS = 5
"""A hint leaves a longer story to the line, which shows its outcome."""
_CLEARLY_MORE_HP = 0.25


class Foreseen(TypedDict):
    story: StoryView
    """With the choices that the expert would make."""
    line: Line
    hp: tuple[int, ...]
    targets: list[TargetView]
    outlook: OutlookView
    damage_before: int
    damage_after: int
    summary: str
    tone: Tone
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


def _first_choice(
    seen: Preview, seat: int, deck: Deck | None, tr: Translator
) -> list[QuestionView]:
    table = seen.before
    for event in seen.events:
        table = event.apply(table)
        asked = question_view(Namer(table, deck, tr)) if isinstance(event, ev.Waiting) else None
        if asked and asked["actor"] == seat and not table.answering:
            return [asked]
    return []


def foreseen_view(seen: Preview, seat: int, deck: Deck | None, tr: Translator) -> Foreseen:
    after = Namer(seen.after, deck, tr)
    text, tone = summary(seen, seat, after)
    if isinstance(seen.command, cmd.Lay) and not seen.events:
        text = f"{tr('You have no room for more equipment.')} {text}".strip()
    return {
        "story": story_view(seen.before, seen.events, deck, tr),
        "line": seen.after.line,
        "hp": seen.after.hp,
        "targets": target_views(after),
        "outlook": outlook_view(after),
        "damage_before": seen.damage_before,
        "damage_after": seen.damage_after,
        "summary": text,
        "tone": tone,
        "choices": _first_choice(seen, seat, deck, tr),
    }


def previews_view(saved: Saved, seat: int, tr: Translator) -> Previews:
    table = seen_by(saved.table, seat)
    return {
        "revision": saved.revision,
        "previews": [
            None
            if isinstance(command, _NO_EFFECT)
            else foreseen_view(foresee(table, seat, command), seat, saved.deck, tr)
            for command in plays_of(table, seat)
        ],
    }


def _without_search(seen: Preview, tr: Translator) -> str:
    """The reason for a decision that the expert makes by a rule of thumb."""
    if isinstance(seen.command, cmd.Keep):
        return tr("Of these cards, it adds the most to your hand.")
    if isinstance(seen.command, cmd.Haunt):
        return tr("Haunt somebody who has HP to lose, and no other reason to move.")
    if isinstance(seen.command, cmd.Discard):
        return tr("It is the card that your hand would miss least.")
    if isinstance(seen.command, cmd.Pass):
        return tr("Nothing that you can play is worth it now.")
    return ""


def hint_view(advised: Hint, seat: int, namer: Namer) -> HintView:
    """`namer` has the table as the seat sees it. The reason comes first, then what would happen."""
    (seen, reason, expected_hp), (_, deck, tr) = advised, namer
    because = reason_words(reason, seen.command, namer) if reason else _without_search(seen, tr)
    why, foreseen = list[str](), None
    if not isinstance(seen.command, _NO_EFFECT):
        foreseen = foreseen_view(seen, seat, deck, tr)
        beats = [beat["text"] for beat in foreseen["story"]["beats"]]
        why += beats if len(beats) <= _MOST_BEATS else beats[:1]
        if seen.code and any(isinstance(event, ev.Equipped) for event in seen.events):
            why.append(hand_card(seen.code, deck, tr)["text"])  # Its worth is still to come.
        why.append(foreseen["summary"])
    elif isinstance(seen.command, cmd.Pass):
        why.append(summary(seen, seat, Namer(seen.after, deck, tr)).text)
    as_things_stand = max(seen.after.hp[seat] - seen.damage_after, 0)
    if seen.damage_after and expected_hp > as_things_stand + _CLEARLY_MORE_HP:
        why.append(tr("The cards still to be played in this round can improve on that."))
    play = play_view(seen.command, namer)
    return {
        **play,
        "why": f"{because}\n{' '.join(filter(None, why))}".strip(),
        "foreseen": foreseen,
    }


def advice_view(saved: Saved, seat: int, tr: Translator) -> Advice:
    table = seen_by(saved.table, seat)
    advised = hint(table, seat) if plays_of(table, seat) else None
    if advised is None:
        text = tr("You have nothing to decide now.")
        return {"revision": saved.revision, "hint": None, "text": text}
    shown = hint_view(advised, seat, Namer(table, saved.deck, tr))
    text = tr("The expert bot's choice: {play}.", play=shown["label"])
    return {"revision": saved.revision, "hint": shown, "text": text}
