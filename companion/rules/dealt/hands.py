"""How cards reach a hand, and leave it unplayed: the draft, the refill, draws and discards."""

from companion.rules import events as ev
from companion.rules.dealt.piles import draw, next_actions
from companion.rules.effects.vocabulary import Verb
from companion.rules.outcome import Outcome
from companion.rules.table.deal import HAND, Cards, Debt


def deal_packs(outcome: Outcome) -> None:
    """Five cards each, one at a time round the table, or as far as a small deck goes."""
    table = outcome.table
    seats = table.clockwise(0)
    codes = next_actions(table, HAND * len(seats))
    packs: list[Cards] = [()] * len(table.seats)
    for place, seat in enumerate(seats):
        packs[seat] = codes[place :: len(seats)]
    outcome.add(ev.PacksDealt(tuple(packs)))
    _keep_last_cards(outcome)
    go_on_drafting(outcome)


def _keep_last_cards(outcome: Outcome) -> None:
    for seat, pack in enumerate(outcome.table.dealt.packs):
        if len(pack) == 1:
            outcome.add(ev.Kept(seat, pack[0]))


def go_on_drafting(outcome: Outcome) -> None:
    """Once everyone has kept a card the packs go to the left, until they are empty."""
    while not (deal := outcome.table.dealt).picking:
        if not any(deal.packs):
            outcome.add(ev.HandsReady())
            return
        outcome.add(ev.PacksPassed(outcome.table.clockwise(0)))
        _keep_last_cards(outcome)


def fill(outcome: Outcome, seat: int) -> None:
    draw(outcome, seat, HAND - len(outcome.table.dealt.hands[seat]))


def refill(outcome: Outcome) -> None:
    for seat in outcome.table.clockwise(outcome.table.initiative):
        fill(outcome, seat)
    outcome.add(ev.HandsReady())


def discard(outcome: Outcome, seat: int, code: str) -> None:
    debts = list(outcome.table.dealt.debts)
    first = [debt.seat for debt in debts].index(seat)
    debts[first] = Debt(seat, debts[first].cards + 1)
    outcome.add(ev.Discarded(seat, (code,)))
    settle(outcome, debts)


def debts_in(events: list[ev.Event]) -> list[Debt]:
    return [
        Debt(seat, event.amount if event.verb is Verb.DRAW else -event.amount)
        for event in events
        if isinstance(event, ev.Instructed)
        for seat in event.seats
    ]


def follow_instructions(outcome: Outcome) -> None:
    """Draw and discard as a card has just said."""
    if ev.Instructed in map(type, outcome.events):
        settle(outcome, debts_in(outcome.events))


def settle(outcome: Outcome, debts: list[Debt]) -> None:
    """Draw and discard in order, as far as nobody has to choose. The rest is owed."""
    owed: list[Debt] = []
    for debt in () if outcome.table.winners else debts:
        seat, cards = debt
        hand = outcome.table.dealt.hands[seat]
        if not cards or not outcome.table.hp[seat]:
            continue
        if 0 < -cards < len(hand) or any(earlier.seat == seat for earlier in owed):
            owed.append(debt)
        elif cards > 0:
            draw(outcome, seat, cards)
        elif hand:
            outcome.add(ev.Discarded(seat, hand))
    if tuple(owed) != outcome.table.dealt.debts:
        outcome.add(ev.Owing(tuple(owed)))
