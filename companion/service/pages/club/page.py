"""The Club tab. Its query says which of the club's pages is shown."""

from htpy import div, p

from companion.service.club import standings
from companion.service.club.standings import Club
from companion.service.pages import controls as c
from companion.service.pages.club import game, parts, player, recording
from companion.service.pages.club import standings as standings_page
from companion.service.pages.page import Page, time_zone
from companion.service.request import Request, Viewer
from companion.service.routing import File
from companion.store.tables import open_store

_REPLAYS = 10
"""How many games with no stored result one request replays. The page then asks again."""
_REPLAYS_WHILE_WAITING = 50


def csv_file(viewer: Viewer, request: Request) -> File:
    by_evening = "evenings" in request.query
    text = standings.to_csv(standings.club(open_store(), time_zone(request)), by_evening=by_evening)
    name = "standings-by-evening.csv" if by_evening else "standings.csv"
    return File(text.encode("utf-8-sig"), "text/csv", name)  # Excel needs the byte order mark.


def _waiting(club: Club, request: Request) -> Page:
    """Standings that lack some games would be wrong, so none are shown yet."""
    tr = request.tr
    words = tr.n(
        "The standings are being worked out from your earlier games. {n} game is left.",
        "The standings are being worked out from your earlier games. {n} games are left.",
        club.waiting,
    )
    bar = div(class_="bar trial", role="status")[c.icon("timer-sand"), p[words]]
    return Page(tr("Club"), [c.heading(tr("Club")), bar], {**request.query, "waiting": "1"}, 1)


def _chosen(club: Club, request: Request) -> Page:
    query, tr = request.query, request.tr
    if "record" in query:
        return recording.show(club, request)
    if club.waiting:
        return _waiting(club, request)
    if who := club.members.roster.find(query.get("player", "")):
        return player.show(club, who, request)
    if found := next((g for g in club.finished if g.summary.id == query.get("game")), None):
        return game.show(club, found, request)
    if other := club.counted_instead.get(query.get("game", "")):
        words = tr("This game is here twice, and only the later version counts.")
        way = c.link(parts.address(game=other))[tr("Open the one that counts")]
        return Page(tr("Result"), [c.heading(tr("Result"), parts.back(tr)), c.warning(words, way)])
    if "player" in query or "game" in query:
        missing = c.nothing_yet("magnify", tr("The club has no such player or finished game."))
        return Page(tr("Club"), [c.heading(tr("Club"), parts.back(tr)), missing])
    return standings_page.show(club, request)


def show(viewer: Viewer, request: Request) -> Page:
    most = _REPLAYS_WHILE_WAITING if "waiting" in request.query else _REPLAYS
    club = standings.club(open_store(), time_zone(request), most_replays=most)
    page = _chosen(club, request)
    warnings = [c.warning(request.tr.say(each)) for each in club.warnings]
    return page._replace(body=[warnings, page.body])
