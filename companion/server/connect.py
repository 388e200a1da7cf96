"""Connect a device: opens the laptop to the network, and shows the codes that let devices in."""

import segno
from htpy import Node, b, button, code, div, h2, img, p, section
from starlette.responses import JSONResponse, Response

from companion.errors import WordedError
from companion.server import access, join, room
from companion.server.keys import keyring
from companion.service.club.library import Told
from companion.service.dealt.automatic import peoples_seats
from companion.service.dealt.seat_links import seat_id
from companion.service.pages import controls as c
from companion.service.pages.page import Page, page_routes
from companion.service.request import Request, Viewer
from companion.service.routing import Route
from companion.store.tables import open_store

_GAMES_OFFERED = 30
_REFRESH_SECONDS = 2


def _revoke_referee(viewer: Viewer, request: Request) -> Response:
    """The device that does it gets the new key in the answer, and so stays in."""
    keyring().revoke_referee()
    response = JSONResponse({"told": [request.tr("Done. The old codes no longer work.")]})
    join.remember(response, request.origin, access.REFEREE_COOKIE, keyring().current().referee)
    return response


def _revoke_watchers(viewer: Viewer, request: Request) -> Told:
    keyring().revoke_watchers()
    return {"told": [request.tr("Done. The old codes no longer work.")]}


def _invitation(title: str, address: str | None, description: str, *words: Node) -> Node:
    """With no address that a camera could use, it has no QR code."""
    picture = address and segno.make(address, error="m").png_data_uri(scale=10, border=3)
    return section(class_="invitation", data_key=title)[
        picture and img(src=picture, alt=description), div(class_="stack")[h2[title], words]
    ]


def _link(address: str, request: Request, *more: Node) -> Node:
    copy = button(data_copy=address)[c.icon("link"), request.tr("Copy the link")]
    return [code(class_="secret")[address], div(class_="row")[copy, more]]


def _for_referee(origin: str, reachable: bool, request: Request) -> Node:
    tr = request.tr
    return _invitation(
        tr("Scan to become the referee") if reachable else tr("The referee's key"),
        origin + access.referee_path(request.table) if reachable else None,
        tr("QR code that makes a device the referee"),
        reachable
        and [
            p[tr("With no camera, open this address and type the short code.")],
            code[f"{origin}/join"],
            p[
                tr("Short code"),
                " ",
                b(class_="secret short-code")[keyring().current().spaced_code],
            ],
        ],
        c.aside(
            tr(
                "Whoever has this key can change every game. Revoking it locks out all "
                "devices but this one and the serving computer, until they scan the new code."
            )
        ),
        div(class_="row")[c.posts("room/revoke-referee")[tr("Revoke the referee key")]],
    )


def _for_tv(origin: str, reachable: bool, request: Request) -> Node:
    tr, address = request.tr, origin + access.tv_path()
    here = c.link(access.tv_path(), target="_blank")[c.icon("television"), tr("Open it here")]
    return _invitation(
        tr("The room's TV"),
        address if reachable else None,
        tr("QR code for the room's TV"),
        p[
            tr(
                "One link shows whatever is being played, up to four games, and between games "
                "the evening's standings. It shows no hand and cannot change anything."
            )
        ],
        reachable
        and [
            p[tr("In the TV's browser, open this address and type the short code.")],
            code[origin + access.TV_PAGE],
            p[tr("Short code"), " ", b(class_="secret short-code")[keyring().current().tv_code]],
        ],
        _link(address, request, here),
        c.aside(tr("Revoking the watch links also ends this link, its code and the seats' links.")),
        div(class_="row")[c.posts("room/revoke-watchers")[tr("Revoke all watch links")]],
    )


def _for_seat(game_id: str, origin: str, reachable: bool, request: Request) -> Node:
    """One code at a time, and none unasked: whoever scans it sees that player's cards."""
    tr, saved = request.tr, open_store().load(game_id)
    table = saved.table
    seats = [s for s in peoples_seats(table) if s not in table.leavers] if table.deal else []
    address, name, more = None, "", None
    chosen = next((s for s in seats if seat_id(game_id, s) == request.query.get("phone")), None)
    if chosen is not None:
        address, name = origin + access.seat_path(saved, chosen), table.names[chosen]
        ended = tr("The old link no longer plays this seat.")
        replace = c.posts(f"tables/{game_id}/seats/{chosen}/link", data_told=ended)
        more = [_link(address, request), div(class_="row")[replace[tr("Replace this link")]]]
    names = [
        c.toggle(s == chosen, {"phone": "" if s == chosen else seat_id(game_id, s)})[table.names[s]]
        for s in seats
    ]
    return seats and _invitation(
        tr("Scan to play") if reachable else tr("Seats' links"),
        address if reachable else None,
        tr("QR code to play as {name}", name=name),
        c.field(tr("Whose phone is it?"), names),
        c.aside(
            tr(
                "A seat's link shows one person's cards and plays them, in rematches too. It ends "
                "when they leave, their seat is renamed or the watch links are revoked."
            )
        ),
        more,
    )


def _for_players(game_id: str, origin: str, reachable: bool, request: Request) -> Node:
    tr = request.tr
    games = [g for n, g in enumerate(open_store().list()) if n < _GAMES_OFFERED or g.id == game_id]
    if not games:
        return c.nothing_yet("qrcode", tr("Start a game first: each one has its own watch link."))
    names = {game.id: f"{game.name or ', '.join(game.names)} · {game.id}" for game in games}
    address = origin + access.watch_path(game_id)
    try:
        seat = _for_seat(game_id, origin, reachable, request)
    except WordedError as error:
        seat = c.warning(tr.say(error))
    watch = _invitation(
        tr("Scan to watch") if reachable else tr("Watch link"),
        address if reachable else None,
        tr("QR code to watch this game"),
        div(class_="row")[c.choice_list("table", tr("Game"), names, game_id)],
        _link(address, request),
        c.aside(tr("This link shows one game and its rematches, live. It cannot change anything.")),
        div(class_="row")[c.posts("room/revoke-watchers")[tr("Revoke all watch links")]],
    )
    return [watch, seat]


def _network(origins: list[str], origin: str, request: Request) -> Node:
    """Only the laptop itself opens and closes the app to other devices."""
    tr = request.tr
    if not room.is_open():
        return div(class_="framed closed")[
            p[
                tr(
                    "Only this computer can reach the app. Put it on the same Wi-Fi as the "
                    "tablet or the phones, and let them in."
                )
            ],
            c.posts("room/open", "gold")[c.icon("qrcode"), tr("Connect a device")],
        ]
    words = tr("This computer's address on the room's network")
    return div(class_="row")[
        not origins and c.warning(tr(room.NO_NETWORK)),
        len(origins) > 1 and c.choice_list("origin", words, {o: o for o in origins}, origin),
        room.can_close()
        and c.posts("room/close")[c.icon("wifi-off"), tr("Close to other devices")],
    ]


def show(viewer: Viewer, request: Request) -> Page:
    """The short code stays out of sight while players crowd round to scan theirs."""
    tr, query = request.tr, dict(request.query)
    origins = room.origins() if request.local else [request.origin]
    origin = next(
        (o for o in origins if o == query.get("origin")), next(iter(origins), request.origin)
    )
    tv = "tv" in query
    players = "players" in query and not tv
    if tv:
        codes = _for_tv(origin, bool(origins), request)
    elif players:
        # The latest game changes with every tap on any game, so the choice goes into the address.
        known = [game.id for game in open_store().list()]
        game_id = request.table if request.table in known else next(iter(known), "")
        query["table"] = game_id
        codes = _for_players(game_id, origin, bool(origins), request)
    else:
        codes = _for_referee(origin, bool(origins), request)
    unsaved = tr("These keys could not be saved: a restart will undo any change to them.")
    no_tab = {"players": "", "phone": "", "tv": ""}
    body = [
        c.heading(
            tr("Connect a device"),
            c.toggle(not (players or tv), no_tab)[tr("Referee's tablet")],
            c.toggle(players, {"players": 1, "tv": ""})[tr("Players' phones")],
            c.toggle(tv, {**no_tab, "tv": 1})[tr("The room's TV")],
            c.back_to_game(request),
        ),
        not keyring().lasting and c.warning(unsaved),
        request.local and _network(origins, origin, request),
        codes,
    ]
    return Page(tr("Connect a device"), body, query, _REFRESH_SECONDS)


ROUTES = (
    *page_routes("room", show),
    Route("POST", "/api/room/revoke-referee", _revoke_referee),
    Route("POST", "/api/room/revoke-watchers", _revoke_watchers),
)
