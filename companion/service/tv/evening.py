"""The evening's standings, as HTML for the TV."""

from collections.abc import Sequence
from datetime import datetime
from math import ceil

from htpy import Node, b, div, h1, header, li, ol, p, span, table, tbody, td, th, thead
from htpy import tr as row

from companion.locale import Translator
from companion.service.club import standings
from companion.service.club.standings import Game, Standing
from companion.service.pages import controls as c
from companion.service.pages.club.parts import games_count, place_badge
from companion.store.tables import open_store

_ONE_COLUMN = 10
"""Players. More than these are put in two columns."""
_ONE_COLUMN_BESIDE_GAMES = 6
_LATEST_GAMES = 3


def tonight(now: datetime) -> list[Game]:
    """The games that count for this evening, by this computer's clock, the latest first."""
    evening = standings.evening_of(now)
    found = standings.club(open_store(), since=evening, most_replays=0)
    return found.evenings.get(evening, [])


def _column(rows: Sequence[Standing], scores: Sequence[float], tr: Translator) -> Node:
    """Equal scores share a place."""
    titles = tr("Player"), tr("Games"), tr("Wins"), tr("Score")
    return table[
        thead[row[td, [th(scope="col")[title] for title in titles]]],
        tbody[
            (
                row[
                    td[place_badge(scores.index(each.score) + 1)],
                    th(scope="row")[each.player.name],
                    td[each.games],
                    td[each.wins],
                    td[b[f"{each.score:.1f}"]],
                ]
                for each in rows
            )
        ],
    ]


def _result(game: Game, tr: Translator) -> Node:
    first = [finish for finish in game.finishes if finish.place == 1]
    names = tr.join([finish.name for finish in first])
    words = tr("{name} won", name=names) if first[0].won else f"{tr('A draw')}: {names}"
    return li[c.icon("medal"), span[words]]


def _before_the_first_result(tr: Translator, *, beside_games: bool) -> Node:
    title = tr("The evening's standings") if beside_games else tr("All quiet on the front")
    text = (
        tr("No game has finished yet.")
        if beside_games
        else tr("Start a game, and it appears here. The evening's standings follow.")
    )
    return div(class_="tv-quiet")[c.icon("portrait-kommissar"), h1[title], p[text]]


def evening_html(games: Sequence[Game], tr: Translator, *, beside_games: bool) -> str:
    """It has as many players as can be read from across a room, and counts the others."""
    if not games:
        return str(_before_the_first_result(tr, beside_games=beside_games))
    most = _ONE_COLUMN_BESIDE_GAMES if beside_games else _ONE_COLUMN
    everybody = standings.standings(games)
    rows, scores = everybody[: 2 * most], [each.score for each in everybody]
    length = len(rows) if len(rows) <= most else ceil(len(rows) / 2)
    columns = [rows[start : start + length] for start in range(0, len(rows), length)]
    facts = [games_count(len(games), tr)]
    if n := len(everybody) - len(rows):
        facts.append(tr.n("{n} more player", "{n} more players", n))
    return str(
        div(class_="tv-evening", style=f"--rows: {length}; --columns: {len(columns)}")[
            header[h1[tr("The evening's standings")], p[" · ".join(facts)]],
            div(class_="tv-columns")[[_column(column, scores, tr) for column in columns]],
            not beside_games
            and ol(aria_label=tr("Latest results"))[
                [_result(game, tr) for game in games[:_LATEST_GAMES]]
            ],
        ]
    )
