"""Home: the games in progress, and the three ways in."""

from collections.abc import Sequence
from datetime import UTC, datetime

from htpy import Node, b, div, h1, h2, p, section, span

from companion.deck import builtin, wording
from companion.deck.library import shelf
from companion.errors import WordedError
from companion.explain.story.beat import Namer
from companion.locale import Translator
from companion.rules.table.setup import BOT_LEVELS, MAX_PLAYERS, Player
from companion.service.pages.controls import address, aside, icon, link, posts, warning
from companion.service.pages.page import Page, local_time, number
from companion.service.request import Request, Viewer
from companion.service.setup.form import AgainstBots
from companion.store.model import Summary
from companion.store.tables import open_store
from companion.store.wording import heading
from printables.drawing.scenes.staging import Scene
from printables.drawing.scenes.svg import scene_address

_UNFINISHED = 3
_PORTRAITS = 5
_OPEN_IT = "/?table={id}"


def to_carry_on(games: Sequence[Summary]) -> list[Summary]:
    """Games against bots are soon begun and often left, so only the latest is offered."""
    unfinished = [game for game in games if not (game.winners or game.damaged)]
    offered = [game for game in unfinished if not game.bots][:_UNFINISHED]
    offered += [game for game in unfinished if game.bots][:1]
    return [game for game in unfinished if game in offered]


def _how_long_ago(time: datetime, request: Request) -> str:
    minutes, tr = int((datetime.now(UTC) - time).total_seconds() // 60), request.tr
    if minutes < 1:
        return tr("just now")
    if minutes < 60:
        return tr.n("{n} minute ago", "{n} minutes ago", minutes)
    return local_time(time, request)


def _portraits(game: Summary, tr: Translator) -> Node:
    try:
        saved = open_store().load(game.id)
    except WordedError:  # Opening the game says what is wrong with it.
        return None
    namer = Namer(saved.table, saved.deck, tr)
    characters = [namer.character(seat) for seat, hp in enumerate(saved.table.hp) if hp]
    return div(class_="portraits")[
        [
            span(style=f"background:{each.colour}")[icon(wording.icon(each.line))]
            for each in characters[:_PORTRAITS]
        ]
    ]


def _in_progress(games: Sequence[Summary], request: Request) -> Node:
    tr = request.tr

    def words(game: Summary) -> Node:
        when = f"{tr('Round {n}', n=game.round)} · {_how_long_ago(game.updated, request)}"
        return span(class_="two-lines")[b[heading(game, tr)], span[when]]

    latest, *others = games
    return section(class_="in-progress", aria_label=tr("Games in progress"))[
        div(class_="latest-game")[
            _portraits(latest, tr),
            words(latest),
            link(address("", table=latest.id), "gold")[tr("Carry on")],
        ],
        bool(others)
        and div(class_="row")[[link(address("", table=g.id))[words(g)] for g in others]],
    ]


def _way_in(kind: str, scene: str, title: str, text: str, *buttons: Node) -> Node:
    picture = span(style=f"background-image:url({scene_address(Scene(scene))})")
    return section(class_=f"way-in {kind}", aria_label=title)[
        div(class_="picture")[picture], h2[title], p[text], div(class_="ways")[buttons]
    ]


def _against_bots(request: Request) -> Node:
    """The query has the `level` and the number of `bots` that this device last chose, if any."""
    tr, usual = request.tr, AgainstBots()
    level = next((each for each in BOT_LEVELS if each == request.query.get("level")), usual.level)
    bots = n if (n := number(request, "bots")) and 0 < n < MAX_PLAYERS else usual.bots
    chosen = {
        Player.EASY: tr.n("{n} easy bot", "{n} easy bots", bots),
        Player.HARD: tr.n("{n} hard bot", "{n} hard bots", bots),
        Player.EXPERT: tr.n("{n} expert bot", "{n} expert bots", bots),
    }[level]
    wish = {"paced": True, "level": level, "bots": bots}
    change = link(address("", opponents=1), aria_label=tr("{bots}: change", bots=chosen))
    return div(class_="against-bots")[
        posts("play", body=wish, data_then=_OPEN_IT)[tr("Play against bots")],
        change[chosen, icon("chevron-right")],
    ]


def _ways_in(request: Request, playing: bool) -> Node:
    tr = request.tr
    return div(class_="ways-in")[
        _way_in(
            "referee",
            "refereeing",
            tr("Referee a game"),
            tr("The tablet keeps the line, HP and targets. You keep the cards."),
            link(address("", new=1), "first", "" if playing else "gold")[tr("New game")],
            posts("sample", data_then=_OPEN_IT)[tr("Sample game")],
            posts("lessons/referee", data_then=_OPEN_IT)[tr("Guided round")],
            link(address("rulings"))[tr("Settle a dispute")],
        ),
        _way_in(
            "learn",
            "playing",
            tr("Learn and play"),
            tr("Five minutes to learn. Then play against bots, or with friends."),
            posts("lessons/game", "first", data_then=_OPEN_IT)[tr("First game")],
            _against_bots(request),
            link(address("", puzzles=1))[tr("Puzzles")],
        ),
        _way_in(
            "print",
            "cutting-out",
            tr("Print the game"),
            tr("The whole box, ready for a home printer and scissors."),
            link(address("print"), "first")[tr("Print the game")],
            link(address("print", deck=shelf.listed_name(builtin.STARTER), cards="box"))[
                tr("Starter set")
            ],
            link(address("decks"))[tr("Make your own cards") if request.origin else tr("Decks")],
        ),
    ]


def _this_device(request: Request) -> Node:
    """Only a press at the laptop itself opens it to the network."""
    if not request.origin:
        return link(address("about"))[icon("information"), request.tr("About")]
    control = posts("room/open", data_then="/room") if request.local else link(address("room"))
    return control[icon("qrcode"), request.tr("Connect a device")]


def show(viewer: Viewer, request: Request) -> Page:
    tr, store = request.tr, open_store()
    games, failure = [], None
    try:
        games = to_carry_on(store.list())
    except WordedError as error:
        failure = error
    offer = store.backups.offer()
    credits = tr(
        "An unofficial companion to Front Line No Komrades, a game by Anvil 8 Games. "
        "The deck and the art here are our own."
    )
    restore = link(address("tables"))[tr("Restore on the Games page")] if offer else None
    return Page(
        tr("Play"),
        [
            h1(class_="unseen")["Front Line Companion"],
            warning(tr.say(trouble), restore) if (trouble := offer or failure) else None,
            bool(games) and _in_progress(games, request),
            _ways_in(request, playing=bool(games)),
            div(class_="home-foot")[_this_device(request), aside(credits)],
        ],
    )
