"""Translation. English is the source text; every other language is one `<code>.po` file here."""

import gettext
import io
import zlib
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cache, reduce
from pathlib import Path

from companion.errors import WordedError
from companion.home import write_whole
from companion.locale import articles

_FOLDER = Path(__file__).parent


def N_(text: str) -> str:
    """Mark text for the catalogue where it is defined, to be translated where it is shown."""
    return text


class Translator:
    """Words in one language. Templates name their values, as `str.format` does."""

    def __init__(self, language: str, catalogue: bytes | None = None) -> None:
        self.language = language
        self.messages: Mapping[str, str] = {}
        self._gettext = gettext.NullTranslations()
        if catalogue is not None:
            self._gettext = gettext.GNUTranslations(io.BytesIO(catalogue))
            entries = vars(self._gettext)["_catalog"].items()  # A plural's key is a pair.
            self.messages = {text: word for text, word in entries if text and isinstance(text, str)}
        self._articles = articles.read_forms(self(N_("The=the")))

    def __call__(self, template: str, /, **values: object) -> str:
        text = self.messages.get(template, template)
        return articles.fill(text, values, self._articles) if values else text

    def n(self, one: str, many: str, n: int, /, **values: object) -> str:
        """The form that suits the number `n`, which the templates know as `{n}`."""
        return articles.fill(
            self._gettext.ngettext(one, many, n), {**values, "n": n}, self._articles
        )

    def say(self, error: WordedError) -> str:
        """An error's message, with any errors among its values worded too."""
        values = {
            name: self.say(value) if isinstance(value, WordedError) else value
            for name, value in error.values.items()
        }
        return self(error.template, **values)

    def with_commas(self, items: Sequence[str]) -> str:
        """`a, b, c`, of one item or more."""
        return reduce(
            lambda a, b: articles.fill("{a}, {b}", {"a": a, "b": b}, self._articles), items
        )

    def join(self, items: list[str]) -> str:
        """`a, b and c`."""
        if len(items) < 2:
            return items[0] if items else ""
        return self(N_("{some} and {last}"), some=self.with_commas(items[:-1]), last=items[-1])

    @property
    def name(self) -> str:
        """What the language calls itself."""
        return self(N_("English"))


@cache
def languages() -> tuple[str, ...]:
    """The codes of all languages, English first."""
    return ("en", *sorted({path.stem for path in _FOLDER.glob("*.[pm]o")}))


def compiled(language: str) -> bytes:
    """A catalogue as a `.mo` file. The pocket edition has only those, since they load at once."""
    source = _FOLDER / f"{language}.po"
    if not source.exists():
        return source.with_suffix(".mo").read_bytes()
    # Compiling takes a fifth of a second, so the result is kept beside Python's own bytecode.
    kept = _FOLDER / "__pycache__" / f"{language}-{zlib.crc32(source.read_bytes()):08x}.mo"
    with suppress(OSError):
        return kept.read_bytes()
    import polib

    content = polib.pofile(str(source)).to_binary()
    with suppress(OSError):
        write_whole(kept, content)
    return content


@cache
def _load(language: str) -> Translator:
    if language == "en":
        return Translator("en")
    return Translator(language, compiled(language))


def translator(language: str | None = None) -> Translator:
    """The translator for a code such as `it` or `it-CH`, and English for any that we lack."""
    code = (language or "en").replace("_", "-").split("-")[0].lower()
    return _load(code if code in languages() else "en")
