"""Effects as phrases that fit a spreadsheet cell: `when hit: self armour 1; self draw 1`."""

import difflib
import re
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from companion.errors import NotationError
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
from companion.rules.formats.sense import check_sense
from companion.rules.table.line import Direction
from companion.rules.table.targets import FLYING, Shape

MAX_PHRASE = 300
MAX_CLAUSES = 8
MAX_AMOUNT = 12

SYNONYMS = {
    "me": "self",
    "you": "self",
    "another": "other",
    "any": "anyone",
    "all": "everyone",
    "everybody": "everyone",
    "them": "they",
    "neighbor": "neighbour",
    "neighbors": "neighbours",
    "armor": "armour",
    "assault": "targets",
    "forwards": "forward",
    "backward": "back",
    "backwards": "back",
    "avanti": "forward",
    "indietro": "back",
    "lineare": "linear",
    "esplosivo": "explosive",
    "speciale": "special",
    "perforante": "piercing",
    "choose": "chooses",
}
_OF_COMRADES = [verb for verb in Verb if meaning(verb).on_comrades]
_OF_TARGETS = [verb for verb in Verb if meaning(verb).on_targets]


def _unknown(word: str, known: Iterable[str]) -> NotationError:
    choices = sorted(known)
    if close := difflib.get_close_matches(word, choices, n=1):
        return NotationError("{word}: did you mean {guess}?", word=word, guess=close[0])
    return NotationError("{word}: expected one of {known}.", word=word, known=", ".join(choices))


class _Words:
    """The words of one clause, taken from the left."""

    def __init__(self, text: str) -> None:
        self.text = text.strip()
        found = re.findall(r"[+-]\s*\d+|\d+|[^\s\d/+-]+|[+-]", text)
        self.left = [SYNONYMS.get(word, word).replace(" ", "") for word in found]

    def one_of(self, known: Iterable[str]) -> str:
        choices = [str(choice) for choice in known]
        if not self.left:
            raise NotationError(
                "“{clause}” stops short: add one of {known}.",
                clause=self.text,
                known=", ".join(sorted(choices)),
            )
        word = self.left.pop(0)
        if word not in choices:
            raise _unknown(word, choices)
        return word

    def number(self, least: int = 1) -> int:
        word = self.left.pop(0) if self.left else ""
        if word[:1].isalpha():
            raise NotationError(
                "“{clause}” has “{word}” where a number belongs. Write who first, then what they "
                "do, then the number, as in “other back 2”.",
                clause=self.text,
                word=word,
            )
        if not word.isdecimal() or not least <= int(word) <= MAX_AMOUNT:
            raise NotationError(
                "“{clause}” needs a number from {least} to {most}.",
                clause=self.text,
                least=least,
                most=MAX_AMOUNT,
            )
        return int(word)

    def take(self, *words: str) -> bool:
        """Take these words, if they come next."""
        found = self.left[: len(words)] == list(words)
        if found:
            del self.left[: len(words)]
        return found

    def end(self) -> None:
        if self.left:
            raise NotationError(
                "“{clause}” has “{extra}” left over. Separate two effects with a semicolon.",
                clause=self.text,
                extra=" ".join(self.left),
            )


def _shot(shape: Shape, words: _Words) -> Shot:
    anchor = Anchor(words.one_of(Anchor))
    if anchor in (Anchor.FRONT, Anchor.REAR):
        spot = Spot(anchor, words.number())
    elif words.left and words.left[0][0] in "+-":
        spot = Spot(anchor, int(words.one_of(["+1", "-1"])))
    else:
        spot = Spot(anchor)
    if shape in FLYING:
        direction = Direction(words.one_of(Direction))
        return Shot(shape, spot, words.number(), direction=direction)
    damage = words.number()
    return Shot(shape, spot, damage, words.number(0) if shape is Shape.EXPLOSIVE else 0)


def _clause(words: _Words) -> Clause:
    if words.left[0] in _OF_COMRADES:
        words.left.insert(0, (*meaning(Verb(words.left[0])).only_of, Who.SELF)[0].value)
    subject = words.one_of([*(set(Who) - {Who.GAP}), *Shape, "target", "targets"])
    if subject in list(Shape):
        return _shot(Shape(subject), words)
    aimed = subject in ("target", "targets")
    verb = Verb(words.one_of(_OF_TARGETS if aimed else _OF_COMRADES))
    up_to = words.take("up", "to")
    if up_to and not meaning(verb).ways:
        raise NotationError(
            "Only a move can have “up to”, and “{clause}” is none.", clause=words.text
        )
    amount = words.number(2 if up_to else 1) if meaning(verb).takes_amount else 0
    if aimed:
        return Aim(subject == "targets", verb, amount, up_to=up_to)
    partner = Who(words.one_of(set(Who) - GROUPS)) if meaning(verb).takes_partner else None
    if Who(subject) in GROUPS and meaning(verb).needs_one:
        raise NotationError("“{clause}” must name one comrade, not a group.", clause=words.text)
    if subject == Who.SELF and meaning(verb).on_another:
        raise NotationError(
            "“{clause}” must start with another comrade, as in “other {verb}”.",
            clause=words.text,
            verb=verb.value,
        )
    if (only := meaning(verb).only_of) and subject not in only:
        raise _unknown(subject, map(str, only))
    return Act(Who(subject), verb, amount, partner, up_to=up_to)


def _qualified(words: _Words) -> Clause:
    """A clause, with its condition if it has one."""
    if words.left[0] in ("if", "unless"):
        raise NotationError("Put the “if” after its effect, as in “self heal 2 if self last”.")
    clause = _clause(words)
    if (unless := words.take("unless")) or words.take("if"):
        who = Who.THEY if words.take(Who.THEY) else Who.SELF
        if who is Who.SELF:
            words.take(Who.SELF)
        clause = replace(clause, condition=Condition(State(words.one_of(State)), who, unless))
    words.end()
    return clause


def _step(text: str) -> list[Clause]:
    """No clause, one, or the two of an either/or."""
    sides = [_Words(side) for side in re.split(r"\bor\b", text)]
    if len(sides) == 1:
        return [_qualified(words) for words in sides if words.left]
    sides[0].take("either")
    if len(sides) > 2 or not all(words.left for words in sides):
        raise NotationError(
            "“{clause}” needs one effect on each side of one “or”.", clause=text.strip()
        )
    return [replace(_qualified(sides[0]), either=True), _qualified(sides[1])]


def _conditions(text: str) -> tuple[Trigger | None, Limit | None]:
    trigger = limit = None
    for part in text.split(","):
        condition = " ".join(SYNONYMS.get(word, word) for word in part.split())
        condition = condition.replace(" per ", " a ").replace("when a ", "when ")
        condition = condition.replace("when the ", "when ").replace("when an ", "when ")
        if condition in list(Trigger) and trigger is None:
            trigger = Trigger(condition)
        elif condition in list(Limit) and limit is None:
            limit = Limit(condition)
        elif condition in (*Trigger, *Limit):
            raise NotationError("A card takes one “when” and one “once” at most.")
        else:
            raise _unknown(condition, map(str, (*Trigger, *Limit)))
    return trigger, limit


@lru_cache(maxsize=8192)
def parse_effect(phrase: str, kind: Kind) -> Effect:
    """Read a card's effect. An empty phrase is an effect that the referee enters by hand."""
    if len(phrase) > MAX_PHRASE:
        raise NotationError("An effect can be {most} characters long at most.", most=MAX_PHRASE)
    head, _, body = phrase.lower().strip().rstrip(".").rpartition(":")
    trigger, limit = _conditions(head) if head.strip() else (None, None)
    clauses: list[Clause] = []
    for part in re.split(r"[;,\n]|\bthen\b|\band\b", re.sub(r",\s*(or|if|unless)\b", r" \1", body)):
        words = _Words(part)
        if words.left and words.left[0] in ("when", "once"):
            raise NotationError("Put a colon after the condition, as in “when hit: self heal 1”.")
        clauses += _step(part)
    if len(clauses) > MAX_CLAUSES:
        raise NotationError("A card can have {most} effects at most.", most=MAX_CLAUSES)
    if head.strip() and not clauses:
        raise NotationError("Say what happens after “{clause}:”.", clause=head.strip())
    effect = Effect(tuple(clauses), trigger, limit)
    check_sense(effect, kind)
    return effect
