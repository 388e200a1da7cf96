"""A bot's move on a dealt table. This is the one place where a bot meets the hidden cards."""

from collections.abc import Sequence

from companion.bots.base import Bot, Option, RandomBot
from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.expert.bot import Expert
from companion.bots.haunting import haunt
from companion.bots.survivor import Survivor
from companion.bots.worth import Study
from companion.rules import commands as cmd
from companion.rules.dealt.turns import Due, Duty, turn
from companion.rules.dealt.view import in_the_open, seen_by
from companion.rules.effects.choices import question
from companion.rules.legal import Decision, plays
from companion.rules.standing import openers
from companion.rules.table.deal import Cards
from companion.rules.table.memo import made
from companion.rules.table.setup import Player
from companion.rules.table.state import Source, Table

THOUGHT = 2500
"""Steps of looking ahead for one move."""
_LAST_CHANCE, _LAY, _CHOOSE = Duty.LAST_CHANCE, Duty.LAY, Duty.CHOOSE


def code_of(table: Table, option: Option) -> str:
    """The card that would take effect."""
    if isinstance(option, cmd.Play):
        return option.code
    rule = table.rule_of(Source(option.seat, option.gear))
    return rule.code if rule else ""


def _before_the_reveals(table: Table) -> bool:
    """The one moment at which a bot speaks up unasked: to stop a face-down card."""
    return bool(table.to_reveal) and table.to_reveal[0] == table.opener


def _may_cancel(table: Table) -> tuple[int, ...]:
    """Each seat's own cards decide whether it is among these."""
    cancelling, hands = table.setup.index.cancelling, table.dealt.hands
    found = [gear.seat for gear in table.gear if gear.code in cancelling]
    return tuple(
        [
            seat
            for seat in table.to_reveal
            if not cancelling.isdisjoint(hands[seat])
            or table.seats[seat].ability in cancelling
            or seat in found
        ]
    )


def _options(table: Table, seat: int, duty: Duty | None) -> list[Option]:
    """What a bot considers outside the last chance."""
    if duty is None:
        cancelling = table.setup.index.cancelling
        return [each for each in plays(table, seat) if code_of(table, each) in cancelling]
    if duty is Duty.ANSWER:
        return plays(table, seat)
    if duty is Duty.OPENING:
        return [cmd.Use(*source) for source in openers(table, seat)]
    fired: list[Option] = [cmd.Use(*source) for source, _ in table.prompts]
    return [each for each in plays(table, seat) if each in fired]


def _show(bot: Bot, table: Table, seat: int, cards: Cards, moment: object) -> Table:
    """The table that a bot sees. Only that and its own cards seed its dice."""
    bot.dice.seed(f"{seat} {table.round} {table.dealt.actions} {moment}{''.join(cards)}")
    return seen_by(table, seat) if type(bot) is Expert else in_the_open(table)


def _ask(bot: Bot, table: Table, seat: int, duty: Duty | None) -> Decision | None:
    hand = table.dealt.hands[seat]
    if duty is _LAST_CHANCE:
        options = plays(table, seat)
    elif duty is _LAY:
        return made(cmd.Lay, seat, bot.lay(_show(bot, table, seat, hand, "lay"), hand))
    elif duty is _CHOOSE and (asked := question(table)):
        seen = _show(bot, table, seat, hand, f"{asked.task.clause}{asked.ask}")
        return made(cmd.Choose, bot.answer(seen, asked))
    elif duty is Duty.KEEP:
        pack = table.dealt.packs[seat]
        return made(cmd.Keep, seat, bot.draft(_show(bot, table, seat, pack, "keep"), hand, pack))
    elif duty is Duty.DISCARD:
        return cmd.Discard(seat, bot.discard(_show(bot, table, seat, hand, "discard"), hand))
    elif duty is Duty.HAUNT:
        return haunt(bot, _show(bot, table, seat, hand, table.hp), seat)
    else:
        options = _options(table, seat, duty)
    if options and (chosen := bot.act(_show(bot, table, seat, hand, duty), hand, options)):
        return chosen
    return made(cmd.Pass, seat) if duty else None


def _bot(table: Table, seat: int, level: Player) -> Bot:
    if level is Player.EASY:
        return RandomBot(Dice())
    if level is Player.EXPERT:
        return Expert(seat, Study(table.setup.cards), Dice())
    return Survivor(seat, Study(table.setup.cards), Dice(), Effort(THOUGHT))


def move(table: Table, seat: int, level: Player) -> Decision | None:
    """What a bot of this level does in this seat now: None if it owes nothing and wants nothing.

    The same table always gets the same move.
    """
    return move_by(_bot(table, seat, level), table, seat)


def move_by(bot: Bot, table: Table, seat: int) -> Decision | None:
    """`move`, for a bot that the caller has made."""
    duty, seats, due = turn(table)
    if seat in seats or (due and _before_the_reveals(table) and seat in _may_cancel(table)):
        return _ask(bot, table, seat, duty)
    return None


def step_by(bots: Sequence[Bot | None], table: Table) -> Decision | Due | None:
    """The move of one of these bots, by seat, or else the step that is due."""
    duty, seats, due = turn(table)
    if due and _before_the_reveals(table):
        seats = _may_cancel(table)
    for seat in seats:
        if (bot := bots[seat]) and (chosen := _ask(bot, table, seat, duty)):
            return chosen
    return due


def next_step(table: Table) -> Decision | Due | None:
    """A bot's move, or else the step that is due. None while only people are waited for."""
    players = enumerate(table.deal.players if table.deal else ())
    bots = [None if level is Player.PERSON else _bot(table, s, level) for s, level in players]
    return step_by(bots, table)
