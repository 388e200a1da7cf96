"""How the people of a dealt game have placed, and at which level of a record the game counts."""

from collections.abc import Sequence
from typing import TypedDict

from companion.explain.report.places import places
from companion.locale import N_, Translator
from companion.rules import events as ev
from companion.rules.table.setup import BOT_LEVELS, Player
from companion.service.dealt import automatic
from companion.service.learn.place import place_of
from companion.store.model import Saved, Step

_ORDINALS = {1: N_("{n}st"), 2: N_("{n}nd"), 3: N_("{n}rd")}


class Placing(TypedDict):
    seat: int
    place: int
    won: bool
    """A draw is no win."""
    text: str
    level: Player | None
    """None if the game counts in no record."""


def _level(saved: Saved, seat: int, steps: Sequence[Step]) -> Player | None:
    """The weakest bot's, if this person alone played their own seat against bots throughout.

    A lesson and a "what if" do not count.
    """
    table = saved.table
    if saved.fork_of or place_of(saved) or not automatic.is_alone(table):
        return None
    assert table.setup.dealing
    sat = list(enumerate(table.setup.dealing.players))
    sat += [(e.seat, e.player) for s in steps for e in s.events if isinstance(e, ev.PlayerSet)]
    if any((where == seat) != (player is Player.PERSON) for where, player in sat):
        return None
    return min((player for where, player in sat if where != seat), key=BOT_LEVELS.index)


def _words(place: int, everybody: Sequence[int], tr: Translator) -> str:
    values = {"place": tr(_ORDINALS.get(place, N_("{n}th")), n=place), "n": len(everybody)}
    if everybody.count(place) > 1:
        return tr("You came joint {place} of {n}", **values)
    return tr("You came {place} of {n}", **values)


def placings(saved: Saved, steps: Sequence[Step], tr: Translator) -> list[Placing]:
    """For each person who has fallen and, once the game is over, for every person."""
    table = saved.table
    settled = [seat for seat in automatic.people(table) if table.winners or not table.hp[seat]]
    everybody = places(table, steps) if settled else []
    return [
        {
            "seat": seat,
            "place": everybody[seat],
            "won": table.winners == (seat,),
            "text": _words(everybody[seat], everybody, tr),
            "level": _level(saved, seat, steps),
        }
        for seat in settled
    ]
