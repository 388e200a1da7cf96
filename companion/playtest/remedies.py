"""What to change in a card, worked out from its effect."""

from collections.abc import Collection
from dataclasses import replace

from companion.bots.verbs import hunch
from companion.deck.model import Card, Kind
from companion.locale import Translator
from companion.rules.effects.vocabulary import Act, Clause, Effect, Limit, Shot, Verb, Who
from companion.rules.formats.phrases import MAX_AMOUNT
from companion.rules.formats.spelling import spell_effect

_HARM = {Verb.DAMAGE, Verb.EXPOSED, Verb.STRONGER}
_POWER = {verb for verb in Verb if not hunch(verb).reorders}
"""A longer move is no better than a short one."""


def _is_drawback(clause: Clause) -> bool:
    if not isinstance(clause, Act):
        return False
    good = hunch(clause.verb).to_comrade
    return (
        good < 0 if clause.who is Who.SELF else good > 0 and clause.who in (Who.OTHER, Who.OTHERS)
    )


def _scaled(effect: Effect, factor: float, verbs: Collection[Verb], *, costs: bool) -> Effect:
    """With `costs`, the amounts that the card's own player pays change as well."""

    def times(amount: int) -> int:
        return min(max(int(amount * factor), 1), MAX_AMOUNT) if amount else 0

    def scaled(clause: Clause) -> Clause:
        if isinstance(clause, Shot):
            return replace(clause, damage=times(clause.damage), side=times(clause.side))
        if clause.verb in verbs and (costs or not _is_drawback(clause)):
            return replace(clause, amount=max(times(clause.amount), 2 * clause.up_to))
        return clause

    return replace(effect, clauses=tuple(map(scaled, effect.clauses)))


def _attempt(effect: Effect, tr: Translator) -> str:
    return tr("Try “{effect}”.", effect=spell_effect(effect))


def weaken(card: Card, tr: Translator) -> str:
    effect = card.parsed
    if (halved := _scaled(effect, 0.5, _POWER, costs=False)) != effect:
        return _attempt(halved, tr)
    if card.kind is Kind.ABILITY and effect.limit is not Limit.GAME and not effect.extra_hp:
        return _attempt(replace(effect, limit=Limit.GAME), tr)
    if card.kind is Kind.EQUIPMENT and (card.durability or 1) > 1:
        return tr("Try a durability of {n}.", n=min((card.durability or 1) // 2, 2))
    if card.kind is Kind.ASSAULT or effect.extra_hp:
        return tr("Give it a milder effect.")
    return tr("Take out one of its effects, or add a cost such as “self damage 1”.")


def soften(card: Card, factor: float, tr: Translator) -> str:
    """How to make a card deal this fraction of its damage."""
    milder = _scaled(card.parsed, factor, _HARM, costs=True)
    return tr("Make it hit fewer comrades.") if milder == card.parsed else _attempt(milder, tr)


def strengthen(card: Card, tr: Translator) -> str:
    effect = card.parsed
    gains = tuple(clause for clause in effect.clauses if not _is_drawback(clause))
    if not gains:
        return tr("It does its player no good: add a gain, such as “self armour 2”.")
    if gains != effect.clauses:
        return tr("Lower its cost, or add a gain such as “self armour 2”.")
    if effect.limit is Limit.GAME:
        return _attempt(replace(effect, limit=Limit.ROUND), tr)
    if effect.trigger:
        return tr("Let it be used more often, or add a gain such as “self armour 2”.")
    if effect.extra_hp:
        return _attempt(_scaled(effect, 2, _POWER, costs=False), tr)
    return tr("Add a gain, such as “self armour 2”.")


def unloop(card: Card, tr: Translator) -> str:
    if card.kind in (Kind.ABILITY, Kind.EQUIPMENT):
        return _attempt(replace(card.parsed, limit=Limit.ROUND), tr)
    return tr("Let it draw fewer cards, or make it a manoeuvre.")
