"""Ghosts: each of the dead picks a position, and the one with the most costs HP at Impact."""

from collections import Counter

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.outcome import Outcome
from companion.rules.play import checks
from companion.rules.table.line import standing_at
from companion.rules.table.state import Haunting, Table

FRIGHT = 2
_SECRET = 0
"""Stands for the position of a pick that may not be seen yet."""


def toll(hp: int) -> int:
    """What the ghosts take from a comrade with so many HP."""
    return max(min(FRIGHT, hp - 1), 0)


def ghosts(table: Table) -> tuple[int, ...]:
    """The dead who are still at the table, the first to die first."""
    if table.winners or not table.options.ghosts:
        return ()
    return tuple([fall.seat for fall in table.falls if not fall.left])


def undecided(table: Table) -> tuple[int, ...]:
    """The ghosts who have yet to pick. Nobody haunts in the round of their own death."""
    done = [seat for seat, _ in table.haunts]
    done += [fall.seat for fall in table.falls if fall.round == table.round]
    return tuple([seat for seat in ghosts(table) if seat not in done])


def choices(table: Table, seat: int) -> list[cmd.Haunt]:
    return [cmd.Haunt(seat, position) for position in range(1, len(table.line) + 1)]


def picks(table: Table) -> list[Haunting]:
    """This round's, without those of a ghost who has since gone home or been brought back."""
    present = ghosts(table)
    return [pick for pick in table.haunts if pick.seat in present and pick.position != _SECRET]


def visible_haunts(table: Table) -> tuple[Haunting, ...]:
    """On a dealt table the positions stay secret until every ghost has picked."""
    if table.haunts and undecided(table):
        return tuple([Haunting(seat, _SECRET) for seat, _ in table.haunts])
    return table.haunts


def without_position(event: ev.Haunted) -> ev.Haunted:
    return ev.Haunted(event.seat, _SECRET)


def haunted(table: Table) -> int | None:
    """The position with the most ghosts or, of several, the one nearest the front."""
    votes = Counter(position for _, position in picks(table))
    return max(sorted(votes), key=votes.__getitem__, default=None)


def haunt(outcome: Outcome, command: cmd.Haunt) -> None:
    """With paper cards a pick may come late, or take the place of an earlier one."""
    table = outcome.table
    if not table.options.ghosts:
        raise RefusedError("This game is played without Ghosts.")
    if checks.seated(table, command.seat) not in ghosts(table):
        raise RefusedError("{name} is not a ghost.", name=table.names[command.seat])
    outcome.add(ev.Haunted(command.seat, checks.within(command.position, 1, len(table.line))))


def spook(outcome: Outcome) -> None:
    """After the Assault's damage, and before the dead leave the line."""
    table = outcome.table
    if position := haunted(table):
        outcome.add(ev.Spooked(position))
        seat = standing_at(table.line, position)
        if seat is not None and (lost := toll(table.hp[seat])):
            outcome.add(ev.HpChanged(seat, -lost, table.hp[seat] - lost))
