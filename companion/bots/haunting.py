"""A dead bot's pick. It has nothing left to win, so it takes no side."""

from companion.bots.base import Bot, RandomBot
from companion.rules.commands import Haunt
from companion.rules.play.impact import is_hit
from companion.rules.table.line import comrades, position_of
from companion.rules.table.state import Table
from companion.rules.variants import ghosts


def haunt(bot: Bot, table: Table, seat: int) -> Haunt:
    """Whoever is under the Assault will try to move, so the others make better prey."""
    if isinstance(bot, RandomBot):
        return bot.dice.choice(ghosts.choices(table, seat))
    appeal = {
        each: (ghosts.toll(table.hp[each]), not is_hit(table, each))
        for each in comrades(table.line)
    }
    best = max(appeal.values())
    prey = bot.dice.choice([each for each in appeal if appeal[each] == best])
    return Haunt(seat, position_of(table.line, prey))
