"""One record's cells as a card, with whatever is wrong in them."""

import re
from collections.abc import Callable
from typing import TypeVar

from companion.deck.importing import guesses, terms
from companion.deck.importing.records import CardRow
from companion.deck.model import KOMMISSAR, MAX_BLEED, Card, Kind
from companion.deck.problems import MAX_CARDS, Problem, shortened
from companion.deck.scenes import read_scene
from companion.deck.text import clean_text
from companion.errors import InputError
from companion.rules.effects.vocabulary import PLAYED_KINDS
from companion.rules.formats.phrases import parse_effect
from companion.rules.outcome import MAX_DURABILITY

MAX_CODE = 8

_T = TypeVar("_T")
_PARAGRAPHS = ("text", "flavour", "text_it", "flavour_it")
_LINES = ("title_it", "image", "back", "character", "image_original", "image_crop")


def _kind(text: str) -> Kind:
    if kind := terms.kind_named(text):
        return kind
    if not text:
        raise InputError("Every card needs a kind: one of {known}.", known=", ".join(Kind))
    if guess := guesses.misspelt_kind(text):
        raise InputError("{word}: did you mean {guess}?", word=shortened(text), guess=guess)
    raise InputError("“{word}” is not one of our kinds.", word=shortened(text))


def read_number(text: str, least: int, most: int) -> int | None:
    """`2`, `2.0`, `2,00` or `x2`. Three decimals could be thousands, so they are refused."""
    if text.lower() in terms.NOTHING:
        return None
    digits = text.lower()
    if re.fullmatch(r"\d(?:[.,]\d{1,15})?e\+?0{0,2}\d", digits):  # A sheet's scientific format.
        digits = f"{float(digits.replace(',', '.')):.9f}"
    found = re.fullmatch(r"['x×+]? ?(\d{1,9})(?:[.,](?:0{0,2}|0{4,}))? ?[x×]?", digits)
    if not found or not least <= int(found[1]) <= most:
        raise InputError(
            "“{value}” is not a whole number from {least} to {most}.",
            value=shortened(text),
            least=least,
            most=most,
        )
    return int(found[1])


def _code(text: str) -> str:
    if text and (len(text) > MAX_CODE or not re.fullmatch(r"[^\W_][\w.-]*", text)):
        raise InputError(
            "“{value}” is no code. Use up to {most} letters and digits, as in M05, or leave it "
            "empty.",
            value=shortened(text),
            most=MAX_CODE,
        )
    return text


def read_yes(text: str) -> bool:
    if terms.key(text) not in (*terms.YES, *terms.NO):
        raise InputError("{word}: expected yes or no.", word=shortened(text))
    return terms.key(text) in terms.YES


def _bleed(text: str) -> float | None:
    """Millimetres, unless it says inches."""
    if text.lower() in (*terms.NOTHING, "auto", "yes"):
        return None
    found = re.fullmatch(r'(\d*[.,]?\d+)(?:/([1-9]\d?))? ?(mm|in|inch|"|”)?', text.lower()[:30])
    if found:
        number = float(found[1].replace(",", ".")) / int(found[2] or 1)
        if (size := number if found[3] in (None, "mm") else round(number * 25.4, 4)) <= MAX_BLEED:
            return size
    elif text.lower() in terms.NO:
        return 0.0
    raise InputError(
        "“{value}” is no bleed. Give up to {most} mm, as in 3 or 1/8 in.",
        value=shortened(text),
        most=MAX_BLEED,
    )


def read_colour(text: str) -> str:
    """As `#rrggbb`, or empty."""
    if text.lower() in terms.NOTHING:
        return ""
    found = re.fullmatch(r"#?([0-9a-f]{6})|#([0-9a-f]{3})", text.lower())
    if not found:
        raise InputError("“{value}” is no colour. Write one as #1a6b3c.", value=shortened(text))
    return "#" + (found[1] or "".join(digit * 2 for digit in found[2]))


def _title(text: str) -> str:
    if not text:
        raise InputError("Every card needs a title.")
    return text


def _effect(text: str, kind: Kind | None) -> str:
    if text.lower() in terms.NOTHING:
        return ""
    if kind in PLAYED_KINDS:
        parse_effect(text, kind)
    return text


def read_card(record: CardRow, problems: list[Problem], *, removing: bool = False) -> Card | None:
    """The card as far as it can be read, or None without a kind. `removing` allows a count of 0."""

    def note(name: str, error: InputError, *, warning: bool = False) -> None:
        problems.append(record.problem(name, error, warning=warning))

    def read(name: str, convert: Callable[[str], _T], fallback: _T) -> _T:
        try:
            return convert(clean_text(record.cells.get(name, ""), paragraphs=name in _PARAGRAPHS))
        except InputError as error:
            # Other games' lists have a column Colour or Scene too, which must not stop them.
            note(name, error, warning=name in ("colour", "scene"))
            return fallback

    kind = read("kind", _kind, None)
    likely = kind or guesses.misspelt_kind(record.cells.get("kind", "")[:80])
    title = read("title", _title, "")
    count = read("count", lambda text: read_number(text, int(not removing), MAX_CARDS), None)
    if count is None and record.cells.get("count", "").strip().lower() in terms.NOTHING[1:]:
        note("count", InputError("This is no number, so the deck has one copy."), warning=True)
    least = int(likely is Kind.EQUIPMENT)
    durability = read("durability", lambda text: read_number(text, least, MAX_DURABILITY), None)
    effect = read("effect", lambda text: _effect(text, likely), "")
    code = read("code", _code, "")
    icon = re.sub(r"[ _]+", "-", re.sub(r"^mdi[:-]", "", read("icon", str.lower, "")))
    texts = {name: read(name, str, "") for name in (*_PARAGRAPHS, *_LINES)}
    bleed, colour = read("bleed", _bleed, None), read("colour", read_colour, "")
    scene = read(
        "scene", lambda text: "" if text.lower() in terms.NOTHING else read_scene(text), ""
    )
    whole_card = read("whole_card", read_yes, False)
    if kind is None:
        return None
    for name in ("image", "back"):
        texts[name] = "" if texts[name].lower() in terms.NOTHING else texts[name]
    if kind is Kind.LINE and any(map(terms.names_kommissar, (title, effect, record.cells["kind"]))):
        effect = KOMMISSAR
    elif effect and kind not in PLAYED_KINDS:
        error = InputError("Only abilities, Assaults and action cards have an effect.")
        note("effect", error, warning=True)
    return Card(
        kind,
        title,
        count=1 if count is None else count,
        code=code,
        effect=effect,
        durability=durability or None,
        icon=icon,
        whole_card=whole_card,
        bleed=bleed,
        colour=colour,
        scene=scene,
        **texts,
    )
