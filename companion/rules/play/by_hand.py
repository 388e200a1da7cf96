"""Outcomes that the referee enters, and the cards that they belong to."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import assert_never

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.effects.vocabulary import Kind
from companion.rules.outcome import Outcome
from companion.rules.play import assaults, cards, checks
from companion.rules.play.corrections import correct
from companion.rules.table.line import Direction, position_of
from companion.rules.table.setup import MAX_HP
from companion.rules.table.state import Table
from companion.rules.table.targets import MAX_TARGETS, Shape, Target

MAX_DISTANCE = 999


def _lay_target(outcome: Outcome, target: Target, index: int | None) -> None:
    table = outcome.table
    if index is None and len(table.targets) >= MAX_TARGETS:
        raise RefusedError("All {most} targets are already on the table.", most=MAX_TARGETS)
    # A target may stay where the Kommissar has marched past it.
    if index is None or _target(table, index).position != target.position:
        checks.on_line(target.position, len(table.line) + 1)
    checks.within(target.damage, 0, MAX_HP)
    side = checks.within(target.side, 0, MAX_HP) if target.shape is Shape.EXPLOSIVE else 0
    cards.begin_reveals(outcome)
    outcome.add(
        ev.TargetSet(len(table.targets) if index is None else index, target._replace(side=side))
    )


def _target(table: Table, index: int) -> Target:
    if not 0 <= index < len(table.targets):
        raise RefusedError("That target is no longer on the table.")
    return table.targets[index]


def _move_to(outcome: Outcome, seat: int, position: int) -> None:
    table = outcome.table
    here = position_of(table.line, checks.alive(table, seat))
    if checks.on_line(position, len(table.line) + 1) == here:
        raise RefusedError("{name} is already there.", name=table.names[seat])
    direction = Direction.BACK if position > here else Direction.FORWARD
    outcome.move(seat, direction, abs(position - here))


def carry_out(outcome: Outcome, deed: cmd.Deed) -> None:
    table = outcome.table
    match deed:
        case cmd.LayTarget(target, replacing):
            _lay_target(outcome, target, replacing)
        case cmd.RemoveTarget(index):
            _target(table, index)
            outcome.add(ev.TargetSet(index, None))
        case cmd.Move(seat, direction, distance):
            checks.alive(table, seat)
            outcome.move(seat, direction, checks.within(distance, 1, MAX_DISTANCE))
        case cmd.MoveTo(seat, position):
            _move_to(outcome, seat, position)
        case cmd.Exchange(seat, other):
            if checks.alive(table, seat) == other:
                raise RefusedError("{name} is already there.", name=table.names[seat])
            outcome.exchange(seat, None if other is None else checks.alive(table, other))
        case cmd.Guard(seat, armour, unhittable):
            checks.within(armour, -MAX_HP, MAX_HP)
            outcome.add(ev.Guarded(checks.alive(table, seat), armour, unhittable))
        case cmd.Equip(seat, durability, label, known):
            if known is not None:
                checks.card(table, known, Kind.EQUIPMENT)
            cards.equip(outcome, checks.alive(table, seat), durability, label, known)
        case cmd.Hurt(seats, damage):
            checks.within(len(seats), 1, len(table.hp))
            victims = {checks.alive(table, seat) for seat in seats}
            outcome.change_hp(sorted(victims), -checks.within(damage, 1, MAX_HP))
        case cmd.WriteAssault():
            assaults.write(outcome, deed)
        case _:
            assert_never(deed)


@contextmanager
def _in_turn(outcome: Outcome) -> Iterator[int | None]:
    """What is done inside is the rest of a waiting card, or else the next one to be revealed.

    Gives that card's player. With neither, it is the last card's.
    """
    waiting = outcome.table.tasks
    if waiting:
        yield waiting[-1].actor
        cards.drop_waiting(outcome, keep=len(waiting) - 1)
        return
    if outcome.table.to_reveal:
        cards.reveal(outcome, None)
    yield outcome.table.player


def _as_card(outcome: Outcome, part: cmd.Part, entered: ev.Entered) -> None:
    """Unlike a correction, a card revives nobody, heals to the cap and reorders no reveals."""
    if entered.out_of_turn or entered.seat is not None:
        outcome.add(entered)
    match part:
        case cmd.ChangeHp(seat, delta):
            checks.within(delta, -MAX_HP, MAX_HP)
            seats = (checks.alive(outcome.table, seat),)
            outcome.change_hp(seats, delta, capped=not entered.by_ability)
        case cmd.SetInitiative(seat):
            outcome.add(ev.InitiativeTaken(checks.alive(outcome.table, seat)))
        case cmd.Kill() | cmd.SetDurability():
            correct(outcome, part)
        case _:
            carry_out(outcome, part)


def enter(outcome: Outcome, command: cmd.Enter) -> None:
    table, part = outcome.table, command.part
    match command.card:
        case cmd.Entry.REVEAL:
            with _in_turn(outcome) as player:
                _as_card(outcome, part, ev.Entered(player))
        case cmd.Entry.EVENT | cmd.Entry.ABILITY:
            player = None if command.player is None else checks.alive(table, command.player)
            by_ability = command.card is cmd.Entry.ABILITY
            _as_card(outcome, part, ev.Entered(player, out_of_turn=True, by_ability=by_ability))
        case cmd.Entry.SAME:
            _as_card(outcome, part, ev.Entered(table.player))
        case cmd.Entry.CORRECTION:
            if isinstance(part, cmd.Deed):
                carry_out(outcome, part)
            else:
                correct(outcome, part)
        case _:
            assert_never(command.card)


def is_left_to_referee(before: Table, event: ev.Event) -> bool:
    """Whether this begins a card whose effect the table does not know.

    `before` is the table just before the event.
    """
    match event:
        case ev.Revealed(_, code) if code:
            rule = before.cards[code]
            return rule.kind is Kind.MANOEUVRE and not rule.effect.clauses
        case ev.Played(_, code):
            rule = before.cards[code]
            return rule.kind is not Kind.EQUIPMENT and not rule.effect.clauses
        case ev.Used(source):
            used = before.rule_of(source)
            return used is None or not used.effect.clauses
    return False
