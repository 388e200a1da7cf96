"""Which well-formed effects could never happen, on a given kind of card."""

from companion.errors import NotationError
from companion.rules.effects.choices import asks
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import (
    IMPERSONAL,
    Act,
    Aim,
    Clause,
    Effect,
    Kind,
    Shot,
    Trigger,
    Verb,
    Who,
)
from companion.rules.formats.spelling import spell_clause
from companion.rules.table.targets import MAX_TARGETS


def _check_on_assault(clause: Clause, text: str) -> None:
    if not clause.is_plain:
        raise NotationError("Nobody plays an Assault, so it has no “or”, “up to” or “if”.")
    if isinstance(clause, Shot):
        return
    if isinstance(clause, Aim) or not clause.is_impersonal:
        raise NotationError(
            "Nobody plays an Assault, so “{clause}” must name one of {known}.",
            clause=text,
            known=", ".join(sorted(IMPERSONAL)),
        )
    circular = (clause.who, clause.verb) == (Who.VICTIMS, Verb.DAMAGE)
    if circular or not meaning(clause.verb).on_assault:
        raise NotationError("“{clause}” cannot be part of an Assault.", clause=text)


def _follows_a_comrade(effect: Effect, index: int) -> bool:
    start = effect.step_at(index).start
    return start > 0 and any(isinstance(effect.clauses[i], Act) for i in effect.step_at(start - 1))


def _check_step(effect: Effect, index: int, text: str) -> None:
    """An either/or, and a choice that is handed over."""
    clause, step = effect.clauses[index], effect.step_at(index)
    hands_over = isinstance(clause, Act) and clause.verb is Verb.CHOOSES
    if len(step) > 1 and (clause.condition or hands_over):
        raise NotationError("“{clause}” cannot be one side of an “or”.", clause=text)
    if hands_over:
        following = effect.clauses[index + 1 : index + 2]
        asking = any((c.either or asks(c)) and not c.condition for c in following)
        if clause.condition or not asking:
            raise NotationError(
                "“{clause}” needs a choice after it, and neither takes an “if”: try “{example}”.",
                clause=text,
                example="other chooses; they damage 2 or they discard 2",
            )


def check_sense(effect: Effect, kind: Kind) -> None:
    """Refuse an effect that could never happen on this kind of card."""
    answers = effect.trigger is Trigger.EVENT
    free = kind in (Kind.ABILITY, Kind.EQUIPMENT) or (
        answers and kind is Kind.EVENT and not effect.limit
    )
    if (effect.trigger or effect.limit) and not free:
        if answers and not effect.limit:
            raise NotationError("Only an event, an ability or equipment can answer an event.")
        raise NotationError("Only abilities and equipment can have a “when” or a “once”.")
    if len(effect.shots) > MAX_TARGETS:
        raise NotationError("The box has {most} targets, and this needs more.", most=MAX_TARGETS)
    for index, clause in enumerate(effect.clauses):
        text = spell_clause(clause)
        named = {clause.who, clause.partner} if isinstance(clause, Act) else set()
        named |= {clause.condition.who} if clause.condition else set()
        stops = isinstance(clause, Act) and clause.verb is Verb.STOP
        if kind is Kind.ASSAULT:
            _check_on_assault(clause, text)
        elif isinstance(clause, Shot) or named & {Who.VICTIMS, Who.TICKED}:
            raise NotationError("“{clause}” belongs on an Assault.", clause=text)
        elif Who.PUSHER in named and effect.trigger is not Trigger.PUSHED:
            raise NotationError("“{clause}” needs “when pushed:” before it.", clause=text)
        elif (Who.RIVAL in named or stops) and not answers:
            raise NotationError("“{clause}” needs “when event:” before it.", clause=text)
        elif Who.THEY in named and not _follows_a_comrade(effect, index):
            raise NotationError("“{clause}” must follow an effect on a comrade.", clause=text)
        elif isinstance(clause, Act) and clause.verb is Verb.HP:
            alone = effect == Effect((Act(Who.SELF, Verb.HP, clause.amount),))
            if kind is not Kind.ABILITY or not alone:
                raise NotationError("Extra HP is an ability of its own, written “self hp 2”.")
        _check_step(effect, index, text)
