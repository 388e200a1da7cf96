"""Commands, events, set-ups and tables as JSON data, read back strictly.

A command or an event is an object whose `type` is its class name in snake case.
"""

import re
import types
import typing
from collections.abc import Callable
from dataclasses import MISSING, fields, is_dataclass
from enum import Enum
from functools import cache, partial
from typing import Any, TypeVar

from companion.errors import FormatError
from companion.rules import commands, events
from companion.rules.effects.vocabulary import Effect, Rule
from companion.rules.formats.spelling import read_effect, spell_effect
from companion.rules.table.setup import Setup, check_setup
from companion.rules.table.state import Table, start

_T = TypeVar("_T")
Json = dict[str, Any]
_Reader = Callable[[Any, str], Any]


def _by_type(union: object) -> dict[str, type]:
    return {
        re.sub(r"(?<!^)(?=[A-Z])", "_", kind.__name__).lower(): kind
        for kind in typing.get_args(union)
    }


_COMMANDS = _by_type(commands.Command)
_EVENTS = _by_type(events.Event)
_TYPE_OF = {kind: name for name, kind in (*_COMMANDS.items(), *_EVENTS.items())}


@cache
def _fields(kind: type) -> dict[str, bool]:
    """The fields of a dataclass or named tuple, and whether each is required."""
    if is_dataclass(kind):
        return {f.name: f.default is MISSING and f.default_factory is MISSING for f in fields(kind)}
    named: Any = kind
    return {name: name not in named._field_defaults for name in named._fields}


def _write(value: Any) -> Any:
    if isinstance(value, Enum):
        return value.value
    if value is None or isinstance(value, int | str):
        return value
    if type(value) is tuple:
        return [_write(item) for item in value]
    if isinstance(value, Effect):
        return spell_effect(value)
    kind: type = type(value)
    typed = {"type": _TYPE_OF[kind]} if kind in _TYPE_OF else {}
    return typed | {name: _write(getattr(value, name)) for name in _fields(kind)}


def _expect(found: bool, place: str, wanted: str) -> None:
    if not found:
        raise FormatError("{place} should be: {wanted}.", place=place, wanted=wanted)


def _read_effect(data: Any, place: str) -> Effect:
    try:
        return read_effect(_reader(str)(data, place))
    except ValueError:
        raise FormatError("{place} should be: {wanted}.", place=place, wanted="effect") from None


def _read_rule(data: Any, place: str) -> Rule:
    rule: Rule = _read_record(Rule, data, place)
    _expect(1 <= rule.count <= 5000, f"{place}.count", "1…5000")
    return rule


@cache
def _field_readers(kind: type) -> dict[str, _Reader]:
    return {name: _reader(hint) for name, hint in typing.get_type_hints(kind).items()}


def _read_record(kind: type, data: Any, place: str, **given: Any) -> Any:
    _expect(isinstance(data, dict), place, "object")
    readers = _field_readers(kind)
    for name, value in data.items():
        if name not in readers or name in given:
            raise FormatError("{place} has an unknown field: {name}.", place=place, name=name[:40])
        given[name] = readers[name](value, f"{place}.{name}")
    for name, required in _fields(kind).items():
        if required and name not in given:
            raise FormatError("{place} lacks the field {name}.", place=place, name=name)
    return kind(**given)


@cache
def _reader(hint: Any) -> _Reader:
    def optional(data: Any, place: str) -> Any:
        return None if data is None else _reader(hint.__args__[0])(data, place)

    def many(data: Any, place: str) -> Any:
        _expect(isinstance(data, list), place, "array")
        read = _reader(hint.__args__[0])
        return tuple([read(item, place) for item in data])

    def plain(data: Any, place: str) -> Any:
        _expect(type(data) is hint, place, hint.__name__)
        return data

    def member(data: Any, place: str) -> Any:
        members = typing.get_args(hint) or tuple(hint)
        if data not in members:
            _expect(False, place, " | ".join(members))
        return members[members.index(data)]

    if hint == commands.Part:
        return partial(_read_typed, _by_type(hint))
    origin = typing.get_origin(hint)
    if origin in (types.UnionType, typing.Union):
        return optional
    if origin is tuple:
        return many
    if hint in (int, str, bool):
        return plain
    if origin is typing.Literal or issubclass(hint, Enum):
        return member
    if hint is Effect:
        return _read_effect
    if hint is Rule:
        return _read_rule
    return lambda data, place: _read_record(hint, data, place)


def _read_typed(kinds: dict[str, type], data: Any, place: str) -> Any:
    name = data.get("type") if isinstance(data, dict) else None
    if not isinstance(name, str) or name not in kinds:
        raise FormatError("{place} has an unknown type: {name}.", place=place, name=str(name)[:40])
    rest = {key: value for key, value in data.items() if key != "type"}
    if name in ("move", "move_to"):
        rest.pop("reveal", None)  # Earlier releases stored it: see `load_command`.
    return _read_record(kinds[name], rest, name)


def dump(value: commands.Command | events.Event) -> Json:
    data: Json = _write(value)
    return data


def load_command(data: Any) -> commands.Command:
    """Earlier releases stored a move that was a revealed card with `"reveal": true`."""
    command: commands.Command = _read_typed(_COMMANDS, data, "command")
    if isinstance(command, commands.Move | commands.MoveTo) and data.get("reveal") is True:
        return commands.Enter(command, commands.Entry.REVEAL)
    return command


def load_event(data: Any) -> events.Event:
    event: events.Event = _read_typed(_EVENTS, data, "event")
    return event


def dump_setup(setup: Setup) -> Json:
    data: Json = _write(setup)
    return data


def load_setup(data: Any) -> Setup:
    setup: Setup = _read_record(Setup, data, "setup")
    check_setup(setup)
    return setup


def dump_table(table: Table) -> Json:
    """A snapshot, without the set-up, which never changes."""
    return {name: _write(getattr(table, name)) for name in table._fields if name != "setup"}


def load_table(data: Any, setup: Setup) -> Table:
    _expect(isinstance(data, dict), "table", "object")
    rest = {name: value for name, value in data.items() if name != "own_assault"}
    table: Table = _read_record(Table, rest, "table", setup=setup)
    if data.get("own_assault"):  # It was stored before tables learnt cards.
        table = load_record(events.OwnAssault, data["own_assault"], "table").put_on(table)
    if table.seats:
        return table
    first = start(setup)  # It was stored before anybody could come late.
    return table.but(seats=first.seats, seating=first.seating)


def load_record(kind: type[_T], data: object, place: str) -> _T:
    """Any other dataclass or named tuple that is made of the same plain types."""
    record: _T = _read_record(kind, data, place)
    return record
