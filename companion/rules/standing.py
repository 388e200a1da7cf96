"""Whether an ability or a piece of equipment can be used now."""

from enum import StrEnum, auto

from companion.rules.effects.triggers import is_ready, sources
from companion.rules.effects.vocabulary import Rule, Trigger
from companion.rules.play.impact import forecast
from companion.rules.table.line import comrades
from companion.rules.table.state import Phase, Source, Table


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


def _has_fired(table: Table, source: Source, trigger: Trigger) -> bool:
    """“When hit” applies in the last chance before Impact, to those whom the forecast hits."""
    if trigger is Trigger.HIT:
        return table.phase is Phase.IMPACT and source.seat in dict(forecast(table).damage)
    return any(prompt.source == source for prompt in table.prompts)


def standing(table: Table, source: Source, rule: Rule | None) -> Standing:
    if rule and not is_ready(table, source, rule):
        return Standing.SPENT
    if rule is None or not rule.effect.clauses:
        return Standing.BY_HAND
    if rule.effect.trigger is None:
        return Standing.AT_WILL
    fired = _has_fired(table, source, rule.effect.trigger)
    return Standing.TRIGGERED if fired else Standing.WAITING


def usable(table: Table, seat: int) -> list[Source]:
    return [
        source for source, rule in sources(table, seat) if standing(table, source, rule) in _USABLE
    ]


def offers(table: Table) -> list[Source]:
    """What anybody may use, from the front of the line, with the triggered cards first."""
    found: dict[Standing, list[Source]] = {usable: [] for usable in _USABLE}
    for seat in () if table.winners else comrades(table.line):
        for source, rule in sources(table, seat):
            found.get(standing(table, source, rule), []).append(source)
    return found[Standing.TRIGGERED] + found[Standing.AT_WILL]
