"""JSON, in the shapes in which people keep cards, as rows of text."""

import json
import re
from collections.abc import Iterator
from itertools import islice, zip_longest
from typing import Any

from companion.deck.importing import terms
from companion.deck.importing.worksheets import MAX_COLUMNS, MAX_SHEETS, Grid
from companion.deck.model import FORMAT_VERSION
from companion.deck.problems import MAX_CARDS, PlaceInFile, Problem, shortened, too_many
from companion.errors import InputError

_CARDS = ("cards", "carte")
_WRAPPERS = (*_CARDS, "data", "deck", "rows", "values", "records", "results", "list")
_DEEPEST = 5
_NOT_SPACE = re.compile(r"\S")
_SETTINGS = {"name": terms.DECK_NAME, "nome": terms.DECK_NAME, "seats": terms.SEATS}


def _once_each(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for name, value in pairs:
        if found.setdefault(name, value) is not value and found[name] != value:
            raise InputError("“{name}” is given twice in one JSON object.", name=shortened(name))
    return found


def _loads(text: str) -> Any:
    """One JSON value, or a list of them if the text has an object a line."""
    decoder = json.JSONDecoder(strict=False, object_pairs_hook=_once_each)
    values, end = [], 0
    while start := _NOT_SPACE.search(text, end):
        value, end = decoder.raw_decode(text, start.start())
        values.append(value)
        if len(values) > MAX_CARDS + 1:
            raise too_many()
    if len(values) > 1 and all(isinstance(value, dict) for value in values):
        return values
    return values[0] if len(values) == 1 else decoder.decode(text)


def _parse_json(text: str) -> Any:
    try:
        return _loads(text)
    except json.JSONDecodeError as error:
        raise InputError(
            "The JSON breaks off at line {line}, column {column}. Check the commas, quotes and "
            "brackets there. JSON allows no comments, and no comma after the last item.",
            line=error.lineno,
            column=error.colno,
        ) from None
    except InputError:
        raise
    except (RecursionError, ValueError):
        raise InputError("The JSON is nested too deeply, or has an absurd number.") from None


def _field(name: str) -> str:
    found = terms.column_named(name)
    return found[0] if found else ""


def _fields(card: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, str]]:
    """`{"name": {"it": …}}` gives `name.it`, and a list gives lines."""
    for name, value in card.items():
        if isinstance(value, dict) and not prefix:
            yield from _fields(value, f"{name}.")
        elif value is not None:
            lines = value if isinstance(value, list) else [value]
            yield prefix + name, "\n".join(map(str, lines))


def _wraps(value: object) -> bool:
    """An object that holds cards, as `{"name": "Events", "cards": […]}` does."""
    return isinstance(value, dict) and any(
        terms.key(name) in _CARDS and isinstance(each, list | dict) for name, each in value.items()
    )


def _is_card(value: object) -> bool:
    if not isinstance(value, dict) or _wraps(value):
        return False
    return any(not isinstance(each, list | dict) for each in value.values())


def _is_columns(node: dict[str, Any]) -> bool:
    """`{"title": […], "kind": […]}`."""
    lists = all(isinstance(each, list) and not any(map(_is_card, each)) for each in node.values())
    return lists and any(_field(name) == "title" for name in node)


def _keyed(node: dict[str, Any]) -> list[Any]:
    """The keys are the titles, unless the cards have their own."""
    names = {name for card in node.values() for name in card}
    titled = any(_field(name) == "title" for name in names)
    return [{"key" if titled else "title": key, **card} for key, card in node.items()]


def _groups(node: Any, name: str, depth: int) -> Iterator[tuple[str, list[Any]]]:
    """Each list of cards, with the name that it goes by."""
    if depth > _DEEPEST or not node:
        return
    if isinstance(node, list):
        if not all(map(_wraps, node)):
            yield name, node
            return
        for group in node:
            labels = (v for k, v in group.items() if terms.column_named(k) and isinstance(v, str))
            yield from _groups(group, next(labels, name), depth + 1)
    elif isinstance(node, dict) and _is_columns(node):
        yield name, [dict(zip(node, row, strict=True)) for row in zip_longest(*node.values())]
    elif isinstance(node, dict) and not _wraps(node) and all(map(_is_card, node.values())):
        yield name, _keyed(node)
    elif isinstance(node, dict):
        for key, value in node.items():
            yield from _groups(value, name if terms.key(key) in _WRAPPERS else key, depth + 1)


def _grid(name: str, cards: list[Any], problems: list[Problem]) -> Grid:
    if len(cards) > MAX_CARDS + isinstance(cards[0], list):
        raise too_many()
    if all(isinstance(row, list) for row in cards):
        rows = [["" if cell is None else str(cell) for cell in row[:MAX_COLUMNS]] for row in cards]
        return Grid([row for row in enumerate(rows, 1) if "".join(row[1]).strip()], name)
    found = {}
    for number, card in enumerate(cards, 1):
        if isinstance(card, str) and name:
            found[number] = {"title": card}
        elif isinstance(card, dict):
            found[number] = dict(islice(_fields(card), MAX_COLUMNS))
        else:
            error = InputError("A card must be an object with a kind and a title.")
            problems.append(Problem(error, PlaceInFile(number, name, listed=True)))
    keys = list(dict.fromkeys(key for card in found.values() for key in card))[:MAX_COLUMNS]
    body = [(number, [card.get(key, "") for key in keys]) for number, card in found.items()]
    body = [row for row in body if "".join(row[1]).strip()]
    return Grid([(0, keys), *body] if body else [], name, listed=True)


def _settings(top: dict[str, Any]) -> dict[str, str]:
    """The deck's name and style, under the names of their columns in a sheet."""
    found = {}
    for key, value in top.items():
        name = _SETTINGS.get(terms.key(key)) or _field(key)
        if name in terms.SETTINGS and isinstance(value, str | int):
            found[name] = str(value)
    if isinstance(top.get("style"), dict):
        for key, value in _fields(top["style"]):
            part, _, kind = key.partition(".")
            name = f"deck_{part.removesuffix('s')}_{kind}" if kind else f"deck_{part}"
            found[name] = value
    return found


def read_json(
    text: str, problems: list[Problem]
) -> tuple[list[Grid], dict[str, str], dict[str, str]]:
    """The lists of cards, the deck's settings, and its pictures in Base64."""
    if sum(map(text.count, ",[{")) > 200 * MAX_CARDS:
        raise too_many()
    data = _parse_json(text)
    top = data if isinstance(data, dict) else {}
    version = top.get("version")
    if "format" in top and isinstance(version, int | float) and version > FORMAT_VERSION:
        raise InputError("This deck comes from a newer version of the app. Upgrade it.")
    settings = _settings(top)
    pictures = top.pop("images") if isinstance(top.get("images"), dict) else {}
    if isinstance(top.get("style"), dict):
        del top["style"]
    groups = list(islice(_groups(data, "", 0), MAX_SHEETS + 1))
    if len(groups) > MAX_SHEETS:
        raise InputError("The JSON can have {most} lists of cards at most.", most=MAX_SHEETS)
    if not groups and not any(terms.key(key) in _CARDS for key in top):
        if not _is_card(data):
            raise InputError(
                "A JSON deck needs “cards”: a list of objects with a kind and a title."
            )
        groups, settings = [("", [data])], {}
    grids = [_grid(name, cards, problems) for name, cards in groups if cards]
    return grids, settings, {name: str(encoded) for name, encoded in pictures.items()}
