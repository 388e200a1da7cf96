"""Finds rules, cards and house rulings by their words in every language at once."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from companion.deck.builtin import all_our_cards
from companion.deck.model import Deck
from companion.explain.manual import book, reasons
from companion.explain.manual.house import HouseRuling, attached_to, subject
from companion.explain.manual.reasons import Reason
from companion.explain.search.cards import DeckCard, card_index, without_card_words
from companion.explain.search.index import BOLD, Index, Wording, terms_of
from companion.explain.search.questions import ASKED
from companion.explain.search.terms import everyone, fillers, words
from companion.locale import Translator

MAX_QUERY = 200

_BEST_RULES = 2
"""So many of the rules that are found bring their house rulings along."""
_USUAL = (reasons.PUSH, reasons.SWAP, reasons.DEATH, reasons.VICTORY)


class Passage(NamedTuple):
    """A paragraph or a rule of the manual, with the figures that follow it."""

    chapter: str
    parts: tuple[book.Part, ...]


class Found(NamedTuple):
    """Each list has its best answer first."""

    rules: list[Passage]
    cards: list[DeckCard]
    house: list[HouseRuling]
    cards_first: bool
    """The cards answer the query better than the rules do."""
    suggestions: list[str]
    """Other queries to offer, if nothing fits this one."""


def _is_figure(part: book.Part) -> bool:
    return isinstance(part, book.Example | book.FigureTable)


def _chapter_passages(chapter: book.Chapter) -> Iterator[tuple[str, Passage]]:
    """Each with its key in `ASKED`. The main one is the chapter's list, or else its first."""
    lists = (p for p in chapter.parts if isinstance(p, book.Steps | book.Points | book.Layout))
    main = next(lists, chapter.parts[0])
    for index, part in enumerate(chapter.parts, 1):
        if not _is_figure(part):
            key = part.code if isinstance(part, Reason) else chapter.key * (part is main)
            yield key, Passage(chapter.title, (part, *takewhile(_is_figure, chapter.parts[index:])))


@cache
def _keyed_passages(tr: Translator) -> list[tuple[str, Passage]]:
    found = [each for chapter in book.chapters(tr) for each in _chapter_passages(chapter)]
    rest = [each for each in reasons.REASONS if each.code not in dict(found)]
    return found + [(each.code, Passage(tr("A round"), (each,))) for each in rest]


def passages(tr: Translator) -> tuple[Passage, ...]:
    """The manual in its own order, and any rule that it words as a step of the round."""
    return tuple(passage for _, passage in _keyed_passages(tr))


def _passage_wording(key: str, passage: Passage, tr: Translator) -> Wording:
    title, texts = passage.chapter if key else "", [passage.chapter]
    for part in passage.parts:
        if isinstance(part, Reason):
            title = tr(part.name)
            texts += [tr(part.text), reasons.source_name(part.source, tr)]
        elif isinstance(part, book.Steps | book.Points | book.Layout):
            texts += part.items
        elif isinstance(part, book.FigureTable):
            texts += [row[0] for row in part.rows]
        elif isinstance(part, str):
            texts.append(part)
    text = " ".join(texts)
    # A paragraph that nobody asks for in other words answers for the terms that it introduces.
    return Wording(
        tr, [title], text, tr(ASKED[key]).split(",") if key in ASKED else BOLD.findall(text)
    )


@cache
def _rules() -> Index:
    versions = [[_passage_wording(*each, tr) for each in _keyed_passages(tr)] for tr in everyone()]
    return Index(zip(*versions, strict=True))


def vocabulary(language: str) -> set[str]:
    """Every word of the manual and of our cards."""
    return _rules().spoken[language] | card_index(all_our_cards(), _rules()).index.spoken[language]


@lru_cache(maxsize=2)
def _house(rulings: tuple[HouseRuling, ...]) -> Index:
    return Index(
        [Wording(tr, [subject(each, tr)], f"{each.text} {tr('House ruling')}") for tr in everyone()]
        for each in rulings
    )


def _find_house(
    query: str, house: tuple[HouseRuling, ...], best: Sequence[Passage], named: Sequence[DeckCard]
) -> list[HouseRuling]:
    """Those with all the query's words, those about its best answers, and those with most words."""
    index = _house(house)
    fits = index.ranked(terms_of(query, [index]))
    cited = [part for passage in best for part in passage.parts if isinstance(part, Reason)]
    found = [house[fit.number] for fit in fits if fit.share == 1]
    found += attached_to(house, (), [each.card for each in named])
    found += [ruling for reason in cited for ruling in attached_to(house, [reason])]
    found += [house[fit.number] for fit in fits if fit.share >= 0.5]
    return list(dict.fromkeys(found))


def _suggestions(query: str, indexes: Sequence[Index], tr: Translator) -> list[str]:
    """This query respelt, or else the usual ones."""
    found = []
    for each in sorted(everyone(), key=lambda each: each.language != tr.language):
        known = {word for index in indexes for word in index.spoken[each.language]}
        typed = [word for word in words(query)[:8] if word not in fillers(each.language)]
        close = [get_close_matches(word, known, 2, 0.72) for word in typed]
        for choice in (0, -1):
            found.append(" ".join(matches[choice] for matches in close if matches))
    fitting = [
        respelt
        for respelt in dict.fromkeys(found)
        if any(f.share == 1 for i in indexes for f in i.ranked(terms_of(respelt, indexes)))
    ]
    return fitting[:4] or [tr("how to play"), *(tr(reason.name) for reason in _USUAL)]


def find(query: str, deck: Deck | None, tr: Translator, house: Sequence[HouseRuling] = ()) -> Found:
    """What fits a query in any language. An empty one gives the manual and every house ruling.

    The deck of the published game is None. Only the first `MAX_QUERY` characters are read.
    """
    query, manual = query[:MAX_QUERY].strip(), passages(tr)
    if not query:
        return Found(list(manual), [], list(house), False, [])
    in_deck = card_index(deck, _rules())
    indexes = (_rules(), in_deck.index)
    terms = terms_of(query, indexes)
    cards, named, wanted = in_deck.find(query, terms)
    fits = _rules().ranked(without_card_words(terms) if wanted else terms)
    rules = [manual[fit.number] for fit in fits]
    rulings = _find_house(query, tuple(house), [] if wanted else rules[:_BEST_RULES], named)
    suggestions = [] if rules or cards or rulings else _suggestions(query, indexes, tr)
    return Found(rules, cards, rulings, bool(cards) and (wanted or not rules), suggestions)
