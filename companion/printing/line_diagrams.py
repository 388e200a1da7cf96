"""Lines of our conscripts for the printed rules. The engine works out what happens to them."""

from collections.abc import Iterator, Sequence
from functools import cache

from companion.deck.builtin import builtin_deck
from companion.explain.manual import reasons
from companion.explain.manual.box import CAST
from companion.explain.story.frames import FramePosition, cells
from companion.explain.story.movement import move_words
from companion.locale import Translator
from companion.printing.design import cast
from companion.rules import events as ev
from companion.rules.commands import Impact, Kill, Move
from companion.rules.decide import decide
from companion.rules.formats.notation import parse_action, parse_line
from companion.rules.play.impact import losses
from companion.rules.play.ruling import bare_table, ruling
from companion.rules.table.line import StrideKind
from printables.drawing.portrait_line import Row
from printables.drawing.tiles import Tile

_STRIDES = {
    StrideKind.STEP: reasons.STEP,
    StrideKind.PUSH: reasons.PUSH,
    StrideKind.SWAP: reasons.SWAP,
    StrideKind.BLOCKED: reasons.ENDS,
}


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


def sample_round(
    line_text: str, hp: tuple[int, ...], target_text: str, moves: Sequence[str], tr: Translator
) -> Iterator[tuple[str, Row]]:
    """A caption and the line for a blast's target, for each move, and for the Impact."""
    names, line = parse_line(line_text)
    targets = parse_action(target_text, names, line)
    assert not isinstance(targets, Move | Kill)
    table = bare_table(names, line)._replace(hp=hp, announced=True, targets=targets)
    caption = tr("**Assault.** A blast is aimed at position {n}.", n=targets[0].position)
    yield caption, portraits(cells(table, hp=True))
    for text in moves:
        move = parse_action(text, names, line)
        assert isinstance(move, Move)
        (moved,) = ruling(table, move)
        assert isinstance(moved, ev.Moved)
        table = moved.apply(table)
        caption = move_words(names[move.seat], move.direction, move.distance, tr).removesuffix(".")
        kinds = ", ".join(tr(_STRIDES[step.kind].name) for step in moved.steps)
        yield f"{caption}: **{kinds}**.", portraits(cells(table, (move.seat,), hp=True))
    after = ev.evolve(table, decide(table, Impact()))
    hurt = [
        tr("{name} loses {n} HP", name=names[seat], n=damage)
        if after.hp[seat] > 0
        else tr("{name} dies", name=names[seat])
        for seat, damage in losses(table)
    ]
    yield f"**{tr('Impact')}.** {tr.join(hurt)}.", portraits(cells(after, hp=True))
