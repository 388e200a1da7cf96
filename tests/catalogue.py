"""Finds the messages in the source. `python -m tests.catalogue it` prints the untranslated."""

import ast
import sys
from pathlib import Path

import polib
from babel.messages.extract import extract_from_file

from companion.deck.builtin import all_our_cards

ROOT = Path(__file__).parent.parent


def _python_messages(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if not isinstance(node, ast.Call):
            continue
        name = ast.unparse(node.func)
        texts = [
            arg.value if isinstance(arg, ast.Constant) and isinstance(arg.value, str) else None
            for arg in node.args
        ]
        if not texts or texts[0] is None:
            continue
        if name.endswith("tr.n"):
            yield texts[0], texts[1]
        elif name == "N_" or name.split(".")[-1] == "tr" or _is_input_error(name):
            yield texts[0], ""


def _is_input_error(name):
    return name.endswith("Error") and "." not in name and not hasattr(sys.modules["builtins"], name)


def messages(language):
    """Every message that a language needs, mapped to its plural form or ''."""
    found = {}
    for card in all_our_cards().cards:
        for field in ("title", "text", "flavour"):
            # A deck has columns for Italian. Other languages keep its words in the catalogue.
            if getattr(card, field) and not getattr(card, f"{field}_{language}", ""):
                found[getattr(card, field)] = ""
    for path in sorted((ROOT / "companion").rglob("*")):
        if path.suffix == ".py":
            found.update(_python_messages(path))
        elif path.suffix == ".js":
            for _, text, *_ in extract_from_file("javascript", path, keywords={"tr": None}):
                found[text] = ""
    return found


def entries(language):
    """A language's catalogue, by English text."""
    file = ROOT / "companion" / "locale" / f"{language}.po"
    return {entry.msgid: entry for entry in polib.pofile(str(file))}


def missing(language):
    known = entries(language)
    return {
        text: plural
        for text, plural in messages(language).items()
        if text not in known or not known[text].translated()
    }


if __name__ == "__main__":
    for text, plural in missing(sys.argv[1]).items():
        forms = {0: "", 1: ""} if plural else {}
        print(polib.POEntry(msgid=text, msgid_plural=plural, msgstr_plural=forms))
