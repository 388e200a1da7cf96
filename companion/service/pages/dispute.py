"""Settle a dispute: a line, what is done on it, and the ruling. Its address holds all three."""

from collections.abc import Iterable
from typing import NamedTuple

from htpy import Node, b, button, div, form, p, section, span
from htpy import input as input_

from companion.errors import RefusedError, WordedError
from companion.explain.rulings import dispute as edits
from companion.explain.rulings import links
from companion.explain.rulings.dispute import Dispute
from companion.explain.rulings.verdict import Verdict, WaysOut, verdict, ways_out
from companion.explain.story.frames import cells
from companion.locale import Translator
from companion.rules.commands import Impact, Move
from companion.rules.formats.notation import MAX_TEXT
from companion.rules.table.line import comrades
from companion.rules.table.setup import MAX_NAME
from companion.service.disputes import questions
from companion.service.disputes.questions import Question
from companion.service.disputes.ruling import asked_about, private_copy
from companion.service.html.rulings import frames_html, line_html, ruling_html, ways_html
from companion.service.pages import controls as c
from companion.service.pages import house_rulings
from companion.service.pages.dispute_line import line
from companion.service.pages.page import Page, number
from companion.service.pages.rules import rules_heading
from companion.service.request import Request, Viewer

_WAYS_SHOWN = 5


class _Ruled(NamedTuple):
    dispute: Dispute
    verdict: Verdict
    refusal: WordedError | None = None
    """Why the query's change was not made."""


def _editing(dispute: Dispute, request: Request) -> int | None:
    seat = number(request, "comrade")
    return seat if seat in comrades(dispute.table.line) else None


def _changed(ruled: _Ruled, request: Request) -> Dispute:
    """The dispute after the change in the query. A late tap on a control that has gone is none."""
    dispute, query, seat = ruled.dispute, request.query, _editing(ruled.dispute, request)
    if "typed_line" in query or "typed_action" in query:
        typed_line, action = query.get("typed_line", ""), query.get("typed_action", "")
        if typed_line == links.notation(dispute)[0]:  # The same line keeps its HP and equipment.
            return edits.with_typed_action(dispute, action)
        return edits.typed(typed_line, action, dispute.deck)
    if "name" in query and seat is not None:
        return edits.changed(dispute, edits.rename(dispute.table, seat, query["name"]))
    if "again" in query:
        return private_copy(request.table)
    for question in questions.every(dispute, ruled.verdict, seat, request.tr):
        if query.get(question.name) in question.options:
            return question.answer(query[question.name])
        if question.name in query and question.style == "number":
            least, *_, most = question.options
            raise RefusedError(
                "{name} must be a whole number from {least} to {most}.",
                name=question.prompt,
                least=least,
                most=most,
            )
    return dispute


def _rule(request: Request) -> _Ruled:
    dispute = asked_about(request)
    before = _Ruled(dispute, verdict(dispute, request.tr))
    try:
        changed = _changed(before, request)
        return before if changed is dispute else _Ruled(changed, verdict(changed, request.tr))
    except WordedError as error:
        return before._replace(refusal=error)


def _control(question: Question, tr: Translator) -> Node:
    name, prompt, options, chosen, _, style = question
    if style == "button":
        return c.changes({name: 1}, data_key=name)[prompt]
    if style == "tick":
        ticked = chosen == ("1",)
        box = c.icon("checkbox-marked" if ticked else "checkbox-blank-outline")
        return c.toggle(ticked, {name: int(not ticked)}, data_key=name)[box, prompt]
    if style == "list":
        return c.field(prompt, c.choice_list(name, prompt, options, chosen[0]))
    if style == "buttons":
        return c.field(
            prompt,
            [c.toggle(value in chosen, {name: value})[label] for value, label in options.items()],
        )

    def step(by: int, picture: str, words: str) -> Node:
        to = str(int(chosen[0]) + by)
        return c.stepper({name: to}, picture, words, disabled=to not in options)

    least, *_, most = options
    return c.field(
        prompt,
        step(-1, "minus", tr("{name}: one less", name=prompt)),
        input_(type="number", name=name, value=chosen[0], min=least, max=most, aria_label=prompt),
        step(1, "plus", tr("{name}: one more", name=prompt)),
    )


def _controls(asked: Iterable[Question], tr: Translator, *first: Node) -> Node:
    return div(class_="questions")[first, [_control(question, tr) for question in asked]]


def _comrade(dispute: Dispute, seat: int, tr: Translator) -> Node:
    name = dispute.table.names[seat]
    return section(class_="framed", aria_label=name, data_key="comrade")[
        _controls(
            questions.comrade(dispute, seat, tr), tr, c.text_box("name", tr("Name"), name, MAX_NAME)
        ),
        c.changes({"comrade": ""})[tr("Done")],
    ]


def _targets(dispute: Dispute, tr: Translator) -> Node:
    return [
        [
            div(class_="framed")[_controls(questions.target(dispute, index, tr), tr)]
            for index in range(len(dispute.table.targets))
        ],
        c.aside(tr("These targets stay on the line when you ask about a move or a card.")),
    ]


def _typing(ruled: _Ruled, request: Request) -> Node:
    """The notation of `frontline rule`. What was refused stays in its box, to be mended."""
    tr, refused = request.tr, request.query if ruled.refusal else {}
    typed_line, action = links.notation(ruled.dispute)
    boxes = [
        ("typed_line", tr("Line, front first"), typed_line),
        ("typed_action", tr("Action"), action),
    ]
    return c.folded(
        tr("Type it instead"),
        form(class_="row")[
            [
                c.text_box(name, words, refused.get(name, text), 2 * MAX_TEXT, spellcheck="false")
                for name, words, text in boxes
            ],
            button(type="submit", class_="gold")[tr("Give the ruling")],
        ],
        c.aside(tr("Such as “A B _ C”, and “A back 2”, “B dies” or “explosive 3 3 1”.")),
    )


def _ways_out(dispute: Dispute, answer: Verdict, tr: Translator) -> Node:
    if not answer.threatened:
        return None
    who = _controls([questions.fleeing(dispute, answer.threatened, tr)], tr)
    if dispute.fleeing is None:
        return who
    words, ways = ways_out(answer.threatened, dispute.fleeing, tr)
    rest = ways[_WAYS_SHOWN:]
    others = rest and c.folded(tr("The other moves ({n})", n=len(rest)), frames_html(rest, tr))
    return [who, ways_html(WaysOut(words, ways[:_WAYS_SHOWN]), tr), others]


def _result_first(dispute: Dispute, answer: Verdict, tr: Translator) -> Node:
    """The ruling, with the line that it ends in above its steps, where a phone has room for it."""
    result = answer.after
    if isinstance(dispute.action, Move) and dispute.action.distance > 1:
        result = cells(questions.after_move(dispute), (dispute.action.seat,))
    after = result and [p(class_="fl-label")[tr("After")], line_html(result, tr)]
    steps = [after, frames_html(answer.steps, tr)]
    return ruling_html([b[answer.title], answer.card_text], answer.before, steps, tr)


def _ruling(ruled: _Ruled, viewer: Viewer, request: Request) -> Node:
    (dispute, answer, refusal), tr = ruled, request.tr
    open_choice = (
        len(answer.choices) > len(dispute.picks)
        and p(class_="bar trial")[
            tr("The card needs a choice: {question}", question=answer.choices[-1].prompt)
        ]
    )
    go_on = questions.go_on(dispute, tr)
    # The key changes with the ruling, so that the script scrolls back to the ruling's start.
    key = f"{answer.title} {dispute.picks} {refusal}"
    return div(class_="ruling stack", tabindex="0")[
        span(class_="ruling-start", data_key=key, data_reveal=True),
        c.warning(tr.say(refusal)) if refusal else None,
        open_choice,
        _result_first(dispute, answer, tr),
        house_rulings.for_dispute(dispute, answer, viewer, request),
        _ways_out(dispute, answer, tr),
        go_on and div(class_="row")[_control(go_on, tr)],
    ]


def _sharing(link: dict[str, str], viewer: Viewer, request: Request) -> Node:
    """The laptop makes a picture. The pocket edition cannot, so the browser prints the page."""
    tr = request.tr
    picture = c.download(c.api_address(request, "ruling.png", **link), tr("Download as PNG"))
    printed = button(data_print=True)[c.icon("printer"), tr("Print the ruling")]
    return div(class_="row")[
        button(data_copy=c.address("rulings", **link))[c.icon("link"), tr("Copy the link")],
        viewer.referee and (picture if request.origin else printed),
        c.changes({"again": 1})[
            c.icon("sync"), tr("Take the live line again") if request.table else tr("Begin again")
        ],
    ]


def show(viewer: Viewer, request: Request) -> Page:
    tr, head = request.tr, rules_heading("rulings", request)
    try:
        ruled = _rule(request)
    except WordedError as error:
        anew = c.changes(dict.fromkeys(links.PARAMETERS, ""))[tr("Start a new ruling")]
        remedy = anew if isinstance(error, links.LinkError) else None
        return Page(tr("Settle a dispute"), [head, c.warning(tr.say(error), remedy)])
    dispute, link = ruled.dispute, links.to_address(ruled.dispute)
    editing = None if "exchange" in request.query else _editing(dispute, request)
    add = questions.add_comrade(dispute, tr)
    hint = tr("Drag a comrade to move them, or tap one to change them.")
    if editing is not None:
        hint = tr("Tap another position to change places.")
    body = div(class_="dispute")[
        div(class_="on-the-line")[line(dispute, editing, tr), c.aside(hint)],
        div(class_="asking stack")[
            editing is not None and _comrade(dispute, editing, tr),
            div(class_="subject")[_control(questions.subject(dispute, tr), tr)],
            isinstance(dispute.action, Impact) and _targets(dispute, tr),
            _controls(questions.action(dispute, ruled.verdict, tr), tr),
            add and div(class_="row")[_control(add, tr)],
            _typing(ruled, request),
            _sharing(link, viewer, request),
        ],
        _ruling(ruled, viewer, request),
    ]
    kept = {} if editing is None else {"comrade": str(editing)}
    return Page(tr("Settle a dispute"), [head, body], link | kept | house_rulings.kept(request))
