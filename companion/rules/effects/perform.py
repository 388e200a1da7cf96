"""Carries out a card's clauses, and stops wherever its player has a real choice."""

from companion.rules import events as ev
from companion.rules.effects.choices import question_for, subjects, targets_of
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import Act, Aim
from companion.rules.outcome import Outcome
from companion.rules.table.state import Task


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


def _run(outcome: Outcome, task: Task) -> Task | None:
    """Take a task as far as it goes. Returns it if it has to wait for a choice."""
    clauses = outcome.table.setup.cards[task.code].effect.clauses
    for clause in clauses[task.clause :]:
        table = outcome.table
        if table.winners:
            break
        if not table.hp[task.actor]:
            outcome.add(ev.Dropped(task.code, task.actor))
            break
        while (question := question_for(table, task, clause)) and question.options:
            if len(question.options) > 1:
                return task
            task = task.told(question.options[0])
        they: tuple[int, ...] = ()
        if question is None and isinstance(clause, Act):
            they = act(outcome, clause, task)
        aimed = question is None and isinstance(clause, Aim) and _aim(outcome, clause, task)
        if not (they or aimed):
            outcome.add(ev.Fizzled(task.code))
        if task.clause + 1 < len(clauses):
            task = Task(task.code, task.actor, task.clause + 1, (), they, task.cause)
    return None


def proceed(outcome: Outcome, tasks: tuple[Task, ...]) -> None:
    """Work through these tasks, last first, until one waits for a choice or none is left."""
    while tasks:
        waiting = _run(outcome, tasks[-1])
        tasks = tasks[:-1]
        if waiting:
            tasks = (*tasks, waiting)
            break
    if tasks != outcome.table.tasks:
        outcome.add(ev.Waiting(tasks))
