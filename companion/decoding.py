"""Users' bytes as text: UTF-8, or what a byte-order mark says, unless they name an encoding."""

import codecs
import json
from typing import Any

import webencodings

from companion.errors import InputError

_ZIP_CODE_PAGES = ("cp437", "cp850", "cp852")
"""Windows writes the names in a zip in these, which browsers do not know."""


class DecodingError(InputError):
    """Bytes that are not text in the encoding. Its values are `line` and `encoding`."""


def encoding_named(name: str) -> webencodings.Encoding:
    """By one of the names that browsers use. The empty name is UTF-8."""
    if name.lower() in _ZIP_CODE_PAGES:
        return webencodings.Encoding(name.lower(), codecs.lookup(name))
    found = webencodings.lookup(name or "utf-8") if name.isascii() else None
    if found is None or found.name == "replacement":  # That one refuses every text.
        raise InputError(
            "There is no encoding “{name}”. Use a name that browsers use, such as windows-1252 or "
            "macintosh.",
            name=name[:40],
        )
    return found


def decode(data: bytes, encoding: str = "") -> str:
    try:
        return webencodings.decode(data, encoding_named(encoding), errors="strict")[0]
    except UnicodeDecodeError as error:
        before, used = webencodings.decode(
            data[: len(data) - len(error.object) + error.start], encoding_named(encoding)
        )
        raise DecodingError(
            "Line {line} is not {encoding} text.",
            line=len(f"{before}.".splitlines()),
            encoding=used.name.replace("utf", "UTF"),
        ) from None


def parse_json(text: bytes | str) -> Any:
    """Like `json.loads`, but it also refuses half a surrogate pair, which cannot be stored."""
    data = json.loads(text)
    json.dumps(data, ensure_ascii=False).encode()
    return data
