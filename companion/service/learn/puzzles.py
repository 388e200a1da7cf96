"""Which card saves you? The engine makes each puzzle, and tries every way to play each card."""

import random
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from companion.deck.builtin import builtin_deck
from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules.dealt.position import in_position
from companion.rules.dealt.view import in_the_open
from companion.rules.decide import resolve
from companion.rules.effects.choices import question
from companion.rules.effects.vocabulary import Kind
from companion.rules.events import Event
from companion.rules.play.ruling import damage_to
from companion.rules.table.state import Table, start

YOU = 0
_NAMES = ("Sasha", "Boris", "Olga", "Igor", "Vera", "Yuri")
_FACES = (5, 8, 2, 0, 1, 9)


class Level(NamedTuple):
    comrades: int
    cards: int
    odds: tuple[int, int]
    """The least and the most blind tries for one that survives."""


LEVELS = {
    "easy": Level(3, 3, (3, 3)),
    "medium": Level(5, 4, (8, 12)),
    "hard": Level(6, 5, (20, 100)),
}


class Way(NamedTuple):
    """One way to play a card."""

    events: tuple[Event, ...]
    after: Table
    chance: Fraction
    """That choosing at random comes to this."""

    @property
    def hp_left(self) -> int:
        return self.after.hp[YOU] - (0 if self.after.winners else damage_to(self.after, YOU))


class Puzzle(NamedTuple):
    table: Table
    """Everybody else has revealed, and plays nothing more."""
    ways: dict[str, list[Way]]
    """For each card of the hand."""
    answer: str

    @property
    def odds(self) -> Fraction:
        """With a card and its choices taken at random, one try in this many survives."""
        return len(self.ways) / _chance(self.ways[self.answer])


def _chance(ways: list[Way]) -> Fraction:
    return sum((way.chance for way in ways if way.hp_left > 0), Fraction())


def _follow(way: Way, command: cmd.Command) -> Iterator[Way]:
    outcome = resolve(way.after, command)
    events, asked = (*way.events, *outcome.events), question(outcome.table)
    if asked is None:
        yield Way(events, outcome.table, way.chance)
        return
    for option in asked.options:
        chosen = Way(events, outcome.table, way.chance / len(asked.options))
        yield from _follow(chosen, cmd.Choose(option))


def _playing(table: Table, code: str) -> cmd.Command:
    return cmd.Play(YOU, code) if table.setup.cards[code].kind is Kind.EVENT else cmd.Reveal(code)


def _ways(table: Table, code: str) -> list[Way]:
    return list(_follow(Way((), table, Fraction(1)), _playing(table, code)))


def play(puzzle: Puzzle, code: str, choices: Sequence[str]) -> Way:
    """A card of the hand, with these options chosen in turn. It may be left waiting for more."""
    if code not in puzzle.ways:
        raise RefusedError("That card is not in this puzzle's hand.")
    outcome = resolve(puzzle.table, _playing(puzzle.table, code))
    way = Way(tuple(outcome.events), outcome.table, Fraction(1))
    for choice in choices:
        asked = question(way.after)
        if asked is None or choice not in map(str, asked.options):
            raise RefusedError("The card does not offer that choice.")
        outcome = resolve(way.after, cmd.Choose(int(choice)))
        way = Way((*way.events, *outcome.events), outcome.table, way.chance / len(asked.options))
    return way


def _in_danger(level: Level, dice: random.Random) -> Table | None:
    deck, names = builtin_deck(), _NAMES[: level.comrades]
    line = dice.sample([*names, "_"], len(names) + 1)
    hp = {name: dice.randint(3, 6) for name in names} | {names[YOU]: dice.randint(1, 3)}
    setup = in_position(
        " ".join(line), deck.rules, {}, seats=names, hp=hp, initiative=names[1], characters=_FACES
    )
    plain = tuple(replace(seat, ability=None) for seat in setup.seats)
    calm = in_the_open(start(replace(setup, seats=plain)))
    assault = dice.choice(deck.of_kind(Kind.ASSAULT)).code
    table = resolve(calm, cmd.Announce(assault)).table.but(to_reveal=(YOU,))
    return table if table.targets and damage_to(table, YOU) >= table.hp[YOU] else None


def _dealt_for(table: Table, level: Level, dice: random.Random) -> Puzzle | None:
    """Cards are tried until one saves at the level's odds, and enough others cannot save."""
    codes = [card.code for card in builtin_deck().of_kind(Kind.MANOEUVRE, Kind.EVENT)]
    least, most = level.odds
    answer, failing, ways = None, list[str](), dict[str, list[Way]]()
    for code in dice.sample(codes, len(codes)):
        ways[code] = _ways(table, code)
        if chance := _chance(ways[code]):
            answer = answer or (code if least <= level.cards / chance <= most else None)
        elif any(_is_tempting(table, way.after) for way in ways[code]):
            failing.append(code)
        if answer and len(failing) >= level.cards - 1:
            hand = dice.sample([answer, *failing[: level.cards - 1]], level.cards)
            return Puzzle(table, {code: ways[code] for code in hand}, answer)
    return None


def _is_tempting(before: Table, after: Table) -> bool:
    """A card that moves nothing and shields nobody would be ruled out at a glance."""
    return (before.line, before.targets, before.armour) != (after.line, after.targets, after.armour)


@lru_cache(maxsize=8)
def make(level: str, number: int) -> Puzzle:
    """The same level and number always give the same puzzle."""
    dice = random.Random(f"{level} {number}")
    while True:
        table = _in_danger(LEVELS[level], dice)
        if table and (puzzle := _dealt_for(table, LEVELS[level], dice)):
            return puzzle
