"""What a column called Effect holds: our phrases, our cards' sentences, or other prose."""

import re
from collections.abc import Sequence

from companion.deck import wording
from companion.deck.importing import guesses, terms
from companion.deck.importing.choices import option
from companion.deck.importing.records import CardRow
from companion.deck.importing.sentences import phrase_for, sentences_of
from companion.deck.model import KOMMISSAR, Card, Kind
from companion.deck.problems import Problem
from companion.deck.text import clean_text
from companion.errors import InputError
from companion.locale import languages, translator
from companion.rules.effects.vocabulary import PLAYED_KINDS, Verb, Who
from companion.rules.formats.phrases import parse_effect

_EXPORTED = ("kind", "title", "count", "code", "effect", "text")


def _is_slip(text: str, kind: Kind) -> bool:
    """Whether it starts like `other forward`, or the parser's "did you mean" makes it a phrase."""
    subject, verb, *_ = *text.lower().split(), ""
    if subject in (Who.SELF, Who.OTHER) and verb in list(Verb):
        return True
    try:
        parse_effect(text, kind)
    except InputError as error:
        word, guess = (str(error.values.get(name, "")) for name in ("word", "guess"))
        if guess and word != f"{guess}s":  # `everyone draws 1` is good English.
            return _is_phrase(re.sub(rf"(?<!\w){re.escape(word)}(?!\w)", guess, text.lower()), kind)
    return False


def _is_sentence(text: str) -> bool:
    """`Move 2.` or `Heal 3`, as against `other forward 2`."""
    first = text.split()[0].lower()
    return text[0].isupper() and (text.endswith((".", "!")) or first in list(Verb))


def _is_phrase(text: str, kind: Kind) -> bool:
    try:
        return bool(parse_effect(text, kind).clauses)
    except InputError:
        return False


def _usual(text: str, kind: Kind) -> str | None:
    """The effect of a card that is never played, if it prints this text anyway."""
    if terms.names_kommissar(text):
        return text
    for effect in ("", KOMMISSAR):
        card = Card(kind, "", effect=effect)
        printed = (wording.rules_text(card, translator(code)) for code in languages())
        if sentences_of(text) in filter(None, map(sentences_of, printed)):
            return effect
    return None


def _effect_in(text: str, kind: Kind, *, among_prose: bool) -> str | None:
    """None for prose. Among other prose, `Move 2.` is another game's rule and not our phrase."""
    played = kind in PLAYED_KINDS
    if _is_phrase(text, kind if played else Kind.ABILITY):
        doubtful = among_prose and _is_sentence(text)
        return (phrase_for(text, kind) if played else None) if doubtful else text
    found = phrase_for(text, kind) if played else _usual(text, kind)
    if found is not None or _is_sentence(text) or (among_prose and text[0].isupper()):
        return found
    return text if played and _is_slip(text, kind) else None


def _joined(rule: str, text: str) -> str:
    """A text that says the rule already needs no more."""
    said = set(sentences_of(rule)) <= set(sentences_of(text))
    return text if said else f"{rule.strip()}\n{text.strip()}"


def _keep_printed(record: CardRow, sentence: str, effect: str, kind: Kind) -> None:
    """A card's own text prints in place of its effect, so a rule given in words joins that text."""
    cells = record.cells
    # An export may hold a phrase that was typed as `Draw 2.`, and must read back as it was.
    exported = all(record.headers.get(name) == name for name in _EXPORTED)
    if effect == sentence and (exported or not _is_sentence(sentence)):
        return
    if not cells.get("text", "").strip() or (effect and phrase_for(cells["text"], kind) == effect):
        return
    cells["text"] = _joined(sentence.replace("**", ""), cells["text"])
    if cells.get("text_it", "").strip() and (kind not in PLAYED_KINDS or _is_phrase(effect, kind)):
        italian = wording.rules_text(Card(kind, "", effect=effect), translator("it"))
        cells["text_it"] = _joined(italian, cells["text_it"])


def _playable(record: CardRow, *, has_effects: bool) -> Problem:
    """Reading the whole column as the effect would push aside a column that holds effects."""
    if has_effects:
        error = InputError(
            "This text is one of our effects. Move it to the effect's column, and the app plays it."
        )
        return record.problem("text", error, warning=True)
    error = InputError(
        "This text is one of our effects, but the app plays it only if the column is read as the "
        "effect."
    )
    advice = option("--as", f"{record.headers['text']}=effect")
    return record.problem("text", error, warning=True)._replace(option=advice)


def sort_out(records: Sequence[CardRow], problems: list[Problem]) -> None:
    """Leave a phrase in each record's effect, and move prose to its text."""
    cells, playable = [], []
    for record in records:
        word = record.cells["kind"]
        kind = terms.kind_named(word) or guesses.kind_for(word)
        try:
            text = clean_text(record.cells.get("effect", ""))
        except InputError:
            continue  # Reading the card reports it.
        if text.lower() not in terms.NOTHING:
            cells.append((record, text, kind))
        elif kind in PLAYED_KINDS and phrase_for(record.cells.get("text", ""), kind):
            playable.append(record)
    with_effects = {record.place.sheet for record, _, _ in cells}
    problems += [_playable(r, has_effects=r.place.sheet in with_effects) for r in playable]
    among_prose = any(_effect_in(text, kind, among_prose=False) is None for _, text, kind in cells)
    for record, text, kind in cells:
        effect = _effect_in(text, kind, among_prose=among_prose)
        if effect is None:
            both = (record.cells["effect"], record.cells.get("text", ""))
            record.cells["text"] = "\n".join(dict.fromkeys(filter(None, map(str.strip, both))))
            error = InputError(
                "This is not one of our effects, so it is printed as the card's text, and the "
                "referee plays it by hand."
            )
            problems.append(record.problem("effect", error, warning=True))
        else:
            _keep_printed(record, text, effect, kind)
        record.cells["effect"] = effect or ""
