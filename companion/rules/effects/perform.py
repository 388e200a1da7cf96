"""Carries out a card's clauses, and stops wherever its player has a real choice."""

from dataclasses import replace

from companion.rules import events as ev
from companion.rules.effects.choices import Ask, Question, question_for, subjects, targets_of
from companion.rules.effects.subjects import is_met
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import Act, Aim, Clause
from companion.rules.outcome import Outcome
from companion.rules.table.state import Task

_NOTHING_WAITS = ev.Waiting(())


def act(outcome: Outcome, clause: Act, task: Task) -> tuple[int, ...]:
    """Carry out a clause whose choices are made, and return the comrades whom it affected."""
    action = meaning(clause.verb).on_comrades
    assert action is not None
    seats = subjects(outcome.table, clause, task)
    return action(outcome, clause, task, seats) if seats else ()


def _aim(outcome: Outcome, clause: Aim, task: Task) -> bool:
    action = meaning(clause.verb).on_targets
    assert action is not None
    indexes = [i for i in targets_of(outcome.table, clause) if clause.every or i == task.picks[0]]
    return action(outcome, clause, task, tuple(indexes))


def _carry_out(outcome: Outcome, clause: Clause, task: Task) -> tuple[int, ...]:
    if clause.up_to and isinstance(clause, Act | Aim):
        clause, task = replace(clause, amount=task.picks[-1]), task._replace(picks=task.picks[:-1])
    they = act(outcome, clause, task) if isinstance(clause, Act) else ()
    if not (they or (isinstance(clause, Aim) and _aim(outcome, clause, task))):
        outcome.add(ev.Fizzled(task.code))
    return they


def run(outcome: Outcome, task: Task) -> Question | None:
    """Take a task as far as it goes, and return what it must then be told, if anything.

    The table's own `tasks` are left as they were. `proceed` keeps those up to date.
    """
    effect = outcome.table.cards[task.code].effect
    clauses = effect.clauses
    while task.clause < len(clauses):
        table, clause = outcome.table, clauses[task.clause]
        if table.winners:
            break
        if not table.hp[task.actor]:
            outcome.add(ev.Dropped(task.code, task.actor))
            break
        if task.held:
            task = task._replace(held=tuple(filter(table.hp.__getitem__, task.held)))
            if task.held:
                return Question(Ask.ANSWER, (0,), task)
        they: tuple[int, ...] = ()
        following = task.clause + 1 + clause.either
        if clause.condition and not (task.picks or is_met(table, clause.condition, task)):
            outcome.add(ev.Unmet(task.code, task.clause))
            they = task.they
        elif task.clause not in effect.handed or (task.they and table.hp[task.they[0]]):
            while (question := question_for(table, task, clause)) and question.options:
                if len(question.options) > 1:
                    return question
                task = task.told(question.options[0])
            if question:
                outcome.add(ev.Fizzled(task.code))
            elif clause.either and not task.sided:
                side = task.picks[0]
                chosen = task.clause + side
                task = Task(task.code, task.actor, chosen, (), task.they, task.cause, not side)
                continue
            else:
                they = _carry_out(outcome, clause, task)
        if following >= len(clauses):
            break
        task = Task(task.code, task.actor, following, (), they, task.cause)
    return None


def _is_answered(task: Task, answer: Task) -> bool:
    return task.actor == answer.cause and not (task.clause or task.picks)


def proceed(outcome: Outcome, tasks: tuple[Task, ...]) -> None:
    """Work through these tasks, last first, until one waits for a choice or none is left."""
    while tasks:
        task, tasks, before = tasks[-1], tasks[:-1], len(outcome.events)
        asked = run(outcome, task)
        stopped = tasks and ev.Stopped in map(type, outcome.events[before:])
        if stopped and _is_answered(tasks[-1], task):
            tasks = tasks[:-1]
        if asked:
            tasks = (*tasks, asked.task)
            break
    if tasks != outcome.table.tasks:
        outcome.add(ev.Waiting(tasks) if tasks else _NOTHING_WAITS)
