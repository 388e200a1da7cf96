"""Ranks texts against a query. Rare words count for more than common ones, and titles for most."""

import math
import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from companion.explain.search.terms import Stem, alike, fillers, stem, stems, words
from companion.locale import Translator, languages

_TITLE, _KEYWORD, _TEXT = 3.0, 1.6, 1.0
_ALIKE, _BEGUN = 0.8, 0.5
"""What a word of the same meaning is worth, and one that has only been begun."""
_PHRASE = 9.0
_WEAKEST = 0.2
"""Of the best score. Less than that is noise."""
BOLD = re.compile(r"\*\*(.+?)\*\*")


class Wording(NamedTuple):
    """A rule or a card in one language."""

    tr: Translator
    titles: Sequence[str]
    text: str
    asked: Sequence[str] = ()


class _Term(NamedTuple):
    word: str
    stems: frozenset[Stem]
    meanings: frozenset[Stem]
    """Its stems, and those of the words that mean the same."""
    is_filler: bool
    is_known: bool


class Index:
    """Entries, each given in all its languages, and known afterwards by its number."""

    def __init__(self, entries: Iterable[Sequence[Wording]]) -> None:
        self.weights: dict[Stem, dict[int, float]] = {}
        self.spoken: dict[str, set[str]] = {language: set() for language in languages()}
        self.titles: list[set[tuple[str, ...]]] = []
        self.phrases: list[set[frozenset[Stem]]] = []
        for number, versions in enumerate(entries):
            self.titles.append({tuple(words(t)) for each in versions for t in each.titles})
            asked_for = ((v.tr, text) for v in versions for text in (*v.titles, *v.asked) if text)
            self.phrases.append({frozenset(stems(text, tr)) for tr, text in asked_for})
            for tr, titles, text, asked in versions:
                self._add(number, tr, text, _TEXT)
                self._add(number, tr, " ".join(asked), _TEXT)
                self._add(number, tr, " ".join(BOLD.findall(text)), _KEYWORD)
                self._add(number, tr, " ; ".join(titles), _TITLE)

    def _add(self, number: int, tr: Translator, text: str, weight: float) -> None:
        for word in words(text):
            self.spoken[tr.language].add(word)
            self.weights.setdefault(stem(word, tr.language), {})[number] = weight

    def _terms(self, query: str) -> list[_Term]:
        """A word that we know in one language is not also read as another's: `more`, `morire`."""
        found = []
        for word in dict.fromkeys(words(query)):
            known = [each for each, spoken in self.spoken.items() if word in spoken]
            forms = frozenset(stem(word, language) for language in known or self.spoken)
            is_filler = any(word in fillers(language) for language in self.spoken)
            meanings = forms.union(*(alike().get(form, ()) for form in forms))
            found.append(_Term(word, forms, meanings, is_filler, bool(known) or meanings != forms))
        return found

    def _matches(self, term: _Term) -> dict[int, float]:
        """The entries that have a term, and how well each has it."""
        forms: dict[Stem, float] = {}
        for language, spoken in self.spoken.items() if not term.is_known else ():
            forms |= {stem(w, language): _BEGUN for w in spoken if w.startswith(term.word)}
        forms |= dict.fromkeys(term.meanings, _ALIKE) | dict.fromkeys(term.stems, 1.0)
        found: dict[int, float] = {}
        for form, worth in forms.items():
            for number, weight in self.weights.get(form, {}).items():
                found[number] = max(found.get(number, 0), worth * weight)
        return found

    def _fit(self, number: int, terms: Sequence[_Term]) -> float:
        """How much of the query the entry's best phrase answers."""
        best = 0.0
        for phrase in self.phrases[number]:
            fitting = [term for term in terms if term.meanings & phrase]
            if phrase <= {each for term in fitting for each in term.meanings}:
                best = max(best, sum(0.5 if term.is_filler else 1 for term in fitting))
        return best

    def ranked(self, query: str, *, strict: bool) -> list[int]:
        """Best first.

        With `strict`, an entry that lacks a word is given only if none has them all, and if it has
        most of them, or one in its title.
        """
        if not query.strip():
            return list(range(len(self.titles)))
        terms, typed = self._terms(query), tuple(words(query))
        telling = [term for term in terms if not term.is_filler] or terms
        scores: dict[int, float] = {}
        worths: dict[int, list[float]] = {}
        for matches in map(self._matches, telling):
            rarity = math.log(1 + len(self.titles) / (len(matches) or 1))
            for number, worth in matches.items():
                scores[number] = scores.get(number, 0) + rarity * (1 + worth) / 2
                worths.setdefault(number, []).append(worth)
        for number in scores:
            named = len(typed) + 0.5 if typed in self.titles[number] else 0
            scores[number] += _PHRASE * max(self._fit(number, terms), named)
        kept = {number for number in scores if len(worths[number]) == len(telling)}
        if not strict:
            least = max(scores.values(), default=0) * _WEAKEST
            kept |= {number for number in scores if scores[number] >= least}
        elif not kept:
            kept = {n for n, w in worths.items() if 2 * len(w) + (_TITLE in w) > len(telling)}
        return sorted(kept, key=lambda number: (-scores[number], number))
