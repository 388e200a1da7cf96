"""Compares a seat's commands by playing the rest of the round after each, with the same samples.

It adds with `fsum`, because `sum` rounds differently from one version of Python to the next.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from math import fsum, sqrt

from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.expert import values
from companion.bots.expert.positions import OutOfEffortError, Positions
from companion.bots.expert.rollout import Plan, Rollout
from companion.bots.expert.samples import Sampler
from companion.bots.worth import Knowledge
from companion.rules import commands as cmd
from companion.rules.dealt.view import in_the_open
from companion.rules.effects.choices import question
from companion.rules.legal import Decision
from companion.rules.table.state import Source, Table, Task

STEPS = 8000
"""The work allowed for one decision."""
MOST_SAMPLES = 48
_MOST_PLANS = 7
_BATCH = 6
"""Samples between two looks for plans that can be dropped."""
_CONFIDENCE = 1.6
"""A plan is dropped when it trails the best by so many standard errors."""


class Search:
    """One decision, after the round's Assault is known. `view` is what the seat sees.

    Call `rank` or `retry`, once.
    """

    def __init__(
        self, view: Table, seat: int, cards: Mapping[str, Knowledge], dice: Dice, effort: Effort
    ) -> None:
        self._view, self._seat, self._effort = view, seat, effort
        self._positions = Positions(in_the_open(view), seat, cards, effort)
        self._sampler = Sampler(view, self._positions, dice)
        self._rollout = Rollout(view, self._positions, self._sampler)

    def rank(self, commands: Sequence[Decision]) -> list[Plan]:
        """The best plan of each command that was worth simulating, the best first.

        The first command is always among them, and it wins a tie.
        """
        plans = self._shortlist(commands)
        leader = max(self._simulate(plans, drop=True), key=lambda plan: plan.chance)
        best: dict[Decision, Plan] = {leader.command: leader}
        for plan in sorted(plans, key=lambda plan: lead(leader, plan)):
            best.setdefault(plan.command, plan)
        return list(best.values())

    def retry(self, *plans: Plan) -> list[Plan]:
        """Copies of another search's plans, each played with all of this search's samples."""
        copies = []
        for plan in plans:
            position = self._positions.of(plan.position.table.but(line=plan.position.line))
            copies.append(replace(plan, position=position, chances=[], ends=[], assets=[]))
        return self._simulate(copies, drop=False)

    def _simulate(self, plans: list[Plan], *, drop: bool) -> list[Plan]:
        """Returns the plans that were played to the end. With `drop`, those far behind are not.

        If the effort allows no sample at all, each plan is judged as if Impact came next.
        """
        with suppress(OutOfEffortError):
            for count in range(1, MOST_SAMPLES + 1):
                if self._effort.spent:
                    break
                sample = self._sampler.draw()
                results = [self._rollout.play(plan, sample) for plan in plans]
                for plan, (chance, end, assets) in zip(plans, results, strict=True):
                    plan.chances.append(chance)
                    plan.ends.append(end)
                    plan.assets.append(assets)
                if drop and count % _BATCH == 0:
                    plans = _contenders(plans)
                    if all(plan.command == plans[0].command for plan in plans):
                        break
        for plan in plans:
            if not plan.chances:
                plan.chances, plan.ends = [self._at_a_glance(plan)], [plan.position]
                plan.assets = [self._assets(plan)]
        self._positions.release()
        return plans

    def _assets(self, plan: Plan) -> list[float]:
        assets = list(plan.position.family.gear)
        assets[self._seat] -= plan.cost
        return assets

    def _at_a_glance(self, plan: Plan) -> float:
        return self._positions.value(plan.position, self._assets(plan))

    def _shortlist(self, commands: Sequence[Decision]) -> list[Plan]:
        """The most promising plan of each command, and then others for as long as there is room."""
        firsts: list[Plan] = []
        others: list[Plan] = []
        for command in commands:
            if firsts and self._effort.spent:
                break
            found = sorted(self._plans(command), key=self._at_a_glance, reverse=True)
            firsts += found[:1]
            others += found[1:]
        firsts[1:] = sorted(firsts[1:], key=self._at_a_glance, reverse=True)
        others.sort(key=self._at_a_glance, reverse=True)
        return (firsts + others)[:_MOST_PLANS]

    def _plans(self, command: Decision) -> Iterator[Plan]:
        view, seat, positions = self._view, self._seat, self._positions
        root = positions.root
        waiting = tuple(task._replace(held=()) for task in view.tasks)
        if isinstance(command, cmd.Lay):
            card = positions.cards[command.code]
            spends = command.code if command.code in view.setup.events else None
            yield Plan(command, root, values.hand_price(card.rule, card.worth), spends)
            return
        if isinstance(command, cmd.Choose) and (asked := question(view)):
            task, waiting, price, spends = asked.task.told(command.option), waiting[:-1], 0.0, None
        elif isinstance(command, cmd.Play | cmd.Use):
            task = self._task(command)
            price, spends = self._sampler.reserve(seat, task.code).price, task.code
        else:
            yield Plan(command, root, pending=waiting)
            return
        for position, drawn, stops in dict.fromkeys(positions.endings(root, task, seat)):
            yield Plan(command, position, price - drawn, spends, waiting[: -1 if stops else None])

    def _task(self, command: cmd.Play | cmd.Use) -> Task:
        view = self._view
        cause = view.tasks[-1].actor if view.answering else None
        if isinstance(command, cmd.Play):
            return Task(command.code, self._seat, cause=cause)
        source = Source(command.seat, command.gear)
        rule = view.rule_of(source)
        assert rule is not None
        return Task(rule.code, self._seat, cause=dict(view.prompts).get(source, cause))


def lead(plan: Plan, other: Plan) -> float:
    """How much more often `plan` wins, over the samples that both were played with."""
    count = min(len(plan.chances), len(other.chances))
    return (fsum(plan.chances[:count]) - fsum(other.chances[:count])) / count


def error(plan: Plan, other: Plan) -> float:
    """The standard error of `lead`."""
    mean = lead(plan, other)
    squares = [(a - b - mean) ** 2 for a, b in zip(plan.chances, other.chances, strict=False)]
    return sqrt(fsum(squares) / max(len(squares) - 1, 1) / len(squares))


def _contenders(plans: list[Plan]) -> list[Plan]:
    leader = max(plans, key=lambda plan: plan.chance)
    return [
        plan
        for plan in plans
        if plan is leader or lead(leader, plan) < _CONFIDENCE * error(leader, plan)
    ]
