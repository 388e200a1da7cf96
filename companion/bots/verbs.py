"""All that a bot knows about each verb."""

from functools import cache
from typing import NamedTuple, assert_never

from companion.bots.prices import CARD, LAST_WORD
from companion.rules.effects.vocabulary import Verb


class Hunch(NamedTuple):
    to_comrade: float = 0.0
    """What each point of its amount is worth to the comrade whom it acts on, in HP."""
    on_targets: float = 0.0
    """What it is worth to the player who does it to a target."""
    reorders: bool = False
    """It changes the line, so it is worth as much as the choice that it leaves."""
    by_position: bool = False
    """Foresight may try it on nameless comrades, who have no equipment and no face-down card."""


@cache
def hunch(verb: Verb) -> Hunch:
    match verb:
        case Verb.FORWARD | Verb.BACK:
            return Hunch(on_targets=0.7, reorders=True, by_position=True)
        case Verb.MOVE:
            return Hunch(on_targets=1.2, reorders=True, by_position=True)
        case Verb.SWAP:
            return Hunch(reorders=True, by_position=True)
        case Verb.DAMAGE:
            return Hunch(-1.0, by_position=True)
        case Verb.HEAL:
            return Hunch(0.8, by_position=True)
        case Verb.ARMOUR:
            return Hunch(0.7, by_position=True)
        case Verb.EXPOSED:
            return Hunch(-0.5, by_position=True)
        case Verb.UNHITTABLE:
            return Hunch(2.0, by_position=True)
        case Verb.INITIATIVE:
            return Hunch(LAST_WORD, by_position=True)
        case Verb.DRAW:
            return Hunch(CARD, by_position=True)
        case Verb.DISCARD:
            return Hunch(-CARD, by_position=True)
        case Verb.CANCEL:
            return Hunch(-1.0, on_targets=2.0)
        case Verb.BREAK:
            return Hunch(-0.4)
        case Verb.REPAIR:
            return Hunch(0.3)
        case Verb.HP:
            return Hunch(by_position=True)
        case Verb.TURN | Verb.STRONGER | Verb.WEAKER:
            return Hunch(on_targets=0.7)
        case Verb.STEAL | Verb.STOP:
            return Hunch(-2.4)
        case Verb.REVERSE:
            return Hunch(reorders=True, by_position=True)
        case Verb.CHOOSES:
            return Hunch()
        case _:
            assert_never(verb)
