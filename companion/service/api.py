"""The one table of routes. The laptop serves it over HTTP, and the pocket edition in a worker."""

from companion.service.box import cards, character_routes, drafts, sharing
from companion.service.club import decks, house_rulings, importing, library
from companion.service.dealt import seats
from companion.service.disputes.ruling import ruling
from companion.service.learn import lessons, puzzle_view
from companion.service.pages.routes import PAGE_ROUTES
from companion.service.play import board, history, lookup, tables
from companion.service.players.routes import PLAYER_ROUTES
from companion.service.routing import SEAT, TABLE, Access, Route
from companion.service.setup import form

FILE_BYTES = 200 * 2**20
_PHOTO_BYTES = 2**20

# The first path that fits is taken.
ROUTES = (
    Route("POST", f"{TABLE}/commands", board.command, "json", Access.SEAT, bots_first=True),
    Route("GET", TABLE, board.table, access=Access.WATCHER, bots_first=True),
    Route("GET", f"{TABLE}/deck", board.deck, access=Access.WATCHER, thread=True),
    Route("GET", f"{TABLE}/moves/{{seat:int}}", board.moves),
    Route("GET", SEAT, seats.seat, access=Access.SEAT, bots_first=True),
    Route(
        "GET", f"{SEAT}/previews", seats.previews, access=Access.SEAT, bots_first=True, thread=True
    ),
    Route("GET", f"{SEAT}/hint", seats.hint, access=Access.SEAT, bots_first=True, thread=True),
    Route("GET", f"{SEAT}/review", seats.review, access=Access.SEAT, thread=True),
    Route("POST", f"{TABLE}/pace", seats.set_pace, "json", Access.SEAT, bots_first=True),
    Route(
        "GET", f"{TABLE}/rules", lookup.rules, "query", Access.WATCHER, thread=True, compressed=True
    ),
    Route("GET", f"{TABLE}/ruling", ruling, "query", Access.WATCHER, thread=True),
    Route("GET", f"{TABLE}/report", lookup.report, "query", Access.WATCHER, thread=True),
    Route("GET", f"{TABLE}/lines", board.lines, compressed=True),
    Route("GET", f"{TABLE}/export", tables.export, thread=True),
    Route("POST", f"{TABLE}/fork", tables.fork),
    Route("POST", f"{TABLE}/keep", tables.keep),
    Route("POST", f"{TABLE}/discard", tables.discard),
    Route("POST", f"{TABLE}/rematch", tables.rematch),
    Route("GET", f"{TABLE}/learnt", cards.learnt),
    Route("POST", f"{TABLE}/learn", cards.name_assault, "json", thread=True),
    Route("POST", f"{TABLE}/box/card", cards.save_card, "json", thread=True),
    Route("POST", f"{TABLE}/box/draft", drafts.draft, "json", thread=True),
    Route("GET", f"{TABLE}/setup", form.choices, "query", thread=True),
    Route("GET", "/api/setup", form.choices, "query", thread=True),
    Route("POST", "/api/setup/preview", form.preview, "json", thread=True),
    Route(
        "GET",
        f"{TABLE}/characters",
        character_routes.at_table,
        "query",
        Access.WATCHER,
        thread=True,
    ),
    Route("GET", "/api/box/characters", character_routes.remembered, "query", thread=True),
    Route(
        "POST",
        "/api/box/character",
        character_routes.save,
        "json",
        thread=True,
        most_bytes=_PHOTO_BYTES,
    ),
    Route("POST", "/api/box/character/forget", character_routes.forget, "json", thread=True),
    Route("GET", "/api/box/export", sharing.export, "query", thread=True),
    Route("POST", "/api/tables", form.create, "json", thread=True),
    Route("POST", "/api/play", form.against_bots, "json", thread=True),
    Route("POST", "/api/sample", form.sample),
    Route("POST", "/api/lessons/game", lessons.start_game),
    Route("POST", "/api/lessons/referee", lessons.start_round),
    Route("POST", f"{TABLE}/coach", lessons.answer, "json", thread=True),
    Route("GET", "/api/puzzle", puzzle_view.puzzle, "query", thread=True),
    Route("GET", "/api/puzzle/attempt", puzzle_view.attempt, "query", thread=True),
    Route("GET", "/api/words", board.words, access=Access.ANY_KEY),
    Route("GET", "/api/rules", lookup.rules, "query", thread=True),
    Route("GET", "/api/ruling", ruling, "query", thread=True),
    Route("GET", f"{TABLE}/story", history.story, "query", thread=True),
    Route("POST", f"{TABLE}/rewind", history.rewind, "json", thread=True),
    Route("POST", f"{TABLE}/rename", library.rename, "json", thread=True),
    Route("POST", f"{TABLE}/delete", library.delete),
    Route("POST", f"{TABLE}/undelete", library.undelete),
    Route("GET", "/api/library", library.listing, "query", thread=True),
    Route("GET", "/api/library/export", library.export, "query", thread=True),
    Route("POST", "/api/house/save", house_rulings.save, "json", thread=True),
    Route("POST", "/api/house/delete", house_rulings.delete, "json", thread=True),
    Route("POST", "/api/house/undelete", house_rulings.undelete, "json", thread=True),
    Route("GET", "/api/decks", decks.listing, "query", thread=True),
    Route("POST", "/api/decks/export", decks.export, "json", thread=True),
    Route("POST", "/api/decks/delete", decks.delete, "json", thread=True),
    Route("POST", "/api/decks/undelete", decks.undelete, "json", thread=True),
    *PLAYER_ROUTES,
    *PAGE_ROUTES,
    *(
        Route("POST", path, function, "file", thread=True, most_bytes=FILE_BYTES)
        for path, function in (
            ("/api/import", importing.import_),
            ("/api/library/import", importing.import_),
            ("/api/decks/load", importing.import_),
            ("/api/box/import", importing.import_into_box),
        )
    ),
)
