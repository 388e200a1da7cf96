"""The variants by name, as people type them."""

import re
from collections.abc import Iterable
from enum import StrEnum

from companion.errors import InputError
from companion.rules.table.setup import Options


class Variant(StrEnum):
    GHOSTS = "ghosts"
    SHORT = "short"


def options_with(variants: Iterable[Variant]) -> Options:
    chosen = set(variants)
    return Options(ghosts=Variant.GHOSTS in chosen, short=Variant.SHORT in chosen)


def variants_of(options: Options) -> tuple[Variant, ...]:
    return tuple(variant for variant in Variant if getattr(options, variant))


def read_variants(*texts: str) -> tuple[Variant, ...]:
    """`ghosts,short` in any order, case or spacing. `short march` will do for `short`."""
    text = re.sub(r"short[\s_-]*march", Variant.SHORT, " ".join(texts).casefold())
    words = re.findall(r"[^\s,;+]+", text)
    if texts and not words:
        raise InputError("--variant needs a name: ghosts, short, or both with a comma.")
    for word in words:
        if word not in list(Variant):
            raise InputError(
                "There is no variant called “{name}”. Use ghosts, short, or both with a comma.",
                name=word[:40],
            )
    return tuple(variant for variant in Variant if variant in words)
