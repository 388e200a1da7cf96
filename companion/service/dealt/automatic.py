"""What a dealt table does without being asked, and what it leaves to people."""

from companion.bots.moves import move, next_step
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.dealt.turns import Due, Duty, turn
from companion.rules.decide import resolve
from companion.rules.effects.choices import chooser
from companion.rules.legal import Decision, legal
from companion.rules.play.impact import losses
from companion.rules.table.setup import Player
from companion.rules.table.state import Table
from companion.service.learn.place import is_reading, place_of, scripted
from companion.store.model import Saved, Step

_UNSEEN = cmd.DealPacks | cmd.Keep | cmd.Lay | cmd.Discard | cmd.Pass | cmd.Haunt | cmd.Refill


def next_command(saved: Saved) -> Decision | Due | None:
    """The one place where an automatic command is chosen. None while a person has to decide.

    It changes nothing, so any thread may ask.
    """
    return None if _is_being_read(saved) else unheld(saved)


def held(saved: Saved) -> Decision | Due | None:
    """The command that a lesson keeps back until its words have been read."""
    return unheld(saved) if _is_being_read(saved) else None


def _is_being_read(saved: Saved) -> bool:
    place = place_of(saved) if saved.table.deal else None
    return place is not None and is_reading(place, saved.table)


def unheld(saved: Saved) -> Decision | Due | None:
    table, place = saved.table, place_of(saved)
    if step := scripted(place, table) if place else next_step(table):
        return step
    passing = (cmd.Pass(seat) for seat in turn(table).seats if _is_passed_for(table, seat))
    return next(passing, None)


def ghosts_pick(table: Table) -> Decision | None:
    """For a ghost who would rather see the end. The seat stays theirs, for a rematch."""
    owed = turn(table)
    return move(table, owed.seats[0], Player.HARD) if owed.duty is Duty.HAUNT else None


def _is_in_company(table: Table) -> bool:
    return len(playing_people(table)) > 1


def timed_pass(table: Table) -> cmd.Pass | None:
    """In company, the pass that is made for a person when the countdown ends."""
    duty, seats, _ = turn(table)
    if duty in (Duty.LAST_CHANCE, Duty.ANSWER) and is_person(table, seats[0]):
        return cmd.Pass(seats[0]) if _is_in_company(table) else None
    return None


def _is_passed_for(table: Table, seat: int) -> bool:
    """Whether a person who plays only against bots is spared a decision that they cannot use.

    The last chance waits if they hold an event, or are hit and have something to use. An event
    waits if they can answer it. In company, this would tell the others about their hand.
    """
    if _is_in_company(table):
        return False
    if turn(table).duty is Duty.ANSWER:
        return len(legal(table, seat)) == 1
    if turn(table).duty is not Duty.LAST_CHANCE:
        return False
    kinds = set(map(type, legal(table, seat)))
    is_hit = cmd.Use in kinds and seat in dict(losses(table))
    return not (cmd.Play in kinds or is_hit)


def decider(table: Table, command: object) -> int | None:
    """The seat whose decision this would be. None for a step of the round, or the referee's."""
    if not isinstance(command, Decision):
        return None
    if isinstance(command, cmd.Choose):
        return chooser(table) if table.tasks else None
    return command.seat


def is_person(table: Table, seat: int) -> bool:
    return table.dealt.players[seat] is Player.PERSON


def people(table: Table) -> list[int]:
    return [seat for seat in table.seating if is_person(table, seat) and seat not in table.leavers]


def living_people(table: Table) -> list[int]:
    return [seat for seat in people(table) if table.hp[seat]]


def playing_people(table: Table) -> list[int]:
    """Those who still have decisions to make, as ghosts do."""
    return people(table) if table.options.ghosts else living_people(table)


def peoples_seats(table: Table) -> list[int]:
    """Also those that a bot is minding for the person who began there."""
    first = table.setup.dealing.players if table.setup.dealing else ()
    began = {seat for seat, player in enumerate(first) if player is Player.PERSON}
    return [seat for seat in table.seating if seat in began or is_person(table, seat)]


def is_alone(table: Table) -> bool:
    return len(peoples_seats(table)) <= 1


def was_automatic(step: Step) -> bool:
    """False for a person's decision, and for what the referee did."""
    seat = decider(step.before, step.command)
    if seat is None:
        return isinstance(step.command, Due)
    passed = isinstance(step.command, cmd.Pass) and _is_passed_for(step.before, seat)
    return passed or not is_person(step.before, seat)


def is_experts(step: Step) -> bool:
    """Whether an expert bot may have searched for this step, which takes longer than any other."""
    seat = None if isinstance(step.command, cmd.Keep) else decider(step.before, step.command)
    return seat is not None and step.before.dealt.players[seat] is Player.EXPERT


def kills_a_person(table: Table, command: cmd.Command) -> bool:
    living = living_people(table)
    if not (living and may_show(command)):
        return False
    hp = resolve(table, command).table.hp
    return not all(hp[seat] for seat in living)


def may_show(command: cmd.Command) -> bool:
    """Whether there may be something to look at, as there is not when a card is laid face down."""
    return not isinstance(command, _UNSEEN)


def is_visible(step: Step) -> bool:
    half_chosen = all(isinstance(event, ev.Waiting) for event in step.events)
    lets_happen = isinstance(step.command, cmd.Pass) and bool(step.before.answering)
    return (may_show(step.command) or lets_happen) and not half_chosen
