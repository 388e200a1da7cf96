"""Whether an ability or a piece of equipment can be used now."""

from enum import StrEnum, auto

from companion.rules.effects.triggers import is_ready, sources
from companion.rules.effects.vocabulary import Rule, Trigger
from companion.rules.play.impact import is_hit
from companion.rules.table.line import comrades
from companion.rules.table.state import Source, Table


class Standing(StrEnum):
    """Where an ability or a piece of equipment stands."""

    TRIGGERED = auto()
    AT_WILL = auto()
    WAITING = auto()
    """For its trigger."""
    SPENT = auto()
    """For this round or for good. An ability that only adds HP always is."""
    BY_HAND = auto()
    """The table does not know what it does, so only the players can tell."""


_USABLE = (Standing.TRIGGERED, Standing.AT_WILL)
_HIT = Trigger.HIT
_AT_A_MOMENT = frozenset({Trigger.EVENT, Trigger.ROUND_STARTS})


def standing(table: Table, source: Source, rule: Rule | None) -> Standing:
    if rule and not is_ready(table, source, rule):
        return Standing.SPENT
    if rule is None or not rule.effect.clauses:
        return Standing.BY_HAND
    if source not in usable(table, source.seat):
        return Standing.WAITING
    return Standing.TRIGGERED if rule.effect.trigger else Standing.AT_WILL


def _is_the_moment(table: Table, seat: int, trigger: Trigger) -> bool:
    if trigger is Trigger.EVENT:
        return seat in table.answering
    refilled = table.deal is None or table.deal.round == table.round
    return refilled and not (table.announced or table.winners)


def openers(table: Table, seat: int) -> list[Source]:
    """What a seat may use because the round is starting."""
    codes, ready = table.setup.index.openers, usable(table, seat)
    return [each for each, rule in sources(table, seat) if rule.code in codes and each in ready]


def usable(table: Table, seat: int) -> list[Source]:
    found = []
    for source, rule in sources(table, seat):
        trigger = rule.effect.trigger
        if trigger is None:
            if rule.effect.clauses and is_ready(table, source, rule):
                found.append(source)
        elif trigger is _HIT:
            # It applies in the last chance before Impact, to those whom the forecast hits.
            last_chance = table.announced and not table.to_reveal and not table.winners
            if last_chance and is_ready(table, source, rule) and is_hit(table, seat):
                found.append(source)
        elif trigger in _AT_A_MOMENT:
            if _is_the_moment(table, seat, trigger) and is_ready(table, source, rule):
                found.append(source)
        elif table.prompts and source in dict(table.prompts) and is_ready(table, source, rule):
            found.append(source)
    return found


def offers(table: Table) -> list[Source]:
    """What anybody may use, from the front of the line, with the triggered cards first."""
    found: dict[Standing, list[Source]] = {usable: [] for usable in _USABLE}
    for seat in () if table.winners else comrades(table.line):
        for source, rule in sources(table, seat):
            found.get(standing(table, source, rule), []).append(source)
    return found[Standing.TRIGGERED] + found[Standing.AT_WILL]
