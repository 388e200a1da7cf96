"""What anybody at a table may look up. None of it changes the table or shows another one."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import TypedDict

from companion.deck import wording
from companion.deck.builtin import EXPANSION, NAME, all_our_cards
from companion.deck.library import shelf
from companion.deck.model import Card, Deck
from companion.explain.manual.house import HouseRuling, relevant
from companion.explain.report.battle import battle_report
from companion.explain.rulings import dispute as desk
from companion.explain.rulings import links
from companion.explain.rulings.dispute import Dispute
from companion.explain.rulings.verdict import (
    Verdict,
    cards_in,
    directions,
    distances,
    living,
    verdict,
    ways_out,
)
from companion.explain.search import finder
from companion.explain.search.cards import searchable
from companion.explain.story.frames import cells, frames
from companion.explain.story.involved import cards_involved
from companion.locale import Translator
from companion.rules.commands import Move
from companion.rules.dealt.view import events_seen_by, seen_by
from companion.rules.events import evolve
from companion.rules.play.ruling import ruling as outcome_of
from companion.rules.table.line import Direction
from companion.rules.table.state import Table, start
from companion.service.club import house_rulings
from companion.service.dealt import automatic
from companion.service.html.house import house_html
from companion.service.html.manual import passage_html
from companion.service.html.report import outcome_html, report_html
from companion.service.html.rulings import verdict_html, ways_html, why_html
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
    lacking: bool
    """It is one of ours that the deck lacks. Its picture's address needs `lacking` too."""


class Found(Page):
    query: str
    cards: list[FoundCard]
    cards_first: bool
    deck: str
    suggestions: list[str]


class Question(TypedDict):
    """Asking again with `name` set to an option's value answers it."""

    name: str
    prompt: str
    chosen: str | None
    options: list[tuple[str, str]]


class Ruled(Page):
    link: dict[str, str]
    questions: list[Question]
    can_go_on: bool


def _deck(request: Request) -> Deck | None:
    """With no table, which only the referee may ask for, it is all of ours."""
    return open_store().load(request.table).deck if request.table else all_our_cards()


def card(viewer: Viewer, request: Request) -> tuple[Card, Deck]:
    """The card with the query's `code`, among all that the search finds, and the deck to draw it.

    The deck's own card is preferred, unless the query has `lacking`.
    """
    for each in searchable(_deck(request)):
        if each.card.code == request.query.get("code") and (
            each.lacking or "lacking" not in request.query
        ):
            return each.card, each.deck
    raise NotFoundError("There is nothing at this address.")


def _house_html(rulings: Iterable[HouseRuling], tr: Translator) -> str:
    """A plain string, because `Markup` would escape the HTML that is added to it."""
    return "".join(house_html(rulings, tr, house_rulings.problem(tr)).iter_chunks())


def rules(viewer: Viewer, request: Request) -> Found:
    """The house rulings, rules and cards that fit `q`. With none, the whole manual."""
    deck, tr = _deck(request), request.tr
    query = request.query.get("q", "")[: finder.MAX_QUERY].strip()
    found, name = finder.find(query, deck, tr, house_rulings.saved()), deck.name if deck else NAME
    return {
        "query": query,
        "html": _house_html(found.house, tr)
        + "".join(passage_html(passage, tr) for passage in found.rules),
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


def report(viewer: Viewer, request: Request) -> Page:
    """The battle report so far. That of a "what if" begins with the trial."""
    saved, history = open_store().load(request.table), open_store().history(request.table)
    first = history[0].before if history else saved.table
    steps = [step for step in history if step.id <= saved.head]
    told = battle_report(first, steps, saved.deck, request.tr)
    return {"html": outcome_html(told) + report_html(told, request.tr)}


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
    steps = frames(before, events, saved.deck, tr)
    html = why_html(sentence, cells(before, hp=True), steps, tr)
    cards = cards_involved(before, events, saved.deck)
    html += _house_html(relevant(house_rulings.saved(), steps, cards), tr)
    return {"revision": saved.revision, "html": html}


def _private_copy(table_id: str) -> Dispute:
    """The line as it stands or, once the game is over, as it began. With no table, an example."""
    if not table_id:
        return desk.typed("Ada Lev Gio _ Mia", "Ada back 2")
    saved = open_store().load(table_id)
    table = start(saved.table.setup) if saved.table.winners else saved.table
    move = desk.first_move(table)
    mover = table.to_reveal[0] if table.to_reveal else move.seat
    return desk.asking(desk.taken(table, saved.deck), replace(move, seat=mover))


def _after(dispute: Dispute) -> Table:
    moved = outcome_of(dispute.table, dispute.action) if isinstance(dispute.action, Move) else ()
    return evolve(dispute.table, moved)


def _questions(dispute: Dispute, answer: Verdict, tr: Translator) -> list[Question]:
    """A card's choices, and then the parts of a move."""
    table, move = dispute.table, dispute.action if isinstance(dispute.action, Move) else None
    asked: list[tuple[str, str, object, Mapping[int, str] | Mapping[Direction, str]]] = [
        (f"pick{n}", prompt, dispute.picks[n] if dispute.picks[n:] else None, options)
        for n, (prompt, options) in enumerate(answer.choices)
    ]
    asked.append(("seat", tr("Who moves?"), move.seat if move else None, living(table)))
    if move:
        asked.append(("direction", tr("Which way?"), move.direction, directions(tr)))
        asked.append(("distance", tr("How far?"), move.distance, distances(table, move)))
    return [
        {
            "name": name,
            "prompt": prompt,
            "chosen": None if chosen is None else str(chosen),
            "options": [(str(value), label) for value, label in options.items()],
        }
        for name, prompt, chosen, options in asked
    ]


def _answered(dispute: Dispute, name: str, value: str) -> Dispute:
    if name.startswith("pick"):
        return dispute._replace(picks=(*dispute.picks[: int(name[4:])], int(value)))
    move = dispute.action if isinstance(dispute.action, Move) else desk.first_move(dispute.table)
    if name == "direction":
        return desk.asking(dispute, replace(move, direction=Direction(value)))
    if name == "seat":
        return desk.asking(dispute, replace(move, seat=int(value)))
    return desk.asking(dispute, replace(move, distance=int(value)))


def ruling(viewer: Viewer, request: Request) -> Ruled:
    """The ruling in the query's link, or a move on a copy of the line, with one answer changed."""
    query, tr = request.query, request.tr
    linked = any(name in query for name in links.PARAMETERS)
    if "typed" in query:
        dispute = desk.typed(query.get("line", ""), query.get("action", ""))
    else:
        dispute = links.from_address(query) if linked else _private_copy(request.table)
    if "then" in query:
        dispute = desk.changed(dispute, _after(dispute))
    answer = verdict(dispute, tr)
    for question in _questions(dispute, answer, tr):
        if (value := query.get(question["name"])) is not None:
            if value not in dict(question["options"]):
                raise NotFoundError("There is nothing at this address.")
            dispute = _answered(dispute, question["name"], value)
            answer = verdict(dispute, tr)
            break
    house = relevant(house_rulings.saved(), answer.steps, cards_in(dispute, tr))
    html = verdict_html(answer, tr) + _house_html(house, tr)
    if answer.threatened and dispute.fleeing is not None:
        html += ways_html(ways_out(answer.threatened, dispute.fleeing, tr), tr)
    return {
        "html": html,
        "link": links.to_address(dispute),
        "questions": _questions(dispute, answer, tr),
        "can_go_on": _after(dispute).line != dispute.table.line,
    }
