"""The cards that take part in a step of a game."""

from collections.abc import Iterable, Iterator

from companion.deck.model import Card, Deck, Kind
from companion.explain.story.beat import Namer
from companion.locale import translator
from companion.rules import events as ev
from companion.rules.table.state import ABILITY, Source, Table


def _codes(event: ev.Event, table: Table) -> Iterator[str | None]:
    """Of the cards that everybody sees at work in this event. A card laid or drawn is not."""
    match event:
        case ev.Played() | ev.Revealed() | ev.Announced() | ev.NoteShown():
            yield event.code
        case ev.Unmet() | ev.Fizzled() | ev.Dropped():
            yield event.code
        case ev.Equipped() | ev.Worn() | ev.Stolen():
            yield event.gear.code
        case ev.Struck() | ev.AssaultCancelled() | ev.TargetSet() | ev.AssaultWritten():
            yield table.assault
        case ev.AssaultLaid():
            yield event.apply(table).assault
        case ev.Waiting():
            yield from (task.code for task in (*table.tasks, *event.tasks))


def _source(event: ev.Event) -> Source | None:
    """The ability or the equipment that this event uses or offers."""
    match event:
        case ev.Used(source):
            return source
        case ev.Prompted(prompt):
            return prompt.source
        case ev.AbilityMarked(seat) | ev.Entered(int(seat), by_ability=True):
            return Source(seat)
    return None


def cards_involved(table: Table, events: Iterable[ev.Event], deck: Deck | None) -> list[Card]:
    """The cards played, revealed or used in these events, and the Assault if they concern it.

    An ability brings its character. A card that the game has learnt has no code.
    """
    found: list[Card | None] = []
    for event in events:
        namer, codes = Namer(table, deck, translator()), list(_codes(event, table))
        source = _source(event)
        if source and source.gear == ABILITY:
            seat = table.seats[source.seat]
            codes.append(seat.ability)
            if deck and deck.characters:
                found.append(namer.character(source.seat).line)
            elif seat.title:
                found.append(Card(Kind.LINE, seat.title))
        elif source and (gear := table.find_gear(source.gear)):
            codes.append(gear.code)
        found += [namer.find_card(code) for code in codes if code]
        table = event.apply(table)
    return list(dict.fromkeys(filter(None, found)))
