"""Club: the standings over all time and by evening."""

from htpy import Node, div, h2, h3, section, table, tbody, td, th, thead
from htpy import tr as row

from companion.locale import Translator
from companion.service.club import standings
from companion.service.club.standings import Game
from companion.service.pages import controls as c
from companion.service.pages.page import Page, number, time_zone
from companion.service.request import Request, Viewer
from companion.service.routing import File
from companion.store.tables import open_store

_EVENINGS = 3


def csv_file(viewer: Viewer, request: Request) -> File:
    by_evening = "evenings" in request.query
    text = standings.to_csv(standings.club(open_store(), time_zone(request)), by_evening=by_evening)
    name = "standings-by-evening.csv" if by_evening else "standings.csv"
    return File(text.encode("utf-8-sig"), "text/csv", name)  # Excel needs the byte order mark.


def _table(title: str, games: list[Game], tr: Translator) -> Node:
    columns, *players = standings.in_words(games, tr)
    return section[
        h3[f"{title} · {tr.n('{n} game', '{n} games', len(games))}"],
        table(class_="standings", aria_label=title)[
            thead[row[[th(scope="col")[column] for column in columns]]],
            tbody[
                [
                    row[th(scope="row")[name], [td[figure] for figure in figures]]
                    for name, *figures in players
                ]
            ],
        ],
    ]


def _standings(club: standings.Club, request: Request) -> Node:
    tr, shown = request.tr, max(number(request, "shown") or 0, _EVENINGS)
    if not club.evenings:
        return c.nothing_yet("podium", tr("There is no finished game to count."))
    zone = request.query.get("zone")
    overall = c.api_address(request, "standings", zone=zone)
    by_evening = c.api_address(request, "standings", zone=zone, evenings=1)
    evenings = list(club.evenings.items())
    return div(class_="columns")[
        div(class_="stack")[
            _table(tr("All time"), club.games, tr),
            div(class_="row")[
                c.download(overall, tr("All time (CSV)")),
                c.download(by_evening, tr("Every evening (CSV)")),
            ],
        ],
        div(class_="stack")[
            [_table(str(evening), games, tr) for evening, games in evenings[:shown]],
            c.show_more("shown", shown, len(evenings), tr),
        ],
    ]


def show(viewer: Viewer, request: Request) -> Page:
    tr, club = request.tr, standings.club(open_store(), time_zone(request))
    return Page(
        tr("Club"),
        [
            c.heading(tr("Club"), c.link(c.address("", new=1), "gold")[tr("New game")]),
            c.warning(tr.say(club.missing)) if club.missing else None,
            h2[tr("Standings")],
            _standings(club, request),
            c.aside(
                tr(
                    "Sample games and trials do not count. A draw is a shared first place, and "
                    "no win."
                ),
                tr("A game in which a bot has played does not count."),
                *standings.left_out(club, tr),
            ),
        ],
    )
