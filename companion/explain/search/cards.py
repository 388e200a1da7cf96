"""Finds the cards that a query names or describes, in a deck and among our own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from itertools import dropwhile
from typing import NamedTuple

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.editions import earlier_titles
from companion.deck.library import shelf
from companion.deck.model import Card, Deck, Kind
from companion.explain.manual.house import is_same_card
from companion.explain.search.index import Fit, Index, Term, Wording, spells
from companion.explain.search.questions import ABOUT_CARDS, CARD, DOES, FOR_CARDS
from companion.explain.search.terms import Stem, alike, everyone, fillers, stem, stems, words
from companion.locale import Translator
from companion.rules.effects.vocabulary import Act


class DeckCard(NamedTuple):
    card: Card
    deck: Deck
    """The deck that draws it."""
    lacking: bool = False
    """It is one of ours that the searched deck lacks, whose own card may have the same code."""


class FoundCards(NamedTuple):
    cards: list[DeckCard]
    named: list[DeckCard]
    """Those of `cards` that the query names. They come first."""
    wanted: bool
    """The query asks for cards rather than for a rule."""


@cache
def _our_decks(with_characters: bool) -> tuple[Deck, ...]:
    return tuple(
        replace(deck, cards=tuple(c for c in deck.cards if with_characters or not c.is_character))
        for deck in (builtin_deck(), shelf.reinforcements().box)
    )


def searchable(deck: Deck | None) -> list[DeckCard]:
    """A deck's cards, and then ours that it lacks.

    None is the published game, which looks up our cards but shows none of our characters.
    """
    ours = _our_decks(deck is not None)
    own = deck or ours[0]
    found = [DeckCard(card, own) for card in own.cards]
    seen = dict(own.by_code)
    for each in ours:
        for card in each.cards:
            if not (card.code in seen and is_same_card(card, seen[card.code])):
                found.append(DeckCard(card, each, lacking=True))
                seen[card.code] = card
    return found


def _titles(entry: DeckCard, tr: Translator) -> list[str]:
    earlier = earlier_titles(entry.card) if tr.language == "it" else []
    return [entry.card.code, wording.title(entry.card, tr), *earlier]


def _owners(entry: DeckCard, tr: Translator) -> list[str]:
    """For an ability, its character's title."""
    return [wording.title(c.line, tr) for c in entry.deck.characters if c.ability is entry.card]


def _wording(entry: DeckCard, tr: Translator) -> Wording:
    card, markup = entry.card, entry.deck.style.markup
    texts = [tr(wording.KINDS[card.kind]), wording.kind_label(card, tr)]
    texts += [wording.rules_text(card, tr, markup), wording.flavour(card, tr, markup)]
    if tr.language == "en":
        texts.append(card.effect)
    if card.durability:
        texts.append(tr("durability {n}", n=card.durability))
    verbs = [clause.verb for clause in card.parsed.clauses if isinstance(clause, Act)]
    asked = [phrase for verb in verbs if verb in DOES for phrase in tr(DOES[verb]).split(",")]
    return Wording(tr, _titles(entry, tr), " ".join(texts), asked)


@cache
def _about_cards() -> frozenset[Stem]:
    return frozenset(form for tr in everyone() for form in stems(tr(ABOUT_CARDS), tr))


@cache
def _openings() -> list[list[Stem]]:
    return [stems(phrase, tr) for tr in everyone() for phrase in tr(FOR_CARDS).split(",")]


def without_card_words(terms: list[Term]) -> list[Term]:
    """With words such as “card” and “let” as fillers, unless the query has nothing else."""
    rest = [t._replace(is_filler=True) if t.stems & _about_cards() else t for t in terms]
    return terms if all(term.is_filler for term in rest) else rest


def _says(terms: Sequence[Term], word: str) -> bool:
    """Whether the terms have this word of the catalogue, or one that means the same."""
    forms = {form for tr in everyone() for form in stems(tr(word), tr)}
    return any(term.meanings & forms for term in terms)


class _Name(NamedTuple):
    """A way to name a card in one language."""

    number: int
    title: str
    forms: list[Stem]
    is_owners: bool
    """It is the title of the character whose ability the card is."""


def _names(number: int, entry: DeckCard) -> Iterator[_Name]:
    """Each title, with and without the fillers that lead it, such as “The”."""
    for tr in everyone():
        owners = _owners(entry, tr)
        for title in (*_titles(entry, tr), *owners):
            whole = words(title)
            for spelt in {tuple(whole), tuple(dropwhile(fillers(tr.language).__contains__, whole))}:
                if forms := [stem(word, tr.language) for word in spelt]:
                    yield _Name(number, title, forms, title in owners)


class CardIndex:
    """`rules` is the manual's index. A word that it lacks is particular enough to name a card."""

    def __init__(self, deck: Deck | None, rules: Index) -> None:
        self.entries, self._rules = searchable(deck), rules
        self.index = Index([_wording(entry, tr) for tr in everyone()] for entry in self.entries)
        self._names: dict[Stem, list[_Name]] = {}
        for number, entry in enumerate(self.entries):
            for name in _names(number, entry):
                self._names.setdefault(name.forms[0], []).append(name)

    def _is_particular(self, term: Term) -> bool:
        common = any(form in self._rules.weights or form in alike() for form in term.stems)
        return not (common or term.is_filler)

    def _is_meant(self, name: _Name, query: str, said: list[Term], rest: list[Term]) -> bool:
        """Whether the words that spell a title mean its card. `rest` is the query's other words.

        A title such as “Target” or “After You” is also an everyday phrase. It counts only if the
        query says nothing else but “card”, or has its several words with their capitals.
        """
        telling, others = ([t for t in terms if not t.is_filler] for terms in (said, rest))
        if len(telling) > 1 or any(map(self._is_particular, telling)):
            return True
        if len(others) == 1 and _says(others, CARD):
            return True
        return len(said) > 1 and (name.title in query or not rest)

    def _named_in_full(self, query: str, terms: list[Term]) -> list[int]:
        """The cards whose whole title or code is in the query, the longest title first."""
        found, of_ability = [], _says(terms, wording.KINDS[Kind.ABILITY])
        for start, term in enumerate(terms):
            for name in (name for form in term.stems for name in self._names.get(form, ())):
                said, after = terms[start:][: len(name.forms)], terms[start + len(name.forms) :]
                if spells(name.forms, said) and self._is_meant(
                    name, query, said, terms[:start] + after
                ):
                    found.append((-len(said), name.is_owners != of_ability, name.number))
        return list(dict.fromkeys(number for *_, number in sorted(found)))

    def _named_in_part(self, fits: Sequence[Fit], terms: Sequence[Term]) -> list[int]:
        """The cards with a particular word in their title, and with half the query's words."""
        titled = {
            fit.number
            for term in filter(self._is_particular, terms)
            for fit in self.index.ranked([term])
            if fit.in_title
        }
        return [fit.number for fit in fits if fit.number in titled and fit.share >= 0.5]

    def _asks_for_cards(self, terms: list[Term]) -> bool:
        """As “Which card…?” and “healing cards” do, unless that is how a rule is asked for."""
        short = len(terms) == 2 and not terms[0].is_filler and _says(terms[1:], CARD)
        opens = any(spells(opening, terms) for opening in _openings())
        return (short or opens) and not self._rules.has_phrase(terms)

    def find(self, query: str, terms: list[Term]) -> FoundCards:
        """The cards that are named, then the deck's own that fit, then ours that it lacks."""
        named = self._named_in_full(query, terms)
        asks, terms = self._asks_for_cards(terms), without_card_words(terms)
        fits = self.index.ranked(terms)
        named = named or self._named_in_part(fits, terms)
        best = max((fit.phrase for fit in fits), default=0)
        fitting = [fit for fit in fits if fit.share == 1 or (asks and fit.phrase == best > 0)]
        if not (fitting or named):
            fitting = [f for f in fits if f.share > 0.5 or (f.share == 0.5 and f.in_title)]
        numbers = sorted((fit.number for fit in fitting), key=lambda n: self.entries[n].lacking)
        cards = [self.entries[number] for number in dict.fromkeys([*named, *numbers])]
        return FoundCards(cards, cards[: len(named)], bool(named or (asks and cards)))


card_index = lru_cache(maxsize=4)(CardIndex)
