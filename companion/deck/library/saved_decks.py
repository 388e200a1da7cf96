"""The user's saved decks: one JSON file each in the data folder."""

from dataclasses import replace
from functools import lru_cache
from pathlib import Path

from companion.deck.box import Draft
from companion.deck.library import saved_file, shelf
from companion.deck.model import Deck
from companion.deck.problems import MAX_BYTES, MAX_CARDS, shortened, too_big, too_many
from companion.deck.text import deck_name
from companion.errors import InputError, StorageError
from companion.home import stamp, write_whole
from companion.locale.causes import cause_of

path_of = shelf.path_of


@lru_cache(maxsize=8)
def _read(path: Path, _stamp: tuple[int, ...]) -> Draft:
    return saved_file.load(path.read_bytes())


@lru_cache(maxsize=1024)
def _name_in(path: Path, stamp: tuple[int, ...]) -> str:
    return _read(path, stamp).own.name


def name_in(path: Path) -> str:
    """Empty for a damaged file, which must not hide the others."""
    try:
        return _name_in(path, stamp(path))
    except (OSError, InputError):
        return ""


def deck_files() -> list[Path]:
    return sorted(shelf.folder().glob("[0-9a-f]" * 20 + ".json"))


def deck_names() -> list[str]:
    """The sound saved decks in alphabetical order. Ours are not among them."""
    names = {path: name_in(path) for path in deck_files()}
    return sorted((name for path, name in names.items() if path_of(name) == path), key=str.casefold)


def choices() -> list[str]:
    """Every deck that can be played or printed, ours first."""
    return [*shelf.our_names(), *deck_names()]


def known_as(name: str) -> str | None:
    """The one of `choices` that a name means, however it was typed."""
    if ours := shelf.our_draft(name):
        return ours.own.name
    return next((each for each in deck_names() if each.casefold() == name.casefold()), None)


def is_taken(name: str) -> bool:
    return shelf.is_ours(name) or path_of(name).exists()


def free_name(name: str) -> str:
    """The name itself, or else the first of `name 2`, `name 3`… that no deck has."""
    free, number = name, 1
    while is_taken(free):
        number += 1
        free = f"{name[:54]} {number}"
    return free


def require(name: str) -> None:
    if not path_of(name).exists():
        raise InputError("There is no saved deck called {name}.", name=shortened(name))


def read_saved(path: Path, name: str) -> Draft:
    try:
        return _read(path, stamp(path))
    except OSError as error:
        why = InputError("Its file cannot be opened: {cause}.", cause=cause_of(error))
    except InputError as error:
        why = error
    raise StorageError(
        "The saved deck {name} cannot be read. {why} See the Decks page, or: frontline deck list",
        name=shortened(name),
        why=why,
    )


def open_draft(name: str) -> Draft:
    """A saved deck's own cards, to edit or export."""
    if ours := shelf.our_draft(name):
        return ours
    require(name)
    return read_saved(path_of(name), name)


def open_deck(name: str) -> Deck:
    """A saved deck, or one of ours by its name, as a playable box."""
    return open_draft(name).box


def save_deck(draft: Draft) -> None:
    """Save a deck under its name, in place of any that has it. Unused pictures are dropped."""
    name, cards = deck_name(draft.own.name), draft.own.cards
    if shelf.is_ours(name):
        raise InputError("{name} is the built-in deck. Choose another name.", name=name)
    if max(sum(card.count for card in cards), len(cards)) > MAX_CARDS:
        raise too_many()
    data = saved_file.dump(replace(draft, own=replace(draft.own.pruned(), name=name)))
    if len(data) > MAX_BYTES:
        raise too_big()
    try:
        shelf.folder().mkdir(parents=True, exist_ok=True)
        write_whole(path_of(name), data)
    except OSError as error:
        raise StorageError("The deck was not saved: {cause}.", cause=cause_of(error)) from None


def remove_file(path: Path) -> None:
    try:
        path.unlink(missing_ok=True)
    except OSError as error:
        raise StorageError("The deck was left as it is: {cause}.", cause=cause_of(error)) from None


def add_deck(draft: Draft, name: str) -> str:
    """Save a deck under this name or, if that is taken, a numbered one. Returns the name."""
    name = free_name(deck_name(name))
    save_deck(draft.named(name))
    return name


def rename_deck(old: str, new: str) -> str:
    """Returns the new name, tidied."""
    draft, new = open_draft(old), deck_name(new)
    moves = path_of(new) != path_of(old)
    if moves and is_taken(new):
        raise InputError("There is already a deck called {name}.", name=new)
    save_deck(draft.named(new))
    if moves:
        remove_file(path_of(old))
    return new
