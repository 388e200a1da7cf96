"""Whom a dealt table waits for, or what it does next by itself.

Only public facts count here, so that being waited for tells nobody what is in a hand.
"""

from enum import StrEnum, auto
from functools import lru_cache
from typing import NamedTuple

from companion.rules import commands as cmd
from companion.rules.effects.choices import chooser
from companion.rules.standing import openers, usable
from companion.rules.table.deal import MAX_ACTIONS, Deal
from companion.rules.table.memo import for_latest
from companion.rules.table.setup import MAX_SEATS
from companion.rules.table.state import Table
from companion.rules.variants.ghosts import undecided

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
    ANSWER = auto()
    """To answer the event that has just been played, or pass."""
    OPENING = auto()
    """To use a card as the round starts, or pass."""
    HAUNT = auto()


class Turn(NamedTuple):
    """Seats with a duty, or else the step that is due. A game that is over has neither."""

    duty: Duty | None = None
    seats: tuple[int, ...] = ()
    due: Due | None = None


_NOBODY = Turn()
_DEAL, _ANNOUNCE = Turn(due=cmd.DealPacks()), Turn(due=cmd.Announce())
_NEXT, _IMPACT, _REFILL = Turn(due=cmd.Next()), Turn(due=cmd.Impact()), Turn(due=cmd.Refill())
_CHOOSING, _TRIGGERED, _LAST_CHANCE = (
    [Turn(duty, (seat,)) for seat in range(MAX_SEATS)]
    for duty in (Duty.CHOOSE, Duty.TRIGGER, Duty.LAST_CHANCE)
)


@lru_cache(maxsize=1 << 10)
def _picking(drafting: bool, seats: tuple[int, ...]) -> Turn:
    return Turn(Duty.KEEP if drafting else Duty.LAY, seats)


@lru_cache(maxsize=1 << 10)
def _round_the_table(seating: tuple[int, ...], holder: int, acted: int | None) -> tuple[int, ...]:
    first = seating.index(holder) if acted is None else seating.index(acted) + 1
    return seating[first:] + seating[:first]


def _last_chance(table: Table, deal: Deal) -> Turn:
    if deal.actions < MAX_ACTIONS:
        hp, passed = table.hp, deal.passed
        for seat in _round_the_table(table.seating, table.initiative, deal.acted):
            if seat in passed or not hp[seat]:
                continue
            if (deal.hands[seat] and table.setup.events) or usable(table, seat):
                return _LAST_CHANCE[seat]
    return _IMPACT


def _opening(table: Table, deal: Deal) -> Turn:
    if deal.actions < MAX_ACTIONS:
        for seat in table.clockwise(table.initiative):
            if seat not in deal.passed and openers(table, seat):
                return Turn(Duty.OPENING, (seat,))
    return _ANNOUNCE


@for_latest
def turn(table: Table) -> Turn:
    deal = table.deal
    if deal is None or table.winners:
        return _NOBODY
    if deal.debts:
        return Turn(Duty.DISCARD, tuple(dict.fromkeys([debt.seat for debt in deal.debts])))
    if table.tasks:
        held = table.tasks[-1].held
        return Turn(Duty.ANSWER, held[:1]) if held else _CHOOSING[chooser(table)]
    if table.prompts and deal.actions < MAX_ACTIONS:
        for source, _ in table.prompts:
            if source in usable(table, source.seat):
                return _TRIGGERED[source.seat]
    if table.options.ghosts and table.announced and (haunting := undecided(table)):
        return Turn(Duty.HAUNT, haunting)
    if deal.picking:
        return _picking(not deal.round, deal.picking)
    if table.announced:
        return _NEXT if table.to_reveal else _last_chance(table, deal)
    if deal.round == table.round:
        return _opening(table, deal) if table.setup.index.openers else _ANNOUNCE
    return _REFILL if deal.round else _DEAL


def waiting_for(table: Table) -> tuple[int, ...]:
    """The seats that owe a decision. Several decide at the same time, in any order."""
    return turn(table).seats


def due(table: Table) -> Due | None:
    """The next step, if it is one that nobody decides."""
    return turn(table).due
