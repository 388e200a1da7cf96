"""The words that our cards print, read back as their effect.

There is no grammar here. Every clause is worded once and looked up, and a reading counts only if
it prints the very words that were given.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache
from itertools import product

from companion.deck.effect_words import condition_words, effect_words, spot_words
from companion.errors import NotationError
from companion.locale import languages, translator
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import (
    GROUPS,
    Act,
    Aim,
    Anchor,
    Clause,
    Condition,
    Effect,
    Kind,
    Limit,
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
from companion.rules.table.targets import Shape

_TYPED = str.maketrans({"’": "'", "−": "-", "–": "-", "*": ""})
_NUMBER = re.compile(r"\d{1,3}")
_LONGEST = 2000
_AFTER_A_GROUP = Act(Who.EVERYONE, Verb.HEAL, 1)
_HANDING_OVER = Act(Who.OTHER, Verb.CHOOSES)


def sentences_of(text: str) -> list[str]:
    """Without what typing changes: capitals, spaces, bold, the shape of marks, the last stop."""
    plain = " ".join(text.translate(_TYPED).casefold().split())
    return [sentence.strip() for sentence in plain.split(".") if sentence.strip()]


def _printed(effect: Effect, kind: Kind, language: str) -> list[str]:
    return sentences_of(effect_words(effect, kind, translator(language)))


def _clauses() -> Iterator[Act | Aim]:
    """With amounts enough for the singular and the plural. Of two that read alike, `self` leads."""
    for verb in Verb:
        means = meaning(verb)
        amounts = (1, 2) if means.takes_amount else (0,)
        partners = [who for who in Who if who not in GROUPS] if means.takes_partner else [None]
        if means.on_comrades:
            subjects = means.only_of or [who for who in Who if who is not Who.GAP]
            yield from (Act(w, verb, n, p) for w, n, p in product(subjects, amounts, partners))
        if means.on_targets:
            yield from (Aim(every, verb, n) for every, n in product((False, True), amounts))


def _with_up_to() -> list[Act | Aim]:
    plain = list(_clauses())
    return plain + [replace(each, up_to=True) for each in plain if meaning(each.verb).ways]


@cache
def _clause_by_words(kind: Kind, language: str) -> dict[str, Act | Aim]:
    found: dict[str, Act | Aim] = {}
    for clause in _with_up_to():
        follows = isinstance(clause, Act) and clause.who is Who.THEY
        for clauses in [(clause,), *[(_AFTER_A_GROUP, clause)] * follows]:
            words = _printed(Effect(clauses), kind, language)[-1]
            found.setdefault(_NUMBER.sub("#", words), clause)
    return found


@cache
def _handed_by_words(language: str) -> dict[str, Act | Aim]:
    """As they read after "must choose"."""
    found: dict[str, Act | Aim] = {}
    for clause in _with_up_to():
        (words,) = _printed(Effect((_HANDING_OVER, clause)), Kind.EVENT, language)
        found.setdefault(_NUMBER.sub("#", words.partition(": ")[2]), clause)
    return found


@cache
def _condition_by_words(language: str) -> dict[str, tuple[Trigger | None, Limit | None]]:
    found = {}
    for trigger, limit in product((None, *Trigger), (None, *Limit)):
        (words,) = _printed(Effect((_AFTER_A_GROUP,), trigger, limit), Kind.EQUIPMENT, language)
        if trigger or limit:
            found[words.partition(": ")[0]] = trigger, limit
    return found


@cache
def _spot_by_words(language: str) -> dict[str, Spot]:
    """The longest words first, since some start with others."""
    found = {}
    for anchor in Anchor:
        counted = anchor in (Anchor.FRONT, Anchor.REAR)
        for number in range(1, MAX_AMOUNT + 1) if counted else (-1, 0, 1):
            spot = Spot(anchor, number)
            found[sentences_of(spot_words(spot, translator(language)))[0]] = spot
    return dict(sorted(found.items(), key=lambda pair: -len(pair[0])))


def _shots(sentence: str, language: str) -> tuple[Shot, ...]:
    known = _spot_by_words(language)
    pattern = rf"\b(?:{'|'.join(map(re.escape, known))})\b"
    spots = [known[words] for words in re.findall(pattern, sentence)]
    numbers = [int(number) for number in _NUMBER.findall(re.sub(pattern, "", sentence))]
    if not spots or not numbers:
        return ()
    # A blast with no sides reads as a hit, and a piercing shot of 1 as a linear one.
    shapes = (Shape.SPECIAL, Shape.EXPLOSIVE, Shape.LINEAR, Shape.PIERCING)
    for shape, way in product(shapes, (Direction.BACK, Direction.FORWARD)):
        side = numbers[-1] if shape is Shape.EXPLOSIVE else 0
        shots = tuple(Shot(shape, spot, numbers[0], side, way) for spot in spots)
        if _printed(Effect(shots), Kind.ASSAULT, language) == [sentence]:
            return shots
    return ()


def _look_up(sentence: str, known: dict[str, Act | Aim]) -> tuple[Clause, ...]:
    clause = known.get(_NUMBER.sub("#", sentence))
    amount = int(number[0]) if (number := _NUMBER.search(sentence)) else 0
    return (replace(clause, amount=amount),) if clause else ()


@cache
def _if_by_words(language: str) -> dict[str, Condition]:
    every = (Condition(*each) for each in product(State, (Who.SELF, Who.THEY), (False, True)))
    return {sentences_of(condition_words(c, translator(language)))[0]: c for c in every}


def _two_sides(sentence: str, pattern: str, known: dict[str, Act | Aim]) -> tuple[Clause, ...]:
    """The pattern's groups are the subject that both share, if any, and the sides."""
    if not (found := re.fullmatch(pattern, sentence)):
        return ()
    shared, *sides = found.groups("")
    one, other = (_look_up(shared + side, known) for side in sides)
    return (replace(one[0], either=True), *other) if one and other else ()


def _read(sentence: str, kind: Kind, language: str) -> tuple[Clause, ...]:
    known = _clause_by_words(kind if kind is Kind.ASSAULT else Kind.EVENT, language)
    if plain := _look_up(sentence, known):
        return plain
    if kind is Kind.ASSAULT:
        return _shots(sentence, language)
    tr, sides = translator(language), {"one": "(.+)", "other": "(.+)"}
    first, _, rest = sentence.partition(": ")
    if rest and (chooses := _look_up(first, known)):
        handed, two = _handed_by_words(language), "()" + tr("{one}, or {other}", **sides)
        choice = _look_up(rest, handed) or _two_sides(rest, two, handed)
        return choice and chooses + choice
    rest, _, ending = sentence.rpartition(", ")
    if condition := _if_by_words(language).get(ending):
        return tuple(replace(each, condition=condition) for each in _look_up(rest, known))
    return _two_sides(sentence, "(.+? )??" + tr("either {one}, or {other}", **sides), known)


def _phrase(sentences: list[str], kind: Kind, language: str) -> str | None:
    head, _, rest = sentences[0].partition(": ")
    trigger, limit = _condition_by_words(language).get(head, (None, None))
    body = [rest if trigger or limit else sentences[0], *sentences[1:]]
    parts = [_read(sentence, kind, language) for sentence in body]
    clauses = tuple(clause for part in parts for clause in part)
    if not all(parts):
        return None
    phrase = spell_effect(Effect(clauses, trigger, limit))
    try:
        effect = parse_effect(phrase, kind)
    except NotationError:
        return None
    return phrase if _printed(effect, kind, language) == sentences else None


@lru_cache(maxsize=8192)
def phrase_for(text: str, kind: Kind) -> str | None:
    """The effect that prints as this text on this kind of card, in any language."""
    sentences = sentences_of(text) if len(text) <= _LONGEST else []
    found = (_phrase(sentences, kind, language) for language in languages() if sentences)
    return next(filter(None, found), None)
