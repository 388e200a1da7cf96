"""A question for the rulings desk: a table that belongs to no game, and something done on it."""

from dataclasses import replace
from typing import NamedTuple

from companion.deck.builtin import all_our_cards, builtin_deck
from companion.deck.model import Card, Deck, Kind
from companion.errors import RefusedError
from companion.rules.commands import Impact, Kill, Move, Play
from companion.rules.dealt.view import in_the_open
from companion.rules.formats.notation import parse_action, parse_line
from companion.rules.play.ruling import bare_table
from companion.rules.table.line import Direction, comrades, exchange, place, position_of
from companion.rules.table.setup import (
    MAX_PLAYERS,
    MIN_PLAYERS,
    Seat,
    check_different,
    clean_name,
    starting_hp,
)
from companion.rules.table.state import Table, base_hp
from companion.rules.table.targets import MAX_TARGETS, Shape, Target
from companion.rules.variants import ghosts

Action = Move | Kill | Impact | Play
"""`Impact` asks about the table's targets. `Play` takes any card that has an effect."""

_NAMES = ("Ada", "Lev", "Gio", "Mia", "Noor", "Ugo", "Eva", "Ivo", "Zoe", "Rex")


class Dispute(NamedTuple):
    table: Table
    deck: Deck
    action: Action
    picks: tuple[int, ...] = ()
    """The answers so far to a card's choices."""
    fleeing: int | None = None
    """The comrade who asks for a way out of the Assault."""
    with_hp: bool = False
    """The HP come from a game or were entered, so they are shown whatever the question is."""
    built: bool = False
    """The line comes from no game, so its starting HP follow its length."""

    @property
    def shows_hp(self) -> bool:
        """An Assault or a card can kill, so its ruling always shows the HP that it goes by."""
        return self.with_hp or isinstance(self.action, Impact | Play)


def _with_deck(table: Table, deck: Deck) -> Table:
    return table._replace(setup=replace(table.setup, rules=deck.rules))


def first_move(table: Table) -> Move:
    return Move(comrades(table.line)[0], Direction.BACK, 1)


def typed(line_text: str, action_text: str = "", deck: Deck | None = None) -> Dispute:
    """A dispute in the notation of `frontline rule`."""
    names, line = parse_line(line_text)
    if len(names) < MIN_PLAYERS:
        raise RefusedError("To settle a dispute, the line needs two comrades or more.")
    deck = deck or all_our_cards()
    table = _with_deck(bare_table(names, line), deck)
    return with_typed_action(Dispute(table, deck, first_move(table), built=True), action_text)


def with_typed_action(dispute: Dispute, text: str) -> Dispute:
    if not text.strip():
        return dispute
    table = dispute.table
    alive = comrades(table.line)
    action = parse_action(text, [table.names[seat] for seat in alive], table.line)
    if isinstance(action, Move):
        return asking(dispute, replace(action, seat=alive[action.seat]))
    if isinstance(action, Kill):
        return asking(dispute, Kill(tuple(alive[index] for index in action.seats)))
    return asking(changed(dispute, table.without_assault().but(targets=action)), Impact())


def taken(table: Table, deck: Deck | None) -> Dispute:
    """A copy of a game's table, with its HP, targets, equipment and deck."""
    if table.winners:
        raise RefusedError(
            "That game is over. To settle a dispute, choose a moment in its History."
        )
    deck, table = deck or builtin_deck(), in_the_open(table) if table.deal else table
    picks = tuple(ghosts.picks(table))
    haunting = tuple(fall._replace(gear=()) for fall in table.falls if fall.seat in dict(picks))
    table = _with_deck(
        table.but(tasks=(), prompts=(), discards=(), falls=haunting, haunts=picks), deck
    )
    in_use = {table.assault, *(gear.code for gear in table.gear)}
    table = table.but(learnt=tuple(c for c in table.learnt if c.rule.code in in_use), noted=())
    action = Impact() if table.has_assault else first_move(table)
    return Dispute(table, deck, action, with_hp=True)


def trial(card: Card, deck: Deck) -> Dispute:
    """A card on a line where it has something to do: a shot is coming, and HP can be regained."""
    dispute = typed(
        "Ada Lev Gio _ Mia", "" if card.kind is Kind.ASSAULT else "linear 2 back 3", deck
    )
    table = dispute.table._replace(hp=(7, 6, 8, 5))
    return Dispute(table, deck, Play(1, card.code), with_hp=True, built=True)


def asking(dispute: Dispute, action: Action) -> Dispute:
    return dispute._replace(action=action, picks=())


def _restarted(table: Table, players_before: int) -> Table:
    """The starting HP for the line's new length. Figures that somebody entered stay."""
    players = len(comrades(table.line))
    old, new = (starting_hp(count, table.options) for count in (players_before, players))
    for seat, each in enumerate(table.seats):
        if each.hp == old:
            table = set_starting_hp(table, seat, new)
    return table


def changed(dispute: Dispute, table: Table) -> Dispute:
    """The same question on another table, as far as it still makes sense there."""
    action, alive = dispute.action, comrades(table.line)
    if isinstance(action, Kill):
        action = Kill(tuple(seat for seat in action.seats if seat in alive))
    elif isinstance(action, Move | Play) and action.seat not in alive:
        action = replace(action, seat=alive[0])
    if dispute.built:
        table = _restarted(table, len(comrades(dispute.table.line)))
    fleeing = dispute.fleeing if dispute.fleeing in alive else None
    return dispute._replace(table=table, action=action, picks=(), fleeing=fleeing)


def _set(values: tuple[int, ...], seat: int, value: int) -> tuple[int, ...]:
    return (*values[:seat], value, *values[seat + 1 :])


def _free_name(table: Table) -> str:
    used = {name.casefold() for name in table.names}
    spare = (*_NAMES, *(f"#{n + 1}" for n in range(len(used) + 1)))
    return next(name for name in spare if name.casefold() not in used)


def add_comrade(table: Table) -> Table:
    """One more behind the last comrade: somebody who had left the line, or else a newcomer."""
    alive = comrades(table.line)
    if len(alive) >= MAX_PLAYERS:
        raise RefusedError("A game takes 2 to 10 players, not {count}.", count=len(alive) + 1)
    seats = table.seats
    seat = next((seat for seat in range(len(seats)) if seat not in alive), len(seats))
    if seat == len(seats):
        character = min(set(range(MAX_PLAYERS)) - {each.character for each in seats})
        hp = base_hp(table)
        table = table.with_seat(Seat(_free_name(table), character, hp), hp, table.seating[-1])
    return table._replace(
        line=place(table.line, seat, position_of(table.line, alive[-1]) + 1),
        hp=_set(table.hp, seat, table.seats[seat].hp),
        armour=_set(table.armour, seat, 0),
        falls=tuple(fall for fall in table.falls if fall.seat != seat),
    )


def remove_comrade(table: Table, seat: int) -> Table:
    """The line closes up as if they had never been in it. Nobody dies."""
    if len(comrades(table.line)) <= MIN_PLAYERS:
        raise RefusedError("To settle a dispute, the line needs two comrades or more.")
    return set_unhittable(table, seat, False)._replace(
        line=tuple(other for other in table.line if other != seat),
        hp=_set(table.hp, seat, 0),
        to_reveal=tuple(other for other in table.to_reveal if other != seat),
        gear=tuple(gear for gear in table.gear if gear.seat != seat),
    )


def rearrange(table: Table, first: int, second: int) -> Table:
    """Whatever is on these two positions changes places."""
    return table._replace(line=exchange(table.line, table.line[first - 1], table.line[second - 1]))


def rename(table: Table, seat: int, name: str) -> Table:
    """Somebody who is out of the line gives the name up."""
    name, names = clean_name(name), list(table.names)
    names[seat] = name
    for other, theirs in enumerate(names):
        if other not in table.line and theirs.casefold() == name.casefold():
            names[other] = _free_name(table._replace(names=tuple(names)))
    check_different(names)
    return table._replace(names=tuple(names))


def set_starting_hp(table: Table, seat: int, hp: int) -> Table:
    """A comrade who was unhurt stays so."""
    seats = list(table.seats)
    if table.hp[seat] == seats[seat].hp:
        table = set_hp(table, seat, hp)
    seats[seat] = replace(seats[seat], hp=hp)
    return table._replace(seats=tuple(seats))


def set_hp(table: Table, seat: int, hp: int) -> Table:
    return table._replace(hp=_set(table.hp, seat, hp))


def set_armour(table: Table, seat: int, armour: int) -> Table:
    return table._replace(armour=_set(table.armour, seat, armour))


def set_unhittable(table: Table, seat: int, on: bool) -> Table:
    others = tuple(other for other in table.unhittable if other != seat)
    return table._replace(unhittable=(*others, seat) if on else others)


def add_target(table: Table) -> Table:
    """A blast on the first position past the front that has no target yet."""
    if len(table.targets) >= MAX_TARGETS:
        raise RefusedError("All {most} targets are already on the table.", most=MAX_TARGETS)
    free = set(range(2, len(table.line) + 1)) - {target.position for target in table.targets}
    target = Target(min(free, default=1), Shape.EXPLOSIVE, 3, 1)
    return table._replace(targets=(*table.targets, target))


def set_target(table: Table, index: int, target: Target | None) -> Table:
    """Change a target, or with `None` remove it."""
    targets = list(table.targets)
    if target and target.shape is not Shape.EXPLOSIVE:
        target = target._replace(side=0)
    targets[index : index + 1] = [target] if target else []
    return table._replace(targets=tuple(targets))
