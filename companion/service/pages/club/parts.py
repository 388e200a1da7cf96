"""What the club's pages share."""

from collections.abc import Sequence

from htpy import Node, a, b, div, h2, li, ol, p, section, span

from companion.locale import Translator
from companion.service.club.standings import Game
from companion.service.pages import controls as c
from companion.service.players import corrections
from companion.service.players.matching import open_questions
from companion.service.players.members import Members
from companion.store.model import Summary
from companion.store.players.roster import Change, Player

_MOST_CHANGES = 5


def address(**query: object) -> str:
    return c.address("standings", **query)


def back(tr: Translator) -> Node:
    return c.link(address())[c.icon("chevron-left"), tr("Club")]


def player_link(player: Player) -> Node:
    return a(href=address(player=player.id))[player.name]


def place_badge(place: int) -> Node:
    return span(class_=["place", {"first": place == 1}])[str(place)]


def games_count(n: int, tr: Translator) -> str:
    return tr.n("{n} game", "{n} games", n)


def game_link(game: Game, tr: Translator, player: Player | None = None) -> Node:
    """A row that tells the finishing order. With a player, it begins with their place."""
    order, club = [finish for _, finish in game.in_order], game.summary.club
    own = next((finish for finish in order if player and finish.player == player), None)
    winners = tr.join([finish.name for finish in order if finish.place == 1])
    title = tr("{name} won", name=winners) if order[0].won else f"{tr('A draw')}: {winners}"
    facts = [
        str(game.evening) if player else "",
        game.summary.name,
        tr("Left out of the standings") if club.left_out else "",
        ", ".join(finish.name for finish in order if finish.place > 1),
    ]
    link = c.link(address(game=game.summary.id), "club-game", "left-out" * club.left_out)
    return li(data_key=game.summary.id)[
        link[
            place_badge(own.place) if own else c.icon("pencil" if club.recorded_for else "medal"),
            span(class_="two-lines")[b[title], span[" · ".join(filter(None, facts))]],
            c.icon("chevron-right"),
        ]
    ]


def questions(known: Members, games: Sequence[Summary], tr: Translator) -> Node:
    """About seats that got a new player because the app could not tell who they were."""
    return [
        div(class_="bar caution", data_key=f"{game.id} {asked['seat']}")[
            c.icon("account-question"),
            p[b[asked["text"]], " ", tr("The game of {names}", names=tr.join(list(game.names)))],
            div(class_="row")[
                [
                    c.posts(
                        f"tables/{game.id}/players/answer",
                        body={"seat": asked["seat"], "player": answer["id"]},
                    )[answer["words"]]
                    for answer in asked["answers"]
                ]
            ],
        ]
        for game in games
        for asked in open_questions(known, game, tr)
    ]


def changes(known: Members, made: Sequence[Change], tr: Translator) -> Node:
    """The latest of these, each with its Undo."""
    latest = [change for change in reversed(made) if corrections.in_force(known, change)]

    def item(change: Change) -> Node:
        words = corrections.in_words(change, tr)
        undo = c.posts("players/undo", body={"change": change.id})
        return li(data_key=change.id, aria_label=words)[p[words], undo[c.icon("undo"), tr("Undo")]]

    items = ol(class_="club-changes")[map(item, latest[:_MOST_CHANGES])]
    return bool(latest) and section(data_key="changes")[h2[tr("Latest changes")], items]
