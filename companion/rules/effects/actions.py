"""What the verbs do, once every choice is made. `verbs` says which verb does which."""

from collections.abc import Callable

from companion.rules import events as ev
from companion.rules.effects.subjects import named
from companion.rules.effects.vocabulary import CHOSEN, GROUPS, Act, Aim, Who
from companion.rules.outcome import Outcome
from companion.rules.table.line import Direction
from companion.rules.table.setup import MAX_HP
from companion.rules.table.state import Task
from companion.rules.table.targets import Shape, Target

Seats = tuple[int, ...]
Indexes = tuple[int, ...]
Ways = tuple[Direction, ...]

OnComrades = Callable[[Outcome, Act, Task, Seats], Seats]
"""Is given one comrade or more, and returns those whom it affected."""
OnTargets = Callable[[Outcome, Aim, Task, Indexes], bool]
"""Is given indexes into the table's targets, perhaps none, and says whether it did anything."""


def _way(ways: Ways, task: Task) -> Direction:
    return ways[task.picks[-1] if len(ways) > 1 else 0]


# On comrades


def move(ways: Ways, outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    direction = _way(ways, task)
    for seat in seats if direction is Direction.FORWARD else reversed(seats):
        outcome.move(seat, direction, clause.amount)
    return seats


def swap(outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    if clause.partner is Who.GAP or clause.partner is None:
        outcome.exchange(seats[0], None)
        return seats[:1]
    partners = (
        task.picks[-1:] if clause.partner in CHOSEN else named(outcome.table, clause.partner, task)
    )
    if not partners or partners[0] == seats[0] or not outcome.table.hp[partners[0]]:
        return ()
    outcome.exchange(seats[0], partners[0])
    return seats[:1]


def change_hp(sign: int, outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    outcome.change_hp(seats, sign * clause.amount, capped=sign > 0)
    return seats


def change_armour(sign: int, outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    for seat in seats:
        armour = max(min(outcome.table.armour[seat] + sign * clause.amount, MAX_HP), -MAX_HP)
        outcome.add(ev.Guarded(seat, armour, seat in outcome.table.unhittable))
    return seats


def make_unhittable(outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    for seat in seats:
        outcome.add(ev.Guarded(seat, outcome.table.armour[seat], True))
    return seats


def take_initiative(outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    outcome.add(ev.InitiativeTaken(seats[0]))
    return seats


def instruct(verb: ev.HandVerb, outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    outcome.add(ev.Instructed(seats, verb, clause.amount))
    return seats


def cancel_cards(outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    outcome.add(ev.Cancelled(seats))
    return seats


def change_durability(sign: int, outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    """Of all that a group carries, or else of the one piece that was chosen."""
    if clause.who in GROUPS:
        pieces = [gear for gear in outcome.table.gear if gear.seat in seats]
    else:
        pieces = [gear for gear in outcome.table.gear if gear.id == task.picks[0]]
    for gear in pieces:
        outcome.wear(gear, sign * clause.amount)
    return tuple(gear.seat for gear in pieces)


def steal(outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    gear = outcome.table.find_gear(task.picks[0])
    if gear is None or gear.seat == task.actor:
        return ()
    outcome.add(ev.Stolen(gear._replace(seat=task.actor), gear.seat))
    return (gear.seat,)


def stop_event(outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    """`proceed` sees this, and drops the event."""
    if task.cause != seats[0]:
        return ()
    outcome.add(ev.Stopped(seats[0]))
    return seats


def reverse(outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    outcome.add(ev.Reversed(outcome.table.line[::-1]))
    return seats


def nothing(outcome: Outcome, clause: Act, task: Task, seats: Seats) -> Seats:
    return seats


# On targets


def _change(outcome: Outcome, indexes: Indexes, changed: Callable[[Target], Target | None]) -> bool:
    for index in indexes:
        outcome.add(ev.TargetSet(index, changed(outcome.table.targets[index])))
    return bool(indexes)


def move_targets(ways: Ways, outcome: Outcome, clause: Aim, task: Task, indexes: Indexes) -> bool:
    def moved(target: Target) -> Target:
        position = target.position + _way(ways, task).sign * clause.amount
        last = max(len(outcome.table.line), target.position)
        return target._replace(position=max(min(position, last), 1))

    return _change(outcome, indexes, moved)


def turn_targets(outcome: Outcome, clause: Aim, task: Task, indexes: Indexes) -> bool:
    return _change(outcome, indexes, lambda old: old._replace(direction=old.direction.opposite))


def change_damage(sign: int, outcome: Outcome, clause: Aim, task: Task, indexes: Indexes) -> bool:
    def changed(damage: int) -> int:
        return min(max(damage + sign * clause.amount, 0), MAX_HP)

    def rearmed(target: Target) -> Target:
        side = changed(target.side) if target.shape is Shape.EXPLOSIVE else 0
        return target._replace(damage=changed(target.damage), side=side)

    return _change(outcome, indexes, rearmed)


def remove_targets(outcome: Outcome, clause: Aim, task: Task, indexes: Indexes) -> bool:
    """Removing them all cancels the Assault, even one that laid none."""
    if clause.every and outcome.table.has_assault:
        outcome.add(ev.AssaultCancelled())
        return True
    return _change(outcome, indexes, lambda _: None)
