"""Cards that a table learns during a game, besides any deck that it began with."""

import zlib
from collections.abc import Mapping
from typing import NamedTuple

from companion.rules.effects.vocabulary import Effect, Kind, Rule
from companion.rules.table.memo import for_latest

MAX_LEARNT = 500
MAX_NOTE = 300


class LearntCard(NamedTuple):
    rule: Rule
    title: str
    note: str = ""
    """What it does that the app does not know, in the referee's words."""


def learnt_card(
    kind: Kind, title: str, effect: Effect, durability: int = 1, note: str = ""
) -> LearntCard:
    """Its code follows from its kind and title, and is never the code of a deck's card."""
    code = f"~{zlib.crc32(f'{kind} {title.casefold()}'.encode(errors='replace')):08x}"
    return LearntCard(Rule(code, kind, effect, 1, durability), title, note)


@for_latest
def rules_by_code(cards: tuple[LearntCard, ...]) -> Mapping[str, Rule]:
    return {card.rule.code: card.rule for card in cards}
