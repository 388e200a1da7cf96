"""Commands on a dealt table, which takes only what is legal, what is due, and corrections."""

from collections.abc import Callable
from typing import Any

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.dealt import hands
from companion.rules.dealt.piles import draw_assault
from companion.rules.dealt.turns import Due, Duty, turn
from companion.rules.effects.choices import chooser
from companion.rules.legal import Decision, legal
from companion.rules.outcome import Outcome
from companion.rules.play import cards, checks
from companion.rules.play.impact import impact
from companion.rules.table.deal import MAX_ACTIONS
from companion.rules.table.state import Source, Table


def _reveal(outcome: Outcome) -> None:
    table = outcome.table
    cards.reveal(outcome, table.dealt.face_down[table.to_reveal[0]])


def _pass(outcome: Outcome, seat: int) -> None:
    on_trigger = outcome.table.prompts and turn(outcome.table).duty is Duty.TRIGGER
    outcome.add(ev.Declined(seat) if on_trigger else ev.Passed(seat))


_DUE: dict[type, Callable[[Outcome], None]] = {
    cmd.DealPacks: hands.deal_packs,
    cmd.Announce: lambda outcome: cards.lay_assault(outcome, draw_assault(outcome), drawn=True),
    cmd.Next: _reveal,
    cmd.Impact: impact,
    cmd.Refill: hands.refill,
}
_DECISIONS: dict[type, Callable[[Outcome, Any], None]] = {
    cmd.Keep: lambda outcome, keep: outcome.add(ev.Kept(keep.seat, keep.code)),
    cmd.Lay: lambda outcome, lay: outcome.add(ev.Laid(lay.seat, lay.code)),
    cmd.Discard: lambda outcome, discard: hands.discard(outcome, discard.seat, discard.code),
    cmd.Choose: lambda outcome, choose: cards.choose(outcome, choose.option),
    cmd.Play: lambda outcome, play: cards.play(outcome, play.seat, play.code),
    cmd.Use: lambda outcome, use: cards.use(outcome, Source(use.seat, use.gear)),
    cmd.Pass: lambda outcome, passing: _pass(outcome, passing.seat),
}


def _refusal(table: Table, command: Decision | Due) -> RefusedError:
    """Why not, in words that tell nothing of anybody's cards."""
    duty, seats, _ = turn(table)
    if isinstance(command, cmd.Choose):
        if not table.tasks:
            return RefusedError("No card is waiting for a choice.")
        if duty is Duty.CHOOSE:
            return RefusedError("That is not one of the card's choices.")
    elif isinstance(command, cmd.Announce) and command.code is not None:
        return RefusedError("The app deals this table's cards, so that cannot be entered by hand.")
    elif isinstance(command, Decision):
        name = table.names[checks.alive(table, command.seat)]
        if isinstance(command, cmd.Play | cmd.Use) and table.dealt.actions >= MAX_ACTIONS:
            return RefusedError("A round has {most} events and uses at most.", most=MAX_ACTIONS)
        if command.seat in seats or duty not in (Duty.CHOOSE, Duty.DISCARD):
            return RefusedError("{name} cannot do that now.", name=name)
    if seats:
        names = ", ".join(table.names[seat] for seat in seats)
        return RefusedError("The game is waiting for {names}.", names=names)
    return RefusedError("That is not the game's next step.")


def take_turn(outcome: Outcome, command: Any) -> bool:
    """Carry out a seat's decision or a step of the round. False if the command is neither."""
    table, kind = outcome.table, type(command)
    if decide := _DECISIONS.get(kind):
        seat = chooser(table) if kind is cmd.Choose and table.tasks else getattr(command, "seat", 0)
        if command not in legal(table, checks.seated(table, seat)):
            raise _refusal(table, command)
        decide(outcome, command)
    elif step := _DUE.get(kind):
        if command != turn(table).due:
            raise _refusal(table, command)
        step(outcome)
    else:
        return False
    return True


def check_referee(table: Table, command: cmd.Command) -> None:
    """Refuse what would make up a card, play one for somebody, or skip a part of the round."""
    part = command.part if isinstance(command, cmd.Enter) else command
    if cmd.is_correction(command):
        on_assault = isinstance(part, cmd.LayTarget | cmd.WriteAssault)
        allowed = table.announced if on_assault else True
        allowed &= not isinstance(part, cmd.Equip | cmd.SetPhase | cmd.SetRound)
    else:
        allowed = isinstance(command, cmd.Leave | cmd.Join | cmd.SetOptions | cmd.SetPlayer)
    if not allowed:
        raise RefusedError("The app deals this table's cards, so that cannot be entered by hand.")
    if isinstance(command, cmd.Join) and not table.dealt.round:
        raise RefusedError("A latecomer joins between rounds. Finish the draft first.")


def follow_up(outcome: Outcome) -> None:
    """What a command's events mean for the hands."""
    debts = list(outcome.table.dealt.debts)
    for event in tuple(outcome.events):
        if type(event) is ev.Instructed:
            debts += hands.debts_of(event)
        elif type(event) is ev.Joined:
            hands.fill(outcome, len(outcome.table.seats) - 1)
        elif type(event) is ev.Revived and outcome.table.dealt.round:
            hands.fill(outcome, event.seat)
    if debts:
        hands.settle(outcome, debts)
    deal = outcome.table.dealt
    if not deal.round and deal.drawn and not outcome.table.winners:
        hands.go_on_drafting(outcome)
