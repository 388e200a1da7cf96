"""The names that were typed at earlier tables, to be offered again."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import zip_longest
from typing import NamedTuple

from companion.errors import WordedError
from companion.service.setup.seating import made_up_names
from companion.store.model import Summary
from companion.store.tables import open_store

_TABLES = 40
_NAMES = 40


class Regulars(NamedTuple):
    """Each list begins with the latest table's, in the order of its seats."""

    players: list[str]
    titles: list[str]


def _once_each(names: Iterable[str]) -> list[str]:
    spellings: dict[str, str] = {}
    for name in filter(None, names):
        spellings.setdefault(name.casefold(), name)
    return list(spellings.values())[:_NAMES]


def _character_names(table: Summary) -> set[str]:
    deck = None
    with suppress(WordedError):  # A damaged table must not hide the others.
        deck = open_store().load(table.id).deck if table.deck else None
    return made_up_names(deck)


def people(tables: Sequence[Summary]) -> dict[str, list[str]]:
    """By table: its players, without the seats that were left nameless."""
    latest = {table.deck: table for table in reversed(tables)}
    made_up = {deck: _character_names(table) for deck, table in latest.items()}
    return {
        table.id: [
            name
            for name, title in zip_longest(table.names, table.titles)
            if name != title and name not in made_up[table.deck]
        ]
        for table in tables
    }


def regulars(tables: Sequence[Summary]) -> Regulars:
    """From the first of these tables. Bots and the sample game's players are nobody's friends."""
    real = [table for table in tables if not (table.sample or table.bots or table.damaged)][
        :_TABLES
    ]
    return Regulars(
        _once_each(name for names in people(real).values() for name in names),
        _once_each(title for table in real for title in table.titles),
    )
