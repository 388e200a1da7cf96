"""`frontline rule`: a ruling on one action, or on a stream of them."""

import argparse
import io
import json
import re
import sys
from collections.abc import Iterator
from typing import Any, cast

import webencodings

from companion.decoding import encoding_named
from companion.errors import InputError
from companion.explain.manual.house import attached_to, subject
from companion.explain.manual.reasons import REASONS, cite
from companion.explain.story.narrate import narrate
from companion.locale import Translator, languages, translator
from companion.rules import events as ev
from companion.rules.formats.notation import parse_action, parse_line, spell_line
from companion.rules.play.ruling import bare_table, ruling
from companion.store import house_file

MAX_QUESTION = 20_000


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("line", nargs="?", metavar="LINE", help='front first, such as "A B _ C"')
    parser.add_argument(
        "action",
        nargs="*",
        metavar="ACTION",
        help='"A back 2", "B dies", "linear 2 back 2", "explosive 3 3 1" or "special 2 3"',
    )
    parser.add_argument(
        "--json",
        action="store_true",
        help='answer in JSON; with no LINE, read {"line": …, "action": …} a line from stdin',
    )
    parser.add_argument("--encoding", metavar="NAME", default="", help="of stdin; default: UTF-8")
    parser.add_argument("--lang", choices=languages(), default="en", type=str.lower)


def arrange(arguments: list[str]) -> list[str]:
    """Flags first, so that they may stand anywhere and a line may start with a dash for its gap."""
    flags: list[str] = []
    texts = []
    for argument in arguments:
        if re.match(r"--[a-z]|-h$", argument) or flags[-1:] in (["--lang"], ["--encoding"]):
            flags.append(argument)
        elif argument != "--":
            texts.append(argument)
    return [*flags, "--", *texts] if texts else flags


def _answer(line_text: str, action_text: str, tr: Translator) -> dict[str, Any]:
    names, line = parse_line(line_text)
    table = bare_table(names, line)
    events = ruling(table, parse_action(action_text, names, line))
    answer: dict[str, Any] = {"line": spell_line(names, ev.evolve(table, events).line)}
    match events[0]:
        case ev.Moved(steps=steps):
            answer["steps"] = [step.kind.value for step in steps]
        case ev.Struck(damage=damage):
            answer["damage"] = {names[seat]: amount for seat, amount in damage if amount}
    answer["before"] = spell_line(names, line)
    answer["explanation"] = [
        {
            "text": beat.text,
            "line": None if beat.line is None else spell_line(names, beat.line),
            "reasons": [
                {"code": reason.code, "source": reason.source.value, "cite": cite(reason, tr)}
                for reason in beat.reasons
            ],
        }
        for beat in narrate(table, events, None, tr)
    ]
    return answer


def _in_words(answer: dict[str, Any], tr: Translator) -> Iterator[str]:
    yield tr("Line: {line}", line=answer["before"])
    number = 0
    for beat in answer["explanation"]:
        if not beat["reasons"]:
            yield beat["text"]
            continue
        number += 1
        yield f"{number:>3}. {beat['text']}"
        yield f"     [{'; '.join(reason['cite'] for reason in beat['reasons'])}]"
        if beat["line"] and "damage" not in answer:
            yield f"     {beat['line']}"
    yield tr("Result: {line}", line=answer["line"])
    house, unreadable = house_file.load()
    if unreadable:
        print(tr.say(unreadable), file=sys.stderr)
    codes = {reason["code"] for beat in answer["explanation"] for reason in beat["reasons"]}
    for each in attached_to(house.saved, (reason for reason in REASONS if reason.code in codes)):
        yield f"{tr('House ruling')} ({subject(each, tr)}): {each.text}"


def _questions(stream: io.BufferedIOBase, encoding: str) -> Iterator[str]:
    """The stream's lines as they arrive, each cut off at the limit.

    Bytes that are not text become U+FFFD, so that only their own question is refused.
    """
    pieces, _ = webencodings.iter_decode(iter(stream.read1, b""), encoding_named(encoding))
    newlines = io.IncrementalNewlineDecoder(None, translate=True)
    rest = ""
    for piece in pieces:
        lines = (rest + newlines.decode(piece)).split("\n")
        *whole, rest = (line[:MAX_QUESTION] for line in lines)
        yield from whole
    yield rest


def _answer_question(text: str, tr: Translator) -> dict[str, Any]:
    if "\N{REPLACEMENT CHARACTER}" in text:
        raise InputError(
            "This line has bytes that are not text. Send UTF-8, or name the encoding with "
            "--encoding, such as windows-1252."
        )
    try:
        question = json.loads(text)
    except (ValueError, RecursionError):
        raise InputError(
            "This is not JSON on one line of at most {most} characters.", most=MAX_QUESTION
        ) from None
    parts = (
        {key.strip().lower(): part for key, part in question.items()}
        if isinstance(question, dict)
        else {}
    )
    if not isinstance(parts.get("line"), str) or not isinstance(parts.get("action"), str):
        raise InputError("A question is an object with the texts “line” and “action”.")
    return _answer(parts["line"], parts["action"], tr)


def _batch(encoding: str, tr: Translator) -> None:
    stream = cast(io.BufferedIOBase, sys.stdin.buffer)
    for number, text in enumerate(_questions(stream, encoding), 1):
        if not text.strip():
            continue
        try:
            answer = _answer_question(text, tr)
        except InputError as error:
            answer = {"error": tr.say(error), "input_line": number}
        print(json.dumps(answer, ensure_ascii=False), flush=True)


def run(args: argparse.Namespace) -> int:
    tr = translator(args.lang)
    if args.line is None and args.json:
        _batch(args.encoding, tr)
    elif not args.action:
        raise InputError('Give a line and an action, as in: frontline rule "A B C _" "A back 2"')
    else:
        answer = _answer(args.line, " ".join(args.action), tr)
        print(
            json.dumps(answer, ensure_ascii=False)
            if args.json
            else "\n".join(_in_words(answer, tr))
        )
    return 0
