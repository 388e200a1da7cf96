"""One finished game: its finishing order, who sat in each seat, and whether it counts."""

from htpy import Node, b, button, div, form, li, ol, p, span
from htpy import input as input_

from companion.rules.table.setup import MAX_NAME
from companion.service.club.standings import Club, Finish, Game
from companion.service.pages import controls as c
from companion.service.pages.club import parts
from companion.service.pages.page import Page, number
from companion.service.request import Request
from companion.store import wording

_OFFERED = 24


def _other_players(club: Club, game: Game, seat: int, request: Request) -> Node:
    tr, known, path = request.tr, club.members, f"tables/{game.summary.id}/players/give"
    others = [each for each in known.games_of if each not in known.seats[game.summary.id]]
    buttons = [
        c.posts(path, body={"seat": str(seat), "name": known.spelling(each)}, data_query="seat=")[
            each.name
        ]
        for each in others[:_OFFERED]
    ]
    return div(class_="stack other-players", data_reveal=True)[
        div(class_="row")[buttons],
        form(data_post=path, data_query="seat=", class_="row")[
            input_(type="hidden", name="seat", value=seat),
            c.text_box("name", tr("Another name"), "", MAX_NAME, required=True),
            button(type="submit")[tr("Give the seat")],
        ],
    ]


def _seat(club: Club, game: Game, seat: int, finish: Finish, request: Request) -> Node:
    tr, changing = request.tr, number(request, "seat") == seat
    facts = [tr(finish.character) if finish.character else ""]
    if finish.kills:
        facts.append(tr.n("{n} kill", "{n} kills", finish.kills))
    if finish.killer is not None:
        facts.append(tr("killed by {name}", name=game.finishes[finish.killer].name))
    return li(data_key=str(seat), aria_label=finish.name)[
        parts.place_badge(finish.place),
        span(class_="two-lines")[
            b[parts.player_link(finish.player) if finish.player else finish.name],
            span[" · ".join(filter(None, facts))],
        ],
        c.toggle(changing, {"seat": "" if changing else seat})[tr("Change player")],
        changing and _other_players(club, game, seat, request),
    ]


def _tools(game: Game, request: Request) -> Node:
    tr, game_id, club = request.tr, game.summary.id, game.summary.club
    count = c.posts(f"tables/{game_id}/count", body={"left_out": not club.left_out})
    if club.recorded_for:
        delete = c.posts(f"tables/{game_id}/delete", data_then="/tables?deleted={id}")
        own = [
            c.link(parts.address(record=1, replaces=game_id))[c.icon("pencil"), tr("Correct")],
            delete[c.icon("delete"), tr("Delete")],
        ]
    else:
        own = [c.link(c.address("history", table=game_id))[c.icon("history"), tr("History")]]
    words = tr("Count it again") if club.left_out else tr("Leave out of the standings")
    return div(class_="row", data_key="tools")[own, count[words]]


def show(club: Club, game: Game, request: Request) -> Page:
    tr, summary = request.tr, game.summary
    facts = [str(game.evening), summary.name, wording.cards(summary, tr), summary.id]
    seats = [_seat(club, game, seat, finish, request) for seat, finish in game.in_order]
    changes = [change for change in club.members.roster.changes if change.game == summary.id]
    return Page(
        tr("Result"),
        [
            c.heading(tr("Result"), parts.back(tr)),
            p(class_="game-name")[" · ".join(filter(None, facts))],
            parts.questions(club.members, [summary], tr),
            ol(class_="finishing-order", aria_label=tr("Finishing order"))[seats],
            _tools(game, request),
            summary.club.left_out
            and div(class_="bar trial", role="status")[p[tr("Left out of the standings")]],
            parts.changes(club.members, changes, tr),
        ],
    )
