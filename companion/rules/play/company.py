"""Players who leave early or come late."""

import random

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.outcome import Outcome
from companion.rules.play import checks
from companion.rules.table.line import advances, comrades, place
from companion.rules.table.setup import (
    MAX_SEATS,
    check_different,
    check_room,
    most_players,
    new_seat,
)
from companion.rules.table.state import Table, base_hp


def leave(outcome: Outcome, seat: int) -> None:
    table = outcome.table
    advance = advances(table.line, (seat,))[0] if table.hp[checks.present(table, seat)] else None
    outcome.add(ev.Left(seat, advance))
    if advance and len(alive := comrades(outcome.table.line)) == 1:
        outcome.add(ev.GameEnded(alive))


def _free_character(table: Table) -> int:
    """Drawn from those that nobody has had, or else a leaver's, or else one of the dead's."""
    present = [seat for seat in table.seating if seat not in table.leavers]
    characters = set(range(most_players(table.setup.rules)))
    check_room(len(comrades(table.line)) + 1, len(characters))
    for holders in (table.seating, present, comrades(table.line)):
        if free := characters - {table.seats[seat].character for seat in holders}:
            break
    return random.Random(table.setup.seed * MAX_SEATS + len(table.seats)).choice(sorted(free))


def join(outcome: Outcome, command: cmd.Join) -> None:
    table = outcome.table
    if table.announced and table.options.turns:
        raise RefusedError("A latecomer joins between rounds. Play this one to its Impact first.")
    checks.room_in_line(table)
    if len(table.seats) >= MAX_SEATS:
        raise RefusedError("One game can seat {most} players in all.", most=MAX_SEATS)
    character, rules = _free_character(table), table.setup.rules
    seat = new_seat(command.name, character, base_hp(table), rules, table.options, command.title)
    if seat.name.casefold() in (table.names[gone].casefold() for gone in table.leavers):
        raise RefusedError("{name} left this game. Use “Bring back” instead.", name=seat.name)
    check_different((*table.names, seat.name))
    after = table.seating[-1] if command.after is None else checks.seated(table, command.after)
    weakest = min(hp for hp in table.hp if hp)
    line = place(table.line, len(table.seats), len(table.line) + 1)
    outcome.add(ev.Joined(seat, after, weakest, line))
