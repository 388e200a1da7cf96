"""A dealt game that starts in a given position, for lessons, puzzles and tests."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from companion.errors import RefusedError
from companion.rules.effects.vocabulary import Rule
from companion.rules.formats.notation import parse_line
from companion.rules.table.line import comrades
from companion.rules.table.setup import Dealing, Player, Position, Setup, check_setup, new_setup


def in_position(
    diagram: str,
    rules: Sequence[Rule],
    hands: Mapping[str, Sequence[str]],
    *,
    seats: Sequence[str] = (),
    hp: Mapping[str, int] | None = None,
    gear: Mapping[str, Sequence[str]] | None = None,
    initiative: str | None = None,
    characters: Sequence[int] | None = None,
    players: Sequence[Player] = (),
    actions: Sequence[str] = (),
    assaults: Sequence[str] = (),
    seed: int = 0,
) -> Setup:
    """`diagram` is a line such as `Ada _ Lev`, and the mappings go by those names.

    Unless told otherwise the seats follow the line and are people, everyone has full HP and no
    cards, and the first in the line has the Initiative.
    """
    in_line, cells = parse_line(diagram)
    names = list(seats or in_line)
    named = {*hands, *(hp or ()), *(gear or ()), initiative or names[0]}
    if sorted(names) != sorted(in_line) or not named <= set(names):
        raise RefusedError("The line must hold every comrade once.")
    line = tuple(None if cell is None else names.index(in_line[cell]) for cell in cells)
    setup = new_setup(names, characters=characters, order=comrades(line), rules=rules, seed=seed)
    position = Position(
        line,
        tuple(tuple(hands.get(name, ())) for name in names),
        tuple((hp or {}).get(name, seat.hp) for name, seat in zip(names, setup.seats, strict=True)),
        tuple(tuple((gear or {}).get(name, ())) for name in names),
        names.index(initiative) if initiative else setup.order[0],
    )
    sitting = tuple(players) or (Player.PERSON,) * len(names)
    setup = replace(setup, dealing=Dealing(sitting, tuple(actions), tuple(assaults), position))
    check_setup(setup)
    return setup
