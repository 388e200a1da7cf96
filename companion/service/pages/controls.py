"""The parts that pages are built from. board/pages/view.js says what their attributes do."""

import json
from collections.abc import Mapping
from urllib.parse import urlencode

from htpy import (
    Attribute,
    Element,
    Node,
    a,
    button,
    details,
    div,
    h1,
    header,
    option,
    p,
    select,
    span,
    summary,
)
from htpy import input as input_
from htpy import label as label_

from companion.locale import Translator
from companion.service.html.rulings import icon_html
from companion.service.request import Request

icon = icon_html


def address(page: str, **query: object) -> str:
    """A page's address on the laptop, without the parts that are empty."""
    text = urlencode({name: value for name, value in query.items() if value not in (None, "")})
    return f"/{page}?{text}" if text else f"/{page}"


def api_address(request: Request, path: str, **query: object) -> str:
    return address(f"api/{path}", **query, lang=request.tr.language)


def link(href: str, *styles: str, **more: Attribute) -> Element:
    """A link that looks like a button."""
    return a(href=href, class_=["button", *styles], **more)


def download(href: str, words: str, *styles: str, **more: Attribute) -> Node:
    return link(href, *styles, download=True, **more)[icon("download"), words]


def changes(query: Mapping[str, object], *styles: str, **more: Attribute) -> Element:
    """A button that changes these parts of the page's address. An empty value removes one."""
    return button(data_query=urlencode(query), class_=styles, **more)


def toggle(pressed: bool, query: Mapping[str, object], **more: Attribute) -> Element:
    return changes(query, aria_pressed=str(pressed).lower(), **more)


def stepper(query: Mapping[str, object], picture: str, words: str, *, disabled: bool) -> Node:
    """A button with only an icon, which may be tapped again and again."""
    step = changes(query, "square", aria_label=words, disabled=disabled, data_repeats=True)
    return step[icon(picture)]


def posts(path: str, *styles: str, body: object = None, **more: Attribute) -> Element:
    """A button that posts to the route at `/api/` and this path."""
    return button(data_post=path, data_body=json.dumps(body or {}), class_=styles, **more)


def import_button(tr: Translator) -> Node:
    """The one button that takes any of our files."""
    return button(data_upload="import")[icon("upload"), tr("Import")]


def heading(title: str, *tools: Node) -> Node:
    return header(class_="heading")[h1[title], div(class_="row")[tools]]


def back_to_game(request: Request, *styles: str) -> Node:
    back = link(address("", table=request.table), *styles)
    return request.table and back[icon("chevron-left"), request.tr("Back to the game")]


def field(name: str, *controls: Node) -> Node:
    return div(class_="field", role="group", aria_label=name)[
        span(class_="field-name")[name], div(class_="row")[controls]
    ]


def choice_list(name: str, words: str, options: Mapping[str, str], chosen: str | None) -> Node:
    return select(name=name, aria_label=words)[
        [option(value=value, selected=value == chosen)[text] for value, text in options.items()]
    ]


def text_box(name: str, words: str, value: str, most: int, **more: Attribute) -> Node:
    box = input_(
        name=name, value=value, maxlength=most, aria_label=words, autocomplete="off", **more
    )
    return label_(class_="text-box")[span(class_="field-name")[words], box]


def search_box(
    request: Request, words: str, placeholder: str, most: int = 200, **more: Attribute
) -> Node:
    """The page is asked for again at each letter, with the text as `q`."""
    return input_(
        type="search",
        name="q",
        value=request.query.get("q", ""),
        maxlength=most,
        placeholder=placeholder,
        aria_label=words,
        autocomplete="off",
        enterkeyhint="search",
        **more,
    )


def show_more(name: str, shown: int, total: int, tr: Translator) -> Node:
    """Doubles the number that the query gives under this name."""
    more = changes({name: shown * 2}, "more", data_key=name)
    return total > shown and more[tr("Show more ({count} left)", count=total - shown)]


def warning(text: str, *remedies: Node) -> Node:
    return div(class_="bar caution", role="alert")[
        icon("alert"), p[text], div(class_="row")[remedies]
    ]


def folded(title: str, *content: Node) -> Node:
    return details(data_key=title.partition("(")[0])[summary[title], div(class_="stack")[content]]


def aside(*words: str) -> Node:
    return p(class_="aside")[" ".join(words)]


def nothing_yet(picture: str, text: str) -> Node:
    return p(class_="empty")[icon(picture), text]
