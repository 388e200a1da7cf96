"""The pocket edition's Decks page. On the laptop, decks are made and edited in Streamlit."""

from htpy import Node, div, h2, li, ol, p, span

from companion.service.club import decks
from companion.service.pages import controls as c
from companion.service.pages.page import Page
from companion.service.request import Request, Viewer


def _row(name: str, size: str, *tools: Node) -> Node:
    return li(class_=["item", {"deleted": not size}])[
        span(class_="badge")[c.icon("cards")],
        div(class_="about-it")[h2[name], p[size]],
        div(class_="tools", role="group", aria_label=name)[tools],
    ]


def _saved(deck: decks.DeckRow, request: Request) -> Node:
    tr, name = request.tr, deck["name"]
    delete = c.posts("decks/delete", "square", body={"name": name}, aria_label=tr("Delete"))
    return _row(
        name,
        deck["size"],
        c.link(c.address("", deck=name), "lead")[tr("Play it")],
        c.download(c.api_address(request, "decks/file", name=name), tr("Export"), "tool"),
        delete[c.icon("delete")],
    )


def show(viewer: Viewer, request: Request) -> Page:
    tr, found = request.tr, decks.listing(viewer, request)
    saved = [_saved(deck, request) for deck in found["decks"]]
    deleted = [
        _row(
            deck["name"],
            "",
            c.posts("decks/undelete", "lead", body={"key": deck["key"]})[tr("Bring it back")],
        )
        for deck in found["deleted"]
    ]
    none = tr("No deck of your own is here yet. The built-in one is always there to play.")
    return Page(
        tr("Decks"),
        [
            c.heading(tr("Decks"), c.import_button(tr)),
            ol(class_="items")[saved] if saved else c.nothing_yet("cards", none),
            deleted and c.folded(tr("Deleted decks"), ol(class_="items")[deleted]),
            c.aside(
                tr(
                    "Decks are made and printed in the full app. Export one there as JSON, CSV or "
                    "XLSX, and import it here. Its pictures are left out."
                ),
                tr("Another owner's My box is added to yours, with its pictures."),
            ),
        ],
    )
