"""The one door into the game: a command becomes events, or is refused."""

from dataclasses import asdict, replace

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.dealt import play as dealt
from companion.rules.effects.perform import proceed
from companion.rules.outcome import Outcome
from companion.rules.play import by_hand, cards, checks, company, learning
from companion.rules.play.corrections import correct
from companion.rules.play.impact import impact
from companion.rules.table.line import position_of
from companion.rules.table.state import Source, Table
from companion.rules.variants import ghosts


def _dispatch(outcome: Outcome, command: cmd.Command) -> None:
    table = outcome.table
    match command:
        case cmd.Choose():
            cards.choose(outcome, command.option)
        case cmd.Reveal():
            cards.reveal(outcome, command.code)
        case cmd.Play():
            cards.play(outcome, command.seat, command.code)
        case cmd.Use(seat, gear):
            cards.use(outcome, Source(seat, gear))
        case cmd.Announce(assault):
            cards.announce(outcome, assault)
        case cmd.Impact():
            impact(outcome)
        case cmd.Next() if table.announced:
            cards.reveal(outcome, None)
        case cmd.Next():
            cards.begin_reveals(outcome)
        case cmd.Abandon():
            if not table.tasks:
                raise RefusedError("No card is waiting for a choice.")
            cards.drop_waiting(outcome, keep=len(table.tasks) - 1)
        case cmd.LayAssault():
            learning.lay_assault(outcome, command)
        case cmd.PlayOwn():
            learning.play(outcome, command)
        case cmd.NameCard():
            learning.name(outcome, command)
        case cmd.MarkAbility(seat, used):
            outcome.add(ev.AbilityMarked(checks.seated(table, seat), used))
        case cmd.Enter():
            by_hand.enter(outcome, command)
        case _ if isinstance(command, cmd.Deed):
            by_hand.carry_out(outcome, command)
        case cmd.Haunt():
            ghosts.haunt(outcome, command)
        case cmd.Leave(seat):
            company.leave(outcome, seat)
        case cmd.Join():
            company.join(outcome, command)
        case cmd.SetOptions():
            changes = {name: on for name, on in asdict(command).items() if on is not None}
            if table.deal and command.turns is False:
                raise RefusedError("When the app deals the cards, it always follows turns.")
            outcome.add(ev.OptionsSet(replace(table.options, **changes)))
        case cmd.SetPlayer(seat, player) if table.deal:
            outcome.add(ev.PlayerSet(checks.seated(table, seat), player))
        case _ if isinstance(command, cmd.DealtCommand):
            raise RefusedError("This game is played with paper cards, so the app holds no hands.")
        case _:  # mypy proves that only corrections are left.
            correct(outcome, command)


def _passes_over(table: Table, command: cmd.Command) -> bool:
    """Whether the game goes on with something other than an answer to the event just played."""
    if isinstance(command, cmd.Use):
        rule = table.rule_of(Source(checks.seated(table, command.seat), command.gear))
        return bool(rule and rule.code not in table.setup.index.answers)
    if isinstance(command, cmd.Play):
        return command.code not in table.setup.index.answers
    if isinstance(command, cmd.Enter):
        return command.card is cmd.Entry.REVEAL
    plays_a_card = cmd.Reveal | cmd.Announce | cmd.LayAssault | cmd.PlayOwn
    return isinstance(command, plays_a_card | cmd.Next | cmd.Impact | cmd.Deed)


def _is_overtaken(before: Table, after: Table, command: cmd.Command) -> bool:
    """Whether an event has killed the dragged comrade, or has taken them where the drag ends."""
    drag = command.part if isinstance(command, cmd.Enter) else command
    if not isinstance(drag, cmd.MoveTo) or drag.seat not in before.line:
        return False
    return drag.seat not in after.line or position_of(after.line, drag.seat) == drag.position


def _is_allowed_after_the_end(table: Table, command: cmd.Command) -> bool:
    if isinstance(command, cmd.Leave):
        return not table.hp[checks.seated(table, command.seat)]
    return isinstance(command, cmd.Correction | cmd.SetOptions)


def resolve(table: Table, command: cmd.Command) -> Outcome:
    """A command's events together with the table after them."""
    if table.winners and not _is_allowed_after_the_end(table, command):
        raise RefusedError("The game is over. Undo, or bring a comrade back, to play on.")
    outcome = Outcome(table)
    if table.deal:
        if take_turn := dealt.TURNS.get(type(command)):
            take_turn(outcome, command)
            return outcome
        dealt.check_referee(table, command)
    elif table.answering and _passes_over(table, command):
        cards.leave_unanswered(outcome)
        if outcome.table.winners or _is_overtaken(table, outcome.table, command):
            return outcome
    waiting = outcome.table.tasks
    _dispatch(outcome, command)
    if waiting and outcome.table.tasks is waiting:
        # What just happened may have settled a waiting card's choice.
        proceed(outcome, waiting)
    if table.deal:
        dealt.after_referee(outcome)
    return outcome


def decide(table: Table, command: cmd.Command) -> tuple[ev.Event, ...]:
    """What a command causes. Raises `RefusedError` if it makes no sense on this table."""
    return tuple(resolve(table, command).events)
