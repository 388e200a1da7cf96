"""Words as the search compares them: without case, accents or endings, in every language."""

import json
import re
from collections.abc import Iterable
from functools import cache, lru_cache
from pathlib import Path

import snowballstemmer  # type: ignore[import-untyped]

from companion.locale import N_, Translator, languages, translator
from companion.rules.formats.notation import fold

Stem = tuple[str, str]
"""A language, and a word's stem in it."""

STEMS_FILE = Path(__file__).with_name("stems.json")
"""The stems of our own texts' words. Only the pocket edition has it, as stemming is slow there."""

_WORD = re.compile(r"[^\W_]+")
_ZEROS = re.compile(r"(?<=[a-z])0+(?=\d+$)")
_SPACED_CODE = re.compile(r"\W*([a-z])[ .-]+(\d+)\W*")

# Each catalogue has lists of its own, which need not match these word for word.
_ALGORITHM = N_("snowball:english")
_FILLERS = N_(
    "a about actually after allowed already also am an and any anybody anyone anything are as at "
    "be been being but by can could d did do does doing else even ever exactly for from get gets "
    "getting go goes going got guy guys had happen happens has have he her here him his how i if "
    "in into is it its just like ll m may me mean means mine much must my myself now of ok okay on "
    "or our please re really right rule rules s shall she should so some somebody someone "
    "something still supposed t than that the their them then there these they thing things this "
    "those to us ve very want was we were what whats when where which while who whom whose why "
    "will with work works would you your yourself"
)
_ALIKE = N_(
    "assault incoming attack strike; manoeuvre maneuver; armour armor shield protection protect "
    "defend defence defense; neighbour neighbor adjacent beside; kommissar commissar commisar "
    "komissar kommisar officer; comrade komrade player people person character soldier friend "
    "opponent; empty gap hole vacant free; position space spot square slot place tile; death die "
    "dying dead kill eliminate knocked; heal regain recover cure restore; hp health life lives "
    "hearts hitpoints; push shove bump barge nudge; swap switch exchange trade; explosive blast "
    "explosion explode bomb grenade splash; linear shot shoot bullet gun; equipment gear item kit; "
    "damage hurt wound harm injure; win won winner victory; back backward; forward ahead advance; "
    "discard throw toss; ability power skill; move movement walk; target crosshair marker token; "
    "reveal flip; start begin beginning initial; everyone everybody all; nobody noone; max maximum "
    "limit cap; most highest; least lowest fewest; tied level equal; two 2 both twice double; "
    "above over beyond past exceed; whole full entire; extra bonus additional; together "
    "simultaneous; continue carry; cancel stop negate counter prevent; steal stole stolen rob; "
    "break broke broken destroy wreck smash; choose pick decide select; run ran; draw drew drawn; "
    "deck pile; reverse invert; quick fast; lay laid"
)


def everyone() -> list[Translator]:
    return [translator(language) for language in languages()]


def words(text: str) -> list[str]:
    """Folded, and with `A07`, `a7` and `A-7` all the same."""
    folded = fold(text)
    if code := _SPACED_CODE.fullmatch(folded):
        folded = "".join(code.groups())
    return [_ZEROS.sub("", word) for word in _WORD.findall(folded)]


def algorithm_of(language: str) -> str:
    return translator(language)(_ALGORITHM).removeprefix("snowball:")


@cache
def _stored_stems(language: str) -> dict[str, str]:
    return json.loads(STEMS_FILE.read_bytes())[language] if STEMS_FILE.exists() else {}


def stems_to_store(spoken: Iterable[str], language: str) -> dict[str, str]:
    """A language's part of `STEMS_FILE`, for these words and the synonyms."""
    synonyms = words(translator(language)(_ALIKE))
    return {word: stem(word, language)[1] for word in sorted({*spoken, *synonyms})}


@lru_cache(maxsize=50_000)
def stem(word: str, language: str) -> Stem:
    if stored := _stored_stems(language).get(word):
        return language, stored
    algorithm = algorithm_of(language)
    if not word.isalpha() or algorithm not in snowballstemmer.algorithms():
        return language, word
    # A stemmer keeps state, so threads cannot share one.
    return language, snowballstemmer.stemmer(algorithm).stemWord(word)


def stems(text: str, tr: Translator) -> list[Stem]:
    return [stem(word, tr.language) for word in words(text)]


@cache
def fillers(language: str) -> frozenset[str]:
    """The words of a question that say nothing of its subject."""
    return frozenset(words(translator(language)(_FILLERS)))


@cache
def alike() -> dict[Stem, frozenset[Stem]]:
    """For a stem, all those that mean the same at the table."""
    groups = [frozenset(stems(group, tr)) for tr in everyone() for group in tr(_ALIKE).split(";")]
    return {each: group for group in groups for each in group}
