"""Corrections: the physical table is the truth, so these obey no rule but the line's shape."""

from typing import assert_never

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.outcome import MAX_DURABILITY, Outcome
from companion.rules.play import cards, checks
from companion.rules.play.revival import revive
from companion.rules.table.line import comrades, place
from companion.rules.table.setup import MAX_HP, check_different, clean_name, clean_title
from companion.rules.table.state import Phase

MAX_ROUND = 99_999


def _change_hp(outcome: Outcome, seat: int, delta: int) -> None:
    checks.within(delta, -MAX_HP, MAX_HP)
    if delta > 0 and not outcome.table.hp[checks.seated(outcome.table, seat)]:
        revive(outcome, seat, delta, None)
        return
    checks.within(outcome.table.hp[checks.alive(outcome.table, seat)] + delta, -MAX_HP, MAX_HP)
    outcome.change_hp((seat,), delta, exact=True)


def _set_phase(outcome: Outcome, phase: Phase, seat: int | None) -> None:
    table = outcome.table
    if phase is Phase.OVER:
        raise RefusedError("A game ends when one comrade is left: record the deaths.")
    order = table.clockwise(table.initiative) if phase is Phase.REVEAL else ()
    if order and seat is not None:
        order = order[order.index(checks.alive(table, seat)) :]
    outcome.add(ev.ClockSet(table.round, phase is not Phase.ASSAULT, order))
    if phase is Phase.ASSAULT and table.has_assault:
        outcome.add(ev.AssaultCancelled())


def correct(outcome: Outcome, command: cmd.Correction) -> None:
    table = outcome.table
    match command:
        case cmd.ChangeHp(seat, delta):
            _change_hp(outcome, seat, delta)
        case cmd.Kill(seats):
            checks.within(len(seats), 1, len(table.hp))
            dead = {checks.alive(table, seat) for seat in seats}
            outcome.kill(tuple(seat for seat in comrades(table.line) if seat in dead), table.hp)
        case cmd.Revive(seat, hp, position):
            revive(outcome, seat, hp, position)
        case cmd.Place(seat, position):
            checks.on_line(position, len(table.line))
            outcome.add(ev.Placed(checks.alive(table, seat), place(table.line, seat, position)))
        case cmd.SetInitiative(seat):
            cards.hand_initiative(outcome, checks.alive(table, seat), table)
        case cmd.SetPhase(phase, revealer):
            _set_phase(outcome, phase, revealer)
        case cmd.SetRound(number):
            checks.within(number, 1, MAX_ROUND)
            outcome.add(ev.ClockSet(number, table.announced, table.to_reveal))
        case cmd.SetDurability(gear_id, durability):
            gear = checks.gear(table, gear_id)
            outcome.wear(gear, checks.within(durability, 0, MAX_DURABILITY) - gear.durability)
        case cmd.Rename(seat, name):
            outcome.add(ev.Renamed(checks.seated(table, seat), clean_name(name)))
            check_different(outcome.table.names)
        case cmd.RenameCharacter(seat, title):
            outcome.add(ev.CharacterRenamed(checks.seated(table, seat), clean_title(title)))
        case _:
            assert_never(command)
