"""What can be asked of a table. Class and field names are part of the stored format."""

# ruff: noqa: F403, F405

from companion.rules.commands.by_hand import *
from companion.rules.commands.dealt import *
from companion.rules.commands.play import *
from companion.rules.table.state import Table

Command = (
    Next
    | Impact
    | Deed
    | Enter
    | LayAssault
    | PlayOwn
    | NameCard
    | MarkAbility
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


def is_correction(command: Command, table: Table) -> bool:
    """Without turns, what a card could have done is just what happened, and corrects nothing."""
    if isinstance(command, Enter):
        return command.card is Entry.CORRECTION
    if isinstance(command, Part | Revive) and not table.options.turns:
        return False
    return isinstance(command, Correction)
