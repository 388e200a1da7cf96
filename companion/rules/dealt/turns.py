"""Whom a dealt table waits for, or what it does next by itself.

Only public facts count here, so that being waited for tells nobody what is in a hand.
"""

from enum import StrEnum, auto
from typing import NamedTuple

from companion.rules import commands as cmd
from companion.rules.effects.choices import chooser
from companion.rules.standing import Standing, standing, usable
from companion.rules.table.deal import MAX_ACTIONS, Deal
from companion.rules.table.state import Table

Due = cmd.DealPacks | cmd.Announce | cmd.Next | cmd.Impact | cmd.Refill


class Duty(StrEnum):
    """What a seat can be waited for."""

    KEEP = auto()
    LAY = auto()
    DISCARD = auto()
    CHOOSE = auto()
    TRIGGER = auto()
    """To use a card whose trigger has fired, or pass."""
    LAST_CHANCE = auto()
    """To play an event, use something, or pass."""


class Turn(NamedTuple):
    """Seats with a duty, or else the step that is due. A game that is over has neither."""

    duty: Duty | None = None
    seats: tuple[int, ...] = ()
    due: Due | None = None


_NOBODY = Turn()
_DEAL, _ANNOUNCE = Turn(due=cmd.DealPacks()), Turn(due=cmd.Announce())
_NEXT, _IMPACT, _REFILL = Turn(due=cmd.Next()), Turn(due=cmd.Impact()), Turn(due=cmd.Refill())


def _last_chance(table: Table, deal: Deal) -> Turn:
    if deal.actions >= MAX_ACTIONS:
        return _IMPACT
    order = table.seats_from(table.initiative if deal.acted is None else deal.acted)
    if deal.acted is not None:
        order = order[1:] + order[:1]
    for seat in order:
        if seat in deal.passed or not table.hp[seat]:
            continue
        if (deal.hands[seat] and table.setup.events) or usable(table, seat):
            return Turn(Duty.LAST_CHANCE, (seat,))
    return _IMPACT


def turn(table: Table) -> Turn:
    deal = table.deal
    if deal is None or table.winners:
        return _NOBODY
    if deal.debts:
        return Turn(Duty.DISCARD, tuple(dict.fromkeys([debt.seat for debt in deal.debts])))
    if table.tasks:
        return Turn(Duty.CHOOSE, (chooser(table),))
    if table.prompts and deal.actions < MAX_ACTIONS:
        for source, _ in table.prompts:
            if standing(table, source, table.rule_of(source)) is Standing.TRIGGERED:
                return Turn(Duty.TRIGGER, (source.seat,))
    if deal.picking:
        return Turn(Duty.LAY if deal.round else Duty.KEEP, deal.picking)
    if table.announced:
        return _NEXT if table.to_reveal else _last_chance(table, deal)
    if deal.round == table.round:
        return _ANNOUNCE
    return _REFILL if deal.round else _DEAL


def waiting_for(table: Table) -> tuple[int, ...]:
    """The seats that owe a decision. Several decide at the same time, in any order."""
    return turn(table).seats


def due(table: Table) -> Due | None:
    """The next step, if it is one that nobody decides."""
    return turn(table).due
