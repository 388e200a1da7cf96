"""Finds the messages in the source. `python -m tests.catalogue` prints those still untranslated."""

import ast
import sys
from pathlib import Path

import polib
from babel.messages.extract import extract_from_file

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


def messages(*roots):
    """Every message under the given files or folders, mapped to its plural form or ''."""
    found = {}
    for root in roots or [ROOT / "companion"]:
        for path in sorted(root.rglob("*")) if root.is_dir() else [root]:
            if path.suffix == ".py":
                found.update(_python_messages(path))
            elif path.suffix == ".js":
                for _, text, *_ in extract_from_file("javascript", path, keywords={"tr": None}):
                    found[text] = ""
    return found


def entries(language):
    """A language's catalogue, by English text."""
    files = sorted((ROOT / "companion" / "locale").glob(f"{language}*.po"))
    return {entry.msgid: entry for file in files for entry in polib.pofile(str(file))}


def missing(language, *roots):
    known = entries(language)
    return {
        text: plural
        for text, plural in messages(*roots).items()
        if text not in known or not known[text].translated()
    }


if __name__ == "__main__":
    language = sys.argv.pop(1) if sys.argv[1:] and not Path(sys.argv[1]).exists() else "it"
    for text, plural in missing(language, *map(Path, sys.argv[1:])).items():
        forms = {0: "", 1: ""} if plural else {}
        print(polib.POEntry(msgid=text, msgid_plural=plural, msgstr_plural=forms))
