"""A row of signs for what a strip of positions cannot show: a choice, a condition, a theft."""

from typing import Literal, NamedTuple

from companion.deck.verb_words import verb_words
from companion.rules.effects.vocabulary import Act, Aim, Effect, State, Trigger, Verb

_MOST = 7


class Sign(NamedTuple):
    icons: tuple[str, ...] = ()
    text: str = ""
    role: Literal["cause", "deed", "link"] = "deed"
    """`cause` for what sets the card off, `deed` for what it does, `link` for what joins them."""


_THEN, _OR = Sign(("chevron-right",), role="link"), Sign(text="/", role="link")
_TRIGGERS = {Trigger.EVENT: "lightning-bolt", Trigger.ROUND_STARTS: "weather-sunset-up"}
_STATES = {
    State.FIRST: "page-first",
    State.LAST: "page-last",
    State.HOLDER: "star-circle",
    State.STRONGEST: "heart-multiple",
    State.WEAKEST: "heart-outline",
    State.TARGETED: "crosshairs",
    State.WOUNDED: "bandage",
    State.EQUIPPED: "toolbox",
}
_THEFT = (
    Sign(("account-outline",), role="cause"),
    _THEN,
    Sign(("toolbox",)),
    _THEN,
    Sign(("account",), role="cause"),
)


def _sign(clause: Act | Aim) -> Sign:
    icon = verb_words(clause.verb).icon
    if isinstance(clause, Aim):
        return Sign(("crosshairs", icon))
    figure = f"1–{clause.amount}" if clause.up_to else str(clause.amount or "")
    return Sign((icon,), figure)


def _is_telling(clause: Act | Aim) -> bool:
    return not clause.is_plain or clause.verb in (Verb.STEAL, Verb.CHOOSES, Verb.REVERSE)


def rebus(effect: Effect) -> tuple[Sign, ...]:
    """The card's trigger and its first telling step. Empty if it has neither."""
    clauses = [clause for clause in effect.clauses if isinstance(clause, Act | Aim)]
    index = next((i for i, clause in enumerate(clauses) if _is_telling(clause)), None)
    signs = []
    if effect.trigger in _TRIGGERS:
        signs, index = [Sign((_TRIGGERS[effect.trigger],), role="cause"), _THEN], 0
    if index is None or effect.shots:
        return ()
    while index + 1 in effect.handed and clauses[index].verb is Verb.CHOOSES:
        signs += [_sign(clauses[index])._replace(role="cause"), _THEN]
        index += 1
    clause = clauses[index]
    if condition := clause.condition:
        signs += [
            Sign((_STATES[condition.state],), "×" if condition.unless else "?", "cause"),
            _THEN,
        ]
    if clause.either:
        signs += [_sign(clause), _OR, _sign(clauses[index + 1])]
    else:
        signs += _THEFT if clause.verb is Verb.STEAL else [_sign(clause)]
    return tuple(signs) if 1 < len(signs) <= _MOST else ()
