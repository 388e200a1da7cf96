"""What happened, as outcomes. Class and field names are part of the stored format.

An event carries its result, and `apply` only writes that down. An old game therefore replays the
same after a rule or a card has changed.
"""

# ruff: noqa: F403, F405

from collections.abc import Iterable

from companion.rules.events.cards import *
from companion.rules.events.comrades import *
from companion.rules.events.dealt import *
from companion.rules.events.round import *
from companion.rules.events.variants import *
from companion.rules.table.state import Table

Event = RoundEvent | ComradeEvent | CardEvent | DealtEvent | VariantEvent


def evolve(table: Table, events: Iterable[Event]) -> Table:
    """The table after these events."""
    for event in events:
        table = event.apply(table)
    return table
