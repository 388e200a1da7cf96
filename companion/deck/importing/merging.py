"""A three-way merge of cards: as last imported, as saved now, and as the file has them now.

What only the editor changed is kept. Where the file changed too, the file wins.
"""

from collections import defaultdict
from collections.abc import Callable, Collection, Hashable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from operator import attrgetter

from companion.deck.box import with_codes
from companion.deck.editing.changes import effect_as
from companion.deck.model import NOBODY, Card, Kind

_FRAMING = ("whole_card", "bleed", "image_original", "image_crop")
"""These describe a card's picture, and so come from wherever the picture does."""
_PICTURES = frozenset(("image", "back"))
PARTS = {
    each.name: (each.name, *_FRAMING) if each.name == "image" else (each.name,)
    for each in fields(Card)
    if each.name not in _FRAMING
}
"""The fields that are merged as one, by the name of the first."""
_LIKENESSES: tuple[Callable[[Card], Hashable], ...] = (
    lambda card: (card.code.casefold(), card.title.casefold()),
    lambda card: (card.kind, card.title.casefold()),
    lambda card: card.code.casefold(),
    lambda card: card.title.casefold(),
    lambda card: (card.kind, card.text, card.effect) if card.text or card.effect else None,
    lambda card: card.image or None,
)
"""What makes two cards versions of one, the surest first. A made-up code changes with the title."""

Parts = list[tuple[Card, list[str]]]
"""Cards, each with the names of some of its `PARTS`."""


@dataclass
class Merge:
    cards: list[Card] = field(default_factory=list)
    origins: list[str] = field(default_factory=list)
    """For each of the cards, its code in the file. Empty if the file does not have it."""
    base: list[Card] = field(default_factory=list)
    """For the next merge: the file's cards, with the earlier pictures that did not come again."""
    added: list[Card] = field(default_factory=list)
    """Made in the editor, and kept."""
    deleted: list[Card] = field(default_factory=list)
    """Deleted in the editor, and still left out."""
    kept: Parts = field(default_factory=list)
    overwritten: Parts = field(default_factory=list)
    dropped: list[Card] = field(default_factory=list)
    """Saved, but no longer in the file."""
    returned: list[Card] = field(default_factory=list)
    """Deleted in the editor, but changed in the file since."""


def paired(cards: Sequence[Card], others: Sequence[Card]) -> dict[str, Card]:
    """The other version of each card that has one beyond doubt, by the card's code."""
    pairs: dict[str, Card] = {}
    for likeness in _LIKENESSES:
        taken = {other.code for other in pairs.values()}
        groups: dict[Hashable, tuple[list[Card], list[Card]]] = defaultdict(lambda: ([], []))
        for card in (card for card in cards if card.code not in pairs):
            groups[likeness(card)][0].append(card)
        for other in (other for other in others if other.code not in taken):
            groups[likeness(other)][1].append(other)
        for key, (these, those) in groups.items():
            if key is not None and len(these) == len(those) == 1:
                pairs[these[0].code] = those[0]
    return pairs


def _taking(card: Card, parts: Collection[str], other: Card) -> Card:
    return replace(card, **{name: getattr(other, name) for part in parts for name in PARTS[part]})


def _differing(card: Card, other: Card) -> list[str]:
    return [
        part
        for part, names in PARTS.items()
        if attrgetter(*names)(card) != attrgetter(*names)(other)
    ]


def _merged(
    base: Card | None,
    saved: Card,
    new: Card,
    in_file: Collection[str],
    silent: Collection[str],
    merge: Merge,
) -> Card:
    """`in_file` has the parts that the file has changed since the `base`.

    Without a base, whatever the saved card has may be the editor's work.
    """
    differing = _differing(saved, new)
    if base is None:
        blank = Card(saved.kind, "")
        unset = [part for part in _PICTURES if not getattr(new, part)]
        edited = {*_differing(saved, blank), "kind"} - {"code"}
        kept = [part for part in differing if part in edited and part in {*silent, *unset}]
    else:
        edited = set(_differing(base, saved))
        kept = [part for part in differing if part not in in_file]
    card = _taking(new, kept, saved)
    if card.effect != effect_as(card.effect, card.kind):  # The two changes do not go together.
        kept = [part for part in kept if part not in ("kind", "effect", "code")]
        card = _taking(new, kept, saved)
    if kept:
        merge.kept.append((card, kept))
    if overwritten := [part for part in differing if part in edited and part not in kept]:
        merge.overwritten.append((saved, overwritten))
    return card


def _with_codes_apart(merge: Merge, renamed: Mapping[str, str]) -> list[Card]:
    """A code from the editor gives way to the file's. Abilities follow their characters' codes."""
    rows = list(zip(merge.cards, merge.origins, strict=True))
    taken = {card.code.casefold() for card, origin in rows if card.code == origin}
    cards = [
        replace(card, code="") if card.code != origin and card.code.casefold() in taken else card
        for card, origin in rows
    ]
    cards = with_codes(cards)
    now = {origin: card.code for card, origin in zip(cards, merge.origins, strict=True) if origin}
    codes = now | {old: now[new] for old, new in renamed.items() if new in now and old not in now}
    return [
        replace(card, character=codes.get(card.character, card.character))
        if card.kind is Kind.ABILITY and card.character not in ("", NOBODY)
        else card
        for card in cards
    ]


def merge_cards(
    base: Sequence[Card] | None,
    saved: Sequence[Card],
    new: Sequence[Card],
    silent: Mapping[str, Collection[str]],
) -> Merge:
    """The file's cards in its order, and then those that were made in the editor.

    `silent` has the parts of which the file says nothing, by the code of the file's card. With no
    `base`, a card that the file lacks cannot be told from one that it has dropped, and so goes.
    """
    merge = Merge()
    earlier, edited = paired(new, base or ()), paired(base or (), saved)
    imported = {card.code for card in edited.values()}
    others = [card for card in saved if card.code not in imported]
    met = paired([card for card in new if card.code not in earlier], others)
    renamed = {}
    for card in new:
        was = earlier.get(card.code)
        merge.base.append(_taking(card, _PICTURES & {*silent[card.code]}, was) if was else card)
        in_file = _differing(was, merge.base[-1]) if was else []
        mine = edited.get(was.code) if was else met.get(card.code)
        if was and not mine:
            if set(in_file) <= {"code"}:
                merge.deleted.append(card)
                continue
            merge.returned.append(card)
        result = _merged(was, mine, card, in_file, silent[card.code], merge) if mine else card
        merge.cards.append(result)
        merge.origins.append(card.code)
        if mine:
            renamed[mine.code] = card.code
    for card in (card for card in saved if card.code not in renamed):
        (merge.dropped if base is None or card.code in imported else merge.added).append(card)
    merge.cards += merge.added
    merge.origins += [""] * len(merge.added)
    merge.cards = _with_codes_apart(merge, renamed)
    return merge
