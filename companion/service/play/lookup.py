"""What anybody at a table may look up. None of it changes the table or shows another one."""

from typing import TypedDict

from htpy import fragment

from companion.deck import wording
from companion.deck.builtin import EXPANSION, NAME, all_our_cards
from companion.deck.library import saved_decks, shelf
from companion.deck.model import Card, Deck
from companion.explain.search import finder
from companion.explain.search.cards import searchable
from companion.service.club import house_rulings
from companion.service.html.house import house_html
from companion.service.html.manual import passage_html
from companion.service.html.report import report_html
from companion.service.play.history import battle_report_of
from companion.service.request import NotFoundError, Request, Viewer
from companion.service.views.cards import Face, face
from companion.store.tables import open_store

_MOST_CARDS = 60


class Html(TypedDict):
    html: str


class FoundCard(Face):
    kind: str
    lacking: bool
    """It is one of ours that the deck lacks. Its picture's address needs `lacking` too."""


class SearchAnswer(Html):
    query: str
    cards: list[FoundCard]
    cards_first: bool
    deck: str
    suggestions: list[str]


def deck_to_search(request: Request) -> Deck | None:
    """A game's own deck. With no game, which only the referee may ask for, the query's or ours."""
    if request.table:
        return open_store().load(request.table).deck
    name = request.query.get("deck")
    return saved_decks.open_deck(name) if name else all_our_cards()


def card(viewer: Viewer, request: Request) -> tuple[Card, Deck]:
    """The card with the query's `code`, among all that the search finds, and the deck to draw it.

    The deck's own card is preferred, unless the query has `lacking`.
    """
    for each in searchable(deck_to_search(request)):
        if each.card.code == request.query.get("code") and (
            each.lacking or "lacking" not in request.query
        ):
            return each.card, each.deck
    raise NotFoundError("There is nothing at this address.")


def rules(viewer: Viewer, request: Request) -> SearchAnswer:
    """The house rulings, rules and cards that fit `q`. With none, the whole manual."""
    deck, tr = deck_to_search(request), request.tr
    query = request.query.get("q", "")[: finder.MAX_QUERY].strip()
    found, name = finder.find(query, deck, tr, house_rulings.saved()), deck.name if deck else NAME
    passages = [passage_html(passage, tr) for passage in found.rules]
    return {
        "query": query,
        "html": str(fragment[house_html(found.house, tr, house_rulings.problem(tr)), passages]),
        "cards": [
            {
                **face(each.card, each.deck, tr),
                "kind": tr(wording.KINDS[each.card.kind]),
                "lacking": each.lacking,
            }
            for each in found.cards[:_MOST_CARDS]
        ],
        "cards_first": found.cards_first,
        "deck": shelf.title(name, tr) if request.table else f"{name} + {tr(EXPANSION)}",
        "suggestions": found.suggestions,
    }


def report(viewer: Viewer, request: Request) -> Html:
    return {"html": str(report_html(battle_report_of(request), request.tr))}
