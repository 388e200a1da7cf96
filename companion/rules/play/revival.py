"""Bringing a comrade back: as they were, if they fell in this round or the last."""

from companion.errors import RefusedError
from companion.rules import events as ev
from companion.rules.effects.vocabulary import Trigger
from companion.rules.outcome import Outcome
from companion.rules.play import cards, checks
from companion.rules.play.impact import end_round
from companion.rules.table.line import Line, comrades, place, position_of, without
from companion.rules.table.setup import MAX_HP
from companion.rules.table.state import Fall, Prompt, Table


def _recent_fall(table: Table, seat: int) -> Fall | None:
    """A death at Impact is noticed in the round after it."""
    recent = (fall for fall in table.falls if fall.round >= table.round - 1)
    return next((fall for fall in recent if fall.seat == seat), None)


def _old_place(table: Table, fall: Fall) -> Line:
    """The line as if they had never fallen or, if it has changed since, their own position."""
    gone = {seat for seat in comrades(fall.line) if not table.hp[seat]}
    if table.line == without(fall.line, gone):
        return without(fall.line, gone - {fall.seat})
    return place(table.line, fall.seat, position_of(fall.line, fall.seat))


def _with_reveal(table: Table, fall: Fall) -> tuple[int, ...] | None:
    """The reveals to come with theirs in its order, if they are owed one."""
    owed = not fall.revealed if fall.round == table.round else table.to_reveal
    if not owed or not table.announced or table.struck:
        return None
    due = (*table.to_reveal, fall.seat)
    return tuple([seat for seat in table.seats_from(table.opener) if seat in due])


def _mourning(table: Table, seat: int) -> tuple[Prompt, ...]:
    rules = ((prompt, table.rule_of(prompt.source)) for prompt in table.prompts)
    return tuple(
        prompt
        for prompt, rule in rules
        if prompt.cause == seat and rule and rule.effect.trigger is Trigger.NEIGHBOUR_DIES
    )


def revive(outcome: Outcome, seat: int, hp: int | None, position: int | None) -> None:
    """An Impact that had ended the game has still fallen, so play goes on in the next round."""
    table = outcome.table
    if table.hp[checks.seated(table, seat)]:
        raise RefusedError("{name} is already alive.", name=table.names[seat])
    checks.room_in_line(table)
    if hp is None:
        hp = next((fall.hp for fall in table.falls if fall.seat == seat), 1)
    checks.within(hp, 1, MAX_HP)
    fall, last = _recent_fall(table, seat), len(table.line) + 1
    if position is not None:
        line = place(table.line, seat, checks.on_line(position, last))
    else:
        line = _old_place(table, fall) if fall else place(table.line, seat, last)
    # Dealt cards have been discarded, and may be in other hands by now.
    gear, to_reveal = (
        (fall.gear, _with_reveal(table, fall)) if fall and not table.deal else ((), None)
    )
    outcome.add(ev.Revived(seat, hp, line, gear, to_reveal, _mourning(table, seat)))
    if len(comrades(line)) == 1:
        outcome.add(ev.GameEnded((seat,)))
    elif table.winners and table.struck:
        end_round(outcome)
    elif seat in table.passed_over and cards.nobody_has_revealed(table):
        cards.hand_initiative(outcome, seat, table)
