"""Ranks texts against a query. Rare words count for more than common ones, and titles for most."""

import math
import re
from collections.abc import Iterable, Sequence
from difflib import get_close_matches
from typing import NamedTuple

from companion.explain.search.terms import Stem, alike, fillers, stem, stems, words
from companion.locale import Translator, languages

_TITLE, _KEYWORD, _TEXT = 3.0, 1.6, 1.0
_ALIKE, _BEGUN = 0.8, 0.5
"""What a word of the same meaning is worth, and one that has only been begun."""
_PHRASE = 2.0
"""A word of a phrase that fits counts this many times more."""
_FILLER_RARITY = 1.0
_USUAL_LENGTH = 150
"""An entry with more distinct words than this has more of a query's by chance, and gets less."""
_WEAKEST = 0.25
"""Of the best score. Less than that is noise."""
_MISSPELT, _SHORTEST_MISSPELT, _MOST_RESPELT = 0.82, 5, 4
BOLD = re.compile(r"\*\*(.+?)\*\*")


class Wording(NamedTuple):
    """A rule or a card in one language."""

    tr: Translator
    titles: Sequence[str]
    text: str
    asked: Sequence[str] = ()


class Term(NamedTuple):
    """A word of a query."""

    word: str
    stems: frozenset[Stem]
    """Those of the word or, if it is misspelt, of the word that was meant."""
    meanings: frozenset[Stem]
    """Its stems, and those of the words that mean the same."""
    begun: frozenset[Stem]
    """If it is no known word, those of the words that start with it."""
    is_filler: bool


def spells(forms: Sequence[Stem], terms: Sequence[Term]) -> bool:
    """Whether the terms begin with these words."""
    return len(forms) <= len(terms) and all(
        form in term.stems for form, term in zip(forms, terms, strict=False)
    )


class Fit(NamedTuple):
    """How well an entry answers a query."""

    number: int
    score: float
    share: float
    """Of the query's words that are no fillers, the part that the entry has."""
    in_title: bool
    """One of those words is in its title."""
    phrase: float
    """What its best phrase adds to the score. It is 0 if none fits."""


class Index:
    """Entries, each given in all its languages, and known afterwards by its number."""

    def __init__(self, entries: Iterable[Sequence[Wording]]) -> None:
        self.weights: dict[Stem, dict[int, float]] = {}
        self.spoken: dict[str, set[str]] = {language: set() for language in languages()}
        self.titles: list[set[tuple[str, ...]]] = []
        self._phrases: list[set[tuple[Stem, ...]]] = []
        self._lengths: list[int] = []
        for number, versions in enumerate(entries):
            self.titles.append({tuple(words(t)) for each in versions for t in each.titles})
            asked_for = ((v.tr, text) for v in versions for text in (*v.titles, *v.asked) if text)
            self._phrases.append({tuple(stems(text, tr)) for tr, text in asked_for})
            self._lengths.append(len({word for each in versions for word in words(each.text)}))
            for tr, titles, text, asked in versions:
                self._add(number, tr, text, _TEXT)
                self._add(number, tr, " ".join(asked), _TEXT)
                self._add(number, tr, " ".join(BOLD.findall(text)), _KEYWORD)
                self._add(number, tr, " ; ".join(titles), _TITLE)

    def _add(self, number: int, tr: Translator, text: str, weight: float) -> None:
        for word in words(text):
            self.spoken[tr.language].add(word)
            self.weights.setdefault(stem(word, tr.language), {})[number] = weight

    def _matches(self, term: Term) -> dict[int, float]:
        """The entries that have a term, and how well each has it."""
        forms = dict.fromkeys(term.begun, _BEGUN)
        forms |= dict.fromkeys(term.meanings, _ALIKE) | dict.fromkeys(term.stems, 1.0)
        found: dict[int, float] = {}
        for form, worth in forms.items():
            for number, weight in self.weights.get(form, {}).items():
                found[number] = max(found.get(number, 0), worth * weight)
        return found

    def _best_phrase(
        self, number: int, places: dict[Stem, list[int]], rarities: Sequence[float]
    ) -> float:
        """The rarity of the query's words that make up the entry's best phrase, each used once."""
        best = 0.0
        for phrase in self._phrases[number]:
            used: list[int] = []
            for form in phrase:
                place = next((p for p in places.get(form, ()) if p not in used), None)
                if place is None:
                    break
                used.append(place)
            else:
                best = max(best, sum(rarities[place] for place in used))
        return best

    def has_phrase(self, terms: Sequence[Term]) -> bool:
        """Whether these words, in this order, are the whole of some entry's phrase."""
        phrases = (p for each in self._phrases for p in each if len(p) == len(terms))
        return any(spells(phrase, terms) for phrase in phrases)

    def ranked(self, terms: Sequence[Term]) -> list[Fit]:
        """The entries that have any of the terms, best first, without those that are far behind.

        Of two with one score, the first is that whose title is a word of the query as it was typed.
        """
        telling = dict.fromkeys([term for term in terms if not term.is_filler] or terms)
        rarity: dict[Term, float] = {}
        found: dict[int, list[tuple[float, float]]] = {}
        for term in telling:
            matches = self._matches(term)
            rarity[term] = math.log(1 + len(self.titles) / (len(matches) or 1))
            for number, worth in matches.items():
                found.setdefault(number, []).append((rarity[term], worth))
        places: dict[Stem, list[int]] = {}
        for place, term in enumerate(terms):
            for form in term.meanings:
                places.setdefault(form, []).append(place)
        rarities = [rarity.get(term, _FILLER_RARITY) for term in terms]
        typed, fits = tuple(term.word for term in terms), []
        for number, had in found.items():
            score = sum(rare * (1 + worth) / 2 for rare, worth in had)
            score *= min(1, _USUAL_LENGTH / (self._lengths[number] or 1)) ** 0.5
            phrase = _PHRASE * self._best_phrase(number, places, rarities)
            in_title = any(worth == _TITLE for _, worth in had)
            fits.append(Fit(number, score + phrase, len(had) / len(telling), in_title, phrase))
        least = max((fit.score for fit in fits), default=0) * _WEAKEST
        return sorted(
            (fit for fit in fits if fit.share == 1 or fit.score >= least),
            key=lambda fit: (
                typed not in self.titles[fit.number],
                -fit.score,
                self.titles[fit.number].isdisjoint((word,) for word in typed),
                fit.number,
            ),
        )


def terms_of(query: str, indexes: Sequence[Index]) -> list[Term]:
    """A query's words in order, read with the vocabulary of all these indexes.

    A word that is known in one language is not also read as another's: `more`, `morire`.
    """
    found, respelt = [], 0
    for word in words(query):
        spoken_in = {
            code for index in indexes for code, spoken in index.spoken.items() if word in spoken
        }
        filler_in = {code for code in languages() if word in fillers(code)}
        forms = {stem(word, code) for code in spoken_in | filler_in or languages()}
        begun: set[Stem] = set()
        if not (spoken_in or filler_in or forms & alike().keys()):
            similar = {
                (other, code)
                for index in indexes
                for code, spoken in index.spoken.items()
                for other in spoken
                if other[0] == word[0]
            }
            begun = {stem(other, code) for other, code in similar if other.startswith(word)}
            known = begun or any(form in index.weights for index in indexes for form in forms)
            if not known and len(word) >= _SHORTEST_MISSPELT and respelt < _MOST_RESPELT:
                respelt += 1
                meant = get_close_matches(word, {other for other, _ in similar}, 1, _MISSPELT)
                forms |= {stem(other, code) for other, code in similar if other in meant}
        meanings = forms.union(*(alike().get(form, ()) for form in forms))
        found.append(
            Term(word, frozenset(forms), frozenset(meanings), frozenset(begun), bool(filler_in))
        )
    return found
