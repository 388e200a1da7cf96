"""What is decided before the first round."""

import random
import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum
from functools import cached_property
from itertools import pairwise

from companion.errors import RefusedError
from companion.rules.effects.vocabulary import Kind, Rule
from companion.rules.table.card_index import CardIndex, index_of
from companion.rules.table.line import Line, comrades

MIN_PLAYERS = 2
MAX_PLAYERS = 10
MAX_SEATS = 20
"""With latecomers, and those whose places in the line they took."""
MAX_NAME = 24
MAX_TITLE = 80
"""Of an Assault."""
MAX_HP = 99
GAP = re.compile(r"[_.\-–—−·…]+")
"""How people write the empty position."""
_CAST = (Kind.LINE, Kind.ABILITY)


@dataclass(frozen=True, slots=True)
class Options:
    base_hp: int = 10
    reduce_hp: bool = True
    """1 HP less for each player past the fifth."""
    healing_cap: bool = True
    tie_break: bool = False
    """If the last comrades die together, the one who had the most HP wins."""
    forecast: bool = True
    ghosts: bool = False
    short: bool = False
    """Short march. It and Ghosts are our variants, in `rules.variants`."""
    turns: bool = True
    """The board follows whose card each change is. Without that, nothing is credited to anybody."""


@dataclass(frozen=True, slots=True)
class Seat:
    name: str
    character: int
    """An index into the deck's characters."""
    hp: int
    ability: str | None = None
    title: str = ""
    """The character's name on the players' own cards, if they gave one."""


class Player(StrEnum):
    """Who decides for a seat."""

    PERSON = "person"
    EASY = "easy"
    HARD = "hard"
    EXPERT = "expert"


BOT_LEVELS = (Player.EASY, Player.HARD, Player.EXPERT)
"""The weakest first."""


@dataclass(frozen=True, slots=True)
class Position:
    """Where a dealt game starts, in place of the draft: before an Assault, with everyone alive."""

    line: Line
    hands: tuple[tuple[str, ...], ...]
    """By seat, as are the HP and the equipment in play."""
    hp: tuple[int, ...]
    gear: tuple[tuple[str, ...], ...]
    initiative: int

    @property
    def cards(self) -> tuple[str, ...]:
        return sum(self.hands + self.gear, ())


@dataclass(frozen=True, slots=True)
class Dealing:
    """The app deals the cards."""

    players: tuple[Player, ...]
    """By seat."""
    actions: tuple[str, ...] = ()
    """The top of the pile, the first to be drawn first."""
    assaults: tuple[str, ...] = ()
    position: Position | None = None
    former_seats: tuple[int | None, ...] = ()
    """In a rematch, by seat: where that player sat in the game before. None is a new player."""


@dataclass(frozen=True)
class Setup:
    seats: tuple[Seat, ...]
    """Clockwise round the table. Everywhere else a comrade is an index into this."""
    order: tuple[int, ...]
    """The first line, front first, without its empty position."""
    options: Options = field(default_factory=Options)
    rules: tuple[Rule, ...] = ()
    """The cards that the table knows: none when the players use their own box."""
    seed: int = 0
    dealing: Dealing | None = None
    """None with paper cards."""

    @cached_property
    def index(self) -> CardIndex:
        return index_of(self.rules)

    @cached_property
    def cards(self) -> Mapping[str, Rule]:
        return self.index.cards

    @cached_property
    def events(self) -> frozenset[str]:
        return self.index.events

    @cached_property
    def assaults(self) -> tuple[str, ...]:
        """The code of every card in the Assault deck, copies included."""
        return self.index.assaults if self.dealing else self.index.all_assaults

    @property
    def actions(self) -> tuple[str, ...]:
        return self.index.actions

    @cached_property
    def public(self) -> "Setup":
        """Without what foretells a draw or shows a hand."""
        return replace(self, seed=0, dealing=self.dealing and Dealing(self.dealing.players))


def _on_the_march(hp: int, options: Options) -> int:
    return (hp + 1) // 2 if options.short else hp


def extra_hp(ability: Rule | None, options: Options) -> int:
    return _on_the_march(ability.effect.extra_hp, options) if ability else 0


def starting_hp(players: int, options: Options) -> int:
    reduction = max(players - 5, 0) if options.reduce_hp else 0
    return _on_the_march(max(options.base_hp - reduction, 1), options)


def clean_name(name: str, most: int = MAX_NAME) -> str:
    """A name in one Unicode form with single spaces, or a refusal."""
    cleaned = " ".join(unicodedata.normalize("NFC", name).split())
    if not cleaned:
        raise RefusedError("A name cannot be empty.")
    if GAP.fullmatch(cleaned):
        raise RefusedError("“{name}” stands for the empty position, and is no name.", name=cleaned)
    if len(cleaned) > most:
        raise RefusedError(
            "“{name}…” is too long: a name has {most} characters at most.",
            name=cleaned[:most],
            most=most,
        )
    if any(unicodedata.category(letter) in ("Cc", "Cs") for letter in cleaned):
        raise RefusedError("{name} has a character that cannot be shown.", name=ascii(cleaned))
    return cleaned


def clean_title(title: str) -> str:
    """A character's name, which may be left empty."""
    return clean_name(title) if title.strip() else ""


def check_different(names: Iterable[str]) -> None:
    seen = set()
    for name in names:
        if name.casefold() in seen:
            raise RefusedError(
                "{name} is there twice: each comrade needs their own name.", name=name
            )
        seen.add(name.casefold())


def check_seat(seat: Seat, setup: Setup) -> None:
    if seat.title:
        clean_name(seat.title)
    if not 1 <= seat.hp <= MAX_HP:
        raise RefusedError("{name} must start with 1 to {most} HP.", name=seat.name, most=MAX_HP)
    if seat.ability is not None and seat.ability not in setup.cards:
        raise RefusedError("This game's deck has no card {code}.", code=seat.ability)


def _check_position(position: Position, setup: Setup) -> None:
    if comrades(position.line) != setup.order or position.line.count(None) != 1:
        raise RefusedError("The line must hold every comrade once.")
    seats = len(setup.seats)
    by_seat = (position.hands, position.hp, position.gear)
    gear = [setup.cards[code] for codes in position.gear for code in codes]
    if (
        any(len(each) != seats for each in by_seat)
        or not 0 <= position.initiative < seats
        or not all(1 <= hp <= MAX_HP for hp in position.hp)
        or any(rule.kind is not Kind.EQUIPMENT for rule in gear)
    ):
        raise RefusedError("No game can start from this position.")


def _check_dealing(dealing: Dealing, setup: Setup) -> None:
    if len(dealing.players) != len(setup.seats):
        raise RefusedError("Each seat needs a person or a bot.")
    if not setup.assaults:
        raise RefusedError("The app cannot deal this deck: it has no Assault with an effect.")
    if not setup.actions:
        raise RefusedError("The app cannot deal this deck: it has no action card with an effect.")
    placed = dealing.actions + (dealing.position.cards if dealing.position else ())
    for named, pile in ((placed, setup.actions), (dealing.assaults, setup.assaults)):
        for code in Counter(named) - Counter(pile) if named else ():
            raise RefusedError("The deck has too few of card {code} for this deal.", code=code[:20])
    if dealing.position:
        _check_position(dealing.position, setup)


def check_setup(setup: Setup) -> None:
    """Refuse a set-up that no game can start from."""
    players = len(setup.seats)
    check_room(players, MAX_PLAYERS)
    check_different(clean_name(seat.name) for seat in setup.seats)
    if sorted(setup.order) != list(range(players)):
        raise RefusedError("The line must hold every comrade once.")
    characters = {seat.character for seat in setup.seats}
    if len(characters) < players or min(characters) < 0:
        raise RefusedError("Each player needs a different character.")
    for seat in setup.seats:
        check_seat(seat, setup)
    if setup.dealing:
        _check_dealing(setup.dealing, setup)


def abilities_of(rules: Sequence[Rule]) -> list[Rule | None]:
    """Each character's ability. A line card among the rules has the ability that follows it.

    With no line cards there are ten characters or more, and the `n`th has the `n`th ability.
    """
    cast = [rule for rule in rules if rule.kind in _CAST]
    found = [
        after if after and after.kind is Kind.ABILITY else None
        for rule, after in pairwise([*cast, None])
        if rule and rule.kind is Kind.LINE
    ]
    return found or [*cast, *[None] * (MAX_PLAYERS - len(cast))]


def most_players(rules: Sequence[Rule]) -> int:
    return min(len(abilities_of(rules)), MAX_PLAYERS)


def check_room(players: int, characters: int) -> None:
    """Refuse more players than a game takes, or than a small deck has characters for."""
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise RefusedError("A game takes 2 to 10 players, not {count}.", count=players)
    if players > characters:
        raise RefusedError(
            "Each player needs a character, and this deck has only {count}. Seat fewer players, "
            "or add characters on the Decks page.",
            count=characters,
        )


def new_seat(
    name: str,
    character: int,
    base_hp: int,
    rules: Sequence[Rule],
    options: Options,
    title: str = "",
) -> Seat:
    """With the character's ability, if any, and the HP that it adds."""
    abilities = abilities_of(rules)
    ability = abilities[character] if 0 <= character < len(abilities) else None
    hp = min(base_hp + extra_hp(ability, options), MAX_HP)
    return Seat(
        clean_name(name), character, hp, ability.code if ability else None, clean_title(title)
    )


def new_setup(
    names: Sequence[str],
    *,
    characters: Sequence[int] | None = None,
    titles: Sequence[str] | None = None,
    order: Sequence[int] | None = None,
    hp: Sequence[int] | None = None,
    options: Options | None = None,
    rules: Sequence[Rule] = (),
    seed: int = 0,
    dealing: Dealing | None = None,
) -> Setup:
    """A checked set-up. What is left out follows the seats and the rulebook's HP table."""
    options = options or Options()
    usual = starting_hp(len(names), options)
    cast = [rule for rule in rules if rule.kind in _CAST]
    check_room(len(names), most_players(cast))
    seats = []
    for index, name in enumerate(names):
        character = characters[index] if characters else index
        seat = new_seat(name, character, usual, cast, options, titles[index] if titles else "")
        seats.append(replace(seat, hp=hp[index]) if hp else seat)
    line = tuple(order or range(len(names)))
    setup = Setup(tuple(seats), line, options, tuple(rules), seed, dealing)
    check_setup(setup)
    return setup


def shuffled(players: int, seed: int) -> tuple[int, ...]:
    return tuple(random.Random(seed).sample(range(players), players))
