"""One whole game. The engine keeps the table; this keeps the two decks and the hands."""

import random
from collections.abc import Callable, Sequence
from functools import lru_cache
from statistics import mode

from companion.bots.base import Bot, Option
from companion.bots.foresight import damage
from companion.playtest.pieces import Pile, Traits
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.decide import resolve
from companion.rules.effects.choices import question
from companion.rules.effects.vocabulary import ACTION_KINDS, Kind, Verb
from companion.rules.legal import legal
from companion.rules.play.cards import MAX_GEAR
from companion.rules.table.setup import Setup
from companion.rules.table.state import Prompt, Source, Table, start

HAND = 5
MAX_ROUNDS = 100
"""A game that lasts longer is given up as endless."""
MAX_ACTIONS = 60
"""Events and uses in one round, which stops cards that feed each other for ever."""
MAX_STEPS = 30_000
"""So is one that takes more work: events, cards drawn, and the cards looked through for options."""

_GLANCE = 20
"""Cards in a hand that are looked through in one step."""
_FOLLOWED_UP = {ev.Prompted, ev.Instructed, ev.Cancelled, ev.Died, ev.HpChanged}
"""The events that reach past the table, to a hand, a bot or the record."""
# Commands never change, and one is quicker found than made.
_choose = lru_cache(maxsize=4096)(cmd.Choose)
_reveal = lru_cache(maxsize=4096)(cmd.Reveal)

Draw = tuple[int, str, float]
"""A seat, a card that chance gave to it, and its share of all the HP at the time."""


def _threat(table: Table) -> int:
    return sum([amount for _, amount in damage(table, table.line)])


class Game:
    def __init__(
        self, setup: Setup, traits: Traits, bots: Sequence[Bot], rng: random.Random
    ) -> None:
        self.table = start(setup)
        self.bots = bots
        actions = [rule for rule in setup.rules if rule.kind in ACTION_KINDS]
        self.actions = Pile((rule.code for rule in actions for _ in range(rule.count)), rng)
        self.assaults = Pile(setup.assaults, rng)
        self.hands: list[list[str]] = [[] for _ in bots]
        self.face_down: dict[int, str] = {}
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
        self._cards = setup.cards
        self._cancelling, self._worsening = traits
        self._actions_left = 0
        self._acting, self._dealt = "", 0

    @property
    def rounds(self) -> int:
        """How many were played, once the game is over or given up."""
        return self.table.round - (not self.table.winners)

    @property
    def overworked(self) -> bool:
        return self.steps > MAX_STEPS

    def play(self, unwanted: Callable[[], bool] = bool) -> None:
        self.draft()
        while not self.table.winners and self.table.round <= MAX_ROUNDS:
            if self.overworked or unwanted():
                return
            self.play_round()

    def draft(self) -> None:
        """Five cards each: keep one and pass the rest to the left, until none is left."""
        packs: list[list[str]] = [[] for _ in self.bots]
        for pack in packs * HAND:
            if code := self.actions.draw():
                pack.append(code)
        for _ in range(HAND):
            for seat, pack in enumerate(packs):
                if pack:
                    code = self.bots[seat].draft(self.table, self.hands[seat], pack)
                    pack.remove(code)
                    self.hands[seat].append(code)
                    self.held[seat].add(code)
            packs.insert(0, packs.pop())

    def play_round(self) -> None:
        self._actions_left = MAX_ACTIONS
        first = len(self.effects)
        self._announce()
        for seat in self.table.to_reveal:
            if hand := self.hands[seat]:
                self.face_down[seat] = self.bots[seat].lay(self.table, hand)
                hand.remove(self.face_down[seat])
        self._before_reveals()
        while self.table.to_reveal and not self.table.winners:
            self._reveal(self.table.to_reveal[0])
        self._last_chance()
        if not self._actions_left:
            self.loops.add(mode(self.effects[first:]))
        if self.table.winners:
            return
        self._acting = self.effects[first]
        self._do(cmd.Impact())
        if not self.table.winners:
            for seat in self.table.clockwise(self.table.initiative):
                self._draw(seat, HAND - len(self.hands[seat]))

    def _announce(self) -> None:
        code = self.assaults.draw()
        assert code is not None
        self._note_draw(self.table.holder, code)
        self.assaults.discards.append(code)
        self._do(cmd.Announce(code))
        # An Assault answers for what it threatens now, and other cards for what they add.
        self.effects.append(code)
        self.harm.append((code, _threat(self.table)))

    def _reveal(self, seat: int) -> None:
        code = self.face_down.pop(seat, None)
        if code is not None and self._cards[code].kind is not Kind.EQUIPMENT:
            self.actions.discards.append(code)
        elif code is not None and sum(gear.seat == seat for gear in self.table.gear) >= MAX_GEAR:
            self.actions.discards.append(code)
            code = None
        if code is None:
            self._do(cmd.Next())
        else:
            self.cards_played += 1
            self._do(_reveal(code), code if self._cards[code].kind is Kind.MANOEUVRE else "")

    def _before_reveals(self) -> None:
        """Only what stops a face-down card is worth using before the last chance."""
        for seat in self.table.to_reveal:
            ability = self.table.seats[seat].ability
            owned = [*self.hands[seat], ability, *[gear.code for gear in self.table.gear]]
            if self.table.hp[seat] and not self._cancelling.isdisjoint(owned):
                self._offer(seat, list(filter(self._cancels, self._options(seat))))

    def _last_chance(self) -> None:
        """Everyone may act, clockwise, until all have passed one after the other."""
        seats, passes = len(self.bots), 0
        seat = self.table.initiative
        while passes < seats and not self.table.winners:
            options = self.table.hp[seat] and self._options(seat)
            acted = options and self._offer(seat, options)
            passes = 0 if acted else passes + 1
            seat = (seat + 1) % seats

    def _options(self, seat: int) -> list[Option]:
        """What is legal, but for the triggers that the bot let pass when they fired."""
        options = self._legal(seat, self.hands[seat])
        if not self.table.prompts:
            return options
        passed = [cmd.Use(*source) for source, _ in self.table.prompts if source.seat == seat]
        return [option for option in options if option not in passed]

    def _legal(self, seat: int, hand: Sequence[str] = ()) -> list[Option]:
        options = [o for o in legal(self.table, seat, hand) if isinstance(o, Option)]
        self.steps += 1 + len(options) + len(self.table.gear) // 4 + len(hand) // _GLANCE
        return options

    def _code(self, option: Option) -> str:
        if isinstance(option, cmd.Play):
            return option.code
        rule = self.table.rule_of(Source(option.seat, option.gear))
        return rule.code if rule else ""

    def _cancels(self, option: Option) -> bool:
        return self._code(option) in self._cancelling

    def _offer(self, seat: int, options: list[Option]) -> bool:
        if not options or self._actions_left <= 0 or self.table.winners or self.overworked:
            return False
        chosen = self.bots[seat].act(self.table, self.hands[seat], options)
        if chosen is None:
            return False
        self._actions_left -= 1
        if isinstance(chosen, cmd.Play):
            self.hands[seat].remove(chosen.code)
            self.actions.discards.append(chosen.code)
        self.cards_played += 1
        self._do(chosen, self._code(chosen))
        return True

    def _do(self, command: cmd.Command, code: str = "") -> None:
        """Carry out a command, its choices, and whatever the triggers that it fires lead to.

        `code` is the card that takes effect by it.
        """
        before = self.table
        self._acting, self._dealt = code or self._acting, 0
        fired = self._apply(command)
        while self.table.tasks and (asked := question(self.table)):
            fired += self._apply(_choose(self.bots[asked.task.actor].answer(self.table, asked)))
        if code:
            self.effects.append(code)
            if code in self._worsening and not self.table.winners:
                self._dealt += max(_threat(self.table) - _threat(before), 0)
            if self._dealt:
                self.harm.append((code, self._dealt))
        for prompt in fired:
            if self._actions_left and not self.overworked and prompt in self.table.prompts:
                use = cmd.Use(*prompt.source)
                if use in self._legal(use.seat):
                    self._offer(use.seat, [use])

    def _apply(self, command: cmd.Command) -> list[Prompt]:
        before = self.table
        outcome = resolve(before, command)
        self.table = outcome.table
        self.commands.append(command)
        self.steps += len(outcome.events)
        fired = []
        for event in outcome.events:
            if type(event) not in _FOLLOWED_UP:
                continue
            match event:
                case ev.Prompted():
                    fired.append(event.prompt)
                case ev.Instructed():
                    self._instruct(event)
                case ev.HpChanged():
                    self._dealt -= min(event.delta, 0)
                case ev.Cancelled():
                    for seat in event.seats:
                        self._give_up(seat, hand_too=False)
                case ev.Died():
                    self.killer = self._acting
                    for seat in event.seats:
                        self._give_up(seat, hand_too=True)
        if self.table.gear is not before.gear:
            kept = {gear.id for gear in self.table.gear}
            self.actions.discards += [g.code for g in before.gear if g.code and g.id not in kept]
        return fired

    def _give_up(self, seat: int, *, hand_too: bool) -> None:
        if seat in self.face_down:
            self.actions.discards.append(self.face_down.pop(seat))
        if hand_too:
            self.actions.discards += self.hands[seat]
            self.hands[seat] = []

    def _instruct(self, event: ev.Instructed) -> None:
        for seat in event.seats:
            hand = self.hands[seat]
            self.steps += event.amount
            if event.verb is Verb.DRAW:
                self._draw(seat, event.amount)
                continue
            for _ in range(min(event.amount, len(hand))):
                self.steps += len(hand) // _GLANCE
                code = self.bots[seat].discard(self.table, hand)
                hand.remove(code)
                self.actions.discards.append(code)

    def _draw(self, seat: int, cards: int) -> None:
        for _ in range(cards):
            if code := self.actions.draw():
                self.hands[seat].append(code)
                self.held[seat].add(code)
                self._note_draw(seat, code)

    def _note_draw(self, seat: int, code: str) -> None:
        hp = self.table.hp
        self.draws.append((seat, code, hp[seat] / (sum(hp) or 1)))
