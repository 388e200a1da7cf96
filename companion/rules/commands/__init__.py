"""What can be asked of a table. Class and field names are part of the stored format."""

# ruff: noqa: F403, F405

from companion.rules.commands.by_hand import *
from companion.rules.commands.dealt import *
from companion.rules.commands.play import *

Command = (
    Next
    | Impact
    | Deed
    | Enter
    | LayAssault
    | Announce
    | Reveal
    | Play
    | Use
    | Choose
    | Abandon
    | Haunt
    | Leave
    | Join
    | SetOptions
    | Correction
    | DealtCommand
)


def is_correction(command: Command) -> bool:
    if isinstance(command, Enter):
        return command.card is Entry.CORRECTION
    return isinstance(command, Correction)
