"""All that the rules know about each verb. The grammar, the choices and the engine read it here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from typing import assert_never

from companion.rules.effects import actions
from companion.rules.effects.vocabulary import Verb, Who
from companion.rules.table.line import Direction
from companion.rules.table.state import Table


@dataclass(frozen=True, slots=True)
class Meaning:
    """A verb can be said only of what it has an action for: comrades, targets or both."""

    on_comrades: actions.OnComrades | None = None
    on_targets: actions.OnTargets | None = None
    on_assault: bool = False
    """An Assault may do it to comrades. Nobody is there to choose a way or a partner."""
    takes_amount: bool = True
    takes_partner: bool = False
    needs_one: bool = False
    """It cannot be said of a group."""
    ways: actions.Ways = ()
    """Where it moves its subject. With two, the player is asked which."""
    asks_gear: bool = False
    """The player picks a piece of equipment in place of a comrade, unless it names a group."""
    eligible: Callable[[Table, int], bool] | None = None
    """Whom it can act on, if not all of the living."""
    linear_only: bool = False
    """It can change only the targets that have an arrow."""
    on_another: bool = False
    """It cannot be said of the card's player."""
    only_of: tuple[Who, ...] = ()
    """The only words that can name its subject, if not all can. The first may be left out."""


def _moving(*ways: Direction, on_assault: bool = False) -> Meaning:
    on_comrades, on_targets = partial(actions.move, ways), partial(actions.move_targets, ways)
    return Meaning(on_comrades, on_targets, on_assault=on_assault, ways=ways)


def _has_yet_to_reveal(table: Table, seat: int) -> bool:
    return seat in table.to_reveal


@cache
def meaning(verb: Verb) -> Meaning:
    match verb:
        case Verb.FORWARD:
            return _moving(Direction.FORWARD, on_assault=True)
        case Verb.BACK:
            return _moving(Direction.BACK, on_assault=True)
        case Verb.MOVE:
            return _moving(Direction.FORWARD, Direction.BACK)
        case Verb.SWAP:
            return Meaning(
                actions.swap,
                on_assault=True,
                takes_amount=False,
                takes_partner=True,
                needs_one=True,
            )
        case Verb.DAMAGE:  # An Assault's is dealt with its targets', by `forecast`.
            return Meaning(partial(actions.change_hp, -1), on_assault=True)
        case Verb.HEAL:
            return Meaning(partial(actions.change_hp, +1), on_assault=True)
        case Verb.ARMOUR:
            return Meaning(partial(actions.change_armour, +1))
        case Verb.EXPOSED:
            return Meaning(partial(actions.change_armour, -1))
        case Verb.UNHITTABLE:
            return Meaning(actions.make_unhittable, takes_amount=False)
        case Verb.INITIATIVE:
            return Meaning(
                actions.take_initiative, on_assault=True, takes_amount=False, needs_one=True
            )
        case Verb.DRAW:
            return Meaning(partial(actions.instruct, verb), on_assault=True)
        case Verb.DISCARD:
            return Meaning(partial(actions.instruct, verb), on_assault=True)
        case Verb.CANCEL:
            return Meaning(
                actions.cancel_cards,
                actions.remove_targets,
                takes_amount=False,
                eligible=_has_yet_to_reveal,
            )
        case Verb.BREAK:
            return Meaning(partial(actions.change_durability, -1), on_assault=True, asks_gear=True)
        case Verb.REPAIR:
            return Meaning(partial(actions.change_durability, +1), on_assault=True, asks_gear=True)
        case Verb.HP:  # It counts at the set-up, as `Effect.extra_hp`.
            return Meaning(actions.nothing)
        case Verb.TURN:
            return Meaning(on_targets=actions.turn_targets, takes_amount=False, linear_only=True)
        case Verb.STRONGER:
            return Meaning(on_targets=partial(actions.change_damage, +1))
        case Verb.WEAKER:
            return Meaning(on_targets=partial(actions.change_damage, -1))
        case Verb.STEAL:
            return Meaning(
                actions.steal, takes_amount=False, needs_one=True, asks_gear=True, on_another=True
            )
        case Verb.STOP:
            return Meaning(actions.stop_event, takes_amount=False, only_of=(Who.RIVAL, Who.THEY))
        case Verb.REVERSE:
            return Meaning(
                actions.reverse, on_assault=True, takes_amount=False, only_of=(Who.EVERYONE,)
            )
        case Verb.CHOOSES:  # It counts in the next step, as `Effect.handed`.
            return Meaning(actions.nothing, takes_amount=False, needs_one=True, on_another=True)
        case _:
            assert_never(verb)
