"""Finds rules and cards by their words in every language at once."""

from collections.abc import Iterator, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

from companion.deck import wording
from companion.deck.editions import earlier_titles
from companion.deck.model import Card, Deck
from companion.explain.manual import book, reasons
from companion.explain.manual.reasons import Reason
from companion.explain.search.index import BOLD, Index, Wording
from companion.explain.search.questions import ASKED
from companion.explain.search.terms import everyone, fillers, stems, words
from companion.locale import Translator

MAX_QUERY = 200

_USUAL = (reasons.PUSH, reasons.SWAP, reasons.DEATH, reasons.VICTORY)


class Passage(NamedTuple):
    """A paragraph or a rule of the manual, with the figures that follow it."""

    chapter: str
    parts: tuple[book.Part, ...]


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


def _card_wording(card: Card, markup: bool, tr: Translator) -> Wording:
    texts = [card.effect, tr(wording.KINDS[card.kind]), wording.kind_label(card, tr)]
    texts += [wording.rules_text(card, tr, markup), wording.flavour(card, tr, markup)]
    if card.durability:
        texts.append(tr("durability {n}", n=card.durability))
    earlier = earlier_titles(card) if tr.language == "it" else []
    return Wording(tr, [card.code, wording.title(card, tr), *earlier], " ".join(texts))


@lru_cache(maxsize=4)
def _cards(deck: Deck) -> Index:
    return Index(
        [_card_wording(card, deck.style.markup, tr) for tr in everyone()] for card in deck.cards
    )


def find_rules(query: str, tr: Translator) -> list[Passage]:
    """The passages that fit, best first, in the viewer's language. An empty query fits all."""
    found = passages(tr)
    return [found[number] for number in _rules().ranked(query[:MAX_QUERY], strict=False)]


def find_cards(query: str, deck: Deck) -> list[Card]:
    return [deck.cards[number] for number in _cards(deck).ranked(query[:MAX_QUERY], strict=True)]


def names_card(query: str, card: Card) -> bool:
    """Whether the query is a card's code or title, and no rule's name."""
    typed = tuple(words(query[:MAX_QUERY]))
    titles = [card.code, *(wording.title(card, tr) for tr in everyone())]
    asks_rule = any(
        frozenset(stems(query, tr)) in phrases for tr in everyone() for phrases in _rules().phrases
    )
    return not asks_rule and any(typed == tuple(words(title)) for title in titles)


def cards_come_first(query: str, rules: Sequence[Passage], cards: Sequence[Card]) -> bool:
    """Whether what was found is better listed with the cards above the rules."""
    return bool(query.strip() and cards) and (not rules or names_card(query, cards[0]))


def suggestions(query: str, deck: Deck, tr: Translator) -> list[str]:
    """Queries to offer when nothing fits: this one respelt, or else the usual ones."""
    indexes, found = (_rules(), _cards(deck)), []
    for each in sorted(everyone(), key=lambda each: each.language != tr.language):
        known = {word for index in indexes for word in index.spoken[each.language]}
        typed = [
            word for word in words(query[:MAX_QUERY])[:8] if word not in fillers(each.language)
        ]
        close = [get_close_matches(word, known, 2, 0.72) for word in typed]
        for choice in (0, -1):
            found.append(" ".join(matches[choice] for matches in close if matches))
    fitting = [
        q for q in dict.fromkeys(found) if q and any(i.ranked(q, strict=True) for i in indexes)
    ]
    return fitting[:4] or [tr("how to play"), *(tr(reason.name) for reason in _USUAL)]
