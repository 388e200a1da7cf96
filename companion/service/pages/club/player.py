"""One player: their figures, form, characters and games, and renaming or merging them."""

from collections import Counter
from collections.abc import Sequence

from htpy import (
    Node,
    b,
    button,
    dd,
    div,
    dl,
    dt,
    form,
    h1,
    h2,
    header,
    li,
    ol,
    option,
    section,
    select,
    span,
)
from htpy import input as input_

from companion.locale import Translator
from companion.rules.table.setup import MAX_NAME
from companion.service.club import standings
from companion.service.club.standings import Club, Finish, Game
from companion.service.pages import controls as c
from companion.service.pages.club import parts
from companion.service.pages.page import Page, number
from companion.service.request import Request
from companion.store.players.roster import Player

_FORM = 10
_GAMES = 8
_MOST_LISTED = 5

_Played = Sequence[tuple[Game, int]]
"""The games that count, the latest first, each with the player's seat."""


def _figures(club: Club, player: Player, tr: Translator) -> Node:
    rows = standings.standings(club.games)
    rank = next((n for n, row in enumerate(rows, 1) if row.player == player), None)
    if rank is None:
        return None
    own = rows[rank - 1]
    figures = {
        tr("Rank"): tr("{n} of {total}", n=rank, total=len(rows)),
        tr("Score"): f"{own.score:.1f}",
        tr("Games"): str(own.games),
        tr("Wins"): str(own.wins),
        tr("Outlasted"): f"{own.outlasted:.0f}%",
        tr("Kills"): standings.kills_in_words(own.kills),
    }
    return dl[[div[dt[name], dd[figure]] for name, figure in figures.items()]]


def _form(played: _Played, tr: Translator) -> Node:
    def column(game: Game, finish: Finish) -> Node:
        words = tr("{n} of {total}", n=finish.place, total=len(game.finishes))
        return li(class_={"won": finish.won}, aria_label=f"{game.evening}: {words}")[
            span(style=f"height:{8 + 92 * finish.outlasted:.0f}%"),
            b[f"{finish.place}/{len(game.finishes)}"],
        ]

    columns = [column(game, game.finishes[seat]) for game, seat in reversed(played[:_FORM])]
    return section(class_="framed", aria_label=tr("Form"))[
        h2[tr("Form")],
        ol(class_="form")[columns],
        c.aside(tr("The place in each of the latest games, with the newest on the right.")),
    ]


def _tally(title: str, counts: Counter[str], nothing: str) -> Node:
    listed = counts.most_common(_MOST_LISTED)
    rows = [li(style=f"--share:{100 * n // listed[0][1]}%")[span[k], b[str(n)]] for k, n in listed]
    return section(class_="framed", aria_label=title)[
        h2[title], ol(class_="tally")[rows] if rows else c.aside(nothing)
    ]


def _killers(played: _Played, tr: Translator) -> Node:
    names = Counter(
        rival.name
        for game, seat in played
        if (killer := game.finishes[seat].killer) is not None
        and (rival := game.finishes[killer].player)
    )
    nobody = tr("Nobody so far. Kills are known only in games that follow turns.")
    return _tally(tr("Killed most by"), names, nobody)


def _characters(played: _Played, tr: Translator) -> Node:
    """A name that the players gave a character is not translated."""
    titles = Counter(
        title if game.summary.titles[seat : seat + 1] == (title,) else tr(title)
        for game, seat in played
        if (title := game.finishes[seat].character)
    )
    return _tally(tr("Characters"), titles, tr("None of these games names their character."))


def _corrections(club: Club, player: Player, tr: Translator) -> Node:
    this = input_(type="hidden", name="player", value=player.id)
    others = [each for each in club.members.by_name if each != player]
    words = tr("{name} is the same person as", name=player.name)
    return section(class_="framed")[
        form(data_post="players/rename", class_="row")[
            this,
            c.text_box("name", tr("Name"), player.name, MAX_NAME, required=True),
            button(type="submit")[c.icon("pencil"), tr("Rename")],
        ],
        bool(others)
        and form(data_post="players/merge", class_="row", data_key="merge")[
            this,
            div(class_="text-box")[
                span(class_="field-name")[words],
                select(name="into", aria_label=words, required=True)[
                    option(value="")[tr("Choose a player")],
                    [option(value=each.id)[each.name] for each in others],
                ],
            ],
            button(type="submit")[c.icon("call-merge"), tr("Merge")],
        ],
    ]


def show(club: Club, player: Player, request: Request) -> Page:
    tr, roster = request.tr, club.members.roster
    seated = [
        (game, seat)
        for game in club.finished
        for seat, finish in enumerate(game.finishes)
        if finish.player == player
    ]
    played = [(game, seat) for game, seat in seated if standings.counts(game)]
    shown = max(number(request, "shown") or 0, _GAMES)
    links = [parts.game_link(game, tr, player) for game, _ in seated[:shown]]
    changes = [change for change in roster.changes if roster.find(change.player) == player]
    return Page(
        player.name,
        [
            header(class_="player-card")[
                parts.back(tr), h1[player.name], _figures(club, player, tr)
            ],
            parts.changes(club.members, changes, tr),
            bool(played)
            and div(class_="player-facts")[
                _form(played, tr), _killers(played, tr), _characters(played, tr)
            ],
            div(class_="columns")[
                section(class_="stack", aria_label=tr("Games"))[
                    h2[tr("Games")],
                    ol(class_="items")[links]
                    if links
                    else c.aside(tr("There is no finished game to count.")),
                    c.show_more("shown", shown, len(seated), tr),
                ],
                section(class_="stack", data_key="corrections")[
                    h2[tr("Rename or merge")], _corrections(club, player, tr)
                ],
            ],
        ],
    )
