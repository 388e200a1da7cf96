"""The decisions that cost a player most, as the expert judges them from what that seat could see.

The expert judges what it searches: laying a card, a card's choices, and what is played or not
played once the Assault is known. It does not judge the draft, discards or a ghost's picks.
"""

from collections.abc import Iterable
from typing import NamedTuple

from companion.bots.dice import Dice
from companion.bots.effort import Effort
from companion.bots.expert.reasons import difference, retried
from companion.bots.expert.search import STEPS, Search, error, lead
from companion.bots.hint import Hint, searched
from companion.bots.worth import Study
from companion.rules import commands as cmd
from companion.rules.dealt.view import seen_by
from companion.rules.legal import Decision, legal
from companion.rules.table.state import Table

_LEAST_COST = 0.15
"""Of an even share of the wins among five or more. A smaller loss is not worth showing."""
MOST_SHOWN = 2
_CONFIDENCE = 2
"""The cost must be so many standard errors, since every decision of a game is tested."""


class Mistake(NamedTuple):
    view: Table
    """As the seat saw it before the decision."""
    played: Decision
    better: Hint
    chances: tuple[float, float]
    """To win the game: after the better command, and after the one that was played."""

    @property
    def cost(self) -> float:
        return self.chances[0] - self.chances[1]


def _alternatives(view: Table, seat: int, played: Decision) -> list[Decision]:
    """The other commands that the expert can compare with this one."""
    if not view.announced:
        return []
    commands = legal(view, seat)
    if isinstance(played, cmd.Lay | cmd.Choose):
        commands = [each for each in commands if type(each) is type(played)]
    elif isinstance(played, cmd.Play | cmd.Use | cmd.Pass) and seat not in view.dealt.picking:
        # Out of turn, a pass stands for waiting.
        commands = [cmd.Pass(seat), *[e for e in commands if isinstance(e, cmd.Play | cmd.Use)]]
    else:
        return []
    return [each for each in commands if each != played]


def judge(table: Table, seat: int, played: Decision) -> Mistake | None:
    """None unless another command was clearly better. It does about as much work as a hint."""
    view = seen_by(table, seat)
    others = _alternatives(view, seat, played)
    if not others:
        return None
    dice = Dice()
    dice.seed(f"review {seat} {view.round} {view.dealt.actions} {view.hp}")
    search = Search(view, seat, Study(view.setup.cards), dice, Effort(STEPS))
    ranking = search.rank([played, *others])
    actual = next(plan for plan in ranking if plan.command == played)
    least = _LEAST_COST / max(len(view.seats), 5)
    if lead(ranking[0], actual) < least / 2:
        return None
    best, actual = retried(view, seat, ranking[0], actual)
    if lead(best, actual) < max(least, _CONFIDENCE * error(best, actual)):
        return None
    better = searched(view, seat, best, difference(view, seat, best, actual))
    return Mistake(view, played, better, (best.chance, actual.chance))


class Review:
    """One seat's game, judged a decision at a time so that nothing else has long to wait."""

    def __init__(self, seat: int, decisions: Iterable[tuple[Table, Decision]]) -> None:
        """`decisions` are the seat's commands, each with the table before it."""
        self._seat = seat
        self._decisions = [each for each in decisions if _alternatives(each[0], seat, each[1])]
        self._worst_by_round: dict[int, Mistake] = {}
        self.judged = 0
        self.total = len(self._decisions)

    def judge_next(self) -> None:
        if self.judged < self.total:
            table, played = self._decisions[self.judged]
            found, known = judge(table, self._seat, played), self._worst_by_round.get(table.round)
            if found and (known is None or found.cost > known.cost):
                self._worst_by_round[table.round] = found
            self.judged += 1

    @property
    def costliest(self) -> list[Mistake]:
        """The worst first, and one a round at most, since a chance can be missed twice."""
        return sorted(self._worst_by_round.values(), key=lambda each: -each.cost)[:MOST_SHOWN]
