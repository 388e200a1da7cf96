"""Why one plan beat another: the part of the simulated rounds that made the most difference."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from enum import Enum, auto
from statistics import fmean
from typing import NamedTuple

from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.expert import values
from companion.bots.expert.positions import Position
from companion.bots.expert.rollout import Plan
from companion.bots.expert.search import STEPS, Search, error, lead
from companion.bots.worth import Study
from companion.rules import commands as cmd
from companion.rules.effects.vocabulary import Kind
from companion.rules.legal import Decision
from companion.rules.table.state import Table

_LIKELY = 0.5
_NEGLIGIBLE = 1e-4
"""A difference in the chance to win."""


class Why(Enum):
    WON = auto()
    """The game ends at once."""
    WINS = auto()
    """In this round. The figures are shares of the samples, as for the next three."""
    DRAWS = auto()
    SURVIVES = auto()
    KILLS = auto()
    SAFER = auto()
    """The figures are mean HP after Impact, as for the next."""
    HURTS = auto()
    EQUIPS = auto()
    KEEPS = auto()
    """The other command would use up a card that is worth more."""
    CARDS = auto()
    """Any other gain in the seat's own cards or equipment."""
    DRAINS = auto()
    """A rival loses equipment, or has to use up cards."""
    CLOSE = auto()
    """The samples show no clear difference."""
    DOOMED = auto()
    ONLY = auto()


_OWN, _RIVALS = (Why.SURVIVES, Why.SAFER, Why.CARDS), (Why.KILLS, Why.HURTS, Why.DRAINS)


class Reason(NamedTuple):
    why: Why
    other: Decision | None = None
    """The command that it was compared with."""
    figures: tuple[float, float] = (0.0, 0.0)
    """For the better command, and for the other."""
    rival: int | None = None
    """Who is killed, hurt or drained."""


def retried(view: Table, seat: int, better: Plan, other: Plan) -> tuple[Plan, Plan]:
    """Both plans with new samples, since those that picked the better one flatter it."""
    dice = Dice()
    dice.seed(f"again {seat} {view.round} {view.dealt.actions} {view.hp}")
    search = Search(view, seat, Study(view.setup.cards), dice, Effort(STEPS))
    better, other = search.retry(better, other)
    return better, other


def _shares(seat: int, better: Plan, other: Plan, sample: int) -> dict[tuple[Why, int], float]:
    """Splits one sample's gain by cause and comrade.

    It turns the other plan's end into the better plan's, one comrade's HP or cards at a time.
    """
    ends = better.ends[sample], other.ends[sample]
    if any(seat in end.winners for end in ends):
        why = Why.SURVIVES if any(end.hp[seat] for end in ends) else Why.DRAWS
        why = Why.WINS if any(end.winners == (seat,) for end in ends) else why
        return {(why, seat): better.chances[sample] - other.chances[sample]}
    hp, assets = list(ends[1].hp), list(other.assets[sample])

    def chance() -> float:
        return values.win_chance(seat, hp, assets) if hp[seat] else 0.0

    shares = {}
    for each in (seat, *[rival for rival in range(len(hp)) if rival != seat]):
        fatal, hurt, cards = _OWN if each == seat else _RIVALS
        why = hurt if bool(hp[each]) == bool(ends[0].hp[each]) else fatal
        before, hp[each] = chance(), ends[0].hp[each]
        between, assets[each] = chance(), better.assets[sample][each]
        shares[why, each], shares[cards, each] = between - before, chance() - between
    return shares


def _about_own_cards(view: Table, seat: int, better: Plan, other: Plan) -> Why:
    command = better.command
    if isinstance(command, cmd.Lay) and view.cards[command.code].kind is Kind.EQUIPMENT:
        return Why.EQUIPS
    gain = fmean([a[seat] - b[seat] for a, b in zip(better.assets, other.assets, strict=True)])
    uses_a_card = isinstance(other.command, cmd.Lay | cmd.Play | cmd.Use)
    return Why.KEEPS if uses_a_card and other.cost - better.cost > gain / 2 else Why.CARDS


def difference(view: Table, seat: int, better: Plan, other: Plan) -> Reason:
    """Both plans must have been played with the same samples."""

    def reason(why: Why, figure: Callable[[Position], float], rival: int | None = None) -> Reason:
        first, second = (fmean(map(figure, plan.ends)) for plan in (better, other))
        return Reason(why, other.command, (first, second), rival)

    if better.position.table.winners == (seat,):
        return Reason(Why.WON, other.command)
    wins = reason(Why.WINS, lambda end: end.winners == (seat,))
    if wins.figures[0] >= max(_LIKELY, wins.figures[1]):
        return wins
    if better.chance < _NEGLIGIBLE and not any(end.hp[seat] for end in better.ends):
        return Reason(Why.DOOMED, other.command)
    if lead(better, other) <= max(error(better, other), _NEGLIGIBLE):
        return Reason(Why.CLOSE, other.command)

    parts: dict[tuple[Why, int], float] = defaultdict(float)
    for sample in range(len(better.ends)):
        for part, share in _shares(seat, better, other, sample).items():
            parts[part] += share

    def weight(part: tuple[Why, int]) -> tuple[float, float]:  # Harm to all rivals counts as one.
        return sum([share for (why, _), share in parts.items() if why is part[0]]), parts[part]

    why, whom = max(parts, key=weight)
    match why:
        case Why.WINS:
            return wins
        case Why.DRAWS:
            return reason(why, lambda end: seat in end.winners)
        case Why.SURVIVES:
            return reason(why, lambda end: end.hp[seat] > 0)
        case Why.KILLS:
            return reason(why, lambda end: end.hp[whom] == 0, whom)
        case Why.SAFER | Why.HURTS:
            return reason(why, lambda end: end.hp[whom], whom if why is Why.HURTS else None)
        case Why.DRAINS:
            return Reason(why, other.command, rival=whom)
    return Reason(_about_own_cards(view, seat, better, other), other.command)


def reason_for(view: Table, seat: int, ranking: Sequence[Plan]) -> Reason:
    """Why the first of a search's plans is the best.

    A card that is played is compared with passing, and anything else with the best command that
    is clearly worse.
    """
    best, *others = ranking
    if not others:
        return Reason(Why.ONLY)
    passing = [plan for plan in others if isinstance(plan.command, cmd.Pass)]
    worse = [plan for plan in others if lead(best, plan) > error(best, plan) + _NEGLIGIBLE]
    return difference(view, seat, *retried(view, seat, best, (passing or worse or others)[0]))
