"""The Print page's choices, in the session state that its widgets keep, and on the disk."""

from collections.abc import Collection, Iterator, Mapping
from contextlib import contextmanager
from typing import Any, Literal, NamedTuple

import streamlit as st

from companion.errors import InputError, WordedError
from companion.locale import N_, Translator, languages, translator
from companion.printing.last_choices import load_choices, save_choices
from companion.printing.options import USUAL_PARTS
from companion.printing.sizes import parse_size
from companion.ui.session import show_error
from printables.drawing.papers import PAPERS, usual_paper

PART_NAMES = {
    "cards": N_("Cards"),
    "learn": N_("Learn to play"),
    "rules": N_("Rules"),
    "booklet": N_("Rules booklet"),
    "leaflet": N_("Leaflet"),
    "box": N_("Tuck box"),
    "mat": N_("Front-line mat"),
    "reference": N_("Player aids"),
    "tokens": N_("Tokens"),
    "blanks": N_("Blank cards"),
}
SIDES = {
    "long": N_("Duplex, long edge"),
    "short": N_("Duplex, short edge"),
    "fold": N_("Fold and glue"),
    "fronts": N_("Fronts only"),
}
SIZE_NAMES = {
    "poker": N_("Poker"),
    "bridge": N_("Bridge"),
    "mini": N_("Mini"),
    "large": N_("Large print"),
    "other": N_("Another size"),
}
FORMATS = {
    "pdf": N_("Sheets (PDF)"),
    "png": N_("Print on demand (PNG)"),
    "tts": N_("Tabletop Simulator"),
}
RANGES: dict[str, tuple[Any, Any]] = {
    "bleed": (0.0, 10.0),
    "blanks": (1, 100),
    "thickness": (0.05, 2.0),
    "dpi": (300, 1200),
}
_FOLDED = ("format", "language", "size", "bleed", "low_ink", "cut_lines", "cutter", "use_offset")


class _Choice(NamedTuple):
    usual: Any
    among: Collection[str] | None = None

    def read(self, name: str, stored: Any) -> Any:
        """The stored value, if its widget can show it."""
        if type(stored) is not type(self.usual):
            return self.usual
        if name in RANGES:
            return stored if RANGES[name][0] <= stored <= RANGES[name][1] else self.usual
        items = stored if isinstance(stored, list) else [stored]
        known = self.among is None or all(item in list(self.among) for item in items)
        return stored if known else self.usual


def _choices(tr: Translator) -> dict[str, _Choice]:
    return {
        "parts": _Choice(list(USUAL_PARTS), PART_NAMES),
        "format": _Choice("pdf", FORMATS),
        "paper": _Choice(usual_paper(st.context.locale), PAPERS),
        "language": _Choice(tr.language, languages()),
        "sides": _Choice("long", SIDES),
        "size": _Choice("poker", SIZE_NAMES),
        "other_size": _Choice("2.5×3.5 in"),
        "bleed": _Choice(0.0),
        "low_ink": _Choice(False),
        "cut_lines": _Choice(False),
        "cutter": _Choice(False),
        "use_offset": _Choice(True),
        "blanks": _Choice(1),
        "thickness": _Choice(0.3),
        "dpi": _Choice(300),
        "tts_url": _Choice(""),
        "before_template": _Choice({}),
    }


def checked(stored: Mapping[str, object], *names: str) -> dict[str, Any]:
    """These choices, each as stored or else as usual."""
    choices = _choices(translator())
    return {name: choices[name].read(name, stored.get(name)) for name in names}


def get(name: str, otherwise: Any = None) -> Any:
    return st.session_state.get(f"print_{name}", otherwise)


def put(values: Mapping[str, object]) -> None:
    st.session_state.update({f"print_{name}": value for name, value in values.items()})


def remember(changes: Mapping[str, object]) -> None:
    """A disk that fails is named, and printing goes on."""
    try:
        save_choices(changes)
    except WordedError as error:
        show_error(error)


def start(tr: Translator) -> None:
    """Save what has just changed, and give every choice a value, even one with a hidden widget."""
    stored, before, choices = load_choices(), get("before", {}), _choices(tr)
    values = {name: get(name, each.read(name, stored.get(name))) for name, each in choices.items()}
    if not before:  # A choice kept from an earlier visit must not be hidden in a closed fold.
        unusual = any(values[name] != choices[name].usual for name in _FOLDED)
        put({"began_unusual": unusual or values["sides"] in ("short", "fronts")})
    if values["cutter"] and values["sides"] == "fold":
        values["sides"] = "fronts"  # The machine cannot cut a folded sheet.
    remember({n: values[n] for n in before if get(n) is not None and values[n] != before[n]})
    put({**values, "before": values, "wrong": ""})


@contextmanager
def checking(name: str, label: str) -> Iterator[None]:
    """Show a typed choice's error under its field, which on a phone is far from the preview."""
    with st.container(key=f"print_fault_{name}"):
        try:
            yield
        except InputError as error:
            show_error(error)
            put({"wrong": label})


def flip() -> Literal["long", "short"]:
    return "short" if get("sides") == "short" else "long"


def cutter() -> str | None:
    return "silhouette" if get("cutter") and get("format") == "pdf" else None


def tts_url() -> str:
    return str(get("tts_url")).strip().strip('"')  # Windows copies a path with quotes.


def size() -> tuple[float, float]:
    return parse_size(get("other_size") if get("size") == "other" else get("size"))
