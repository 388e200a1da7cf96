"""Drawing from both piles. A table always draws the same card, so an undo brings no other."""

from hashlib import blake2b

from companion.rules import events as ev
from companion.rules.outcome import Outcome
from companion.rules.table.deal import Cards, less
from companion.rules.table.state import Table


def _pick(cards: list[str], top: Cards, number: int, seed: str) -> str:
    """Take out a pile's draw of this number. The hash keeps a hand from giving the seed away."""
    if number < len(top) and top[number] in cards:
        return cards.pop(cards.index(top[number]))
    roll = int.from_bytes(blake2b(f"{seed} {number}".encode(), digest_size=8).digest())
    return cards.pop(roll % len(cards))


def next_actions(table: Table, count: int) -> Cards:
    """The action cards that would be drawn now, as far as the pile goes."""
    deal, setup = table.dealt, table.setup
    pile, top = list(deal.pile), setup.dealing.actions if setup.dealing else ()
    numbers = range(deal.drawn, deal.drawn + min(count, len(pile)))
    seed = f"action {setup.seed}"
    return tuple([_pick(pile, top, number, seed) for number in numbers])


def draw(outcome: Outcome, seat: int, count: int) -> None:
    """As many as there are, with the discards shuffled in once the pile is empty."""
    while count > 0:
        deal = outcome.table.dealt
        if not deal.pile:
            if not deal.discards:
                return
            outcome.add(ev.DiscardsShuffled())
        codes = next_actions(outcome.table, count)
        outcome.add(ev.Drew(seat, codes))
        count -= len(codes)


def assault_pile(table: Table) -> Cards:
    return less(table.setup.assaults, table.discards)


def draw_assault(outcome: Outcome) -> str:
    setup = outcome.table.setup
    if len(outcome.table.discards) >= len(setup.assaults):
        outcome.add(ev.Reshuffled())
    table, top = outcome.table, setup.dealing.assaults if setup.dealing else ()
    return _pick(list(assault_pile(table)), top, table.round - 1, f"assault {setup.seed}")
