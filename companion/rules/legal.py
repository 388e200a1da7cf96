"""What a seat may do now. The board's offers, the bots and a player's hand all ask here.

With paper cards `decide` accepts more than this, because a referee must be able to record whatever
was done. On a dealt table it accepts no other play.
"""

from collections.abc import Callable, Iterable
from functools import lru_cache

from companion.rules.commands import Choose, Discard, Keep, Lay, Pass, Play, Use
from companion.rules.dealt.turns import Duty, turn
from companion.rules.effects.choices import question
from companion.rules.standing import Standing, offers, standing, usable
from companion.rules.table.deal import MAX_ACTIONS
from companion.rules.table.state import Table

__all__ = ["Decision", "Standing", "legal", "offers", "standing"]

Decision = Keep | Lay | Discard | Choose | Play | Use | Pass


def _kept(kind: Callable[..., Decision]) -> Callable[..., Decision]:
    """Commands never change, and one is quicker found than made."""
    return lru_cache(maxsize=4096)(kind)


_keep, _lay, _discard, _choose = _kept(Keep), _kept(Lay), _kept(Discard), _kept(Choose)
_play, _use, _pass = _kept(Play), _kept(Use), _kept(Pass)


def _at_any_moment(table: Table, seat: int, hand: Iterable[str]) -> list[Decision]:
    if not table.hp[seat]:
        return []
    events = table.setup.events
    found: list[Decision] = [_play(seat, code) for code in dict.fromkeys(hand) if code in events]
    for source in usable(table, seat):
        found.append(_use(seat, source.gear))
    return found


def legal(table: Table, seat: int, hand: Iterable[str] = ()) -> list[Decision]:
    """Cards to keep, lay or discard, or choices; then events, uses, and passing.

    A table with paper cards knows only of events, in the `hand` that it is told of, and uses.
    """
    deal = table.deal
    if table.winners:
        return []
    if deal is None:
        return _at_any_moment(table, seat, hand)
    duty, seats, _ = turn(table)
    hand, owes = deal.hands[seat], seat in seats
    if not deal.round:
        return [_keep(seat, code) for code in dict.fromkeys(deal.packs[seat])] if owes else []
    if deal.debts:
        return [_discard(seat, code) for code in dict.fromkeys(hand)] if owes else []
    if table.tasks:
        asked = question(table)
        return [_choose(option) for option in asked.options] if owes and asked else []
    found = _at_any_moment(table, seat, hand) if deal.actions < MAX_ACTIONS else []
    if not owes:
        return found
    if duty is Duty.LAY:
        return [*[_lay(seat, code) for code in dict.fromkeys(hand)], *found]
    return [*found, _pass(seat)]
