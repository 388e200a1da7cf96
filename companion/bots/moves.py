"""A bot's move on a dealt table. This is the one place where a bot meets the hidden cards."""

from companion.bots.base import Bot, Option, RandomBot
from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.survivor import Survivor
from companion.bots.worth import Cards
from companion.rules import commands as cmd
from companion.rules.dealt.turns import Due, Duty, turn
from companion.rules.dealt.view import in_the_open
from companion.rules.effects.choices import question
from companion.rules.legal import Decision, legal
from companion.rules.table.setup import Player
from companion.rules.table.state import Source, Table

THOUGHT = 2500
"""Steps of looking ahead for one move."""


def code_of(table: Table, option: Option) -> str:
    """The card that would take effect."""
    if isinstance(option, cmd.Play):
        return option.code
    rule = table.rule_of(Source(option.seat, option.gear))
    return rule.code if rule else ""


def before_the_reveals(table: Table) -> bool:
    """The one moment at which a bot speaks up unasked: to stop a face-down card."""
    return bool(table.to_reveal) and table.to_reveal[0] == table.opener and not turn(table).seats


def _options(table: Table, seat: int, duty: Duty | None) -> list[Option]:
    options = [each for each in legal(table, seat) if isinstance(each, Option)]
    if duty is Duty.LAST_CHANCE:
        return options
    if duty is Duty.TRIGGER:
        fired = [cmd.Use(*source) for source, _ in table.prompts]
        return [option for option in options if option in fired]
    return [option for option in options if code_of(table, option) in table.setup.cancelling]


def ask(bot: Bot, table: Table, seat: int) -> Decision | None:
    """Show a bot the open table and its own cards. None if it owes nothing and wants nothing."""
    deal = table.dealt
    duty, seats, _ = turn(table)
    if seat not in seats:
        if not before_the_reveals(table):
            return None
        duty = None
    hand, pack, seen = deal.hands[seat], deal.packs[seat], in_the_open(table)
    task = table.tasks[-1:]
    bot.dice.seed((seat, table.round, deal.actions, table.line, hand, pack, task, duty))
    if duty is Duty.KEEP:
        return cmd.Keep(seat, bot.draft(seen, hand, pack))
    if duty is Duty.LAY:
        return cmd.Lay(seat, bot.lay(seen, hand))
    if duty is Duty.DISCARD:
        return cmd.Discard(seat, bot.discard(seen, hand))
    if duty is Duty.CHOOSE and (asked := question(seen)):
        return cmd.Choose(bot.answer(seen, asked))
    options = _options(table, seat, duty)
    chosen = bot.act(seen, hand, options) if options else None
    return chosen or (cmd.Pass(seat) if duty else None)


def move(table: Table, seat: int, level: Player) -> Decision | None:
    """What a bot of this level does in this seat now. The same table always gets the same move."""
    if level is Player.EASY:
        return ask(RandomBot(Dice()), table, seat)
    return ask(Survivor(seat, Cards(table.setup.cards), Dice(), Effort(THOUGHT)), table, seat)


def next_step(table: Table) -> Decision | Due | None:
    """A bot's move, or else the step that is due. None while only people are waited for."""
    _, seats, due = turn(table)
    if table.deal is None or not (seats or due):
        return None
    for seat in seats or table.clockwise(table.initiative):
        level = table.deal.players[seat]
        if level is not Player.PERSON and (chosen := move(table, seat, level)):
            return chosen
    return due
