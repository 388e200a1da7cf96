"""Carries out a card's clauses, and stops wherever its player has a real choice."""

from companion.rules import events as ev
from companion.rules.assault import Shape, Target
from companion.rules.choices import DIRECTIONS, question_for, subjects, turnable
from companion.rules.effects import CHOSEN, GROUPS, MOVES, Act, Aim, Verb, Who
from companion.rules.line import Direction
from companion.rules.setup import MAX_HP
from companion.rules.subjects import named
from companion.rules.table import Task
from companion.rules.turn import Turn


def _direction(clause: Act | Aim, task: Task) -> Direction:
    return DIRECTIONS[task.picks[-1]] if clause.verb is Verb.MOVE else Direction(clause.verb.value)


def _changed(target: Target, clause: Aim, task: Task, length: int) -> Target | None:
    if clause.verb in MOVES:
        position = target.position + _direction(clause, task).sign * clause.amount
        return target._replace(position=max(min(position, max(length, target.position)), 1))
    if clause.verb is Verb.TURN:
        return target._replace(direction=target.direction.opposite)
    if clause.verb is Verb.CANCEL:
        return None
    delta = clause.amount if clause.verb is Verb.STRONGER else -clause.amount
    side = target.side + delta if target.shape is Shape.EXPLOSIVE else 0
    return target._replace(
        damage=min(max(target.damage + delta, 0), MAX_HP), side=min(max(side, 0), MAX_HP)
    )


def _aim(turn: Turn, clause: Aim, task: Task) -> bool:
    table = turn.table
    if clause.every and clause.verb is Verb.CANCEL and (table.assault or table.targets):
        turn.add(ev.AssaultCancelled())
        return True
    indexes = [i for i in turnable(table, clause) if clause.every or i == task.picks[0]]
    for index in indexes:
        turn.add(ev.TargetSet(index, _changed(table.targets[index], clause, task, len(table.line))))
    return bool(indexes)


def _swap(turn: Turn, clause: Act, task: Task, seat: int) -> bool:
    if clause.partner is Who.GAP or clause.partner is None:
        turn.exchange(seat, None)
        return True
    partners = (
        task.picks[-1:] if clause.partner in CHOSEN else named(turn.table, clause.partner, task)
    )
    if not partners or partners[0] == seat or not turn.table.hp[partners[0]]:
        return False
    turn.exchange(seat, partners[0])
    return True


def _wear(turn: Turn, clause: Act, task: Task) -> tuple[int, ...]:
    if clause.who in GROUPS:
        owners = named(turn.table, clause.who, task)
        pieces = [gear for gear in turn.table.gear if gear.seat in owners]
    else:
        pieces = [gear for gear in turn.table.gear if gear.id == task.picks[0]]
    for gear in pieces:
        turn.wear(gear, clause.amount if clause.verb is Verb.REPAIR else -clause.amount)
    return tuple(gear.seat for gear in pieces)


def _guard(turn: Turn, clause: Act, seat: int) -> None:
    delta = -clause.amount if clause.verb is Verb.EXPOSED else clause.amount
    armour = max(min(turn.table.armour[seat] + delta, MAX_HP), -MAX_HP)
    unhittable = clause.verb is Verb.UNHITTABLE or seat in turn.table.unhittable
    turn.add(ev.Guarded(seat, armour, unhittable))


def act(turn: Turn, clause: Act, task: Task) -> tuple[int, ...]:
    """Carry out a clause whose choices are made, and return the comrades whom it affected."""
    verb = clause.verb
    if verb is Verb.BREAK or verb is Verb.REPAIR:
        return _wear(turn, clause, task)
    seats = subjects(turn.table, clause, task)
    if verb is Verb.CANCEL:
        seats = tuple([seat for seat in seats if seat in turn.table.to_reveal])
    if not seats:
        return ()
    match verb:
        case Verb.FORWARD | Verb.BACK | Verb.MOVE:
            direction = _direction(clause, task)
            for seat in seats if direction is Direction.FORWARD else reversed(seats):
                turn.move(seat, direction, clause.amount)
        case Verb.SWAP:
            return seats[:1] if _swap(turn, clause, task, seats[0]) else ()
        case Verb.DAMAGE:
            turn.change_hp(seats, -clause.amount)
        case Verb.HEAL:
            turn.change_hp(seats, clause.amount, capped=True)
        case Verb.ARMOUR | Verb.EXPOSED | Verb.UNHITTABLE:
            for seat in seats:
                _guard(turn, clause, seat)
        case Verb.INITIATIVE:
            turn.add(ev.InitiativeTaken(seats[0]))
        case Verb.DRAW | Verb.DISCARD:
            turn.add(ev.Instructed(seats, verb, clause.amount))
        case Verb.CANCEL:
            turn.add(ev.Cancelled(seats))
    return seats


def _run(turn: Turn, task: Task) -> Task | None:
    """Take a task as far as it goes. Returns it if it has to wait for a choice."""
    clauses = turn.table.setup.cards[task.code].effect.clauses
    while task.clause < len(clauses) and not turn.table.winners:
        if not turn.table.hp[task.actor]:
            turn.add(ev.Dropped(task.code, task.actor))
            break
        clause = clauses[task.clause]
        question = question_for(turn.table, task)
        they: tuple[int, ...] = ()
        done = False
        if question is None:
            if isinstance(clause, Act):
                they = act(turn, clause, task)
                done = bool(they)
            elif isinstance(clause, Aim):
                done = _aim(turn, clause, task)
        elif len(question.options) > 1:
            return task
        elif question.options:
            task = task.told(question.options[0])
            continue
        if not done:
            turn.add(ev.Fizzled(task.code))
        task = Task(task.code, task.actor, task.clause + 1, (), they, task.cause)
    return None


def proceed(turn: Turn, tasks: tuple[Task, ...]) -> None:
    """Work through these tasks, last first, until one waits for a choice or none is left."""
    while tasks:
        waiting = _run(turn, tasks[-1])
        tasks = tasks[:-1]
        if waiting:
            tasks = (*tasks, waiting)
            break
    if tasks != turn.table.tasks:
        turn.add(ev.Waiting(tasks))
