"""What becomes of a command whose sender had not seen another device's change."""

from sqlite3 import Row

from companion.rules.commands import (
    ChangeHp,
    Choose,
    Command,
    Discard,
    Enter,
    Entry,
    Haunt,
    Keep,
    Lay,
    Next,
    Pass,
    Play,
    Reveal,
    SetPhase,
    SetPlayer,
    Use,
)
from companion.rules.table.state import Phase, Table
from companion.store.errors import StaleError
from companion.store.model import Redo, Step, Undo


def _turn_passed(entry: Row, device: str, seen: int) -> bool:
    """Whether another device's HP tap has since been taken for a revealed card."""
    return bool(seen < entry["tapped"] and device != entry["tapper"])


def as_it_holds(
    command: Command | Undo | Redo, entry: Row, table: Table, device: str, seen: int
) -> Command | Undo | Redo:
    """The command, or what is left of it. Raises `StaleError` if nothing is.

    Taps on HP add up in any order. Whose card one was, its sender may no longer know. Seats play
    their cards at the same time, and the rules refuse one that comes too late. But a pass or a
    choice means something else at any other moment.
    """
    if table.deal and isinstance(command, Keep | Lay | Discard | Play | Use | Haunt | SetPlayer):
        return command
    if table.deal and isinstance(command, Pass | Choose) and seen != entry["revision"]:
        raise StaleError("The game moved on first, so that was not applied.")
    behind = seen < (entry["since"] if device == entry["device"] else entry["changed"])
    turn_passed = _turn_passed(entry, device, seen)
    match command:
        case Enter(ChangeHp(seat) as tap) if (behind or turn_passed) and seat in table.line:
            return tap
    if behind and not isinstance(command, ChangeHp):
        raise StaleError(
            "Another device changed the game first, so that was not applied. Check the board and "
            "try again."
        )
    return command


def turn_given_back(
    command: Command | Undo | Redo,
    entry: Row,
    table: Table,
    device: str,
    seen: int,
    turn: int | None,
) -> SetPhase | None:
    """The correction that keeps a card with the player whose turn its sender's screen showed."""
    takes_turn = isinstance(command, Reveal | Next) or (
        isinstance(command, Enter) and command.card is Entry.REVEAL
    )
    elsewhere = turn is not None and table.to_reveal[:1] != (turn,)
    if takes_turn and elsewhere and _turn_passed(entry, device, seen):
        return SetPhase(Phase.REVEAL, turn)
    return None


def after_change(entry: Row, device: str) -> dict[str, object]:
    """What to note in a table's row about a change that other devices have to see first."""
    since = entry["since"] if device == entry["device"] else entry["changed"]
    return {"device": device, "since": since, "changed": entry["revision"] + 1}


def after_step(entry: Row, device: str, step: Step, after: Table) -> dict[str, object]:
    """The same for any step. An HP tap that leaves the line as it was holds nobody up."""
    part = step.command.part if isinstance(step.command, Enter) else step.command
    if not isinstance(part, ChangeHp) or after.line != step.before.line:
        return after_change(entry, device)
    if after.to_reveal != step.before.to_reveal:
        return {"tapper": device, "tapped": entry["revision"] + 1}
    return {}
