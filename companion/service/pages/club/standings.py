"""The Club page itself: the standings, the evenings and the players."""

from collections.abc import Sequence
from datetime import date

from htpy import Node, a, b, div, h2, h3, ol, p, section, span, table, tbody, td, th, thead
from htpy import tr as row

from companion.locale import Translator
from companion.service.club import standings
from companion.service.club.standings import AVERAGE_GAMES, Club, Game, Standing
from companion.service.pages import controls as c
from companion.service.pages.club import parts
from companion.service.pages.page import Page, number
from companion.service.request import Request

_EVENINGS = 3
_ROWS = 25
_QUESTIONED_GAMES = 3


def _table(title: str, rows: Sequence[Standing], tr: Translator) -> Node:
    columns, *players = standings.in_words(rows, tr)
    return table(class_="standings", aria_label=title)[
        thead[row[[th(scope="col")[column] for column in columns]]],
        tbody[
            [
                row[th(scope="row")[parts.player_link(each.player)], [td[cell] for cell in cells]]
                for each, (_, *cells) in zip(rows, players, strict=True)
            ]
        ],
    ]


def _podium(rows: Sequence[Standing]) -> Node:
    """It repeats the first rows, so a screen reader skips it. Equal scores share a rank."""
    scores = [each.score for each in rows]
    return div(class_="podium", aria_hidden="true")[
        [
            a(href=parts.address(player=each.player.id), tabindex="-1")[
                b[each.player.name],
                span(class_="step")[span[scores.index(each.score) + 1], span[f"{each.score:.1f}"]],
            ]
            for each in rows[:3]
        ]
    ]


def _all_time(club: Club, request: Request) -> Node:
    tr, zone, games = request.tr, request.query.get("zone"), club.games
    rows, shown = standings.standings(games), max(number(request, "rows") or 0, _ROWS)
    explanation = tr(
        "The score is the share of opponents outlasted, out of 100. Everybody starts with {n} "
        "games at 50, so one lucky game does not lead.",
        n=AVERAGE_GAMES,
    )
    return section(class_="stack")[
        h2[tr("Standings")],
        _podium(rows),
        h3[f"{tr('All time')} · {parts.games_count(len(games), tr)}"],
        _table(tr("All time"), rows[:shown], tr),
        c.show_more("rows", shown, len(rows), tr),
        c.aside(explanation),
        div(class_="row")[
            c.download(c.api_address(request, "standings", zone=zone), tr("All time (CSV)")),
            c.download(
                c.api_address(request, "standings", zone=zone, evenings=1),
                tr("Every evening (CSV)"),
            ),
        ],
    ]


def _evening(evening: date, games: Sequence[Game], request: Request) -> Node:
    tr, counted = request.tr, [game for game in games if standings.counts(game)]
    name = f"games-{evening}"
    shown = max(number(request, name) or 0, _ROWS // 4)
    return section(class_="framed evening", data_key=str(evening))[
        h3[f"{evening} · {parts.games_count(len(counted), tr)}"],
        bool(counted) and _table(str(evening), standings.standings(counted), tr),
        ol(class_="items")[[parts.game_link(game, tr) for game in games[:shown]]],
        c.show_more(name, shown, len(games), tr),
    ]


def _evenings(club: Club, request: Request) -> Node:
    tr, shown = request.tr, max(number(request, "shown") or 0, _EVENINGS)
    evenings = list(standings.by_evening(club.finished).items())
    return section(class_="stack")[
        h2[tr("Evenings")],
        [_evening(evening, games, request) for evening, games in evenings[:shown]],
        c.show_more("shown", shown, len(evenings), tr),
    ]


def _players(club: Club, tr: Translator) -> Node:
    links = [c.link(parts.address(player=each.id))[each.name] for each in club.members.by_name]
    return (
        bool(links)
        and section(class_="stack", data_key="players", aria_label=tr("Players"))[
            h2[tr("Players")],
            div(class_="row")[links],
            c.aside(tr("Open a player to rename them, or to merge two who are one person.")),
        ]
    )


def _just_recorded(club: Club, request: Request) -> Node:
    tr, wanted = request.tr, request.query.get("recorded")
    game = next((game for game in club.finished if game.summary.id == wanted), None)
    return (
        game
        and div(class_="bar trial", role="status")[
            c.icon("medal"),
            p[
                b[tr("The result is saved.")],
                " ",
                ", ".join(each.name for _, each in game.in_order),
            ],
            c.link(parts.address(game=wanted))[tr("Correct or delete it")],
        ]
    )


def show(club: Club, request: Request) -> Page:
    tr, known = request.tr, club.members
    record = c.link(parts.address(record=1), "gold")[c.icon("medal"), tr("Record a result")]
    unsure = [game for game in known.games if any(each.unsure for each in game.club.players)]
    nothing = [
        h2[tr("Standings")],
        c.nothing_yet("podium", tr("There is no finished game to count.")),
    ]
    return Page(
        tr("Club"),
        [
            c.heading(tr("Club"), record),
            _just_recorded(club, request),
            parts.questions(known, unsure[:_QUESTIONED_GAMES], tr),
            div(class_="columns")[
                _all_time(club, request) if club.games else section(class_="stack")[nothing],
                bool(club.finished) and _evenings(club, request),
            ],
            _players(club, tr),
            parts.changes(known, known.roster.changes, tr),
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
