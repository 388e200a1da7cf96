"""What the set-up screen sends, and how the choices that it leaves open are filled in."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Literal, NamedTuple
from unicodedata import normalize

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.library import saved_decks, shelf
from companion.deck.model import Character, Deck
from companion.errors import RefusedError, StorageError
from companion.locale import Translator, languages, translator
from companion.rules.effects.vocabulary import ACTION_KINDS, Kind, Rule
from companion.rules.table import setup as setups
from companion.rules.table import state
from companion.rules.table.setup import MAX_HP, MAX_NAME, MAX_SEATS, Dealing, Options, Setup
from companion.service.box import characters as box_characters
from companion.service.box.saved import open_box
from companion.store.model import Saved
from companion.store.players.roster import free_name
from companion.store.tables import open_store

MAX_BASE_HP = 30
NEW = "new"
"""In place of a player's id: somebody who has not played here before."""


@dataclass(frozen=True)
class Player:
    name: str = ""
    """Empty takes the character's, or else is “Player N”."""
    character: int | None = None
    """None is drawn. A `title` that My box remembers brings its own portrait instead."""
    title: str = ""
    """The character's name on the players' own cards. It means nothing with a deck."""
    hp: int | None = None
    """None is the usual."""
    player: setups.Player = setups.Player.PERSON
    former_seat: int | None = None
    """In a rematch, where this player sat in the game before. None is a new player."""
    player_id: str | None = None
    """The club's player who is meant, or `NEW` for another of this name. None goes by the name."""

    @property
    def is_bot(self) -> bool:
        return self.player is not setups.Player.PERSON


@dataclass(frozen=True)
class Seating:
    """With neither `deck` nor `deck_of`, the players use their own box, or are dealt ours."""

    seats: tuple[Player, ...]
    deck: str | None = None
    """The name of a saved deck, or of the built-in one. My box is the same as None."""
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
    asks: bool = False
    """The sender can ask whom a name means, so the game waits for the answer."""

    @property
    def dealing(self) -> Dealing | None:
        if not (self.dealt or any(seat.is_bot for seat in self.seats)):
            return None
        seats = self.seats if self.rematch_of else ()
        former = tuple(None if seat.player_id == NEW else seat.former_seat for seat in seats)
        return Dealing(tuple(seat.player for seat in self.seats), former_seats=former)


class SeatFault(NamedTuple):
    seat: int
    part: Literal["name", "title", "hp"]
    error: RefusedError


def new_seed(*, dealt: bool) -> int:
    """One that foretells every hand must be too long to find by trying them all."""
    return secrets.randbits(52 if dealt else 31)


def _numbered(n: int, tr: Translator) -> str:
    return tr("Player {n}", n=n)


def with_players_numbered(seating: Seating, tr: Translator) -> Seating:
    """For the published game: a seat with no name and no character's name is “Player N”."""
    typed = [" ".join((seat.name.strip() or seat.title).split()) for seat in seating.seats]
    taken, seats = {name.casefold() for name in typed}, list(seating.seats)
    for place in (place for place, name in enumerate(typed) if not name):
        names = (_numbered(n, tr) for n in count(place + 1))
        name = next(name for name in names if name.casefold() not in taken)
        taken.add(name.casefold())
        seats[place] = replace(seats[place], name=name)
    return replace(seating, seats=tuple(seats))


def character_name(character: Character, tr: Translator) -> str:
    """What a seat with no name is called at a table with a deck."""
    return wording.title(character.line, tr)[:MAX_NAME].strip()


def _bot_name(character: Character, taken: Sequence[str], tr: Translator) -> str:
    """The character's name, with a number if another seat is called that."""
    try:
        name = setups.clean_name(character_name(character, tr))
    except RefusedError:  # A maker's character may have a title that is no name.
        name = tr("Bot")
    return free_name(name, [" ".join(normalize("NFC", other).split()) for other in taken])


def with_bots_renamed(rematch: Setup, deck: Deck | None, tr: Translator) -> Setup:
    """A bot that was called after a character is called after the one that it has now."""
    if rematch.dealing is None:
        return rematch
    made_up, characters = made_up_names(deck), characters_of(deck)
    bots = [player is not setups.Player.PERSON for player in rematch.dealing.players]
    seats = [
        replace(seat, name="") if is_bot and seat.name in made_up else seat
        for seat, is_bot in zip(rematch.seats, bots, strict=True)
    ]
    for number, seat in enumerate(seats):
        if not seat.name:
            character, taken = characters[seat.character % len(characters)], [s.name for s in seats]
            seats[number] = replace(seat, name=_bot_name(character, taken, tr))
    return replace(rematch, seats=tuple(seats))


def characters_of(deck: Deck | None) -> Sequence[Character]:
    """The published game borrows our characters' portraits, to tell the comrades apart."""
    return (deck or builtin_deck()).characters


def made_up_names(deck: Deck | None) -> set[str]:
    """What seats with no name are called, in every language.

    Stored tables of the published game may have seats that are called after our characters.
    """
    names = set()
    for tr in map(translator, languages()):
        names |= {character_name(character, tr) for character in characters_of(deck)}
        names |= set() if deck else {_numbered(n + 1, tr) for n in range(MAX_SEATS)}
    return names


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


def my_box_is_not_dealt() -> RefusedError:
    return RefusedError(
        "The app cannot deal My box, which is played with the published game's own cards. Choose "
        "another deck, or play without bots and dealing."
    )


def named_deck(name: str | None, *, dealt: bool) -> Deck | None:
    """None is the published game, which My box stands for too. With no name, ours is dealt."""
    if shelf.is_my_box(name):
        if dealt:
            raise my_box_is_not_dealt()
        return None
    if name is None:
        return builtin_deck() if dealt else None
    return saved_decks.open_deck(name)


def follows_turns(chosen: bool | None, deck: Deck | None, *, dealt: bool) -> bool:
    """Unless somebody chose, only a table with a deck does. A dealt one always does."""
    return dealt or (deck is not None if chosen is None else chosen)


def remembered_characters() -> tuple[Character, ...]:
    """Empty if My box is damaged, which must not stop a game."""
    try:
        return open_box().own.characters
    except StorageError:
        return ()


def deck_for(seating: Seating) -> Deck | None:
    dealt = bool(seating.dealing)
    if seating.deck_of is None:
        return named_deck(seating.deck, dealt=dealt)
    return open_store().load(seating.deck_of).deck or named_deck(None, dealt=dealt)


@dataclass(frozen=True)
class Plan:
    """A seating, with its deck and in the language that nameless seats are named in."""

    seating: Seating
    deck: Deck | None
    tr: Translator
    remembered: Sequence[Character] = ()
    """The characters of My box."""

    @classmethod
    def of(cls, seating: Seating, deck: Deck | None, tr: Translator) -> "Plan":
        """With the names that are made up for players of the published game."""
        if deck:
            return cls(seating, deck, tr)
        return cls(with_players_numbered(seating, tr), None, tr, remembered_characters())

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

    def names(self, seats: Sequence[Player]) -> list[str]:
        """By seat. A bot that was given no name never takes another seat's."""
        names = ["" if p.is_bot and not p.name.strip() else self.name(p) for p in seats]
        for seat, player in enumerate(seats):
            if player.is_bot and not names[seat] and player.character is not None:
                names[seat] = _bot_name(characters_of(self.deck)[player.character], names, self.tr)
        return names

    def faults(self) -> list[SeatFault]:
        """The first thing that is wrong with each seat."""
        found, names, seats = [], list[str](), self.seating.seats
        for seat, (player, name) in enumerate(zip(seats, self.names(seats), strict=True)):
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
                found.append(SeatFault(seat, part, placed))
        return found

    def _remembered(self, player: Player) -> Character | None:
        return box_characters.find(self.remembered, self._title(player))

    def _with_own_portraits(self) -> list[Player]:
        """A remembered character gets its portrait, even if another seat chose it."""
        owners: dict[int | None, int] = {}
        for seat, player in enumerate(self.seating.seats):
            if character := self._remembered(player):
                owners.setdefault(box_characters.portrait_of(character), seat)
        owned = {seat: portrait for portrait, seat in owners.items() if portrait is not None}
        return [
            replace(p, character=owned.get(seat, None if p.character in owners else p.character))
            for seat, p in enumerate(self.seating.seats)
        ]

    def _drawn(self, seed: int) -> list[Player]:
        """The seats, each with a character."""
        characters, seats = characters_of(self.deck), self._with_own_portraits()
        chosen = {player.character for player in seats}
        pile = [index for index in setups.shuffled(len(characters), seed) if index not in chosen]
        # A new character keeps the portrait that it draws, so unused portraits come first.
        pile.sort(key=set(map(box_characters.portrait_of, self.remembered)).__contains__)
        # The nameless draw first, and pass over a character that somebody is already called after.
        # Those who named their character draw next.
        ranks = [(bool(self.name(player)), not self._title(player)) for player in seats]
        for seat in sorted(range(len(seats)), key=ranks.__getitem__):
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
        seats = zip(unchanged.seats, drawn, strict=True)
        return [min(seat.hp + self._extra_hp(player), MAX_HP) for seat, player in seats]

    def _extra_hp(self, player: Player) -> int:
        character = self._remembered(player)
        ability = character and character.ability
        rule = Rule(ability.code, ability.kind, ability.parsed) if ability else None
        return setups.extra_hp(rule, self.seating.options)

    def usual_hp(self) -> list[int]:
        """By seat. A character that is yet to be drawn adds nothing."""
        seats = self.seating.seats
        plain = setups.starting_hp(len(seats), self.seating.options)
        usual = zip(seats, self._usual_hp(self._drawn(0)), strict=True)
        return [plain if self.deck and player.character is None else hp for player, hp in usual]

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
            self.names(drawn),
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
    plan, made_up = Plan.of(seating, saved.deck, tr), made_up_names(saved.deck)
    seats = tuple(
        replace(
            player,
            name=""
            if seat.name == name or (seat.name in made_up and (player.is_bot or not saved.deck))
            else seat.name,
            hp=None if seat.hp == usual else seat.hp,
        )
        for player, name, seat, usual in zip(
            bare, plan.names(plan.seating.seats), again.seats, plan.usual_hp(), strict=True
        )
    )
    return replace(seating, seats=seats)
