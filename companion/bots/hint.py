"""What a command would do as things stand, and what the expert would do in a person's seat."""

from math import inf
from statistics import fmean
from typing import NamedTuple

from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.expert.bot import Expert
from companion.bots.expert.positions import Position, Positions
from companion.bots.expert.reasons import Reason, reason_for
from companion.bots.expert.rollout import Plan
from companion.bots.moves import THOUGHT, code_of, move_by
from companion.bots.survivor import Survivor
from companion.bots.worth import Study
from companion.rules import commands as cmd
from companion.rules.dealt.view import in_the_open, seen_by
from companion.rules.decide import resolve
from companion.rules.effects.choices import Question, chooser, question
from companion.rules.effects.vocabulary import Kind
from companion.rules.events import Event
from companion.rules.legal import Decision
from companion.rules.play.cards import has_room
from companion.rules.play.ruling import damage_to
from companion.rules.table.state import Table


class Preview(NamedTuple):
    """Made only of what the seat may know. Both tables are without their deal."""

    command: Decision
    code: str | None
    """The card that it is about. A pass has none."""
    events: tuple[Event, ...]
    """What the card would do to `before`, with the choices that the expert would make for it."""
    before: Table
    after: Table
    damage_before: int
    """What the seat would take if Impact came now."""
    damage_after: int


class Hint(NamedTuple):
    preview: Preview
    reason: Reason | None
    """None for a decision that the expert makes without a search."""
    expected_hp: float = 0
    """The seat's mean HP at the end of the simulated rounds."""


def searched(view: Table, seat: int, plan: Plan, reason: Reason) -> Hint:
    """The hint for a plan that a search has found."""
    expected = fmean([end.hp[seat] for end in plan.ends])
    return Hint(foresee(view, seat, plan.command, plan), reason, expected)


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


def _choice(table: Table, seat: int, asked: Question, aim: Position | None, effort: Effort) -> int:
    """The option that leads to `aim`, or else the one that looks best as things stand."""
    cards = Study(table.setup.cards)
    if not table.announced:
        return Survivor(seat, cards, Dice(), effort).answer(table, asked)
    positions = Positions(table, seat, cards, effort)

    def appeal(option: int) -> tuple[bool, float]:
        if effort.spent:
            return False, -inf
        return max(
            (aim is not None and end.is_like(aim), positions.score(end, seat) + drawn)
            for end, drawn, _ in positions.endings(positions.root, asked.task.told(option), seat)
        )

    return max(asked.options, key=appeal)


def foresee(table: Table, seat: int, command: Decision, plan: Plan | None = None) -> Preview:
    """What one of a seat's legal commands would do as things stand, if it chose well.

    With the `plan` that a search found for the command, the choices are that plan's.
    """
    before, step = _as_played(in_the_open(table), command)
    aim = plan.position if plan and not isinstance(command, cmd.Lay) else None
    after, events, effort = before, list[Event](), Effort(THOUGHT)
    while step:
        outcome = resolve(after, step)
        after, asked, step = outcome.table, question(outcome.table), None
        events += outcome.events
        if after.answering:  # Nobody can know whether it will be answered.
            step = cmd.Choose(0)
        elif asked and chooser(after) == seat:
            step = cmd.Choose(_choice(after, seat, asked, aim, effort))
    now, then = (0 if each.winners else damage_to(each, seat) for each in (before, after))
    return Preview(command, _code(table, command), tuple(events), before, after, now, then)


def hint(table: Table, seat: int) -> Hint | None:
    """The expert's own move. None if the seat owes nothing, and the expert would not speak up."""
    expert = Expert(seat, Study(table.setup.cards), Dice())
    command = move_by(expert, table, seat)
    if command is None:
        return None
    if not expert.ranking:
        return Hint(foresee(table, seat, command), None)
    reason = reason_for(seen_by(table, seat), seat, expert.ranking)
    return searched(table, seat, expert.ranking[0], reason)
