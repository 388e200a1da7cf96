"""One whole game of bots on a dealt table, and what the report needs to know of it."""

from collections.abc import Callable, Sequence
from statistics import mode
from typing import Any

from companion.bots.base import Bot
from companion.bots.foresight import damage
from companion.bots.moves import step_by
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.decide import resolve
from companion.rules.effects.vocabulary import Act, Aim, Kind, Rule, Verb
from companion.rules.table.deal import MAX_ACTIONS
from companion.rules.table.setup import Setup
from companion.rules.table.state import Table, start

MAX_STEPS = 30_000
"""A game that takes more work is given up: events, cards drawn, and the cards looked through."""

_GLANCE = 4
"""Cards in a hand, or pieces of equipment, that are looked through in one step."""
_QUIET = {cmd.Pass, cmd.Lay}

Draw = tuple[int, str, float]
"""A seat, a card that chance gave to it, and its share of all the HP at the time."""


def _threat(table: Table) -> int:
    return sum([amount for _, amount in damage(table, table.line)])


def worsening(rules: Sequence[Rule]) -> frozenset[str]:
    """The codes of the cards that add to the damage of Impact."""
    return frozenset(
        rule.code
        for rule in rules
        for clause in rule.effect.clauses
        if isinstance(clause, Act | Aim) and clause.verb in (Verb.EXPOSED, Verb.STRONGER)
    )


class Game:
    def __init__(self, setup: Setup, bots: Sequence[Bot], worsening: frozenset[str]) -> None:
        self.table = start(setup)
        self.bots = bots
        self.commands: list[cmd.Command] = []
        self.draws: list[Draw] = []
        self.held: list[set[str]] = [set() for _ in bots]
        """By seat, every card that was ever in the hand."""
        self.cards_played = 0
        """Reveals, events and uses."""
        self.effects: list[str] = []
        """The code of each card that took effect, Assaults included, in order."""
        self.harm: list[tuple[str, int]] = []
        """Those that dealt damage or added to Impact's, and how much."""
        self.killer = ""
        """The card of the latest death."""
        self.loops: set[str] = set()
        """The card most played in each round that ran out of actions."""
        self.steps = 0
        self._worsening = worsening
        self._haunts: list[int] = []
        self._round_began = 0
        """Where in `effects` the round's Assault is."""
        self._acting, self._dealt = "", 0
        self._begun: Table | None = None
        """The table before the acting card, until that card is done."""

    @property
    def rounds(self) -> int:
        """How many were played, once the game is over or given up."""
        return self.table.round - (not self.table.winners)

    @property
    def idle_rounds(self) -> int:
        """Those after the first death in which that player decided nothing."""
        if not self.table.falls:
            return 0
        first = self.table.falls[0]
        return self.rounds - first.round - self._haunts.count(first.seat)

    @property
    def overworked(self) -> bool:
        return self.steps > MAX_STEPS

    @property
    def winners(self) -> tuple[int, ...]:
        """None for an endless game, which the rules call off with several still alive."""
        return self.table.winners if len(self.table.line) <= 2 else ()

    def play(self, unwanted: Callable[[], bool] = bool) -> None:
        bots, table = self.bots, self.table
        while command := step_by(bots, table):
            if type(command) is cmd.Announce and (self.overworked or unwanted()):
                return
            outcome = resolve(table, command)
            self.commands.append(command)
            self.table = outcome.table
            if type(command) not in _QUIET or table.tasks:  # A pass may let an event happen.
                self._note(table, outcome.events)
            table = outcome.table

    def _note(self, before: Table, events: list[ev.Event]) -> None:
        self.steps += len(events)
        for event in events:
            if note := _NOTES.get(type(event)):
                note(self, event, before)
        if self._begun and not self.table.tasks:
            if self._acting in self._worsening and not self.table.winners:
                self._dealt += max(_threat(self.table) - _threat(self._begun), 0)
            if self._dealt:
                self.harm.append((self._acting, self._dealt))
            self._begun = None

    def _begin(self, code: str, before: Table) -> None:
        self._acting, self._dealt, self._begun = code, 0, before
        self.effects.append(code)

    def _acted(self, event: ev.Played | ev.Used, before: Table) -> None:
        rule = before.rule_of(event.source) if isinstance(event, ev.Used) else event
        self._begin(rule.code if rule else "", before)
        self.cards_played += 1
        self.steps += (len(before.gear) + sum(map(len, before.dealt.hands))) // _GLANCE
        if before.dealt.actions == MAX_ACTIONS - 1:
            self.loops.add(mode(self.effects[self._round_began :]))

    def _revealed(self, event: ev.Revealed, before: Table) -> None:
        if event.code is not None:
            self.cards_played += 1
            if before.setup.cards[event.code].kind is Kind.MANOEUVRE:
                self._begin(event.code, before)

    def _announced(self, event: ev.Announced, before: Table) -> None:
        self._drawn(before.holder, (event.code,))
        self._round_began = len(self.effects)
        # An Assault answers for what it threatens now, and other cards for what they add.
        self.effects.append(event.code)
        self.harm.append((event.code, _threat(self.table)))

    def _kept(self, event: ev.Kept, before: Table) -> None:
        self.held[event.seat].add(event.code)

    def _drew(self, event: ev.Drew, before: Table) -> None:
        self.steps += len(event.codes)
        self.held[event.seat].update(event.codes)
        self._drawn(event.seat, event.codes)

    def _drawn(self, seat: int, codes: Sequence[str]) -> None:
        hp = self.table.hp
        share = hp[seat] / (sum(hp) or 1)
        for code in codes:
            self.draws.append((seat, code, share))

    def _hp_changed(self, event: ev.HpChanged, before: Table) -> None:
        self._dealt -= min(event.delta, 0)

    def _haunted(self, event: ev.Haunted, before: Table) -> None:
        self._haunts.append(event.seat)

    def _died(self, event: ev.Died, before: Table) -> None:
        self.killer = self._acting if self._begun else self.effects[self._round_began]


_NOTES: dict[type, Callable[[Game, Any, Table], None]] = {
    ev.Played: Game._acted,
    ev.Used: Game._acted,
    ev.Revealed: Game._revealed,
    ev.Announced: Game._announced,
    ev.Kept: Game._kept,
    ev.Drew: Game._drew,
    ev.HpChanged: Game._hp_changed,
    ev.Died: Game._died,
    ev.Haunted: Game._haunted,
}
