"""From the outcomes that a referee entered back to the effect of the card that caused them."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from companion.rules import events as ev
from companion.rules.effects.vocabulary import Act, Aim, Effect, Verb, Who
from companion.rules.formats.phrases import MAX_AMOUNT
from companion.rules.table.line import comrades, neighbours
from companion.rules.table.state import Table
from companion.rules.table.targets import FLYING, Target

_OPPOSITE = {
    Verb.HEAL: Verb.DAMAGE,
    Verb.ARMOUR: Verb.EXPOSED,
    Verb.REPAIR: Verb.BREAK,
    Verb.STRONGER: Verb.WEAKER,
    Verb.MOVE: Verb.MOVE,
}
"""The verbs whose taps add up, each with the verb for a sum below 0."""


class Change(NamedTuple):
    """One thing that was entered, however many taps it took."""

    verb: Verb | None
    """None for new equipment, whose durability is the amount."""
    seats: tuple[int, ...]
    """None for a target. The second of a swap is missing if that was the empty position."""
    amount: int
    before: Table


def _of_target(old: Target, new: Target, table: Table) -> Iterator[Change]:
    if new.position != old.position:
        yield Change(Verb.MOVE, (), new.position - old.position, table)
    if new.damage != old.damage:
        yield Change(Verb.STRONGER, (), new.damage - old.damage, table)
    if new.shape in FLYING and new.direction is not old.direction:
        yield Change(Verb.TURN, (), 0, table)


def _of_event(event: ev.Event, table: Table) -> Iterator[Change]:
    match event:
        case ev.Moved(seat, direction, distance):
            yield Change(Verb(direction.value), (seat,), distance, table)
        case ev.Exchanged(seat, other):
            yield Change(Verb.SWAP, (seat,) if other is None else (seat, other), 0, table)
        case ev.HpChanged(seat, delta):
            yield Change(Verb.HEAL, (seat,), delta, table)
        case ev.Guarded(seat, armour, unhittable):
            if unhittable and seat not in table.unhittable:
                yield Change(Verb.UNHITTABLE, (seat,), 0, table)
            yield Change(Verb.ARMOUR, (seat,), armour - table.armour[seat], table)
        case ev.InitiativeTaken(seat):
            yield Change(Verb.INITIATIVE, (seat,), 0, table)
        case ev.Equipped(gear):
            yield Change(None, (gear.seat,), gear.durability, table)
        case ev.Worn(gear) if old := table.find_gear(gear.id):
            yield Change(Verb.REPAIR, (gear.seat,), gear.durability - old.durability, table)
        case ev.TargetSet(index, target) if target and index < len(table.targets):
            yield from _of_target(table.targets[index], target, table)


def _summed(changes: Iterable[Change]) -> Iterator[Change]:
    for (verb, _), alike in groupby(changes, lambda change: change[:2]):
        run = list(alike)
        if verb not in _OPPOSITE:
            yield from run
        elif total := sum(change.amount for change in run):
            yield run[0]._replace(amount=total)


def changes_in(steps: Iterable[tuple[Table, Sequence[ev.Event]]]) -> list[Change]:
    """Each step is the table before it, and its events."""
    found: list[Change] = []
    for table, events in steps:
        for event in events:
            found += _of_event(event, table)
            table = event.apply(table)
    return list(_summed(found))


def _group(seats: set[int], player: int, table: Table) -> Who | None:
    alive = set(comrades(table.line))
    beside = set(neighbours(table.line, player)) if player in alive else set()
    groups = {Who.EVERYONE: alive, Who.OTHERS: alive - {player}, Who.NEIGHBOURS: beside}
    return next((who for who, group in groups.items() if seats == group and len(seats) > 1), None)


def _clause(change: Change, verb: Verb, who: Who, player: int) -> Act | Aim:
    verb = _OPPOSITE[verb] if change.amount < 0 else verb
    amount = min(abs(change.amount), MAX_AMOUNT)
    if not change.seats:
        return Aim(False, verb, amount)
    if verb is not Verb.SWAP:
        return Act(who, verb, amount)
    if len(change.seats) == 1:
        return Act(who, verb, partner=Who.GAP)
    return Act(Who.SELF if player in change.seats else who, verb, partner=Who.OTHER)


def effect_of(changes: Sequence[Change], player: int) -> Effect:
    """As the card of `player`. Whoever else it acted on is left to be chosen next time."""
    clauses: list[Act | Aim] = []
    previous: tuple[int, ...] = ()
    for (verb, _), alike in groupby(changes, lambda change: (change.verb, change.amount)):
        run = list(alike)
        if verb is None:
            continue
        seats = {seat for change in run for seat in change.seats}
        if verb is not Verb.SWAP and (group := _group(seats, player, run[0].before)):
            clauses.append(_clause(run[0], verb, group, player))
            previous = ()
            continue
        for change in run:
            subject = change.seats[:1]
            who = (
                Who.SELF if subject == (player,) else Who.THEY if subject == previous else Who.OTHER
            )
            clauses.append(_clause(change, verb, who, player))
            previous = subject if verb is not Verb.SWAP else ()
    return Effect(tuple(clauses))
