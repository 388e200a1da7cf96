"""Commands on a dealt table, which takes only what is legal, what is due, and corrections."""

from collections.abc import Callable
from typing import Any, get_args

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.dealt import hands
from companion.rules.dealt.piles import draw_assault
from companion.rules.dealt.turns import Due, Duty, turn
from companion.rules.legal import Decision, may_play, owes
from companion.rules.outcome import Outcome
from companion.rules.play import cards, checks
from companion.rules.play.impact import impact
from companion.rules.table.deal import MAX_ACTIONS
from companion.rules.table.memo import made
from companion.rules.table.state import Source, Table
from companion.rules.variants import ghosts


def _refusal(table: Table, command: Decision | Due) -> RefusedError:
    """Why not, in words that tell nothing of anybody's cards."""
    duty, seats, _ = turn(table)
    if isinstance(command, cmd.Announce) and command.code is not None:
        return RefusedError("The app deals this game's cards, so that cannot be entered by hand.")
    if isinstance(command, cmd.Keep | cmd.Lay | cmd.Discard | cmd.Pass | cmd.Play | cmd.Use):
        name = table.names[checks.alive(table, command.seat)]
        if isinstance(command, cmd.Play | cmd.Use) and table.dealt.actions >= MAX_ACTIONS:
            return RefusedError("A round has {most} events and uses at most.", most=MAX_ACTIONS)
        if command.seat in seats or duty not in (
            Duty.CHOOSE,
            Duty.DISCARD,
            Duty.ANSWER,
            Duty.HAUNT,
        ):
            return RefusedError("{name} cannot do that now.", name=name)
    if seats:
        names = ", ".join(table.names[seat] for seat in seats)
        return RefusedError("The game is waiting for {names}.", names=names)
    return RefusedError("That is not the game's next step.")


def _keep(outcome: Outcome, keep: cmd.Keep) -> None:
    table = outcome.table
    if not (owes(table, keep.seat, cmd.Keep) and keep.code in table.dealt.packs[keep.seat]):
        raise _refusal(table, keep)
    outcome.add(made(ev.Kept, keep.seat, keep.code))
    hands.go_on_drafting(outcome)


def _lay(outcome: Outcome, lay: cmd.Lay) -> None:
    table = outcome.table
    if not (owes(table, lay.seat, cmd.Lay) and lay.code in table.dealt.hands[lay.seat]):
        raise _refusal(table, lay)
    outcome.add(made(ev.Laid, lay.seat, lay.code))


def _discard(outcome: Outcome, discard: cmd.Discard) -> None:
    table, seat = outcome.table, discard.seat
    if not (owes(table, seat, cmd.Discard) and discard.code in table.dealt.hands[seat]):
        raise _refusal(table, discard)
    hands.discard(outcome, seat, discard.code)


def _pass(outcome: Outcome, passing: cmd.Pass) -> None:
    table = outcome.table
    if not owes(table, passing.seat, cmd.Pass):
        raise _refusal(table, passing)
    if table.tasks:
        cards.leave_unanswered(outcome, table.answering[1:])
        hands.follow_instructions(outcome)
        return
    on_trigger = table.prompts and turn(table).duty is Duty.TRIGGER
    outcome.add(ev.Declined(passing.seat) if on_trigger else made(ev.Passed, passing.seat))


def _choose(outcome: Outcome, choose: cmd.Choose) -> None:
    if outcome.table.dealt.debts or outcome.table.answering:
        raise _refusal(outcome.table, choose)
    cards.choose(outcome, choose.option)
    hands.follow_instructions(outcome)


def _play(outcome: Outcome, play: cmd.Play | cmd.Use) -> None:
    table = outcome.table
    checks.seated(table, play.seat)
    if not may_play(table, play):
        raise _refusal(table, play)
    if isinstance(play, cmd.Play):
        cards.play(outcome, play.seat, play.code)
    else:
        cards.use(outcome, made(Source, play.seat, play.gear))
    hands.follow_instructions(outcome)


def _haunt(outcome: Outcome, haunt: cmd.Haunt) -> None:
    table = outcome.table
    if not owes(table, checks.seated(table, haunt.seat), cmd.Haunt):
        raise RefusedError("{name} cannot do that now.", name=table.names[haunt.seat])
    ghosts.haunt(outcome, haunt)


def _step(outcome: Outcome, step: Due) -> None:
    table = outcome.table
    due = turn(table).due
    if step is not due and step != due:
        raise _refusal(table, step)
    if type(step) is cmd.Next:
        cards.reveal(outcome, table.dealt.face_down[table.to_reveal[0]])
        hands.follow_instructions(outcome)
    elif type(step) is cmd.Impact:
        impact(outcome)
        hands.follow_instructions(outcome)
    elif type(step) is cmd.Announce:
        cards.lay_assault(outcome, draw_assault(outcome), drawn=True)
    elif type(step) is cmd.Refill:
        hands.refill(outcome)
    else:
        hands.deal_packs(outcome)


TURNS: dict[type, Callable[[Outcome, Any], None]] = {
    cmd.Keep: _keep,
    cmd.Lay: _lay,
    cmd.Discard: _discard,
    cmd.Pass: _pass,
    cmd.Choose: _choose,
    cmd.Play: _play,
    cmd.Use: _play,
    cmd.Haunt: _haunt,
    **dict.fromkeys(get_args(Due), _step),
}
"""How each decision and each step of the round is checked and carried out."""


def check_referee(table: Table, command: cmd.Command) -> None:
    """Refuse what would make up a card, play one for somebody, or skip a part of the round."""
    part = command.part if isinstance(command, cmd.Enter) else command
    if cmd.is_correction(command, table):
        on_assault = isinstance(part, cmd.LayTarget | cmd.WriteAssault)
        allowed = table.announced if on_assault else True
        allowed &= not isinstance(part, cmd.Equip | cmd.SetPhase | cmd.SetRound)
    else:
        allowed = isinstance(command, cmd.Leave | cmd.Join | cmd.SetOptions | cmd.SetPlayer)
    if not allowed:
        raise RefusedError("The app deals this game's cards, so that cannot be entered by hand.")
    if isinstance(command, cmd.Join) and not table.dealt.round:
        raise RefusedError("A latecomer joins between rounds. Finish the draft first.")


def after_referee(outcome: Outcome) -> None:
    """Whoever enters the line draws a hand, and nobody waits for one who has left it."""
    deal = outcome.table.dealt
    for event in tuple(outcome.events) if deal.round else ():
        if isinstance(event, ev.Joined):
            hands.fill(outcome, len(outcome.table.seats) - 1)
        elif isinstance(event, ev.Revived):
            hands.fill(outcome, event.seat)
    hands.settle(outcome, [*deal.debts, *hands.debts_in(outcome.events)])
    if not deal.round and deal.drawn and not outcome.table.winners:
        hands.go_on_drafting(outcome)
