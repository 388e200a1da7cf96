"""A game at one moment."""

from collections.abc import Mapping
from dataclasses import replace
from enum import StrEnum
from typing import Any, NamedTuple, cast

from companion.rules.effects.vocabulary import Act, Rule, Verb, Who
from companion.rules.table.deal import PLACES_IN_DEAL, Deal, first_deal
from companion.rules.table.learnt import LearntCard, rules_by_code
from companion.rules.table.line import Line, comrades
from companion.rules.table.setup import (
    MAX_HP,
    Dealing,
    Options,
    Seat,
    Setup,
    extra_hp,
    most_players,
    new_seat,
    shuffled,
)
from companion.rules.table.targets import Target

_new = tuple.__new__

ABILITY = 0
"""Stands where an equipment's id would, to mean the comrade's own ability."""


class Phase(StrEnum):
    ASSAULT = "assault"
    REVEAL = "reveal"
    IMPACT = "impact"
    OVER = "over"


class Gear(NamedTuple):
    """Equipment in play. One entered by hand has a label in place of a card's code."""

    id: int
    seat: int
    durability: int
    code: str | None = None
    label: str = ""


class Source(NamedTuple):
    """A comrade's ability, or one piece of their equipment."""

    seat: int
    gear: int = ABILITY


class Prompt(NamedTuple):
    """A trigger that has fired, and the comrade who set it off."""

    source: Source
    cause: int


class Task(NamedTuple):
    """A card part-way through its effect."""

    code: str
    actor: int
    clause: int = 0
    picks: tuple[int, ...] = ()
    """The choices made so far for this clause."""
    they: tuple[int, ...] = ()
    """Whom the clause before it affected. On an Assault, the comrades who were hit."""
    cause: int | None = None
    sided: bool = False
    """The first side of an either/or has been chosen."""
    held: tuple[int, ...] = ()
    """An event has not begun, because these seats may answer it first, in this order."""

    def told(self, option: int) -> "Task":
        """The same task, with one more choice made."""
        code, actor, clause, picks, they, cause, sided, held = self
        return _new(Task, (code, actor, clause, (*picks, option), they, cause, sided, held))


class Written(NamedTuple):
    """What the referee says that the Assault does, besides its targets."""

    victims: tuple[int, ...] = ()
    """Comrades who each take `damage`, wherever they stand."""
    damage: int = 0
    knock: int = 0
    """Positions back or, below 0, forward. This and the rest fall on everyone who is hit."""
    discard: int = 0
    wear: int = 0

    @property
    def further(self) -> list[Act]:
        """What follows the damage, as a card would say it."""
        way = Verb.BACK if self.knock > 0 else Verb.FORWARD
        amounts = {way: abs(self.knock), Verb.DISCARD: self.discard, Verb.BREAK: self.wear}
        return [Act(Who.VICTIMS, verb, amount) for verb, amount in amounts.items() if amount]


UNWRITTEN = Written()


class Noted(NamedTuple):
    """A learnt card whose note holds for this round, and who played it."""

    seat: int
    code: str


class Fall(NamedTuple):
    """A comrade who is out of the line, as they were just before, for bringing them back."""

    seat: int
    round: int
    line: Line
    gear: tuple[Gear, ...]
    revealed: bool
    """Their turn in that round was over."""
    hp: int = 1
    """What they come back with."""
    left: bool = False
    """The player has gone home."""


class Haunting(NamedTuple):
    """A ghost, and the position that it has picked."""

    seat: int
    position: int


class Table(NamedTuple):
    setup: Setup
    names: tuple[str, ...]
    options: Options
    line: Line
    hp: tuple[int, ...]
    """By seat. The dead have 0."""
    initiative: int
    """It stays with a holder who dies or leaves, until the next Assault or the round's end."""
    armour: tuple[int, ...]
    """By seat, for this round. Less than 0 adds damage."""
    round: int = 1
    announced: bool = False
    to_reveal: tuple[int, ...] = ()
    assault: str | None = None
    targets: tuple[Target, ...] = ()
    unhittable: tuple[int, ...] = ()
    gear: tuple[Gear, ...] = ()
    last_gear_id: int = 0
    used: tuple[Source, ...] = ()
    """Used this round."""
    spent: tuple[Source, ...] = ()
    """Used, and good for once a game."""
    prompts: tuple[Prompt, ...] = ()
    tasks: tuple[Task, ...] = ()
    """Cards that wait for a choice. The last interrupted the others and finishes first."""
    discards: tuple[str, ...] = ()
    """The Assaults drawn since the last shuffle."""
    winners: tuple[int, ...] = ()
    """One for a win, more for a draw."""
    player: int | None = None
    """Whose card was last revealed, played or used in this round."""
    written: Written = UNWRITTEN
    opener: int = 0
    """The seat from which this round's reveals go clockwise."""
    struck: bool = False
    """Impact has fallen, and the round has not ended because the game did."""
    falls: tuple[Fall, ...] = ()
    """The earliest first."""
    seats: tuple[Seat, ...] = ()
    """The set-up's, and then the latecomers'. A seat keeps its number for the whole game."""
    seating: tuple[int, ...] = ()
    """Every seat, clockwise."""
    haunts: tuple[Haunting, ...] = ()
    """In this round."""
    passed_over: tuple[int, ...] = ()
    """The seats, clockwise, that this round's Initiative skipped because they were out."""
    handovers: tuple[int, ...] = ()
    """A seat for each time that it was renamed or left, and so may have changed hands."""
    learnt: tuple[LearntCard, ...] = ()
    noted: tuple[Noted, ...] = ()
    laid_on: tuple[int, ...] = ()
    """The positions on which the last learnt Assault laid its targets."""
    deal: Deal | None = None
    """The cards, if the app deals them."""

    def but(self, **changes: Any) -> "Table":
        """`_replace` in half the time, which counts because every event calls it."""
        values: list[Any] = [*self]
        for name in changes:
            values[_PLACES[name]] = changes[name]
        return _new(Table, values)

    @property
    def dealt(self) -> Deal:
        """The deal of a table that is known to have one."""
        return cast(Deal, self.deal)

    def with_deal(self, **changes: Any) -> "Table":
        """The same for fields of the deal, which is the table's last."""
        values: list[Any] = [*self.dealt]
        for name in changes:
            values[PLACES_IN_DEAL[name]] = changes[name]
        return _new(Table, self[:-1] + (_new(Deal, values),))  # noqa: RUF005

    @property
    def cards(self) -> Mapping[str, Rule]:
        """By code: the deck's, and those that the table has learnt."""
        if not self.learnt:
            return self.setup.cards
        learnt = rules_by_code(self.learnt)
        return {**self.setup.cards, **learnt} if self.setup.rules else learnt

    def find_learnt(self, code: str | None) -> LearntCard | None:
        return next((card for card in self.learnt if card.rule.code == code), None)

    def with_learnt(self, card: LearntCard) -> "Table":
        """It takes the place of any that has its code."""
        others = [each for each in self.learnt if each.rule.code != card.rule.code]
        return self.but(learnt=(*others, card))

    @property
    def phase(self) -> Phase:
        if self.winners:
            return Phase.OVER
        if not self.announced:
            return Phase.ASSAULT
        return Phase.REVEAL if self.to_reveal else Phase.IMPACT

    @property
    def has_assault(self) -> bool:
        return bool(self.targets or self.assault) or self.written != UNWRITTEN

    @property
    def ticked(self) -> tuple[int, ...]:
        """The living among the Assault's written victims, front first."""
        return tuple([seat for seat in comrades(self.line) if seat in self.written.victims])

    @property
    def answering(self) -> tuple[int, ...]:
        """Who may yet answer the event that has just been played."""
        return self.tasks[-1].held if self.tasks else ()

    @property
    def leavers(self) -> tuple[int, ...]:
        return tuple([fall.seat for fall in self.falls if fall.left])

    def with_seat(self, seat: Seat, hp: int, after: int) -> "Table":
        """One more seat, clockwise of another. The line has yet to take its comrade in."""
        place = self.seating.index(after) + 1
        return self.but(
            seats=(*self.seats, seat),
            seating=(*self.seating[:place], len(self.seats), *self.seating[place:]),
            names=(*self.names, seat.name),
            hp=(*self.hp, hp),
            armour=(*self.armour, 0),
            deal=self.deal and self.deal.with_seat(),
        )

    def without_assault(self) -> "Table":
        return self.but(assault=None, targets=(), written=UNWRITTEN)

    @property
    def holder(self) -> int:
        """Who acts for the Initiative: its holder or, if they are dead, the next one clockwise."""
        if self.hp[self.initiative] or not any(self.hp):
            return self.initiative
        return self.clockwise(self.initiative)[0]

    def with_round_opened(self) -> "Table":
        """If the holder is out before the Assault, this round counts as their stand-in's turn."""
        if self.announced or self.hp[self.initiative]:
            return self
        skipped = (self.initiative, *self.seats_between(self.initiative, self.holder))
        return self.but(initiative=self.holder, passed_over=self.passed_over + skipped)

    def seats_between(self, first: int, last: int) -> tuple[int, ...]:
        """The seats clockwise of one and before another."""
        seats = self.seats_from(first)
        return seats[1 : seats.index(last)]

    def seats_from(self, first: int) -> tuple[int, ...]:
        """Every seat, clockwise from this one."""
        place = self.seating.index(first)
        return self.seating[place:] + self.seating[:place]

    def clockwise(self, first: int) -> tuple[int, ...]:
        """The living, clockwise, from a seat onwards."""
        return tuple(filter(self.hp.__getitem__, self.seats_from(first)))

    def most_hp(self, seat: int) -> int:
        """How far healing can take a comrade. The published game has no cap without turns."""
        capped = self.options.healing_cap and (self.options.turns or self.setup.rules)
        return max(self.seats[seat].hp, self.hp[seat]) if capped else MAX_HP

    def find_gear(self, gear_id: int) -> Gear | None:
        for gear in self.gear:
            if gear.id == gear_id:
                return gear
        return None

    def rule_of(self, source: Source) -> Rule | None:
        """The card behind an ability or an equipment, if the table knows it."""
        if source.gear == ABILITY:
            code = self.seats[source.seat].ability
        else:
            gear = self.find_gear(source.gear)
            code = gear.code if gear else None
        return self.cards[code] if code else None


setattr(Table, "dealt", Table.deal)  # noqa: B010 - The same, in a quarter of the time.
_PLACES = {name: place for place, name in enumerate(Table._fields)}


def start(setup: Setup) -> Table:
    """The table before the first Assault: the gap is last, and position 1 has the Initiative."""
    table = Table(
        setup=setup,
        names=tuple(seat.name for seat in setup.seats),
        options=setup.options,
        line=(*setup.order, None),
        hp=tuple(seat.hp for seat in setup.seats),
        initiative=setup.order[0],
        armour=(0,) * len(setup.seats),
        seats=setup.seats,
        seating=tuple(range(len(setup.seats))),
        deal=first_deal(setup, setup.dealing) if setup.dealing else None,
    )
    if not (position := setup.dealing and setup.dealing.position):
        return table
    owned = [(seat, code) for seat, codes in enumerate(position.gear) for code in codes]
    gear = [
        Gear(number, seat, setup.cards[code].durability, code)
        for number, (seat, code) in enumerate(owned, 1)
    ]
    return table.but(
        line=position.line,
        hp=position.hp,
        initiative=position.initiative,
        gear=tuple(gear),
        last_gear_id=len(gear),
    )


def base_hp(table: Table) -> int:
    """What most of the table started with, before abilities."""
    cards = table.setup.cards
    bases = [s.hp - extra_hp(cards.get(s.ability or ""), table.options) for s in table.seats]
    return max(max(bases, key=bases.count), 1)


def rematch(table: Table, seed: int) -> Setup:
    """Those still at the table in a newly shuffled line, with the names and options they ended on.

    If latecomers have made them more than a game takes, the first to fall sit out.
    """
    players = [seat for seat in table.seating if seat not in table.leavers]
    fallen = [fall.seat for fall in table.falls if not fall.left]
    most = most_players(table.setup.rules)
    for seat in fallen[: max(len(players) - most, 0)]:
        players.remove(seat)
    spare = sorted(set(range(most)) - {table.seats[seat].character for seat in players})
    seats: list[Seat] = []
    for seat in players:
        kept = replace(table.seats[seat], name=table.names[seat])
        if any(other.character == kept.character for other in seats):  # It was handed on.
            kept = new_seat(
                kept.name, spare.pop(0), base_hp(table), table.setup.rules, table.options
            )
        seats.append(kept)
    dealing = table.deal and Dealing(
        tuple(table.deal.players[seat] for seat in players), former_seats=tuple(players)
    )
    order = shuffled(len(seats), seed)
    return Setup(tuple(seats), order, table.options, table.setup.rules, seed, dealing)
