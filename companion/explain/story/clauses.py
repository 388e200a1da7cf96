"""What a step's events came to, as short clauses that a sentence can be made of."""

from collections.abc import Sequence
from typing import NamedTuple

from companion.explain.story.beat import Namer
from companion.explain.story.narrate import beats_of
from companion.rules import events as ev
from companion.rules.effects.vocabulary import Verb
from companion.rules.table.line import Direction, StrideKind, comrades

_MOST_NAMES = 3
_MOST_DEAD = 4


class Clause(NamedTuple):
    """It has no full stop, and no capital unless it begins with a name."""

    text: str
    seats: Sequence[int] = ()
    """Its subject, if that is comrades."""


def _few(seats: Sequence[int], namer: Namer, most: int = _MOST_NAMES) -> str:
    """Their names or, for a crowd, their number."""
    if len(seats) <= most:
        return namer.names(seats)
    if len(seats) == len(comrades(namer.table.line)):
        return namer.tr("all {n} comrades", n=len(seats))
    return namer.tr("{n} comrades", n=len(seats))


def move(event: ev.Moved, namer: Namer) -> Clause:
    """Only a move's first step can be a push or a step. Swaps follow, until it is blocked."""
    tr, name, first = namer.tr, namer.name(event.seat), event.steps[0]
    forward = event.direction is Direction.FORWARD
    passed = [step.others[0] for step in event.steps if step.kind is StrideKind.SWAP]
    if len(passed) > 1 and tuple(passed) == first.others:
        swaps = tr("swaps past them")
    elif len(passed) > 1:
        swaps = tr("swaps past {others}", others=_few(passed, namer))
    else:
        swaps = tr("swaps with {other}", other=namer.name(passed[0])) if passed else ""
    if first.kind is StrideKind.SWAP:
        return Clause(f"{name} {swaps}", (event.seat,))
    if first.kind is StrideKind.BLOCKED:
        text = tr("is already at the front") if forward else tr("is blocked by the Kommissar")
    elif first.kind is StrideKind.STEP:
        text = tr("steps forward") if forward else tr("steps back")
    elif forward:
        text = tr("pushes {others} forward", others=_few(first.others, namer))
    else:
        text = tr("pushes {others} back", others=_few(first.others, namer))
    if swaps:
        text = tr("{first}, then {second}", first=text, second=swaps)
    return Clause(f"{name} {text}", (event.seat,))


def _moves(events: Sequence[ev.Moved], namer: Namer) -> Clause:
    tr, seats = namer.tr, list(dict.fromkeys(event.seat for event in events))
    if len(events) == 1:
        return move(events[0], namer)
    names = _few(seats, namer)
    directions = {event.direction for event in events}
    if len(directions) > 1:
        text = tr.n("{names} moves back and forth", "{names} move", len(seats), names=names)
    elif Direction.FORWARD in directions:
        text = tr.n("{names} moves forward", "{names} move forward", len(seats), names=names)
    else:
        text = tr.n("{names} moves back", "{names} move back", len(seats), names=names)
    return Clause(text, seats)


def _hp_change(seats: Sequence[int], amounts: set[int], namer: Namer) -> Clause:
    """For comrades who all lose HP, or all gain some."""
    tr, count, names = namer.tr, len(seats), _few(seats, namer)
    values = {"names": names, "hp": abs(min(amounts))}
    if len(amounts) > 1:
        lose = min(amounts) < 0
        text = tr("{names} lose HP", names=names) if lose else tr("{names} gain HP", names=names)
    elif min(amounts) < 0:
        text = tr.n("{names} loses {hp} HP", "{names} lose {hp} HP each", count, **values)
    else:
        text = tr.n("{names} gains {hp} HP", "{names} gain {hp} HP each", count, **values)
    return Clause(text, seats)


def hp_changes(events: Sequence[ev.Event], namer: Namer) -> list[Clause]:
    """What the survivors lose, and then what they gain. Two different losses are both given."""
    before, hp = namer.table.hp, list(namer.table.hp)
    for event in events:
        if isinstance(event, ev.HpChanged):
            hp[event.seat] = event.hp
        elif isinstance(event, ev.Struck):
            for seat, damage in event.damage:
                hp[seat] = max(hp[seat] - damage, 0)
    changes = {seat: hp[seat] - before[seat] for seat in comrades(namer.table.line) if hp[seat]}
    losers = [seat for seat, change in changes.items() if change < 0]
    gainers = [seat for seat, change in changes.items() if change > 0]
    groups, losses = [losers, gainers], sorted({changes[seat] for seat in losers})
    if len(losses) == 2 and len(losers) <= _MOST_NAMES and not gainers:
        groups = [[seat for seat in losers if changes[seat] == loss] for loss in losses]
    return [_hp_change(each, {changes[seat] for seat in each}, namer) for each in groups if each]


def endings(events: Sequence[ev.Event], namer: Namer) -> list[Clause]:
    """Who dies, and how the game ends."""
    tr, found = namer.tr, []
    if dead := [seat for event in events if isinstance(event, ev.Died) for seat in event.seats]:
        names = _few(dead, namer, _MOST_DEAD)
        found.append(Clause(tr.n("{names} dies", "{names} die", len(dead), names=names), dead))
    for event in events:
        if isinstance(event, ev.GameEnded) and len(event.winners) > 1:
            found.append(Clause(tr("the game is a draw")))
        elif isinstance(event, ev.GameEnded):
            text = tr("{winner} wins", winner=namer.names(event.winners))
            found.append(Clause(text, event.winners))
    return found


def _guards(events: Sequence[ev.Guarded], namer: Namer) -> Clause:
    tr, table, first = namer.tr, namer.table, events[0]

    def change(event: ev.Guarded) -> tuple[int, int]:
        hidden = event.unhittable - (event.seat in table.unhittable)
        return hidden, event.armour - table.armour[event.seat]

    hidden, gained = change(first)
    seats = list(dict.fromkeys(each.seat for each in events if change(each) == (hidden, gained)))
    count, values = len(seats), {"names": _few(seats, namer), "damage": abs(first.armour)}
    if hidden < 0:
        text = tr.n("{names} can be hit again", "{names} can be hit again", count, **values)
    elif hidden or (first.unhittable and not gained):
        text = tr.n("{names} cannot be hit", "{names} cannot be hit", count, **values)
    elif len({each.armour for each in events if each.seat in seats}) > 1 or not first.armour:
        text = tr("the armour of {names} changes", **values)
        if not any(each.armour for each in events):
            text = tr.n("{names} has no armour", "{names} have no armour", count, **values)
    elif first.armour > 0:
        text = tr.n(
            "{names} will take {damage} less damage",
            "{names} will take {damage} less damage",
            count,
            **values,
        )
    else:
        text = tr.n(
            "{names} will take {damage} more damage if hit",
            "{names} will take {damage} more damage if hit",
            count,
            **values,
        )
    return Clause(text, seats)


def _targets(events: Sequence[ev.TargetSet], namer: Namer) -> str:
    tr, targets, index, new = namer.tr, namer.table.targets, events[0].index, events[0].target
    if len(events) > 1:
        return tr("the targets change")
    if index >= len(targets):
        return tr("a target is laid on position {n}", n=new.position) if new else ""
    old = targets[index]
    if new is None:
        return tr("the target on position {n} is removed", n=old.position)
    if new.position != old.position:
        return tr("the target moves to position {n}", n=new.position)
    if new.damage != old.damage:
        return tr("the target now deals {damage}", damage=namer.damage(new.damage))
    return tr("the target on position {n} changes", n=new.position)


def _written(event: ev.AssaultWritten, namer: Namer) -> str:
    old, new = namer.table.written, event.written
    if new.victims and new.damage and (new.victims, new.damage) != (old.victims, old.damage):
        values = {"names": _few(new.victims, namer), "damage": namer.damage(new.damage)}
        return namer.tr("the Assault will hit {names} for {damage}", **values)
    return namer.tr("the Assault's effects change")


def _hands(event: ev.Instructed, namer: Namer) -> Clause:
    tr, count = namer.tr, len(event.seats)
    values = {
        "names": _few(event.seats, namer),
        "cards": tr.n("{n} card", "{n} cards", event.amount),
    }
    if event.verb is Verb.DRAW:
        text = tr.n("{names} draws {cards}", "{names} draw {cards} each", count, **values)
    else:
        text = tr.n("{names} discards {cards}", "{names} discard {cards} each", count, **values)
    return Clause(text, event.seats)


def _as_told(event: ev.Event, namer: Namer, *seats: int) -> Clause:
    """For an event whose own beat is short enough."""
    return Clause(next(beats_of(event, namer)).text.removesuffix("."), seats)


def on_the_board(events: Sequence[ev.Event], namer: Namer) -> Clause | None:
    """The first change to anything that the board shows, other than HP."""
    tr = namer.tr
    for event in events:
        match event:
            case ev.Moved():
                return _moves([each for each in events if isinstance(each, ev.Moved)], namer)
            case ev.Exchanged(seat, other) if other is not None:
                names = {"name": namer.name(seat), "other": namer.name(other)}
                return Clause(tr("{name} changes places with {other}", **names), (seat,))
            case ev.Exchanged(seat) | ev.InitiativeTaken(seat) | ev.Left(seat):
                return _as_told(event, namer, seat)
            case ev.Stolen(gear):
                return _as_told(event, namer, gear.seat)
            case ev.Guarded():
                return _guards([each for each in events if isinstance(each, ev.Guarded)], namer)
            case ev.TargetSet():
                return Clause(_targets([e for e in events if isinstance(e, ev.TargetSet)], namer))
            case ev.AssaultWritten():
                return Clause(_written(event, namer))
            case ev.Reversed():
                return Clause(tr("the line is reversed"))
            case ev.AssaultCancelled():
                return Clause(tr("the Assault is cancelled"))
            case ev.Stopped(seat):
                return Clause(
                    tr("the event that {name} played does nothing", name=namer.name(seat))
                )
    return None


def in_the_hands(events: Sequence[ev.Event], namer: Namer) -> Clause | None:
    """The first change to the players' cards. Wear that only pays for a use does not count."""
    tr = namer.tr
    used = {event.source.gear for event in events if isinstance(event, ev.Used)}
    for event in events:
        match event:
            case ev.Instructed():
                return _hands(event, namer)
            case ev.Cancelled(seats):
                text = tr.n(
                    "{names} loses their face-down card",
                    "{names} lose their face-down cards",
                    len(seats),
                    names=_few(seats, namer),
                )
                return Clause(text, seats)
            case ev.Worn(gear) if gear.id not in used:
                values = {"name": namer.name(gear.seat), "card": namer.gear(gear)}
                if not gear.durability:
                    return Clause(tr("{name} loses {card}", **values), (gear.seat,))
                text = tr("{name} has {card} at durability {n}", n=gear.durability, **values)
                return Clause(text, (gear.seat,))
    return None
