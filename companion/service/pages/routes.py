"""The routes of the pages, under the names of their addresses, and of the files that they offer."""

from companion.service.club import backups, decks
from companion.service.pages import decks as decks_page
from companion.service.pages import dispute, games, history, home, rules, why
from companion.service.pages.club import page as club
from companion.service.pages.page import page_routes
from companion.service.routing import Access, Route

PAGE_ROUTES = (
    *page_routes("home", home.show),
    *page_routes("tables", games.show),
    *page_routes("history", history.show),
    *page_routes("report", history.report, Access.WATCHER),
    *page_routes("standings", club.show),
    *page_routes("search", rules.show, Access.WATCHER),
    *page_routes("rulings", dispute.show, Access.WATCHER),
    *page_routes("why", why.show, Access.WATCHER),
    *page_routes("decks", decks_page.show),
    Route("GET", "/api/standings", club.csv_file, "query", thread=True),
    Route("GET", "/api/decks/file", decks.file, "query", thread=True),
    Route("POST", "/api/backups/restore", backups.restore, thread=True),
    Route("POST", "/api/backups/dismiss", backups.dismiss, thread=True),
)
