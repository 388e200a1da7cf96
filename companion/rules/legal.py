"""What a seat may do now. The board's offers, the bots and a player's hand all ask here.

With paper cards `decide` accepts more than this, because a referee must be able to record whatever
was done. On a dealt table it accepts no other play.
"""

from collections.abc import Sequence
from functools import lru_cache

from companion.rules.commands import Choose, Discard, Haunt, Keep, Lay, Pass, Play, Use
from companion.rules.dealt.turns import Duty, turn
from companion.rules.effects.choices import question
from companion.rules.effects.triggers import sources
from companion.rules.effects.vocabulary import Kind
from companion.rules.standing import Standing, offers, standing, usable
from companion.rules.table.deal import MAX_ACTIONS
from companion.rules.table.memo import made
from companion.rules.table.state import Table
from companion.rules.variants import ghosts

__all__ = ["Decision", "Standing", "legal", "offers", "owes", "plays", "standing"]

Decision = Keep | Lay | Discard | Choose | Play | Use | Pass | Haunt
_ANSWERS: dict[Duty | None, type] = {
    Duty.KEEP: Keep,
    Duty.LAY: Lay,
    Duty.DISCARD: Discard,
    Duty.CHOOSE: Choose,
    Duty.TRIGGER: Pass,
    Duty.LAST_CHANCE: Pass,
    Duty.ANSWER: Pass,
    Duty.OPENING: Pass,
    Duty.HAUNT: Haunt,
}


@lru_cache(maxsize=1 << 12)
def _events(seat: int, *codes: str) -> tuple[Play, ...]:
    return tuple([made(Play, seat, code) for code in dict.fromkeys(codes)])


def _answers(table: Table, seat: int, hand: Sequence[str]) -> list[Play | Use]:
    codes, cards = table.setup.index.answers, table.setup.cards
    held = [code for code in hand if code in codes and cards[code].kind is Kind.EVENT]
    ready = usable(table, seat)
    own = [each for each, rule in sources(table, seat) if rule.code in codes and each in ready]
    return [*_events(seat, *held), *[Use(*source) for source in own]]


def _is_free_to_play(table: Table, seat: int) -> bool:
    """Whether a seat may play anything other than an answer."""
    if table.winners or not table.hp[seat]:
        return False
    if (deal := table.deal) is None:
        return not table.answering
    return not (table.tasks or deal.debts) and deal.round > 0 and deal.actions < MAX_ACTIONS


def plays(table: Table, seat: int, hand: Sequence[str] = ()) -> list[Play | Use]:
    """The events and uses that the seat may make at any moment, waited for or not.

    While an event waits for an answer, there is nothing else to play.
    """
    if deal := table.deal:
        hand = deal.hands[seat]
    if not _is_free_to_play(table, seat):
        answering = table.answering if table.hp[seat] and not table.winners else ()
        if deal:
            answering = () if deal.debts else answering[:1]
        return _answers(table, seat, hand) if seat in answering else []
    found: list[Play | Use] = [*_events(seat, *filter(table.setup.events.__contains__, hand))]
    for source in usable(table, seat):
        found.append(made(Use, source.seat, source.gear))
    return found


def may_play(table: Table, play: Play | Use) -> bool:
    """Whether `plays` lists this on a dealt table, without making the list."""
    seat = play.seat
    if not _is_free_to_play(table, seat):
        return play in plays(table, seat)
    if isinstance(play, Play):
        return play.code in table.dealt.hands[seat] and play.code in table.setup.events
    return (seat, play.gear) in usable(table, seat)


def owes(table: Table, seat: int, kind: type) -> bool:
    """Whether the seat is waited for, and this kind of command answers that."""
    duty, seats, _ = turn(table)
    return seat in seats and _ANSWERS[duty] is kind


def legal(table: Table, seat: int, hand: Sequence[str] = ()) -> list[Decision]:
    """Cards to keep, lay or discard, or choices; then events, uses, and passing.

    A table with paper cards knows only of events, in the `hand` that it is told of, and uses.
    """
    duty, seats, _ = turn(table)
    free: list[Decision] = [*plays(table, seat, hand)]
    if seat not in seats:
        return free
    kind = _ANSWERS[duty]
    if kind is Pass:
        return [*free, Pass(seat)]
    if kind is Haunt:
        return [*ghosts.choices(table, seat)]
    if kind is Choose and (asked := question(table)):
        return [Choose(option) for option in asked.options]
    cards = table.dealt.packs if kind is Keep else table.dealt.hands
    return [kind(seat, code) for code in dict.fromkeys(cards[seat])] + free
