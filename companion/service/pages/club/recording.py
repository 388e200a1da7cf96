"""Recording a result: the players are tapped in finishing order, the winner first.

The query's `order` has a line for each player, which starts with `=` if they tied with the one
before and with `.` if not. A tap sends `add`, `remove` or `tie`, so quick taps build on each other.
"""

from collections.abc import Sequence
from typing import NamedTuple

from htpy import Node, b, button, div, form, h2, li, ol, section, span
from htpy import input as input_

from companion.errors import RefusedError
from companion.locale import Translator
from companion.rules.table.setup import MAX_NAME, MAX_PLAYERS, MIN_PLAYERS, check_room, clean_name
from companion.service.club import recording, standings
from companion.service.club.standings import Club
from companion.service.pages import controls as c
from companion.service.pages.club import parts
from companion.service.pages.page import Page, number, time_zone
from companion.service.players.members import Members
from companion.service.request import Request

_OFFERED = 16


class _Entry(NamedTuple):
    name: str
    tied: bool = False
    """With the one before."""


def _entered(club: Club, request: Request) -> tuple[list[_Entry], str]:
    """The order and the date. A correction begins from the result that it replaces."""
    query, known = request.query, club.members
    old = next((game for game in club.finished if game.summary.id == query.get("replaces")), None)
    if old and "date" not in query:
        finishes = [finish for _, finish in old.in_order]
        names = [known.spelling(each.player) if each.player else each.name for each in finishes]
        ties = [finish.place <= n for n, finish in enumerate(finishes)]
        return list(map(_Entry, names, ties)), str(old.evening)
    lines = query.get("order", "").split("\n")[:MAX_PLAYERS]
    today = standings.evening_of(zone=time_zone(request))
    return [_Entry(line[1:], line[0] == "=") for line in lines if line[1:]], query.get(
        "date", str(today)
    )


def _with_added(order: list[_Entry], typed: str, known: Members) -> list[_Entry]:
    name = clean_name(typed)
    player = known.only(name)
    name = known.spelling(player) if player else name
    if any(entry.name.casefold() == name.casefold() for entry in order):
        return order
    check_room(max(len(order) + 1, MIN_PLAYERS), MAX_PLAYERS)
    return [*order, _Entry(name)]


def _after_tap(order: list[_Entry], known: Members, request: Request) -> list[_Entry]:
    query, found = request.query, list[_Entry]()
    untie = False
    for name, tied in order:
        if name == query.get("remove"):
            untie = not tied  # Whoever tied with them did not tie with the one before.
            continue
        found.append(_Entry(name, bool(found) and not untie and tied != (name == query.get("tie"))))
        untie = False
    return _with_added(found, query["add"], known) if query.get("add") else found


def _places(order: Sequence[_Entry]) -> list[list[str]]:
    places: list[list[str]] = []
    for name, tied in order:
        if not (tied and places):
            places.append([])
        places[-1].append(name)
    return places


def _regulars(order: Sequence[_Entry], known: Members, request: Request) -> Node:
    """The players of the latest games, in alphabetical order."""
    tr, shown = request.tr, max(number(request, "shown") or 0, _OFFERED)
    latest, chosen = set(list(known.games_of)[:shown]), {entry.name for entry in order}
    names = [(known.spelling(each), each.name) for each in known.by_name if each in latest]
    buttons = [
        c.toggle(name in chosen, {"remove" if name in chosen else "add": name}, data_key=name)[
            label
        ]
        for name, label in names
    ]
    return section(class_="stack", aria_label=tr("Players"))[
        h2[tr("Tap the players in finishing order, the winner first")],
        div(class_="regulars")[buttons],
        c.show_more("shown", shown, len(known.games_of), tr),
        form(class_="row", data_key=f"add {len(order)}")[
            c.text_box(
                "add",
                tr("Another name"),
                "",
                MAX_NAME,
                required=True,
                autofocus="typed" in request.query,
            ),
            input_(type="hidden", name="typed", value="1"),
            button(type="submit")[c.icon("plus"), tr("Add")],
        ],
    ]


def _order(order: Sequence[_Entry], known: Members, tr: Translator) -> Node:
    rows, place = [], 0
    for n, (name, tied) in enumerate(order, 1):
        place = place if tied else n
        is_new = bool(known.games_of) and not known.meant_by(name)
        remove = c.changes({"remove": name}, "square", aria_label=tr("Remove {name}", name=name))
        rows.append(
            li(data_key=name, aria_label=name)[
                parts.place_badge(place),
                span(class_="two-lines")[b[name], is_new and span[tr("New player")]],
                n > 1 and c.toggle(tied, {"tie": name})[tr("Tie")],
                remove[c.icon("close")],
            ]
        )
    if not rows:
        return c.nothing_yet("podium", tr("Who won?"))
    return ol(class_="finishing-order", aria_label=tr("Finishing order"))[rows]


def show(club: Club, request: Request) -> Page:
    tr, known, query = request.tr, club.members, request.query
    (order, day), problem = _entered(club, request), None
    try:
        order = _after_tap(order, known, request)
    except RefusedError as error:
        problem = c.warning(tr.say(error))
    result = {"order": _places(order), "date": day, "replaces": query.get("replaces") or None}
    save = c.posts(
        "results",
        "gold",
        body=result,
        # The filled form's address is replaced, so that Back cannot lead to saving it again.
        data_query="record=&replaces=&order=&date=&shown=&recorded={id}",
        disabled=len(order) < MIN_PLAYERS,
    )
    title = tr("Correct a result") if query.get("replaces") else tr("Record a result")
    date_box = c.text_box(
        "date", tr("Evening"), day, 10, type="date", min=str(recording.FIRST_DATE)
    )
    kept = {name: query.get(name, "") for name in ("record", "replaces", "shown")}
    lines = "\n".join(("=" if tied else ".") + name for name, tied in order)
    return Page(
        title,
        [
            c.heading(title, parts.back(tr)),
            div(class_="columns")[
                div(class_="stack")[_regulars(order, known, request), problem],
                div(class_="stack", data_key="order")[
                    _order(order, known, tr),
                    bool(order) and c.aside(tr("Tie means level with the player above.")),
                ],
            ],
            div(class_="row save-result")[date_box, save[tr("Save the result")]],
        ],
        kept | {"order": lines, "date": day},
    )
