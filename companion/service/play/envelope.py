"""A command as a screen sends it."""

from dataclasses import dataclass

from companion.errors import FormatError
from companion.rules.commands import Command
from companion.rules.formats import codec
from companion.store.model import Redo, Undo

_MAX_ID = 100


@dataclass(frozen=True)
class Envelope:
    """The command, the id that lets it apply only once, its sender, and what the sender saw."""

    id: str
    device: str
    seen: int
    command: Command | Undo | Redo
    admission: str | None
    """The sender's when the tap was made, if it says."""
    undoes: int | None
    """The step that an Undo was aimed at, if it says."""
    turn: int | None
    """The seat whose reveal the sender's screen showed, if it says."""


def _label(data: dict[str, object], name: str) -> str:
    value = data.get(name)
    if not isinstance(value, str) or not 0 < len(value) <= _MAX_ID:
        raise FormatError(
            "“{name}” must be text of 1 to {most} characters.", name=name, most=_MAX_ID
        )
    return value


def _number(data: dict[str, object], name: str) -> int | None:
    value = data.get(name)
    if value is not None and type(value) is not int:
        raise FormatError("“{name}” must be a whole number.", name=name)
    return value


def _command(data: object) -> Command | Undo | Redo:
    if data == {"type": "undo"}:
        return Undo()
    if data == {"type": "redo"}:
        return Redo()
    return codec.load_command(data)


def read_envelope(data: object) -> Envelope:
    """What was sent, checked."""
    if not isinstance(data, dict):
        raise FormatError("The request must be an object with id, device, seen and command.")
    command_id, device = _label(data, "id"), _label(data, "device")
    if type(data.get("seen")) is not int:
        raise FormatError("“seen” must be the revision that the screen showed.")
    admission = None if data.get("admission") is None else _label(data, "admission")
    undoes, turn = _number(data, "undoes"), _number(data, "turn")
    command = _command(data.get("command"))
    return Envelope(command_id, device, data["seen"], command, admission, undoes, turn)
