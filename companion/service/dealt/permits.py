"""What a seat's key may do at a dealt table, and where Undo leads there."""

from companion.errors import RefusedError
from companion.rules.commands import Command
from companion.rules.legal import Decision
from companion.rules.table.state import Table
from companion.service.dealt import automatic
from companion.service.request import ForbiddenError
from companion.store.model import Redo, Saved, Step, Undo
from companion.store.tables import open_store


def last_decision(saved: Saved) -> Step | None:
    """What Undo takes back, with all that followed by itself."""
    path = open_store().path(saved)
    return next((step for step in reversed(path) if not automatic.was_automatic(step)), None)


def _is_own(step: Step | None, seat: int) -> bool:
    return step is not None and automatic.decider(step.before, step.command) == seat


def may_undo(saved: Saved, seat: int | None) -> bool:
    """Here and below, no seat means the referee."""
    step = last_decision(saved)
    if seat is None:
        return step is not None
    return automatic.is_alone(saved.table) and _is_own(step, seat)


def may_hurry(table: Table, seat: int | None) -> bool:
    """Nobody may take the time to stop the game away from somebody else."""
    return seat is None or not set(automatic.living_people(table)) - {seat}


def check_command(saved: Saved, seat: int, command: Command | Undo | Redo, seen: int) -> None:
    """Refuse what is not this seat's to do. The rules then say whether it can be done now."""
    table = saved.table
    if isinstance(command, Undo | Redo):
        step = last_decision(saved) if isinstance(command, Undo) else saved.redo
        if not automatic.is_alone(table):
            raise RefusedError("With more than one person at the table, only the referee can undo.")
        if step and not _is_own(step, seat):
            raise RefusedError("That step is not yours, so only the referee can change it.")
    elif not isinstance(command, Decision) or getattr(command, "seat", seat) != seat:
        raise ForbiddenError("A seat's link plays that one seat, and can do nothing else.")
    elif not automatic.is_person(table, seat):
        raise RefusedError("A bot is playing this seat. The referee can hand it back.")
    elif seen == saved.revision and automatic.decider(table, command) not in (None, seat):
        # A choice names no seat. One that was made at another revision is stale.
        raise RefusedError("That choice is somebody else's.")
