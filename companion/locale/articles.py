"""Fits a name such as “The Cook” into a sentence: “Ada pushes the Cook”, “Carta del Cuoco”."""

import re
from collections.abc import Mapping

_FIELD = re.compile(r"([\w,]+) \{(\w+)\}")


class Titled(str):
    """A character's name, or words that begin with one. A person's name is never changed."""

    __slots__ = ()


def read_forms(entry: str) -> dict[str, str]:
    """From the catalogue's list of articles, alone or after a preposition: `Il=il, di Il=del`."""
    return {before: after for before, _, after in (f.partition("=") for f in entry.split(", "))}


def fill(template: str, values: Mapping[str, object], forms: Mapping[str, str]) -> str:
    """`str.format`, except that a `Titled` value's article takes the form that its place needs."""
    titled = {key: value for key, value in values.items() if isinstance(value, Titled)}
    if not titled:
        return template.format_map(values)
    rests = {}

    def fitted(field: re.Match[str]) -> str:
        word, key = field.groups()
        article, _, rest = titled.get(key, "").partition(" ")
        if article not in forms or not rest:
            return field[0]
        rests[f"rest_of_{key}"] = rest
        joined = forms.get(f"{word.lower()} {article}")
        if joined and word.istitle():
            joined = joined.capitalize()
        return f"{joined or f'{word} {forms[article]}'} {{rest_of_{key}}}"

    text = _FIELD.sub(fitted, template).format(**values, **rests)
    return Titled(text) if template.startswith(tuple(f"{{{key}}}" for key in titled)) else text
