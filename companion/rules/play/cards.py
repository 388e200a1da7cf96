"""Commands that name a card which the table knows."""

import random

from companion.errors import RefusedError
from companion.rules import events as ev
from companion.rules.effects.choices import question
from companion.rules.effects.perform import proceed
from companion.rules.effects.subjects import lay
from companion.rules.effects.triggers import who_may_answer
from companion.rules.effects.vocabulary import ACTION_KINDS, Kind, Limit, Rule
from companion.rules.outcome import MAX_DURABILITY, Outcome
from companion.rules.play import checks
from companion.rules.table.memo import made
from companion.rules.table.setup import clean_name
from companion.rules.table.state import ABILITY, Gear, Source, Table, Task

MAX_GEAR = 12
MAX_WAITING = 20


def begin_reveals(outcome: Outcome) -> None:
    if not outcome.table.announced:
        outcome.add(ev.RevealsBegan(outcome.table.clockwise(outcome.table.initiative)))


def nobody_has_revealed(table: Table) -> bool:
    if not table.announced:
        return True
    died_after_revealing = any(fall.round == table.round and fall.revealed for fall in table.falls)
    return not died_after_revealing and table.to_reveal[:1] == table.clockwise(table.opener)[:1]


def hand_initiative(outcome: Outcome, seat: int, before: Table) -> None:
    """If nobody had revealed before this correction, the reveals start from the new holder."""
    outcome.add(ev.InitiativeTaken(seat))
    if before.announced and nobody_has_revealed(before):
        outcome.add(ev.RevealsBegan(outcome.table.clockwise(seat)))


def drop_waiting(outcome: Outcome, keep: int = 0) -> None:
    """Give up the waiting cards, all but the first `keep`."""
    tasks = outcome.table.tasks
    if len(tasks) > keep:
        for task in reversed(tasks[keep:]):
            outcome.add(ev.Dropped(task.code, task.actor))
        proceed(outcome, tasks[:keep])


def announce(outcome: Outcome, code: str | None) -> None:
    table = outcome.table
    pile = list(table.setup.assaults)
    if not pile:
        raise RefusedError("This game has no Assault cards. Tap under a position to lay a target.")
    if code is None or len(table.discards) >= len(pile):  # Otherwise what is left is no matter.
        for discarded in table.discards:
            if discarded in pile:
                pile.remove(discarded)
    if not pile:
        outcome.add(ev.Reshuffled())
        pile = list(table.setup.assaults)
    drawn = code is None
    if code is None:
        # The same table always draws the same card, so undoing a draw is no way to get another.
        seed = (table.setup.seed * 100_003 + table.round) * 10_007 + len(pile)
        code = pile[int(random.Random(seed).random() * len(pile))]
    lay_assault(outcome, code, drawn=drawn)


def lay_assault(outcome: Outcome, code: str, *, drawn: bool) -> None:
    table = outcome.table
    shots = checks.card(table, code, Kind.ASSAULT).effect.shots
    targets = tuple([lay(table.line, table.holder, shot) for shot in shots])
    outcome.add(ev.Announced(code, targets, drawn))
    begin_reveals(outcome)


def has_room(table: Table, seat: int) -> bool:
    return len(table.gear) < MAX_GEAR or sum(gear.seat == seat for gear in table.gear) < MAX_GEAR


def equip(
    outcome: Outcome, seat: int, durability: int, label: str = "", code: str | None = None
) -> None:
    table = outcome.table
    if not has_room(table, seat):
        raise RefusedError("A comrade can carry {most} pieces of equipment at most.", most=MAX_GEAR)
    checks.within(durability, 1, MAX_DURABILITY)
    label = clean_name(label) if label.strip() else ""
    outcome.add(ev.Equipped(Gear(table.last_gear_id + 1, seat, durability, code, label)))


def _begin(outcome: Outcome, task: Task) -> None:
    if len(outcome.table.tasks) >= MAX_WAITING:
        raise RefusedError("Too many cards wait for a choice. Finish those first.")
    tasks = outcome.table.tasks
    if tasks and tasks[-1].held and task.code in outcome.table.setup.index.answers:
        event = tasks[-1]._replace(held=())  # It gets one answer, and happens after that.
        tasks, task = (*tasks[:-1], event), task._replace(cause=event.actor)
    proceed(outcome, (*tasks, task))


def leave_unanswered(outcome: Outcome, still_to_ask: tuple[int, ...] = ()) -> None:
    """The event that was held happens, once nobody is left to ask."""
    *others, event = outcome.table.tasks
    proceed(outcome, (*others, event._replace(held=still_to_ask)))


def _take_effect(outcome: Outcome, seat: int, rule: Rule) -> None:
    if rule.kind is not Kind.EQUIPMENT:
        _begin(outcome, made(Task, rule.code, seat))
    elif outcome.table.deal and not has_room(outcome.table, seat):
        outcome.add(ev.Fizzled(rule.code))  # A refusal would leave the game with no next step.
    else:
        equip(outcome, seat, rule.durability, code=rule.code)


def reveal(outcome: Outcome, code: str | None) -> None:
    """The next face-down card turns over. With no code, the referee enters what it does."""
    rule = None if code is None else checks.card(outcome.table, code, *ACTION_KINDS)
    drop_waiting(outcome)
    begin_reveals(outcome)
    if not outcome.table.to_reveal:
        raise RefusedError("Everyone has revealed. Impact comes next.")
    seat = outcome.table.to_reveal[0]
    outcome.add(made(ev.Revealed, seat, code))
    if rule and rule.kind is not Kind.EVENT:
        _take_effect(outcome, seat, rule)


def play(outcome: Outcome, seat: int, code: str) -> None:
    rule = checks.card(outcome.table, code, *ACTION_KINDS)
    outcome.add(made(ev.Played, checks.alive(outcome.table, seat), code))
    if outcome.table.setup.index.answers and code in outcome.table.setup.events:
        _begin(outcome, Task(code, seat, held=who_may_answer(outcome.table, seat)))
    else:
        _take_effect(outcome, seat, rule)


def use(outcome: Outcome, source: Source) -> None:
    """Use an ability or equipment. Whether it was on offer is the referee's business."""
    table = outcome.table
    checks.alive(table, source.seat)
    gear = None if source.gear == ABILITY else checks.gear(table, source.gear)
    rule = table.rule_of(source)
    if (gear.seat != source.seat) if gear else (rule is None or rule.effect.extra_hp):
        raise RefusedError("{name} has nothing like that to use.", name=table.names[source.seat])
    causes = [prompt.cause for prompt in table.prompts if prompt.source == source]
    outcome.add(ev.Used(source, rule is not None and rule.effect.limit is Limit.GAME))
    if gear:
        outcome.wear(gear, -1)
    if rule:
        _begin(outcome, Task(rule.code, source.seat, cause=causes[0] if causes else None))


def choose(outcome: Outcome, option: int) -> None:
    asked = question(outcome.table)
    if asked is None:
        raise RefusedError("No card is waiting for a choice.")
    if option not in asked.options:
        raise RefusedError("That is not one of the card's choices.")
    if asked.task.held:
        leave_unanswered(outcome)
    else:
        proceed(outcome, (*outcome.table.tasks[:-1], asked.task.told(option)))
