"""Rules: the manual, our readings, the cards and the club's own rulings, with their search."""

from htpy import Node, b, br, div, h2, h3, i, img, p, section, small

from companion.deck import builtin, wording
from companion.deck.library import saved_decks, shelf
from companion.deck.markup import BOLD, ITALIC, Span
from companion.deck.model import Deck
from companion.errors import WordedError
from companion.explain.rulings import links
from companion.explain.rulings.dispute import trial
from companion.explain.search import finder
from companion.explain.search.cards import DeckCard
from companion.rules.effects.vocabulary import PLAYED_KINDS
from companion.service.club.house_rulings import saved
from companion.service.html.manual import passage_html
from companion.service.pages import controls as c
from companion.service.pages import house_rulings
from companion.service.pages.page import Page, in_dialog, number
from companion.service.play import lookup
from companion.service.request import Request, Viewer

_AT_FIRST = 8


def rules_heading(current: str, request: Request) -> Node:
    """The title of the Rules tab's two pages, and the way from one to the other."""
    tr = request.tr
    tabs = [("search", tr("Search")), ("rulings", tr("Settle a dispute"))]
    title = tr("Rules") if current == "search" else tr("Settle a dispute")
    ways = [
        c.link(c.address(page, table=request.table), aria_current=page == current and "page")[name]
        for page, name in tabs
    ]
    return not in_dialog(request) and c.heading(title, ways, c.back_to_game(request))


def _emphasised(span: Span) -> Node:
    text, emphasis = span
    node: Node = [[br if index else None, part] for index, part in enumerate(text.split("\n"))]
    node = b[node] if emphasis & BOLD else node
    return i[node] if emphasis & ITALIC else node


def _picture(found: DeckCard, request: Request) -> Node:
    """The laptop draws any card. The pocket edition has pictures of our own only."""
    card = found.card
    if request.origin:
        path = f"tables/{request.table}/card" if request.table else "card"
        source = c.api_address(
            request,
            path,
            code=card.code,
            deck=request.query.get("deck"),
            lacking=found.lacking or None,
        )[1:]
    elif builtin.all_our_cards().by_code.get(card.code) == card:
        source = f"cards/{request.tr.language}/{card.code}.webp"
    else:
        return c.icon(wording.icon(card))
    return img(src=source, alt="", loading="lazy", width=63, height=88)


def _card(found: DeckCard, viewer: Viewer, request: Request) -> Node:
    card, deck, _ = found
    tr, markup = request.tr, deck.style.markup
    facts = [card.code, tr(wording.KINDS[card.kind]), f"×{card.count}"]
    try_it = None
    if card.kind in PLAYED_KINDS and card.effect:
        href = c.address("rulings", **links.to_address(trial(card, deck)), table=request.table)
        try_it = c.link(href)[c.icon("scale-balance"), tr("Try this card")]
    return div(class_="held", data_key=card.code)[
        _picture(found, request),
        div(class_="stack")[
            p(class_="fl-label")[" · ".join(facts)],
            h3[wording.title(card, tr)],
            p[[_emphasised(span) for span in wording.rules_spans(card, tr, markup)]],
            small[i[wording.flavour(card, tr, markup)]],
            house_rulings.for_card(found, viewer, request, try_it),
        ],
    ]


def _deck_list(request: Request) -> Node:
    """A game is searched with its own deck, and the page alone with any of the library's."""
    names, tr = saved_decks.deck_names(), request.tr
    if request.table or not names:
        return None
    options = {"": tr("Our cards"), **{name: shelf.title(name, tr) for name in names}}
    return c.choice_list("deck", tr("Deck"), options, request.query.get("deck", ""))


def _results(deck: Deck | None, viewer: Viewer, request: Request) -> Node:
    tr, query = request.tr, request.query.get("q", "")[: finder.MAX_QUERY].strip()
    found = finder.find(query, deck, tr, saved())
    if found.suggestions:
        return [
            p[tr("Nothing fits “{query}”. Try one of these:", query=query)],
            div(class_="row")[[c.changes({"q": each})[each] for each in found.suggestions]],
        ]
    most_rules, most_cards = (max(number(request, n) or 0, _AT_FIRST) for n in ("rules", "cards"))
    rules = (
        bool(found.rules)
        and section(data_key="rules")[
            h2[tr("Rules ({n})", n=len(found.rules))],
            [
                passage_html(each, tr, house_rulings.for_passage(each, viewer, request))
                for each in found.rules[:most_rules]
            ],
            c.show_more("rules", most_rules, len(found.rules), tr),
        ]
    )
    cards = (
        bool(found.cards)
        and section(class_="stack", data_key="cards")[
            h2[tr("Cards ({n})", n=len(found.cards))],
            [_card(each, viewer, request) for each in found.cards[:most_cards]],
            c.show_more("cards", most_cards, len(found.cards), tr),
        ]
    )
    return [
        house_rulings.listing(found.house, viewer, request),
        div(class_="columns")[(cards, rules) if found.cards_first else (rules, cards)],
    ]


def show(viewer: Viewer, request: Request) -> Page:
    tr, problem = request.tr, None
    try:
        deck = lookup.deck_to_search(request)
    except WordedError as error:
        deck, problem = builtin.all_our_cards(), c.warning(tr.say(error))
    words = tr("Search the rules and the cards, in English or Italian")
    # Any search builds the indexes, so one is made before the first letter is typed.
    rehearsal = not request.query.get("q") and "q=A01"
    hint = tr("Ask a question, or name a card")
    box = c.search_box(request, words, hint, finder.MAX_QUERY, data_prepare=rehearsal)
    return Page(
        tr("Rules"),
        [
            rules_heading("search", request),
            div(class_="row search")[box, _deck_list(request)],
            problem,
            _results(deck, viewer, request),
        ],
    )
