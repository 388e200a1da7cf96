"""Lines of our conscripts for the printed rules. The engine works out what happens to them."""

from collections.abc import Sequence
from functools import cache

from companion.deck.builtin import builtin_deck
from companion.explain.manual.box import CAST
from companion.explain.story.frames import FramePosition, cells
from companion.printing.design import cast
from companion.rules import events as ev
from companion.rules.commands import Kill, Move
from companion.rules.formats.notation import parse_action, parse_line
from companion.rules.play.impact import losses
from companion.rules.play.ruling import bare_table, ruling
from companion.rules.table.line import StrideKind
from printables.drawing.portrait_line import Row
from printables.drawing.tiles import Tile


@cache
def _faces() -> dict[str, tuple[str, str]]:
    colours = dict(cast(builtin_deck()))
    return {name: (portrait, colours[portrait]) for name, portrait in CAST.items()}


def portraits(positions: Sequence[FramePosition]) -> Row:
    """The positions, with a face for each name that the manual's examples use."""
    return tuple(Tile(*each, face=_faces().get(each.name)) for each in positions)


def move_diagram(line_text: str, move_text: str) -> tuple[StrideKind, tuple[Row, Row]]:
    """The kind of a move of one position, and the line before and after it."""
    names, line = parse_line(line_text)
    table, move = bare_table(names, line), parse_action(move_text, names, line)
    assert isinstance(move, Move)
    (moved,) = ruling(table, move)
    assert isinstance(moved, ev.Moved)
    before, after = (portraits(cells(each, (move.seat,))) for each in (table, moved.apply(table)))
    return moved.steps[0].kind, (before, after)


def assault_diagram(line_text: str, targets_text: str) -> tuple[Row]:
    """The line with an Assault's targets, and the damage that each comrade takes."""
    names, line = parse_line(line_text)
    targets = parse_action(targets_text, names, line)
    assert not isinstance(targets, Move | Kill)
    table = bare_table(names, line)._replace(targets=targets)
    return (portraits(cells(table, hits=losses(table))),)


def death_diagram(line_text: str, name: str) -> tuple[Row, Row]:
    """The line with this comrade at 0 HP, and the line once the Kommissar has advanced."""
    names, line = parse_line(line_text)
    table = bare_table(names, line)
    after = ev.evolve(table, ruling(table, Kill((names.index(name),))))
    before = [
        each._replace(badge="0", hit=True) if each.name == name else each for each in cells(table)
    ]
    return portraits(before), portraits(cells(after))
