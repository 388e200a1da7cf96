"""The words that only some decks use: the readings that they need, and their part in a story."""

from collections.abc import Callable, Sequence

from companion.deck.effect_words import clause_words, condition_words
from companion.explain.manual import reasons
from companion.explain.manual.reasons import Reason
from companion.explain.story.beat import Beat, Namer
from companion.rules import events as ev
from companion.rules.effects.choices import asks
from companion.rules.effects.vocabulary import Act, Kind, Rule, Shot, Trigger, Verb
from companion.rules.table.state import Table, Task
from companion.rules.table.targets import Shape


def _says(verb: Verb) -> Callable[[Rule], bool]:
    return lambda card: any(isinstance(c, Act) and c.verb is verb for c in card.effect.clauses)


def _takes_oldest(card: Rule) -> bool:
    return card.kind is Kind.ASSAULT and any(map(asks, card.effect.clauses))


_NEEDED: dict[Reason, Callable[[Rule], bool]] = {
    reasons.STEALING: _says(Verb.STEAL),
    reasons.ANSWERS: lambda card: card.effect.trigger is Trigger.EVENT,
    reasons.UP_TO: lambda card: any(clause.up_to for clause in card.effect.clauses),
    reasons.EITHER_OR: lambda card: any(clause.either for clause in card.effect.clauses),
    reasons.CONDITIONS: lambda card: any(clause.condition for clause in card.effect.clauses),
    reasons.PIERCING: lambda card: any(shot.shape is Shape.PIERCING for shot in card.effect.shots),
    reasons.ROUND_START: lambda card: card.effect.trigger is Trigger.ROUND_STARTS,
    reasons.REVERSING: _says(Verb.REVERSE),
    reasons.VICTIMS_CHOICE: _says(Verb.CHOOSES),
    reasons.OLDEST_PIECE: _takes_oldest,
}
OPTIONAL = tuple(_NEEDED)


def readings_for(cards: Sequence[Rule]) -> tuple[Reason, ...]:
    """Those of `OPTIONAL` that these cards need."""
    return tuple(reason for reason, needs in _NEEDED.items() if any(map(needs, cards)))


def readings_of_play(card: Rule) -> tuple[Reason, ...]:
    """Those to cite as a card is played. The others are cited by the step that they explain."""
    later = (reasons.STEALING, reasons.REVERSING)
    return tuple(reason for reason in readings_for([card]) if reason not in later)


def readings_of_wear(table: Table) -> tuple[Reason, ...]:
    """Those to cite when equipment loses or gains durability."""
    chosen = table.struck and table.assault and _takes_oldest(table.cards[table.assault])
    return (reasons.EQUIPMENT, reasons.OLDEST_PIECE) if chosen else (reasons.EQUIPMENT,)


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
    condition = namer.table.cards[event.code].effect.clauses[event.clause].condition
    said = condition_words(condition, tr) if condition else ""
    text = tr(
        "Part of {card} is skipped: it says “{condition}”.",
        card=namer.card(event.code),
        condition=said,
    )
    return Beat(text, (reasons.CONDITIONS,))


def asking_words(task: Task, namer: Namer, side: int = 0) -> str:
    """A waiting card's clause, or the other side of its either/or, as said to whoever chooses."""
    rule = namer.table.cards[task.code]
    clause = rule.effect.clauses[task.clause + side]
    assert not isinstance(clause, Shot)
    player = namer.name(task.actor) if task.clause in rule.effect.handed else ""
    return clause_words(clause, rule.kind, namer.tr, player)


def side_words(task: Task, side: int, namer: Namer) -> str:
    return asking_words(task, namer, side).removesuffix(".")
