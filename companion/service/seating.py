"""What the set-up screen sends, and how the choices that it leaves open are filled in."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal, NamedTuple

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.library import saved_decks
from companion.deck.model import Character, Deck
from companion.errors import RefusedError
from companion.locale import Translator, languages, translator
from companion.rules.effects.vocabulary import ACTION_KINDS, Kind
from companion.rules.table import setup as setups
from companion.rules.table import state
from companion.rules.table.setup import MAX_HP, MAX_NAME, Dealing, Options, Setup
from companion.store.model import Saved
from companion.store.tables import open_store

MAX_BASE_HP = 30


@dataclass(frozen=True)
class Player:
    name: str = ""
    """Empty takes the character's."""
    character: int | None = None
    """None is drawn."""
    title: str = ""
    """The character's name on the players' own cards. It means nothing with a deck."""
    hp: int | None = None
    """None is the usual."""
    player: setups.Player = setups.Player.PERSON
    former_seat: int | None = None
    """In a rematch, where this player sat in the game before. None is a new player."""

    @property
    def is_bot(self) -> bool:
        return self.player is not setups.Player.PERSON


@dataclass(frozen=True)
class Seating:
    """With neither `deck` nor `deck_of`, the players use their own box, or are dealt ours."""

    seats: tuple[Player, ...]
    deck: str | None = None
    """The name of a saved deck, or of the built-in one."""
    deck_of: str | None = None
    """A table whose own copy of its deck is used, in place of `deck`."""
    order: tuple[int, ...] | None = ()
    """The seats at the front of the line. The others follow as seated. None shuffles them all."""
    options: Options = field(default_factory=Options)
    rematch_of: str | None = None
    """The table that this one follows."""
    dealt: bool = False
    """The app deals the cards. With a bot at the table it does anyway."""
    paced: bool = False
    """A screen is about to follow the game, so the bots should not run ahead of it."""

    @property
    def dealing(self) -> Dealing | None:
        if not (self.dealt or any(seat.is_bot for seat in self.seats)):
            return None
        former = tuple(seat.former_seat for seat in self.seats) if self.rematch_of else ()
        return Dealing(tuple(seat.player for seat in self.seats), former_seats=former)


class Fault(NamedTuple):
    seat: int
    part: Literal["name", "title", "hp"]
    error: RefusedError


def new_seed(*, dealt: bool) -> int:
    """One that foretells every hand must be too long to find by trying them all."""
    return secrets.randbits(52 if dealt else 31)


def with_bots_named(seating: Seating, tr: Translator) -> Seating:
    taken = {seat.name.strip().casefold() for seat in seating.seats}
    names = (tr("Bot {n}", n=n) for n in count(1))
    free = (name for name in names if name.casefold() not in taken)
    seats = tuple(
        replace(seat, name=next(free)) if seat.is_bot and not seat.name.strip() else seat
        for seat in seating.seats
    )
    return replace(seating, seats=seats)


def character_name(character: Character, tr: Translator) -> str:
    """What a seat with no name is called."""
    return wording.title(character.line, tr)[:MAX_NAME].strip()


def characters_of(deck: Deck | None) -> Sequence[Character]:
    """Own-box tables borrow our characters, to tell the comrades apart."""
    return (deck or builtin_deck()).characters


def made_up_names(deck: Deck | None) -> set[str]:
    """What seats with no name are called, in every language."""
    return {
        character_name(character, translator(language))
        for character in characters_of(deck)
        for language in languages()
    }


def left_undealt(deck: Deck | None, tr: Translator) -> list[str]:
    """The warning that some of a deck's cards would stay in the box, if any would."""
    piled = (
        [rule for rule in deck.rules if rule.kind in (Kind.ASSAULT, *ACTION_KINDS)] if deck else []
    )
    n = sum(rule.count for rule in piled if not rule.effect.can_be_dealt)
    text = tr.n(
        "{n} card has no effect that the app knows, and is not dealt.",
        "{n} cards have no effect that the app knows, and are not dealt.",
        n,
    )
    return [text] if n else []


def deck_for(seating: Seating) -> Deck | None:
    if seating.deck_of is not None:
        deck = open_store().load(seating.deck_of).deck
    else:
        deck = None if seating.deck is None else saved_decks.open_deck(seating.deck)
    return deck or (builtin_deck() if seating.dealing else None)


@dataclass(frozen=True)
class Plan:
    """A seating, with its deck and in the language that nameless seats are named in."""

    seating: Seating
    deck: Deck | None
    tr: Translator

    def check(self) -> None:
        """Refuse what is wrong with the table as a whole. The other methods rely on this."""
        players, characters = len(self.seating.seats), len(characters_of(self.deck))
        setups.check_room(players, characters)
        chosen = [p.character for p in self.seating.seats if p.character is not None]
        if not all(0 <= character < characters for character in chosen):
            raise RefusedError("This deck has only {count} characters.", count=characters)
        if not 1 <= self.seating.options.base_hp <= MAX_BASE_HP:
            raise RefusedError("The base HP must be from 1 to {most}.", most=MAX_BASE_HP)

    def _title(self, player: Player) -> str:
        return "" if self.deck else player.title.strip()

    def name(self, player: Player) -> str:
        """Empty for a nameless seat whose character is yet to be drawn."""
        typed = player.name.strip() or self._title(player)
        if typed or player.character is None:
            return typed
        return character_name(characters_of(self.deck)[player.character], self.tr)

    def faults(self) -> list[Fault]:
        """The first thing that is wrong with each seat."""
        found, names = [], list[str]()
        for seat, player in enumerate(self.seating.seats):
            name = self.name(player)
            part: Literal["name", "title", "hp"] = "title"
            try:
                if title := self._title(player):
                    setups.clean_name(title)
                part = "name"
                if name:
                    setups.check_different([*names, setups.clean_name(name)])
                    names.append(setups.clean_name(name))
                part = "hp"
                if player.hp is not None and not 1 <= player.hp <= MAX_HP:
                    who = name or self.tr("this comrade")
                    raise RefusedError(
                        "{name} must start with 1 to {most} HP.", name=who, most=MAX_HP
                    )
            except RefusedError as error:
                placed = RefusedError("Seat {n}: {problem}", n=seat + 1, problem=error)
                found.append(Fault(seat, part, placed))
        return found

    def _drawn(self, seed: int) -> list[Player]:
        """The seats, each with a character."""
        characters, seats = characters_of(self.deck), list(self.seating.seats)
        chosen = {player.character for player in seats}
        pile = [index for index in setups.shuffled(len(characters), seed) if index not in chosen]
        # The nameless draw first, and pass over a character that somebody is already called after.
        for seat in sorted(range(len(seats)), key=lambda seat: bool(self.name(seats[seat]))):
            if seats[seat].character is None:
                taken = {self.name(p).casefold() for p in seats[:seat] + seats[seat + 1 :]}
                tried = [replace(seats[seat], character=index) for index in pile]
                free = (at for at, p in enumerate(tried) if self.name(p).casefold() not in taken)
                seats[seat] = replace(seats[seat], character=pile.pop(next(free, 0)))
        return seats

    def _usual_hp(self, drawn: Sequence[Player]) -> list[int]:
        unchanged = setups.new_setup(
            [self.tr("Seat {n}", n=seat + 1) for seat in range(len(drawn))],
            characters=[player.character or 0 for player in drawn],
            options=self.seating.options,
            rules=self.deck.rules if self.deck else (),
        )
        return [seat.hp for seat in unchanged.seats]

    def usual_hp(self) -> list[int]:
        """By seat. A character that is yet to be drawn adds nothing."""
        seats = self.seating.seats
        plain = setups.starting_hp(len(seats), self.seating.options)
        usual = zip(seats, self._usual_hp(self._drawn(0)), strict=True)
        return [plain if player.character is None else hp for player, hp in usual]

    def setup(self, seed: int) -> Setup:
        """Draw the characters, form the line, or refuse."""
        self.check()
        if faults := self.faults():
            raise faults[0].error
        # Another seed than the line's, or a comrade's character would follow from their position.
        drawn, front = self._drawn(seed + 1), self.seating.order
        if front is None:
            front = setups.shuffled(len(drawn), seed)
        return setups.new_setup(
            [self.name(player) for player in drawn],
            characters=[player.character or 0 for player in drawn],
            titles=[self._title(player) for player in drawn],
            order=[*front, *(seat for seat in range(len(drawn)) if seat not in front)],
            hp=[p.hp or usual for p, usual in zip(drawn, self._usual_hp(drawn), strict=True)],
            options=self.seating.options,
            rules=self.deck.rules if self.deck else (),
            seed=seed,
            dealing=self.seating.dealing,
        )


def rematch_of(saved: Saved, tr: Translator) -> Seating:
    """A table's players again. A name or HP that nobody chose is left open, to follow a change."""
    again, characters = state.rematch(saved.table, 0), characters_of(saved.deck)
    bare = tuple(Player("", seat.character % len(characters), seat.title) for seat in again.seats)
    seating = Seating(bare, None, saved.id if saved.deck else None, None, again.options, saved.id)
    if again.dealing:
        players = zip(bare, again.dealing.players, again.dealing.former_seats, strict=True)
        bare = tuple(replace(seat, player=who, former_seat=was) for seat, who, was in players)
        seating = replace(seating, seats=bare, dealt=True)
    plan = Plan(with_bots_named(seating, tr), saved.deck, tr)
    seats = tuple(
        replace(
            player,
            name="" if seat.name == plan.name(named) else seat.name,
            hp=None if seat.hp == usual else seat.hp,
        )
        for player, named, seat, usual in zip(
            bare, plan.seating.seats, again.seats, plan.usual_hp(), strict=True
        )
    )
    return replace(seating, seats=seats)
