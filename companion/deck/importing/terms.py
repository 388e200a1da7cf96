"""The many ways in which people name a column or a kind of card."""

import difflib
import re
import unicodedata
from collections.abc import Mapping
from dataclasses import fields
from functools import lru_cache
from typing import TypeVar

from companion.deck.model import ACTION, OCCASIONAL, Card, Kind
from companion.locale import N_

_T = TypeVar("_T")

FIELDS = tuple(field.name for field in fields(Card))
CORE = tuple(name for name in FIELDS if name not in OCCASIONAL)
DECK_NAME = "deck_name"
EXTENDS = "extends"
SEATS = "deck_seats"
INCLUDE = "include"
SKIP = "skip"
STATUS = "status"
SWITCHES = (INCLUDE, SKIP, STATUS)
"""Columns that say whether a row is in the deck."""
STYLE_WORDS = ("title", "author", "licence", "symbol", "font")
STYLE_SWITCHES = ("markup", "hide_codes")
SETTINGS = (
    DECK_NAME,
    EXTENDS,
    SEATS,
    *(f"deck_{name}" for name in (*STYLE_WORDS, *STYLE_SWITCHES)),
    *(f"deck_colour_{kind}" for kind in Kind),
    *(f"deck_back_{pile}" for pile in (*Kind, ACTION)),
)
"""Columns that hold for the whole deck."""
LABELS = {
    "title": N_("Title"),
    "kind": N_("Kind"),
    "text": N_("Rules text"),
    "effect": N_("Effect"),
    "count": N_("Copies"),
    "flavour": N_("Flavour text"),
    "image": N_("Picture"),
    "icon": N_("Icon"),
    "scene": N_("Scene"),
    "image_original": N_("Picture before cropping"),
    "image_crop": N_("Crop"),
    "code": N_("Code"),
    "durability": N_("Durability"),
    "whole_card": N_("The picture is the whole card"),
    "bleed": N_("Bleed"),
    "back": N_("Picture for the back"),
    "character": N_("Character"),
    "colour": N_("Character's colour"),
    "title_it": N_("Italian title"),
    "text_it": N_("Italian rules text"),
    "flavour_it": N_("Italian flavour text"),
    INCLUDE: N_("In the deck?"),
    SKIP: N_("Benched?"),
    STATUS: N_("Status"),
}
"""What the maker is shown for each of a card's columns."""

# Where a file has two names for one field, the earlier one counts.
_COLUMNS = {
    "kind": "kind tipo type cardkind cardtype tipocarta tipodicarta tipologia genere category "
    "categoria kinds",
    "title": "title titolo name nome cardtitle cardname nomecarta card carta titles titleen nameen",
    "count": "count copies qty quantity copie quantita qta conteggio numerodicopie numerocopie "
    "ncopie numberofcopies noofcopies amount counts",
    "code": "code codice cardcode cod codes",
    "effect": "effect effetto effects effetti",
    "text": "text testo rulestext cardtext rules rule regola regole description descrizione texten",
    "durability": "durability durata durabilita uses usi",
    "flavour": "flavour flavor flavourtext flavortext ambientazione colore testodicolore "
    "testodiambientazione citazione battuta flavouren",
    "icon": "icon icona emblem emblema",
    "scene": "scene scena",
    "image_original": "imageoriginal",
    "image_crop": "imagecrop",
    "image": "image immagine picture art photo foto illustrazione img artwork illustration "
    "imagefile imagepath artfile",
    "title_it": "titleit titoloit titoloitaliano italiantitle nameit nomeit",
    "text_it": "textit testoit testoitaliano italiantext",
    "flavour_it": "flavourit flavorit ambientazioneit coloreit citazioneit italianflavour",
    "whole_card": "wholecard fullcard cartaintera",
    "bleed": "bleed abbondanza",
    "back": "back cardback backimage retro dorso",
    "character": "character personaggio",
    "colour": "colour color",
    INCLUDE: "include included enabled active print indeck inuse includi attiva stampa",
    SKIP: "skip exclude excluded disabled benched cut removed ignore escludi esclusa",
    STATUS: "status state stato",
    **{name: name.replace("_", "") for name in SETTINGS},
    "deck_licence": "decklicence decklicense",
    DECK_NAME: "deckname nomemazzo nomedelmazzo",
    EXTENDS: "extends estende",
}
COLUMNS = {
    name: (field, rank)
    for field, names in _COLUMNS.items()
    for rank, name in enumerate(names.split())
}
ITALIAN_TWINS = {"titolo": "title_it", "testo": "text_it"}
"""What these columns mean beside an English one."""

_KINDS = {
    Kind.LINE: "line lines frontline character characters comrade linea linee lineadelfronte "
    "personaggio personaggi compagno kommissar kommissario",
    Kind.ABILITY: "ability abilities abilita",
    Kind.HEALTH: "health salute",
    Kind.INITIATIVE: "initiative iniziativa",
    Kind.TARGET: "target targets bersaglio bersagli",
    Kind.ASSAULT: "assault assaults incoming assalto assalti linear explosive special lineare "
    "esplosivo speciale",
    Kind.MANOEUVRE: "manoeuvre manoeuvres maneuver maneuvers manoeuver manovra manovre",
    Kind.EQUIPMENT: "equipment equipments equipaggiamento equipaggiamenti",
    Kind.EVENT: "event events evento eventi",
}
KINDS = {name: kind for kind, names in _KINDS.items() for name in names.split()}

YES = ("yes", "y", "true", "1", "10", "x", "si", "vero", "on")
NO = ("", "no", "n", "false", "0", "00", "none", "falso", "off")
"""As `key` leaves them, which makes `1.0` into `10`."""

NOTHING = ("", "-", "–", "—", "n/a")

_KOMMISSAR = re.compile(r"(the|il)?[kc]omm?issar(io)?")


@lru_cache(maxsize=1024)
def key(text: str) -> str:
    """Letters and digits alone, without case or accents."""
    letters = unicodedata.normalize("NFKD", text[:80].casefold()).replace("œ", "oe")
    return "".join(filter(str.isalnum, letters))


def column_named(header: str) -> tuple[str, int] | None:
    """The field that a header means, and how far down the field's list of names it comes."""
    found = COLUMNS.get(key(header))
    if found is None and not re.search(r"\(\w\w\)", header):  # "(fr)" is no mere remark.
        return COLUMNS.get(key(re.sub(r"\(.*\)", "", header[:80])))
    return found


def kind_named(text: str) -> Kind | None:
    return KINDS.get(re.sub(r"^cart[ae]|cards?$", "", key(text)))


def names_kommissar(text: str) -> bool:
    return _KOMMISSAR.fullmatch(key(text)) is not None


def closest(text: str, known: Mapping[str, _T], cutoff: float) -> _T | None:
    """What a misspelt word probably means."""
    close = difflib.get_close_matches(key(text), known, n=1, cutoff=cutoff)
    return known[close[0]] if close else None
