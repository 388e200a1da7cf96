"""Games: the saved games, the deleted ones, import, export and the backups."""

from collections.abc import Sequence
from contextlib import suppress

from htpy import Node, button, div, form, h2, li, ol, p, span

from companion.errors import WordedError
from companion.service.club import library
from companion.service.pages import controls as c
from companion.service.pages.controls import address, api_address, icon, link, posts
from companion.service.pages.page import Page, local_time, number
from companion.service.request import Request, Viewer
from companion.store import wording
from companion.store.games.rows import MAX_NAME
from companion.store.model import Summary
from companion.store.tables import KEEP_DELETED, open_store

_AT_FIRST = 12


def _just_deleted(request: Request) -> list[str]:
    return request.query.get("deleted", "").split()


def _name_form(game: Summary, request: Request) -> Node:
    tr = request.tr
    words = tr("A name for the game of {names}", names=tr.join(list(game.names)))
    return form(data_post=f"tables/{game.id}/rename", data_query="renaming=", class_="row")[
        c.text_box("name", words, game.name, MAX_NAME, autofocus=True),
        button(type="submit", class_="gold")[tr("Save")],
        c.changes({"renaming": ""})[tr("Cancel")],
    ]


def _tools(game: Summary, main: bool, request: Request) -> Node:
    tr, path = request.tr, f"tables/{game.id}"
    deleted = f"deleted={'+'.join([*_just_deleted(request)[-20:], game.id])}"
    recorded = game.club.recorded_for and game.winners
    opened = address("standings", game=game.id) if recorded else address("", table=game.id)
    return [
        link(opened, "lead", "gold" * main)[tr("Open") if game.winners else tr("Carry on")],
        not game.damaged
        and [
            not recorded
            and link(address("history", table=game.id), "tool")[icon("history"), tr("History")],
            link(address("", rematch=game.id), "tool")[icon("sword-cross"), tr("Rematch")],
            c.changes({"renaming": game.id}, "tool")[icon("pencil"), tr("Rename")],
            c.download(api_address(request, f"{path}/export"), tr("Export"), "tool"),
        ],
        posts(f"{path}/delete", "square", data_query=deleted, aria_label=tr("Delete"))[
            icon("delete")
        ],
    ]


def _row(game: Summary, request: Request, *, main: bool = False, undo: str = "") -> Node:
    """With `undo` it is a deleted game. That button is not where Delete was."""
    tr, title = request.tr, wording.heading(game, request.tr)
    facts = [game.name and ", ".join(game.names), library.progress(game, tr)]
    if not game.damaged:
        facts += [
            wording.cards(game, tr),
            game.club.recorded_for or local_time(game.created, request),
        ]
        facts.append(tr("Left out of the standings") if game.club.left_out else "")
    tools = _tools(game, main, request)
    if undo:
        tools = [posts(f"tables/{game.id}/undelete", "lead")[undo], c.aside(tr("Deleted"))]
    return li(class_=["item wide", {"deleted": bool(undo)}], data_key=game.id)[
        span(class_=["badge", {"over": bool(game.winners)}])[
            icon("medal" if game.winners else "play-pause")
        ],
        div(class_="about-it")[h2[title], p[" · ".join(filter(None, [*facts, game.id]))]],
        div(class_="tools", role="group", aria_label=title)[tools],
        request.query.get("renaming") == game.id and _name_form(game, request),
    ]


def _list(live: Sequence[Summary], deleted: Sequence[Summary], request: Request) -> Node:
    """A game that has just been deleted keeps its place, so that a second tap deletes no other."""
    tr, wanted = request.tr, request.query.get("q", "").casefold().replace(",", " ").split()
    struck = {game.id: game for game in deleted if game.id in _just_deleted(request)}
    games = sorted([*live, *struck.values()], key=lambda g: (g.updated, g.id), reverse=True)
    if not games:
        return c.nothing_yet("cards", tr("No games yet. Every game is saved here as you play."))
    found = [
        game
        for game in games
        if all(word in " ".join([game.name, *game.names, game.id]).casefold() for word in wanted)
    ]
    shown, words = max(number(request, "shown") or 0, _AT_FIRST), tr("Find by name, player or ID")
    main = next((game for game in found if not (game.winners or game.damaged)), None)
    rows = [
        _row(game, request, main=game is main, undo=tr("Undo") * (game.id in struck))
        for game in found[:shown]
    ]
    searchable = len(games) > _AT_FIRST // 2 or bool(wanted)
    return [
        searchable and div(class_="row")[c.search_box(request, words, words)],
        ol(class_="items")[rows] if rows else c.nothing_yet("magnify", tr("No game matches.")),
        c.show_more("shown", shown, len(found), tr),
    ]


def _deleted(deleted: Sequence[Summary], request: Request) -> Node:
    tr, shown = request.tr, max(number(request, "deleted_shown") or 0, _AT_FIRST)
    earlier = [game for game in deleted if game.id not in _just_deleted(request)]
    rows = [_row(game, request, undo=tr("Bring it back")) for game in earlier[:shown]]
    return rows and c.folded(
        tr("Deleted games"),
        c.aside(tr("A deleted game is kept for {days} days.", days=KEEP_DELETED.days)),
        ol(class_="items")[rows],
        c.show_more("deleted_shown", shown, len(earlier), tr),
    )


def _warnings(request: Request) -> Node:
    tr, store = request.tr, open_store()
    backups, offer = store.backups, store.backups.offer()
    faults = [store.database.failure, None if backups.met_damage else backups.trouble]
    remedies = [
        posts("backups/restore", "gold")[tr("Restore from the backups")],
        posts("backups/dismiss")[tr("Carry on without restoring")],
    ]
    return [
        [c.warning(tr.say(fault)) for fault in faults if fault],
        c.warning(tr.say(offer), remedies) if offer else None,
    ]


def _backups(request: Request) -> Node:
    tr = request.tr
    explanation = tr(
        "While the app runs, each game is backed up within seconds of a change, and decks and "
        "settings within two minutes, in {folder}. Restore brings back what is missing or damaged, "
        "and leaves the rest.",
        folder=open_store().backups.folder,
    )
    restore = div(class_="row")[posts("backups/restore")[tr("Restore")]]
    return c.folded(tr("Backups"), p[explanation], restore)


def _export_everything(request: Request) -> Node:
    """A page cannot read a download, so it asks separately which games were left out."""
    words = request.tr("Export everything")
    if not request.origin:
        return c.download(api_address(request, "library/export"), words)
    return c.download(api_address(request, "everything"), words, data_ask="everything/left-out")


def show(viewer: Viewer, request: Request) -> Page:
    tr, store = request.tr, open_store()
    with suppress(WordedError):  # Damage that this meets is repaired, and a warning tells of it.
        store.list()
    live, deleted = store.list(), store.list(deleted=True)
    moving = tr(
        "Export everything makes one file of every game, deck, picture and setting, without the "
        "devices' keys. Import takes that file, a game's export, a deck or My box, from the full "
        "app or the pocket edition, and adds it to what is here."
    )
    return Page(
        tr("Games"),
        [
            c.heading(tr("Games"), c.import_button(tr), _export_everything(request)),
            _warnings(request),
            _list(live, deleted, request),
            _deleted(deleted, request),
            request.origin and _backups(request),
            c.aside(moving),
        ],
    )
