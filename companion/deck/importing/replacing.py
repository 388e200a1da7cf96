"""A deck file in place of a saved deck: the cards are the file's, and the look stays."""

from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from companion.deck.box import Draft
from companion.deck.importing import styles, terms
from companion.deck.importing.reading import Reading
from companion.deck.library import saved_decks
from companion.deck.model import ACTION, Deck
from companion.deck.problems import Problem
from companion.errors import InputError, WordedError
from companion.locale import N_, Translator
from companion.rules.effects.vocabulary import ACTION_KINDS

_PARTS = {
    "title": N_("the title"),
    "author": N_("the author"),
    "licence": N_("the licence"),
    "symbol": N_("the set symbol"),
    "font": N_("the font"),
    "colours": N_("the colours"),
    "backs": N_("the backs"),
    "markup": N_("the markup"),
    "hide_codes": N_("the hidden codes"),
}


def saved_as(name: str) -> Draft | None:
    """A damaged deck has nothing to give, and can be replaced all the same."""
    try:
        return saved_decks.open_draft(name) if saved_decks.path_of(name).exists() else None
    except WordedError:
        return None


def _with_look(new: Deck, old: Deck, said: Mapping[str, str]) -> Deck:
    settings = {**said, **styles.settings_of(new.style)}
    if f"deck_back_{ACTION}" in settings:  # Or a kind's old back would hide the pile's new one.
        settings |= {f"deck_back_{kind}": "" for kind in ACTION_KINDS}
    files = new.pictures

    def carried(name: str) -> str:
        """The new cards may have another picture of this name."""
        nonlocal files
        free, content = name, old.images.get(name, b"")
        while free in files and files[free] != content:
            free = f"_{free}"
        files = files.adding(free, content)
        return free

    def unset(prefix: str, values: Mapping[str, Any]) -> dict[str, Any]:
        return {k: v for k, v in values.items() if v and f"deck_{prefix}{k}" not in settings}

    plain = (*terms.STYLE_WORDS, *terms.STYLE_SWITCHES)
    kept = unset("", {name: getattr(old.style, name) for name in plain})
    if "font" in kept:
        kept["font"] = carried(kept["font"])
    backs = {pile: carried(name) for pile, name in unset("back_", old.style.backs).items()}
    kept["backs"] = backs | dict(new.style.backs)
    kept["colours"] = unset("colour_", old.style.colours) | dict(new.style.colours)
    return replace(new, style=replace(new.style, **kept), images=files)


def in_place_of(name: str, reading: Reading, tr: Translator) -> tuple[Reading, str]:
    """The reading as it would replace any deck of this name, and a note of what it keeps."""
    if (saved := saved_as(name)) is None:
        return reading, ""
    new, name = reading.draft.own, saved.own.name
    own = _with_look(new, saved.own.without_lost(), reading.settings)
    reading = replace(reading, draft=replace(reading.draft, own=own))
    if saved.extends and not reading.draft.extends:
        error = InputError(
            "{name} adds to the built-in deck, but these cards replace it as a deck of their own.",
            name=name,
        )
        reading = reading.adding([Problem(error, warning=True, option="--extend")])
    kept = [tr(v) for k, v in _PARTS.items() if getattr(own.style, k) != getattr(new.style, k)]
    note = tr(
        "Kept from {name}, where the file sets none: {parts}.", name=name, parts=", ".join(kept)
    )
    return reading, note if kept else ""
