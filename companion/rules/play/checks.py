"""Refusals that several commands share."""

from companion.errors import RefusedError
from companion.rules.effects.vocabulary import Kind, Rule
from companion.rules.table.setup import MAX_PLAYERS
from companion.rules.table.state import Gear, Table


def seated(table: Table, seat: int) -> int:
    if not 0 <= seat < len(table.hp):
        raise RefusedError("Nobody sits in seat {seat}.", seat=seat)
    return seat


def present(table: Table, seat: int) -> int:
    if seated(table, seat) in table.leavers:
        raise RefusedError("{name} has left the game.", name=table.names[seat])
    return seat


def alive(table: Table, seat: int) -> int:
    if not table.hp[seated(table, seat)]:
        raise RefusedError("{name} is dead.", name=table.names[present(table, seat)])
    return seat


def room_in_line(table: Table) -> None:
    if len(table.line) > MAX_PLAYERS:
        raise RefusedError("The line is full: it holds {most} comrades.", most=MAX_PLAYERS)


def within(value: int, least: int, most: int) -> int:
    if not least <= value <= most:
        raise RefusedError(
            "{value} is out of range: use {least} to {most}.", value=value, least=least, most=most
        )
    return value


def on_line(position: int, last: int) -> int:
    if not 1 <= position <= last:
        raise RefusedError(
            "Position {position} is off the line: use 1 to {last}.", position=position, last=last
        )
    return position


def card(table: Table, code: str, *kinds: Kind) -> Rule:
    rule = table.cards.get(code)
    if rule is None:
        raise RefusedError("This game's deck has no card {code}.", code=code[:20])
    if rule.kind not in kinds:
        raise RefusedError("Card {code} is of the wrong kind for that.", code=code)
    return rule


def gear(table: Table, gear_id: int) -> Gear:
    found = table.find_gear(gear_id)
    if found is None:
        raise RefusedError("That equipment is no longer in play.")
    return found
