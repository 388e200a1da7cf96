"""Which cards of a deck are printed, and how many of each."""

import difflib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.deck import builtin, wording
from companion.deck.box import Draft
from companion.deck.editions import earlier_titles, illustrated
from companion.deck.importing import terms
from companion.deck.model import Card, Deck, Kind
from companion.locale import N_, Translator, languages, translator
from companion.printing.design import Designer
from companion.printing.options import PrintError, PrintOptions
from companion.rules.effects.vocabulary import ACTION_KINDS, PLAYED_KINDS

_ACTION_NAMES = ("action", "actions", "azione", "azioni")
_COPIES = re.compile(r"(.+):\s*([1-9]\d{0,3})")
_MOST_CLAUSES = 6


def parse_kinds(names: Sequence[str]) -> tuple[Kind, ...]:
    """Kinds by any name that a deck file may use. `action` is all three action kinds."""
    kinds: list[Kind] = []
    for name in names:
        if kind := terms.kind_named(name):
            kinds.append(kind)
        elif terms.key(name) in _ACTION_NAMES:
            kinds += [kind for kind in Kind if kind in ACTION_KINDS]
        else:
            raise PrintError(
                "“{kind}” is not a kind of card. Choose from: {kinds}.",
                kind=name,
                kinds=", ".join(kind.value for kind in Kind),
            )
    return tuple(dict.fromkeys(kinds))


def own_cards(draft: Draft) -> list[Card]:
    """The maker's own cards, as they lie in the box."""
    return [card for card in draft.box.cards if card.code in draft.own.by_code]


def whole_box(draft: Draft, options: PrintOptions) -> Draft:
    """The deck that the job prints from. Starter's rest is a part of Standard Issue."""
    if not options.rest:
        return draft
    if draft.box.cards not in (builtin.builtin_deck().cards, builtin.starter_deck().cards):
        raise PrintError("Only Standard Issue has a rest to print after Starter.")
    return Draft(builtin.builtin_deck())


def boxed_cards(draft: Draft, options: PrintOptions) -> list[Card]:
    """The cards that the tuck box must hold. The rest after Starter shares a box with Starter."""
    cards = own_cards(draft) if options.own_cards else draft.box.cards
    return [card for card in cards if card.kind in PLAYED_KINDS or not options.tablet]


def printed_cards(draft: Draft, options: PrintOptions) -> list[Card]:
    """The cards that are printed unless some are singled out, each with its copies to print."""
    cards = boxed_cards(whole_box(draft, options), options)
    if not options.rest:
        return cards
    printed = Counter({card.code: card.count for card in builtin.starter_deck().cards})
    return [replace(c, count=n) for c in cards if (n := c.count - printed[c.code])]


def titles(card: Card) -> list[str]:
    """What the card is called in each language."""
    return list(dict.fromkeys(wording.title(card, translator(code)) for code in languages()))


def choose(
    deck: Deck, among: Sequence[Card], only: Sequence[str], kinds: Sequence[Kind], own: bool = True
) -> list[tuple[Card, int]]:
    """Of these cards of the deck, those named or of these kinds, or else all, with their copies.

    `own` says that they are the deck's own cards, for the error about a card that is not.
    """
    if not only and not kinds:
        return [(card, card.count) for card in among]
    wanted = dict(_Names(deck, among, own).read(only)) if only else {}
    return [
        (card, wanted.get(card.code, card.count))
        for card in among
        if card.code in wanted or card.kind in kinds
    ]


class _Names:
    """Finds cards by code, or by title in any language, whatever its case and punctuation."""

    def __init__(self, deck: Deck, among: Sequence[Card], own: bool) -> None:
        self._not_offered = (
            N_("“{name}” is not one of the deck's own cards.")
            if own
            else N_("“{name}” is not among the cards that you chose to print.")
        )
        self._offered = {card.code: card.count for card in among}
        self._codes = {card.code.upper(): card for card in deck.cards}
        self._titles: dict[str, dict[str, Card]] = {}
        for card in deck.cards:
            for title in (*titles(card), *earlier_titles(card)):
                self._titles.setdefault(_key(title), {})[card.code] = card

    def read(self, items: Sequence[str]) -> Iterator[tuple[str, int]]:
        """Codes and their copies. A title that has commas arrives as several items."""
        start = 0
        while start < len(items):
            for end in range(min(len(items), start + _MOST_CLAUSES), start, -1):
                if found := self._entry(", ".join(items[start:end])):
                    yield found
                    break
            else:
                spaced = [self._entry(word, by_title=False) for word in items[start].split()]
                if not all(spaced):
                    raise self._unknown(items[start], spaced)
                yield from filter(None, spaced)
            start = end

    def _entry(self, text: str, by_title: bool = True) -> tuple[str, int] | None:
        readings = [(text, 0)]
        if match := _COPIES.fullmatch(text):  # "Wave:2" is two of Wave before it is Wave 2.
            readings.insert(text.upper() in self._codes, (match[1].strip(), int(match[2])))
        for name, copies in readings:
            card = self._codes.get(name.upper()) or (self._titled(name) if by_title else None)
            if card and card.code not in self._offered:
                raise PrintError(self._not_offered, name=name)
            if card:
                return card.code, copies or self._offered[card.code]
        return None

    def _titled(self, title: str) -> Card | None:
        cards = list(self._titles.get(_key(title), {}).values())
        cards = [card for card in cards if card.code in self._offered] or cards[:1]
        cards = [card for card in cards if title in titles(card)] or cards
        if len(cards) > 1:
            raise PrintError(
                "Several cards are called “{title}”. Give one of their codes: {codes}.",
                title=title,
                codes=", ".join(card.code for card in cards[:20]),
            )
        return cards[0] if cards else None

    def _unknown(self, item: str, spaced: Sequence[object]) -> PrintError:
        if any(spaced):
            item = item.split()[spaced.index(None)]
        name = match[1] if (match := _COPIES.fullmatch(item)) else item
        known = {code.casefold(): card.code for code, card in self._codes.items()}
        known |= {t.casefold(): t for card in self._codes.values() for t in titles(card)}
        close = [known[key] for key in difflib.get_close_matches(name.casefold(), known, 1)]
        if " " in name or (name != name.upper() and name.isalpha()):
            error = PrintError("No card has the title “{title}”.", title=item)
        else:
            error = PrintError("No card has the code “{code}”.", code=item)
        if close:
            return PrintError("{error} Did you mean {other}?", error=error, other=close[0])
        return error


def _key(title: str) -> str:
    return terms.key(title) or title.strip()


def changed(
    chosen: list[tuple[Card, int]], deck: Deck, earlier: Deck, tr: Translator
) -> list[tuple[Card, int]]:
    """The copies that someone who has printed the earlier deck still lacks.

    The scenes that our own boxes have gained since are no reason to print their cards again.
    """
    before, now = Designer(earlier, tr), Designer(deck, tr)
    owned: Counter[object] = Counter()
    for card, staged in zip(earlier.cards, illustrated(earlier).cards, strict=True):
        for look in {before.face(card), before.face(staged)}:
            owned[look, before.back_of(card)] += card.count
    lacking = [
        (card, min(copies, card.count - owned[now.face(card), now.back_of(card)]))
        for card, copies in chosen
    ]
    return [(card, copies) for card, copies in lacking if copies > 0]
