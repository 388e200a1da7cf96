"""What the hard bot would do in a person's seat, and what it expects to come of that."""

from typing import NamedTuple

from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.moves import THOUGHT, code_of, move
from companion.bots.survivor import Survivor
from companion.bots.worth import Study
from companion.rules import commands as cmd
from companion.rules.dealt.view import in_the_open
from companion.rules.decide import resolve
from companion.rules.effects.choices import chooser, question
from companion.rules.effects.vocabulary import Kind
from companion.rules.events import Event
from companion.rules.legal import Decision
from companion.rules.play.cards import has_room
from companion.rules.play.ruling import damage_to
from companion.rules.table.setup import Player
from companion.rules.table.state import Table


class Hint(NamedTuple):
    """Made only of what the seat may know. Both tables are without their deal."""

    command: Decision
    code: str | None
    """The card that it is about. A pass has none."""
    events: tuple[Event, ...]
    """What the card would do to `before`, with the choices that the bot would make for it."""
    before: Table
    after: Table
    damage_before: int
    """What the seat would take if Impact came now."""
    damage_after: int


def _as_played(table: Table, command: Decision) -> tuple[Table, cmd.Command | None]:
    """A card to lay is judged as if it were the next to be revealed."""
    if isinstance(command, cmd.Lay):
        others = [seat for seat in table.to_reveal if seat != command.seat]
        is_gear = table.setup.cards[command.code].kind is Kind.EQUIPMENT
        if is_gear and not has_room(table, command.seat):
            return table, None
        return table.but(to_reveal=(command.seat, *others)), cmd.Reveal(command.code)
    return table, command if isinstance(command, cmd.Play | cmd.Use | cmd.Choose) else None


def _code(table: Table, command: Decision) -> str | None:
    if isinstance(command, cmd.Choose):
        return table.tasks[-1].code
    if isinstance(command, cmd.Use):
        return code_of(table, command)
    return None if isinstance(command, cmd.Pass | cmd.Haunt) else command.code


def foresee(table: Table, seat: int, command: Decision) -> Hint:
    """What one of a seat's legal commands would do as things stand, if it chose well."""
    before, step = _as_played(in_the_open(table), command)
    bot = Survivor(seat, Study(table.setup.cards), Dice(), Effort(THOUGHT))
    after, events = before, list[Event]()
    while step:
        outcome = resolve(after, step)
        after, asked = outcome.table, question(outcome.table)
        events += outcome.events
        if after.answering:  # Nobody can know whether it will be answered.
            step = cmd.Choose(0)
        else:
            step = (
                cmd.Choose(bot.answer(after, asked)) if asked and chooser(after) == seat else None
            )
    now, then = (0 if each.winners else damage_to(each, seat) for each in (before, after))
    return Hint(command, _code(table, command), tuple(events), before, after, now, then)


def hint(table: Table, seat: int) -> Hint | None:
    """None if the seat owes nothing, and the bot would not speak up."""
    command = move(table, seat, Player.HARD)
    return foresee(table, seat, command) if command else None
