"""The words that only some decks use: the readings that they need, and their part in a story."""

from collections.abc import Callable, Iterable

from companion.deck.effect_words import clause_words, condition_words
from companion.explain import reasons
from companion.explain.beat import Beat, Namer
from companion.explain.reasons import Reason
from companion.rules import events as ev
from companion.rules.effects.vocabulary import Act, Effect, Shot, Trigger, Verb
from companion.rules.table.state import Task
from companion.rules.table.targets import Shape


def _says(verb: Verb) -> Callable[[Effect], bool]:
    return lambda effect: any(isinstance(c, Act) and c.verb is verb for c in effect.clauses)


_NEEDED: dict[Reason, Callable[[Effect], bool]] = {
    reasons.STEALING: _says(Verb.STEAL),
    reasons.ANSWERS: lambda effect: effect.trigger is Trigger.EVENT,
    reasons.UP_TO: lambda effect: any(clause.up_to for clause in effect.clauses),
    reasons.EITHER_OR: lambda effect: any(clause.either for clause in effect.clauses),
    reasons.CONDITIONS: lambda effect: any(clause.condition for clause in effect.clauses),
    reasons.PIERCING: lambda effect: any(shot.shape is Shape.PIERCING for shot in effect.shots),
    reasons.ROUND_START: lambda effect: effect.trigger is Trigger.ROUND_STARTS,
    reasons.REVERSING: _says(Verb.REVERSE),
    reasons.VICTIMS_CHOICE: _says(Verb.CHOOSES),
}
OPTIONAL = tuple(_NEEDED)


def readings_for(effects: Iterable[Effect]) -> tuple[Reason, ...]:
    """Those of `OPTIONAL` that these effects need."""
    found = list(effects)
    return tuple(reason for reason, needs in _NEEDED.items() if any(map(needs, found)))


def readings_of_play(effect: Effect) -> tuple[Reason, ...]:
    """Those to cite as a card is played. The others are cited by the step that they explain."""
    later = (reasons.STEALING, reasons.REVERSING)
    return tuple(reason for reason in readings_for([effect]) if reason not in later)


def beat(event: ev.Stolen | ev.Stopped | ev.Unmet, namer: Namer) -> Beat:
    tr = namer.tr
    if isinstance(event, ev.Stolen):
        thief = event.gear.seat
        names = {"name": namer.name(thief), "victim": namer.name(event.victim)}
        text = tr("{name} steals {card} from {victim}.", card=namer.gear(event.gear), **names)
        return Beat(text, (reasons.STEALING,), focus=(thief, event.victim), headline=True)
    if isinstance(event, ev.Stopped):
        text = tr("{name}'s event does nothing.", name=namer.name(event.seat))
        return Beat(text, (reasons.ANSWERS,), focus=(event.seat,), headline=True)
    condition = namer.table.setup.cards[event.code].effect.clauses[event.clause].condition
    said = condition_words(condition, tr) if condition else ""
    text = tr(
        "Part of {card} is skipped: it says “{condition}”.",
        card=namer.card(event.code),
        condition=said,
    )
    return Beat(text, (reasons.CONDITIONS,))


def asking_words(task: Task, namer: Namer, side: int = 0) -> str:
    """A waiting card's clause, or the other side of its either/or, as said to whoever chooses."""
    rule = namer.table.setup.cards[task.code]
    clause = rule.effect.clauses[task.clause + side]
    assert not isinstance(clause, Shot)
    player = namer.name(task.actor) if task.clause in rule.effect.handed else ""
    return clause_words(clause, rule.kind, namer.tr, player)


def side_words(task: Task, side: int, namer: Namer) -> str:
    return asking_words(task, namer, side).removesuffix(".")
