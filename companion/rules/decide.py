"""The one door into the game: a command becomes events, or is refused."""

from dataclasses import asdict, replace

from companion.rules import cardplay, checks
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.assault import MAX_TARGETS, Shape, Target
from companion.rules.corrections import correct
from companion.rules.effects import Kind
from companion.rules.errors import RefusedError
from companion.rules.impact import impact
from companion.rules.line import Direction, position_of
from companion.rules.perform import proceed
from companion.rules.setup import MAX_HP
from companion.rules.table import Source, Table
from companion.rules.turn import Turn

MAX_DISTANCE = 999


def _lay_target(turn: Turn, target: Target, index: int | None) -> None:
    table = turn.table
    if index is None and len(table.targets) >= MAX_TARGETS:
        raise RefusedError("All {most} targets are already on the table.", most=MAX_TARGETS)
    # A target may stay where the Kommissar has marched past it.
    if index is None or _target(table, index).position != target.position:
        checks.on_line(target.position, len(table.line) + 1)
    checks.within(target.damage, 0, MAX_HP)
    side = checks.within(target.side, 0, MAX_HP) if target.shape is Shape.EXPLOSIVE else 0
    cardplay.begin_reveals(turn)
    turn.add(
        ev.TargetSet(len(table.targets) if index is None else index, target._replace(side=side))
    )


def _target(table: Table, index: int) -> Target:
    if not 0 <= index < len(table.targets):
        raise RefusedError("That target is no longer on the table.")
    return table.targets[index]


def _move(turn: Turn, seat: int, direction: Direction, distance: int, reveal: bool) -> None:
    checks.alive(turn.table, seat)
    checks.within(distance, 1, MAX_DISTANCE)
    waiting = len(turn.table.tasks)
    if reveal and turn.table.to_reveal and not waiting:
        cardplay.reveal(turn, None)
    turn.move(seat, direction, distance)
    if reveal and waiting:  # The move is the open card's outcome, entered by hand.
        cardplay.drop_waiting(turn, keep=waiting - 1)


def _move_to(turn: Turn, seat: int, position: int, reveal: bool) -> None:
    table = turn.table
    here = position_of(table.line, checks.alive(table, seat))
    if checks.on_line(position, len(table.line) + 1) == here:
        raise RefusedError("{name} is already there.", name=table.names[seat])
    direction = Direction.BACK if position > here else Direction.FORWARD
    _move(turn, seat, direction, abs(position - here), reveal)


def _dispatch(turn: Turn, command: cmd.Command) -> None:
    table = turn.table
    match command:
        case cmd.Choose(option):
            cardplay.choose(turn, option)
        case cmd.Reveal(code):
            cardplay.reveal(turn, code)
        case cmd.Play(seat, code):
            cardplay.play(turn, seat, code)
        case cmd.Use(seat, gear):
            cardplay.use(turn, Source(seat, gear))
        case cmd.Announce(assault):
            cardplay.announce(turn, assault)
        case cmd.Impact():
            impact(turn)
        case cmd.Next() if table.announced:
            cardplay.reveal(turn, None)
        case cmd.Next():
            cardplay.begin_reveals(turn)
        case cmd.Abandon():
            if not table.tasks:
                raise RefusedError("No card is waiting for a choice.")
            cardplay.drop_waiting(turn, keep=len(table.tasks) - 1)
        case cmd.LayTarget(target, replacing):
            _lay_target(turn, target, replacing)
        case cmd.RemoveTarget(index):
            _target(table, index)
            turn.add(ev.TargetSet(index, None))
        case cmd.Move(seat, direction, distance, reveal):
            _move(turn, seat, direction, distance, reveal)
        case cmd.MoveTo(seat, position, reveal):
            _move_to(turn, seat, position, reveal)
        case cmd.Exchange(seat, other):
            if checks.alive(table, seat) == other:
                raise RefusedError("{name} is already there.", name=table.names[seat])
            turn.exchange(seat, None if other is None else checks.alive(table, other))
        case cmd.Guard(seat, armour, unhittable):
            checks.within(armour, -MAX_HP, MAX_HP)
            turn.add(ev.Guarded(checks.alive(table, seat), armour, unhittable))
        case cmd.Equip(seat, durability, label, known):
            if known is not None:
                checks.card(table, known, Kind.EQUIPMENT)
            cardplay.equip(turn, checks.alive(table, seat), durability, label, known)
        case cmd.SetOptions():
            changes = {name: on for name, on in asdict(command).items() if on is not None}
            turn.add(ev.OptionsSet(replace(table.options, **changes)))
        case cmd.Correction():
            correct(turn, command)
        case _:
            raise TypeError(f"not a command of the game: {command!r}")


def resolve(table: Table, command: cmd.Command) -> Turn:
    """A command's events together with the table after them."""
    if table.winners and not isinstance(command, cmd.Correction | cmd.SetOptions):
        raise RefusedError("The game is over. Undo, or bring a comrade back, to play on.")
    turn = Turn(table)
    _dispatch(turn, command)
    if turn.table.tasks and turn.table.tasks is table.tasks:
        proceed(turn, table.tasks)  # What just happened may have settled a waiting card's choice.
    return turn


def decide(table: Table, command: cmd.Command) -> tuple[ev.Event, ...]:
    """What a command causes. Raises `RefusedError` if it makes no sense on this table."""
    return tuple(resolve(table, command).events)
