"""What a lesson is written in."""

from typing import NamedTuple

from companion.rules.commands import Command


class Cue(NamedTuple):
    """One step of a lesson. If it has words and is not the learner's, it waits to be read."""

    command: Command
    text: str = ""
    """Shown before the step is taken. `{card}` is the title of `card`."""
    card: str | None = None
    seats: tuple[int | None, ...] = ()
    """The comrades to point at. None is the Kommissar."""
