"""House rulings on the pages: reading them, and for the referee writing them.

The query's `write` is the place whose form is open, and `reword` the ruling that is being edited.
"""

from collections.abc import Mapping, Sequence

from htpy import Node, button, div, form, h2, label, section, span, textarea
from htpy import input as input_

from companion.deck import wording
from companion.explain.manual.house import (
    HouseRuling,
    about_card,
    about_rule,
    attached_to,
    relevant,
)
from companion.explain.manual.reasons import Reason
from companion.explain.rulings.dispute import Dispute
from companion.explain.rulings.verdict import Verdict, cards_in
from companion.explain.search.cards import DeckCard
from companion.explain.search.finder import Passage
from companion.service.club import house_rulings
from companion.service.html.house import house_html
from companion.service.pages import controls as c
from companion.service.request import Request, Viewer
from companion.store.house_file import MAX_TEXT

_CLOSED = {"write": "", "reword": ""}


def kept(request: Request) -> dict[str, str]:
    """The parts of the query that keep a form open."""
    return {name: request.query[name] for name in _CLOSED if name in request.query}


def _form(about: Node, text: str, request: Request) -> Node:
    tr = request.tr
    return form(class_="stack", data_post="house/save", data_query="write=&reword=")[
        about,
        label(class_="text-box")[
            span(class_="field-name")[tr("The ruling, in your own words")],
            textarea(name="text", maxlength=MAX_TEXT, rows=3, required=True, autofocus=True)[text],
        ],
        div(class_="row")[
            button(type="submit", class_="gold")[tr("Save")], c.changes(_CLOSED)[tr("Cancel")]
        ],
    ]


def _beside(
    place: str,
    rulings: Sequence[HouseRuling],
    subjects: Mapping[str, str],
    viewer: Viewer,
    request: Request,
    more: Node = None,
) -> Node:
    """The rulings that apply at a place of the page, and the way to add one about a subject."""
    tr, writes = request.tr, viewer.referee and bool(subjects)
    if writes and request.query.get("write") == place:
        about = c.choice_list("about", tr("The rule or card that it is about"), subjects, None)
        return [house_html(rulings, tr), _form(about, "", request)]
    add = c.changes(_CLOSED | {"write": place}, "quiet")[c.icon("plus"), tr("Add a house ruling")]
    return [house_html(rulings, tr), div(class_="row")[more, writes and add]]


def for_passage(passage: Passage, viewer: Viewer, request: Request) -> Node:
    reasons = [part for part in passage.parts if isinstance(part, Reason)]
    subjects = {about_rule(reason): request.tr(reason.name) for reason in reasons}
    rulings = attached_to(house_rulings.saved(), reasons)
    return reasons and _beside(reasons[0].code, rulings, subjects, viewer, request)


def for_card(found: DeckCard, viewer: Viewer, request: Request, more: Node) -> Node:
    card, place = found.card, f"{found.card.code}{'+' * found.lacking}"
    subjects = {about_card(card, found.deck): wording.title(card, request.tr)}
    rulings = attached_to(house_rulings.saved(), (), [card])
    return _beside(place, rulings, subjects, viewer, request, more)


def for_dispute(dispute: Dispute, verdict: Verdict, viewer: Viewer, request: Request) -> Node:
    tr, cards = request.tr, cards_in(dispute, request.tr)
    subjects = {about_card(card, dispute.deck): wording.title(card, tr) for card in cards}
    subjects |= {about_rule(r): tr(r.name) for step in verdict.steps for r in step.reasons}
    rulings = relevant(house_rulings.saved(), verdict.steps, cards)
    return [_problem(request), _beside("dispute", rulings, subjects, viewer, request)]


def _problem(request: Request) -> Node:
    problem = house_rulings.problem(request.tr)
    return problem and c.warning(problem)


def _row(ruling: HouseRuling, request: Request, *tools: Node) -> Node:
    if request.query.get("reword") == ruling.id:
        fields = {"id": ruling.id, "about": ruling.about}
        hidden = [input_(type="hidden", name=name, value=value) for name, value in fields.items()]
        tools = (_form(hidden, ruling.text, request),)
    return div(class_="fl-found house-ruling", data_key=ruling.id)[
        house_html([ruling], request.tr), div(class_="row")[tools]
    ]


def listing(found: Sequence[HouseRuling], viewer: Viewer, request: Request) -> Node:
    """Those that a search found, and those that can be brought back."""
    tr = request.tr

    def tools(ruling: HouseRuling) -> Node:
        return viewer.referee and [
            c.changes(_CLOSED | {"reword": ruling.id})[c.icon("pencil"), tr("Edit")],
            c.posts("house/delete", body={"id": ruling.id})[c.icon("delete"), tr("Delete")],
        ]

    gone = house_rulings.deleted() if viewer.referee else ()
    back = [
        _row(each, request, c.posts("house/undelete", body={"id": each.id})[tr("Bring it back")])
        for each in gone
    ]
    return [
        _problem(request),
        found
        and section(data_key="house")[
            h2[tr("House rulings ({n})", n=len(found))],
            [_row(ruling, request, tools(ruling)) for ruling in found],
        ],
        back and c.folded(tr("Deleted house rulings"), back),
    ]
