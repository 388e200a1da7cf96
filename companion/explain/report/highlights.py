"""What is remembered of a finished game: a few awards, and the step on which it turned."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.explain.report.blame import ComradeTally, How, Shove
from companion.explain.story.timeline import Played
from companion.locale import Translator
from companion.rules.commands import is_correction
from companion.rules.table.state import Table

MOST_AWARDS = 3


class Award(NamedTuple):
    seat: int
    prop: str
    """A prop of the scene kit."""
    title: str
    reason: str


class TurningPoint(NamedTuple):
    step: int
    """An index into the game's steps."""
    took_lead: bool
    """The winner had the most HP from this step on. Otherwise it is the step that cost most HP."""


def _leader(figures: Counter[int], least: int) -> list[tuple[int, int]]:
    """The seat with the highest figure, and that figure. A tie or a small figure earns nothing."""
    (seat, most), (_, next_most), *_ = *figures.most_common(2), (0, 0), (0, 0)
    return [(seat, most)] if most >= least and most > next_most else []


def _sum_by_victim(shoves: Sequence[Shove]) -> Counter[int]:
    lost = Counter[int]()
    for shove in shoves:
        lost[shove.victim] += shove.damage
    return lost


def _earned(
    last: Table, shoves: Sequence[Shove], tallies: Sequence[ComradeTally], tr: Translator
) -> Iterator[Award]:
    """The awards that need the board to follow turns come first, because they say the most."""
    kills, caused, pushes = (
        Counter({seat: getattr(tally, figure) for seat, tally in enumerate(tallies)})
        for figure in ("kills", "caused", "pushes")
    )
    for seat, n in _leader(kills, 1):
        yield Award(seat, "shovel", tr("Gravedigger"), tr.n("{n} kill", "{n} kills", n))
    for seat, n in _leader(pushes, 2):
        yield Award(seat, "boot", tr("Sharpest elbows"), tr("{n} pushes", n=n))
    for seat, n in _leader(caused, 2):
        yield Award(seat, "bomb", tr("Friend of the enemy"), tr("caused {n} damage", n=n))
    for seat, n in _leader(_sum_by_victim([s for s in shoves if s.culprit == s.victim]), 2):
        yield Award(seat, "banana", tr("Own worst enemy"), tr("lost {n} HP unaided", n=n))
    if len(last.winners) == 1 and last.hp[last.winners[0]] == 1:
        yield Award(last.winners[0], "candle", tr("Close shave"), tr("won with 1 HP"))
    real = [shove for shove in shoves if shove.how is not How.CORRECTION]
    hits, heaviest = Counter[int](), Counter[int]()
    for victim, _ in {(shove.victim, shove.round) for shove in real}:
        hits[victim] += 1
    for shove in real:
        heaviest[shove.victim] = max(heaviest[shove.victim], shove.damage)
    for seat, n in _leader(hits, 2):
        yield Award(seat, "target", tr("Human sandbag"), tr("hurt in {n} rounds", n=n))
    for seat, n in _leader(heaviest, 2):
        yield Award(seat, "helmet", tr("Biggest dent"), tr("lost {n} HP at once", n=n))
    dead = {seat: tally for seat, tally in enumerate(tallies) if tally.died}
    first = [s for s, t in dead.items() if t.out == min(each.out or 0 for each in dead.values())]
    if len(first) == 1 and len(dead) > 1:
        fell = tr("first to fall, in round {n}", n=dead[first[0]].died)
        yield Award(first[0], "poppy", tr("Eager volunteer"), fell)


def awards(
    last: Table, shoves: Sequence[Shove], tallies: Sequence[ComradeTally], tr: Translator
) -> list[Award]:
    """Nobody gets more than one."""
    by_seat: dict[int, Award] = {}
    for award in _earned(last, shoves, tallies, tr):
        by_seat.setdefault(award.seat, award)
    return list(by_seat.values())[:MOST_AWARDS]


def turning_point(last: Table, steps: Sequence[Played]) -> TurningPoint | None:
    """None if nobody lost any HP, other than by a correction or by going home."""
    tables = [*(step.before for step in steps), last]

    def cost(index: int) -> int:
        before, after = tables[index : index + 2]
        if is_correction(steps[index].command, before) or after.leavers != before.leavers:
            return 0
        return sum(max(was - left, 0) for was, left in zip(before.hp, after.hp, strict=False))

    def winner_leads(table: Table) -> bool:
        best = [seat for seat, hp in enumerate(table.hp) if hp == max(table.hp)]
        return best == list(last.winners)

    indexes = range(len(steps))
    behind = [index for index in indexes if not winner_leads(tables[index])]
    if len(last.winners) == 1 and behind and winner_leads(last) and cost(behind[-1]):
        return TurningPoint(behind[-1], took_lead=True)
    costliest = max(reversed(indexes), key=cost, default=None)
    if costliest is None or not cost(costliest):
        return None
    return TurningPoint(costliest, took_lead=False)
