"""Words as the search compares them: without case, accents or endings, in every language."""

import re
from functools import cache, lru_cache

import snowballstemmer  # type: ignore[import-untyped]

from companion.locale import N_, Translator, languages, translator
from companion.rules.formats.notation import fold

Stem = tuple[str, str]
"""A language, and a word's stem in it."""

_WORD = re.compile(r"[^\W_]+")
_ZEROS = re.compile(r"(?<=[a-z])0+(?=\d+$)")
_SPACED_CODE = re.compile(r"\W*([a-z])[ .-]+(\d+)\W*")

# Each catalogue has lists of its own, which need not match these word for word.
_ALGORITHM = N_("snowball:english")
_FILLERS = N_(
    "a about am an and any are as at be been by can could did do does for from get gets got happen "
    "happens has have how i if in into is it its may me mean means much must my of on or our rule "
    "rules s shall should so t than that the their them then there they this to was we what when "
    "where which who whom why will with work works would you your"
)
_ALIKE = N_(
    "assault incoming attack; manoeuvre maneuver; armour armor shield protection; neighbour "
    "neighbor adjacent; kommissar commissar commisar komissar kommisar; comrade komrade; empty gap "
    "hole; death die dead kill eliminate; heal regain recover cure; hp health life lives; push "
    "shove; swap switch exchange trade; explosive blast explosion bomb; linear shot shoot bullet; "
    "equipment gear item; damage hurt wound; win winner victory; back backward; forward ahead; "
    "discard throw; ability power skill; move movement"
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


@lru_cache(maxsize=50_000)
def stem(word: str, language: str) -> Stem:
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
