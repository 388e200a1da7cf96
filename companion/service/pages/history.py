"""History: a game's story, moment by moment, and its battle report."""

from collections.abc import Sequence

from htpy import Node, button, div, p
from htpy import input as input_

from companion.errors import WordedError
from companion.explain.rulings import links
from companion.explain.rulings.dispute import taken
from companion.locale import Translator
from companion.service.html.report import report_html
from companion.service.html.story import Chronicle, branch_words, story_html, table_html
from companion.service.pages import controls as c
from companion.service.pages import games
from companion.service.pages.page import Page, in_dialog, number, time_zone
from companion.service.play.history import Moment, battle_report_of, check_has_history
from companion.service.request import Request, Viewer
from companion.store.model import Branch
from companion.store.tables import open_store


def _scrubber(moment: Moment, tr: Translator) -> Node:
    now, last = moment.number, len(moment.game.steps)
    starts = [each.steps.start for each in moment.game.rounds]

    def nudge(picture: str, words: str, to: int) -> Node:
        return c.stepper({"moment": to}, picture, words, disabled=to == now)

    earlier = max((start for start in starts if start < now), default=0)
    later = min((start for start in starts if start > now), default=last)
    return div(class_="scrubber")[
        nudge("chevron-double-left", tr("Previous round"), earlier),
        nudge("chevron-left", tr("Previous step"), max(now - 1, 0)),
        input_(type="range", name="moment", min="0", max=last, value=now, aria_label=tr("Moment")),
        nudge("chevron-right", tr("Next step"), min(now + 1, last)),
        nudge("chevron-double-right", tr("Next round"), later),
    ]


def _detail(moment: Moment, tr: Translator) -> Node:
    game, table = moment.game, moment.table
    rewinds = game.head is not None and moment.number <= game.head
    rewind = c.posts(
        f"tables/{game.saved.id}/rewind",
        "gold",
        body={"step": moment.step_id},
        disabled=moment.step_id == game.saved.head,
        data_query="moment=&branch=",
        data_told=tr("The game now stands at this moment. Nothing was lost."),
    )
    dispute = {} if table.winners else links.to_address(taken(table, game.saved.deck))
    settle = c.link(c.address("rulings", **dispute, table=game.saved.id))
    goes_on = tr("After a rewind the game goes on by itself, until a person has to decide.")
    return div(class_="stack")[
        div(class_="row")[
            rewind[
                c.icon("history"), tr("Rewind to here") if rewinds else tr("Bring the game to here")
            ],
            settle[c.icon("scale-balance"), tr("Settle a dispute")] if dispute else None,
        ],
        c.aside(goes_on) if table.deal else None,
        div[moment.detail(tr)],
    ]


def _branches(branches: Sequence[Branch], present: Chronicle, request: Request) -> Node:
    tr, reading = request.tr, number(request, "branch")
    buttons = [
        c.toggle(branch.tip == reading, {"branch": branch.tip, "moment": ""})[
            c.icon("source-branch"), branch_words(branch, present, tr, time_zone(request))
        ]
        for branch in branches
    ]
    return buttons and c.folded(
        tr("Abandoned branches ({n})", n=len(branches)),
        c.aside(
            tr("Steps that were undone and then played differently. Open one to go back to it.")
        ),
        div(class_="row")[buttons],
    )


def _story(present: Chronicle, request: Request) -> Node:
    tr, tip = request.tr, number(request, "branch")
    branches = open_store().branches(present.saved.id)
    abandoned = any(branch.tip == tip for branch in branches)
    game = Chronicle.of(present.saved, tip) if abandoned else present
    moment = Moment.of(game, number(request, "moment"))
    table = div(class_="then")[table_html(moment.table, game, tr)]
    if not game.steps:
        return [table, c.nothing_yet("history", tr("Nothing has happened in this game yet."))]
    return [
        _branches(branches, present, request),
        abandoned
        and div(class_="bar trial", data_reveal=True)[
            c.icon("source-branch"),
            p[tr("You are reading an abandoned branch.")],
            c.changes({"branch": "", "moment": ""})[tr("Back to the real history")],
        ],
        _scrubber(moment, tr),
        table,
        div(class_="columns")[
            div(class_="fl-story")[story_html(game, moment.number, tr)], _detail(moment, tr)
        ],
    ]


def _report(viewer: Viewer, request: Request) -> Node:
    """The laptop makes a PDF. The pocket edition cannot, so the browser prints the page."""
    tr, paper = request.tr, None
    if viewer.referee and request.origin:
        device = {name: request.query.get(name) for name in ("zone", "locale")}
        pdf = c.api_address(request, f"tables/{request.table}/report.pdf", **device)
        paper = c.download(pdf, tr("Download the battle report (PDF)"), "gold")
    elif viewer.referee and not in_dialog(request):
        paper = button(class_="gold", data_print=True)[c.icon("printer"), tr("Print the report")]
    return [div(class_="row")[paper], div[report_html(battle_report_of(request), tr)]]


def report(viewer: Viewer, request: Request) -> Page:
    """The battle report alone, which a watcher may see too."""
    return Page(request.tr("Battle report"), _report(viewer, request))


def show(viewer: Viewer, request: Request) -> Page:
    """With no game, it is the list to choose one from."""
    if not request.table:
        return games.show(viewer, request)
    tr, reporting = request.tr, request.query.get("report", "0") not in ("", "0")
    try:
        check_has_history(request.table)
        present = Chronicle.of(open_store().load(request.table))
    except WordedError as error:
        other = c.link(c.address("tables"))[tr("Choose another game")]
        return Page(tr("History"), [c.heading(tr("History")), c.warning(tr.say(error), other)])
    saved = present.saved
    return Page(
        tr("History"),
        [
            c.heading(
                tr("History"),
                c.toggle(not reporting, {"report": ""})[tr("Story")],
                c.toggle(reporting, {"report": 1})[tr("Battle report")],
                c.back_to_game(request),
            ),
            p(class_="game-name")[saved.name or tr.join(list(saved.table.names))],
            _report(viewer, request) if reporting else _story(present, request),
        ],
    )
