"""An action card that is being named: its parts in words, and every change that can be made.

Each change comes as the whole effect that it leads to, so the board needs to know no phrase.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import takewhile
from typing import TypedDict

from companion.deck.effect_words import clause_words
from companion.errors import NotationError
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules.effects.recognition import Change, changes_in, effect_of
from companion.rules.effects.vocabulary import ACTION_KINDS, Act, Aim, Effect, Kind, Verb, Who
from companion.rules.formats import codec
from companion.rules.formats.phrases import MAX_CLAUSES, parse_effect
from companion.rules.formats.spelling import spell_effect
from companion.service.request import Request, Viewer
from companion.store.model import Step
from companion.store.tables import open_store

_SUBJECTS = (
    *(Who.SELF, Who.OTHER, Who.ANYONE, Who.NEIGHBOUR, Who.THEY, Who.AHEAD, Who.BEHIND),
    *(Who.NEIGHBOURS, Who.OTHERS, Who.EVERYONE),
)
_WAYS = (Verb.FORWARD, Verb.BACK, Verb.MOVE)
_NEW_PARTS: tuple[Act | Aim, ...] = (
    *(Act(Who.SELF, verb, 1) for verb in (Verb.MOVE, Verb.HEAL, Verb.ARMOUR, Verb.DRAW)),
    *(Act(Who.OTHER, verb, 1) for verb in (Verb.MOVE, Verb.DAMAGE, Verb.EXPOSED, Verb.DISCARD)),
    *(Act(Who.SELF, Verb.SWAP, partner=who) for who in (Who.OTHER, Who.NEIGHBOUR, Who.GAP)),
    *(Act(Who.SELF, verb) for verb in (Verb.UNHITTABLE, Verb.INITIATIVE)),
    *(Aim(False, verb, 1) for verb in (Verb.MOVE, Verb.STRONGER, Verb.WEAKER)),
    Aim(False, Verb.TURN),
)


class Option(TypedDict):
    words: str
    effect: str


class PartView(TypedDict):
    options: list[Option]
    """The part as it is, and then for other comrades or in other directions."""
    amount: int
    less: str | None
    more: str | None
    without: str | None


class DraftView(TypedDict):
    kind: str
    effect: str
    durability: int | None
    """That of equipment which was among the changes."""
    parts: list[PartView]
    additions: list[Option]
    changes: int
    """How many there have been since the last card or Assault that the app knew."""


@dataclass(frozen=True)
class _Wish:
    kind: Kind = Kind.MANOEUVRE
    effect: str = ""
    seat: int = 0
    last: int = 0
    """In place of `effect`: this many of the latest changes, as the card of `seat`."""


def _is_by_hand(step: Step) -> bool:
    return isinstance(step.command, cmd.Part | cmd.Enter)


def _latest_changes(table_id: str) -> list[Change]:
    store = open_store()
    steps = [*takewhile(_is_by_hand, reversed(store.path(store.load(table_id))))][::-1]
    return changes_in((step.before, step.events) for step in steps)[-MAX_CLAUSES * 10 :]


def _phrase(effect: Effect, kind: Kind, place: slice, *clauses: Act | Aim) -> str | None:
    """With these clauses at that place, or None if no card can say it."""
    changed = list(effect.clauses)
    changed[place] = clauses
    phrase = spell_effect(replace(effect, clauses=tuple(changed)))
    try:
        return phrase if parse_effect(phrase, kind).clauses == tuple(changed) else None
    except NotationError:
        return None


def _variations(clause: Act | Aim) -> Iterator[Act | Aim]:
    yield clause
    if isinstance(clause, Aim):
        yield replace(clause, every=not clause.every)
        return
    yield from (replace(clause, verb=verb) for verb in _WAYS if clause.verb in _WAYS)
    yield from (replace(clause, who=who) for who in _SUBJECTS)


def _options(
    effect: Effect, kind: Kind, place: slice, clauses: Sequence[Act | Aim], tr: Translator
) -> list[Option]:
    phrases = {_phrase(effect, kind, place, clause): clause for clause in clauses}
    return [
        {"words": clause_words(clause, kind, tr), "effect": phrase}
        for phrase, clause in phrases.items()
        if phrase
    ]


def _part(effect: Effect, kind: Kind, index: int, tr: Translator) -> PartView:
    clause, place = effect.clauses[index], slice(index, index + 1)
    assert isinstance(clause, Act | Aim)

    def with_amount(amount: int) -> str | None:
        possible = clause.amount and amount
        return _phrase(effect, kind, place, replace(clause, amount=amount)) if possible else None

    return {
        "options": _options(effect, kind, place, list(_variations(clause)), tr),
        "amount": clause.amount,
        "less": with_amount(clause.amount - 1),
        "more": with_amount(clause.amount + 1),
        "without": _phrase(effect, kind, place),
    }


def draft(viewer: Viewer, request: Request) -> DraftView:
    """Nothing is saved."""
    wish, changes = codec.load_record(_Wish, request.data, "draft"), _latest_changes(request.table)
    kind = wish.kind if wish.kind in ACTION_KINDS else Kind.MANOEUVRE
    taken = changes[-wish.last :] if wish.last > 0 else []
    durability = next((change.amount for change in taken if change.verb is None), None)
    kind = Kind.EQUIPMENT if durability else kind
    effect = parse_effect(spell_effect(effect_of(taken, wish.seat)) if taken else wish.effect, kind)
    end = slice(len(effect.clauses), None)
    return {
        "kind": kind.value,
        "effect": spell_effect(effect),
        "durability": durability,
        "parts": [_part(effect, kind, index, request.tr) for index in range(len(effect.clauses))],
        "additions": _options(effect, kind, end, _NEW_PARTS, request.tr),
        "changes": len(changes),
    }
