"""Building an effect by choosing from lists. Every choice on offer gives a sound effect."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import product
from typing import Any, NamedTuple

from companion.errors import NotationError
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import (
    Act,
    Aim,
    Anchor,
    Clause,
    Condition,
    Effect,
    Kind,
    Shot,
    Spot,
    State,
    Trigger,
    Verb,
    Who,
)
from companion.rules.formats.phrases import MAX_AMOUNT, parse_effect
from companion.rules.formats.spelling import spell_effect
from companion.rules.table.line import Direction
from companion.rules.table.targets import FLYING, Shape
from companion.rules.table.tuples import put

TARGET, TARGETS = "target", "targets"

_AMOUNTS = range(1, MAX_AMOUNT + 1)
_COUNTED = (Anchor.FRONT, Anchor.REAR)
_SUBJECTS = (*Shape, *(who for who in Who if who is not Who.GAP), TARGET, TARGETS)
_FRESH = (
    Shot(Shape.LINEAR, Spot(Anchor.FRONT, 1), 2),
    Act(Who.SELF, Verb.FORWARD, 1),
    Act(Who.VICTIMS, Verb.BACK, 1),
)
_DILEMMA = (Act(Who.THEY, Verb.DAMAGE, 2, either=True), Act(Who.THEY, Verb.DISCARD, 2))
"""What follows "must choose" until the maker changes it."""
_POINTING = (Who.THEY, Who.PUSHER, Who.RIVAL)
_QUALIFIERS = ("joining", "up_to", "condition")
"""Lists that are shown only where they are in use or leave a choice."""
_IFS = tuple(
    Condition(state, who, unless)
    for who, unless, state in product((Who.SELF, Who.THEY), (False, True), State)
)


class EffectChoice(NamedTuple):
    """One list to choose from: what is chosen now, and the effect that each option would give."""

    chosen: Any
    outcomes: dict[Any, Effect]


def _is_sound(effect: Effect, kind: Kind) -> bool:
    try:
        return parse_effect(spell_effect(effect), kind) == effect
    except NotationError:
        return False


def _unit_at(effect: Effect, index: int) -> range:
    """A step, together with any "must choose" before it or the choice after that."""
    step = effect.step_at(index)
    start, stop = step.start, step.stop
    while start in effect.handed:
        start -= 1
    while stop in effect.handed:
        stop = effect.step_at(stop).stop
    return range(start, stop)


def _loosened(clause: Clause) -> Clause:
    if not isinstance(clause, Act):
        return clause
    loose = [name for name in ("who", "partner") if getattr(clause, name) in _POINTING]
    others: dict[str, Any] = dict.fromkeys(loose, Who.OTHER)
    return replace(clause, **others)


def mended(effect: Effect, kind: Kind) -> Effect:
    """As much of the effect as this kind of card can have.

    "That comrade" and "whoever pushed you" become "another comrade" once they point at nobody.
    """
    kept = replace(effect, clauses=()) if kind in (Kind.ABILITY, Kind.EQUIPMENT) else Effect()
    if kind is Kind.EVENT and effect.trigger is Trigger.EVENT:
        kept = Effect(trigger=effect.trigger)

    def keep(*tries: tuple[Clause, ...]) -> bool:
        nonlocal kept
        longer = (replace(kept, clauses=(*kept.clauses, *each)) for each in tries)
        before, kept = kept, next((each for each in longer if _is_sound(each, kind)), kept)
        return kept is not before

    for span in dict.fromkeys(_unit_at(effect, index) for index in range(len(effect.clauses))):
        unit = effect.clauses[span.start : span.stop]
        if not keep(unit, (_loosened(unit[0]), *unit[1:]), tuple(map(_loosened, unit))):
            for clause in unit:
                alone = replace(clause, either=False)
                plain = replace(alone, condition=None, up_to=False)
                keep((alone,), (_loosened(alone),), (plain,), (_loosened(plain),))
    return kept if kept.clauses else Effect()


def extended(effect: Effect, kind: Kind) -> Effect | None:
    """The effect with one more part, or None if it has room for none."""
    longer = (replace(effect, clauses=(*effect.clauses, clause)) for clause in _FRESH)
    return next((each for each in longer if _is_sound(each, kind)), None)


def without(effect: Effect, index: int, kind: Kind) -> Effect:
    clauses = effect.clauses[:index] + effect.clauses[index + 1 :]
    if index and clauses[index - 1].either:
        clauses = put(clauses, index - 1, replace(clauses[index - 1], either=False))
    return mended(replace(effect, clauses=clauses), kind)


def _subject(clause: Clause) -> str:
    if isinstance(clause, Aim):
        return TARGETS if clause.every else TARGET
    return clause.shape if isinstance(clause, Shot) else clause.who


def _doing(subject: str, verb: Verb, old: Clause) -> Iterator[Clause]:
    amount = (getattr(old, "amount", 0) or 1) if meaning(verb).takes_amount else 0
    up_to = old.up_to and bool(meaning(verb).ways)
    kept: dict[str, Any] = {"either": old.either, "condition": old.condition, "up_to": up_to}
    if not isinstance(subject, Who):
        yield Aim(subject == TARGETS, verb, amount, **kept)
    elif meaning(verb).takes_partner:
        for partner in (getattr(old, "partner", None) or Who.OTHER, Who.GAP):
            yield Act(subject, verb, amount, partner, **kept)
    else:
        yield Act(subject, verb, amount, **kept)


def _saying(verb: Verb, old: Clause) -> Iterator[Clause]:
    """A verb that suits only some comrades brings its own, so that it is on every list."""
    subject, means = _subject(old), meaning(verb)
    yield from _doing(subject, verb, old)
    if isinstance(subject, Who) and (means.only_of or means.on_another):
        yield from _doing((*means.only_of, Who.OTHER)[0], verb, old)


def _about(subject: str, old: Clause) -> Iterator[Clause]:
    """Clauses about this subject, the one most like the old clause first."""
    if subject == _subject(old):
        yield old
    if isinstance(subject, Shape):
        spot, damage = (old.spot, old.damage) if isinstance(old, Shot) else (Spot(Anchor.MIDDLE), 2)
        yield Shot(subject, spot, damage, int(subject is Shape.EXPLOSIVE))
        return
    for verb in (getattr(old, "verb", Verb.DAMAGE), *Verb):
        yield from _doing(subject, verb, old)


_Lists = dict[str, tuple[Any, dict[Any, list[Clause]]]]


def _field(clause: Any, name: str, options: Any) -> _Lists:
    changed = {option: [replace(clause, **{name: option})] for option in options}
    return {name: (getattr(clause, name), changed)}


def _shot_lists(shot: Shot) -> _Lists:
    anchor, number = shot.spot.anchor, shot.spot.number

    def at(anchor: Anchor, number: int) -> list[Clause]:
        return [replace(shot, spot=Spot(anchor, number))]

    anchors = {each: at(each, number) + at(each, int(each in _COUNTED)) for each in Anchor}
    lists: _Lists = {"anchor": (anchor, anchors)}
    name, numbers = ("position", _AMOUNTS) if anchor in _COUNTED else ("shift", range(-1, 2))
    lists[name] = (number, {each: at(anchor, each) for each in numbers})
    if shot.shape in FLYING:
        lists |= _field(shot, "direction", Direction)
    lists |= _field(shot, "damage", _AMOUNTS)
    if shot.shape is Shape.EXPLOSIVE:
        lists |= _field(shot, "side", (0, *_AMOUNTS))
    return lists


def _lists(clause: Clause) -> _Lists:
    subject = _subject(clause)
    lists: _Lists = {"subject": (subject, {s: list(_about(s, clause)) for s in _SUBJECTS})}
    if isinstance(clause, Shot):
        return lists | _shot_lists(clause)
    lists["verb"] = (clause.verb, {verb: list(_saying(verb, clause)) for verb in Verb})
    if meaning(clause.verb).takes_partner:
        lists |= _field(clause, "partner", Who)
    if meaning(clause.verb).ways:
        at_most = replace(clause, up_to=True, amount=max(clause.amount, 2))
        lists["up_to"] = (clause.up_to, {False: [replace(clause, up_to=False)], True: [at_most]})
    if meaning(clause.verb).takes_amount:
        lists |= _field(clause, "amount", _AMOUNTS)
    ifs: dict[Any, list[Clause]] = {c or "": [replace(clause, condition=c)] for c in (None, *_IFS)}
    lists["condition"] = (clause.condition or "", ifs)
    return lists


def _joinings(effect: Effect, index: int, kind: Kind) -> EffectChoice:
    """Whether a part follows the one before it, or is its other side."""
    before, outcomes = effect.clauses[index - 1], {}
    for either in (False, True):
        clauses = put(effect.clauses, index - 1, replace(before, either=either))
        if _is_sound(joined := replace(effect, clauses=clauses), kind):
            outcomes[either] = joined
    return EffectChoice(before.either, outcomes)


def choices(effect: Effect, index: int, kind: Kind) -> dict[str, EffectChoice]:
    """The lists that make up one part of a sound effect, by name, in reading order."""
    before, after = effect.clauses[:index], effect.clauses[index + 1 :]

    def outcome(tries: list[Clause]) -> Effect | None:
        for clause in tries:
            hands_over = isinstance(clause, Act) and clause.verb is Verb.CHOOSES
            for rest in (after, (*_DILEMMA, *after))[: 1 + hands_over]:
                wanted = replace(effect, clauses=(*before, clause, *rest))
                so_far = replace(wanted, clauses=wanted.clauses[: _unit_at(wanted, index).stop])
                if _is_sound(so_far, kind):
                    whole = mended(wanted, kind)
                    if len(whole.clauses) == len(wanted.clauses):
                        return whole
        return None

    found = {"joining": _joinings(effect, index, kind)} if index else {}
    for name, (chosen, options) in _lists(effect.clauses[index]).items():
        outcomes = {option: outcome(tries) for option, tries in options.items()}
        found[name] = EffectChoice(chosen, {o: result for o, result in outcomes.items() if result})
    return {
        name: choice
        for name, choice in found.items()
        if name not in _QUALIFIERS or choice.chosen or len(choice.outcomes) > 1
    }
