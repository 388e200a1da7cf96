"""The dispute that a request is about, and the route that rules on it."""

from dataclasses import replace
from typing import TypedDict

from htpy import fragment

from companion.explain.manual.house import relevant
from companion.explain.rulings import dispute as edits
from companion.explain.rulings import links
from companion.explain.rulings.dispute import Dispute
from companion.explain.rulings.verdict import cards_in, verdict, ways_out
from companion.rules.table.state import start
from companion.service.club import house_rulings
from companion.service.disputes import questions
from companion.service.html.house import house_html
from companion.service.html.rulings import verdict_html, ways_html
from companion.service.request import NotFoundError, Request, Viewer
from companion.store.tables import open_store


class RulingQuestion(TypedDict):
    """Asking again with `name` set to an option's value answers it."""

    name: str
    prompt: str
    chosen: str | None
    options: list[tuple[str, str]]


class Ruled(TypedDict):
    html: str
    link: dict[str, str]
    questions: list[RulingQuestion]
    can_go_on: bool


def private_copy(table_id: str) -> Dispute:
    """A game's line as it stands or, once it is over, as it began. With no game, an example."""
    if not table_id:
        return edits.typed("Ada Lev Gio _ Mia", "Ada back 2")
    saved = open_store().load(table_id)
    table = start(saved.table.setup) if saved.table.winners else saved.table
    move = edits.first_move(table)
    mover = table.to_reveal[0] if table.to_reveal else move.seat
    return edits.asking(edits.taken(table, saved.deck), replace(move, seat=mover))


def asked_about(request: Request) -> Dispute:
    """The dispute in the query's link or, with none, a move on a copy of the line."""
    if not any(name in request.query for name in links.PARAMETERS):
        return private_copy(request.table)
    deck = open_store().load(request.table).deck if request.table else None
    return links.from_address(request.query, deck)


def ruling(viewer: Viewer, request: Request) -> Ruled:
    """The ruling, after the query's answer to one of its questions."""
    query, tr = request.query, request.tr

    def open_questions(dispute: Dispute) -> list[questions.Question]:
        return [*questions.choices(dispute, verdict(dispute, tr)), *questions.move(dispute, tr)]

    if "typed" in query:
        dispute = edits.typed(query.get("line", ""), query.get("action", ""))
    else:
        dispute = asked_about(request)
    if "then" in query and (go_on := questions.go_on(dispute, tr)):
        dispute = go_on.answer("1")
    if asked := next((each for each in open_questions(dispute) if each.name in query), None):
        if query[asked.name] not in asked.options:
            raise NotFoundError("There is nothing at this address.")
        dispute = asked.answer(query[asked.name])
    answer, ways = verdict(dispute, tr), None
    applying = relevant(house_rulings.saved(), answer.steps, cards_in(dispute, tr))
    house = house_html(applying, tr, house_rulings.problem(tr))
    if answer.threatened and dispute.fleeing is not None:
        ways = ways_html(ways_out(answer.threatened, dispute.fleeing, tr), tr)
    return {
        "html": str(fragment[verdict_html(answer, tr), house, ways]),
        "link": links.to_address(dispute),
        "questions": [
            {
                "name": each.name,
                "prompt": each.prompt,
                "chosen": next(iter(each.chosen), None),
                "options": list(each.options.items()),
            }
            for each in open_questions(dispute)
        ],
        "can_go_on": questions.go_on(dispute, tr) is not None,
    }
