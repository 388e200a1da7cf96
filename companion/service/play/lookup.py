"""What anybody at a table may look up. None of it changes the table or shows another one."""

from dataclasses import replace
from functools import cache
from typing import TypedDict

from htpy import b

from companion.deck import wording
from companion.deck.builtin import EXPANSION, all_our_cards, builtin_deck
from companion.deck.library import shelf
from companion.deck.model import Card, Deck
from companion.explain.search import finder
from companion.explain.story.frames import cells, frames
from companion.rules.dealt.view import events_seen_by, seen_by
from companion.service.dealt import automatic
from companion.service.html.manual import passage_html
from companion.service.html.report import report_html
from companion.service.html.rulings import frames_html, ruling_html
from companion.service.play.history import battle_report_of
from companion.service.request import NotFoundError, Request, Viewer
from companion.service.views.cards import Face, face
from companion.service.views.story import story_view
from companion.store.tables import open_store

_MOST_CARDS = 60


class Page(TypedDict):
    html: str


class Why(Page):
    revision: int


class FoundCard(Face):
    kind: str


class Found(Page):
    query: str
    cards: list[FoundCard]
    cards_first: bool
    deck: str
    suggestions: list[str]


@cache
def _without_characters() -> Deck:
    deck = builtin_deck()
    return replace(deck, cards=tuple(card for card in deck.cards if not card.is_character))


def _deck(viewer: Viewer, request: Request) -> Deck:
    """With no table, which only the referee may ask for, it is all of ours.

    The published game can look up our cards too, but shows none of our characters.
    """
    if not request.table:
        return all_our_cards()
    return open_store().load(request.table).deck or _without_characters()


def card(viewer: Viewer, request: Request) -> tuple[Card, Deck]:
    """The card with the query's `code`, for whoever can draw it."""
    deck = _deck(viewer, request)
    if found := deck.by_code.get(request.query.get("code", "")):
        return found, deck
    raise NotFoundError("There is nothing at this address.")


def rules(viewer: Viewer, request: Request) -> Found:
    """The rules and the table's cards that fit `q`. With none, the whole manual."""
    deck, tr = _deck(viewer, request), request.tr
    query = request.query.get("q", "")[: finder.MAX_QUERY].strip()
    passages = finder.find_rules(query, tr)
    cards = finder.find_cards(query, deck) if query else []
    return {
        "query": query,
        "html": "".join(str(passage_html(passage, tr)) for passage in passages),
        "cards": [
            {**face(each, deck, tr), "kind": tr(wording.KINDS[each.kind])}
            for each in cards[:_MOST_CARDS]
        ],
        "cards_first": finder.cards_come_first(query, passages, cards),
        "deck": shelf.title(deck.name, tr) if request.table else f"{deck.name} + {tr(EXPANSION)}",
        "suggestions": [] if passages or cards else finder.suggestions(query, deck, tr),
    }


def report(viewer: Viewer, request: Request) -> Page:
    return {"html": str(report_html(battle_report_of(request), request.tr))}


def why(viewer: Viewer, request: Request) -> Why:
    """The step that the table's story tells, with its diagrams and their sources.

    On a dealt table that is the last one with something to look at, as a watcher saw it.
    """
    store, tr = open_store(), request.tr
    saved = store.load(request.table)
    step = saved.last
    if saved.table.deal:
        step = next(filter(automatic.is_visible, reversed(store.path(saved))), None)
    if step is None:
        return {"revision": saved.revision, "html": f"<p>{tr('Nothing has happened yet.')}</p>"}
    before, events = step.before, step.events
    if before.deal:
        before, events = seen_by(before, None), events_seen_by(events, None)
    sentence = story_view(before, events, saved.deck, tr, step.command)["sentence"]
    steps = frames_html(frames(before, events, saved.deck, tr), tr)
    html = ruling_html(b[sentence], cells(before, hp=True), steps, tr)
    return {"revision": saved.revision, "html": str(html)}
