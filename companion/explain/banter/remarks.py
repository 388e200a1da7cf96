"""When a bot speaks, and which line it says. Only what everybody can see decides either."""

import random
from collections.abc import Iterator, Sequence
from itertools import takewhile
from typing import NamedTuple

from companion.deck.model import Deck
from companion.explain.banter.lines import Occasion, lines_of
from companion.explain.report.blame import reckoning
from companion.explain.story.authors import changes
from companion.explain.story.beat import Namer
from companion.explain.story.timeline import Played
from companion.locale import translator
from companion.rules import events as ev
from companion.rules.commands import is_correction
from companion.rules.play.impact import forecast
from companion.rules.table.setup import Player
from companion.rules.table.state import Table

_CHANCES = {
    Occasion.WINNING: 1.0,
    Occasion.KILLED: 0.5,
    Occasion.DYING: 0.7,
    Occasion.DODGED: 0.2,
    Occasion.HIT: 0.1,
    Occasion.SHOVED: 0.04,
}
"""How likely a bot is to speak. Of several occasions in one step, the first here is tried first."""
_DEATHS = (Occasion.WINNING, Occasion.KILLED, Occasion.DYING)
"""Only these are remarked on in a round that has had a remark already."""
_MOVES = ev.Moved | ev.Exchanged
_NOTABLE = _MOVES | ev.Struck | ev.HpChanged | ev.Died | ev.GameEnded


class Remark(NamedTuple):
    step: int
    """The index of the step that it follows."""
    round: int
    seat: int
    occasion: Occasion
    line: str
    """In English."""


def _shoved(step: Played) -> Iterator[int]:
    """Those whom somebody else's card has moved."""
    for actor, _, event, before, after in changes(step):
        if isinstance(event, _MOVES) and actor is not None:
            for was, now in zip(before.line, after.line, strict=True):
                if was is not None and was not in (now, actor):
                    yield was


def _dodged(struck: ev.Struck, this_round: Sequence[Played]) -> set[int]:
    """Those whom the Assault would have hit as it was announced, and whom it has missed."""
    announced = next((step.before for step in this_round if step.before.has_assault), None)
    threatened = dict(forecast(announced).damage) if announced else {}
    return set(threatened) - set(dict(struck.damage))


def occasions(this_round: Sequence[Played], after: Table) -> dict[Occasion, set[int]]:
    """To whom each thing happened in the round's latest step, which left the table `after`."""
    step, living = this_round[-1], {seat for seat, hp in enumerate(after.hp) if hp}
    dead = {seat for event in step.events if isinstance(event, ev.Died) for seat in event.seats}
    blows = reckoning(after, this_round)[0] if dead else []
    struck = next((event for event in step.events if isinstance(event, ev.Struck)), None)
    return {
        Occasion.WINNING: set(after.winners) if len(after.winners) == 1 else set(),
        Occasion.KILLED: living & {b.culprit for b in blows if b.fatal and b.victim in dead},
        Occasion.DYING: dead,
        Occasion.DODGED: living & _dodged(struck, this_round) if struck else set(),
        Occasion.HIT: {seat for seat in living if after.hp[seat] < step.before.hp[seat]},
        Occasion.SHOVED: set() if struck else living & set(_shoved(step)),
    }


def remarks_after(
    said: tuple[Remark, ...], steps: Sequence[Played], index: int, deck: Deck | None
) -> tuple[Remark, ...]:
    """The remarks so far, and any that the step at `index` adds. No line is said twice."""
    step = steps[index]
    notable = any(isinstance(event, _NOTABLE) for event in step.events)
    if not notable or is_correction(step.command, step.before):
        return said
    number, after = step.before.round, ev.evolve(step.before, step.events)
    this_round = list(takewhile(lambda each: each.before.round == number, steps[index::-1]))[::-1]
    happened, namer = occasions(this_round, after), Namer(after, deck, translator())
    cast = [seat.character for seat in after.seats]
    dice = random.Random(f"{cast} {number} {step.before.line} {after.line} {after.hp}")
    used, has_spoken = {remark.line for remark in said}, bool(said) and said[-1].round == number
    for occasion, chance in _CHANCES.items():
        options = [
            Remark(index, number, seat, occasion, line)
            for seat in sorted(happened[occasion])
            if after.dealt.players[seat] is not Player.PERSON
            for line in lines_of(namer.character(seat), occasion)
            if line not in used
        ]
        if options and (occasion in _DEATHS or not has_spoken) and dice.random() < chance:
            return (*said, dice.choice(options))
    return said
