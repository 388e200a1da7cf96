"""The little strip of positions on a card, worked out by the engine on an example line."""

from collections import Counter
from itertools import permutations
from typing import NamedTuple

from companion.deck.model import Card, Kind
from companion.rules.effects.subjects import lay, locate
from companion.rules.effects.verbs import meaning
from companion.rules.effects.vocabulary import CHOSEN, Act, Anchor, Shot, Spot, Verb, Who
from companion.rules.table.line import Direction, Line
from companion.rules.table.targets import FLYING, Shape, Target, reach, strike

_LENGTH = 5
_LONGEST = 7


class StripPosition(NamedTuple):
    """One position of a strip, front first. The Kommissar stands after the last."""

    damage: int = 0
    """What falls here or, with an arrow, what a shot from here does to the first that it meets."""
    target: bool = False
    """A target card lies here."""
    arrows: tuple[Direction, ...] = ()
    """A shot leaves or crosses this position, or a comrade walks over it, going these ways."""
    mark: str = ""
    """`gap`, `initiative`, `you` or `other`: who stands here. The line turns about a `pivot`."""
    goal: bool = False
    """A move ends here."""
    back_damage: int = 0
    """Where shots leave both ways: that of the one to the rear. `damage` is the other's."""
    middle: bool = False
    """A target is laid by counting from here, the middle of the line."""


def _example(spots: set[Spot]) -> tuple[Line, int] | None:
    """The shortest line, and who holds the Initiative, on which each spot has its own position."""
    anchors = {spot.anchor for spot in spots}
    for length in range(_LENGTH, _LONGEST + 1, 2 if Anchor.MIDDLE in anchors else 1):
        central = sorted(range(length), key=lambda index: abs(index - length // 2))
        places = permutations(central, 2)
        for gap, holder in places if Anchor.GAP in anchors else (each[::-1] for each in places):
            line = tuple(None if index == gap else index for index in range(length))
            if _keeps_apart(line, holder, spots):
                return line, holder
    return None


def _keeps_apart(line: Line, holder: int, spots: set[Spot]) -> bool:
    """Whether no spots meet, run off the line, or pass each other as counted from its ends."""
    where = {spot: locate(line, holder, spot) for spot in spots}
    for spot, position in where.items():
        counted = spot.anchor in (Anchor.FRONT, Anchor.REAR)
        start = Spot(spot.anchor, int(counted))
        if abs(position - locate(line, holder, start)) != abs(spot.number - start.number):
            return False
    front, rear = (
        [p for s, p in where.items() if s.anchor is end] for end in (Anchor.FRONT, Anchor.REAR)
    )
    return len(set(where.values())) == len(where) and max(front, default=0) < min(rear, default=99)


def _pierced(line: Line, target: Target, shots: list[Shot]) -> dict[int, int]:
    """Damage by position. A strip shows the empty position only if a target is laid by it."""
    if not any(shot.spot.anchor is Anchor.GAP for shot in shots):
        line = tuple(range(len(line)))
    return {seat + 1: damage for seat, damage in strike(line, target).hits}


def _position(number: int, line: Line, holder: int, shots: list[Shot]) -> tuple[StripPosition, int]:
    """What the shots that fly show on a position, and the damage that simply falls there."""
    leaving: Counter[Direction] = Counter()
    crossing, falls, laid = set(), 0, False
    for shot in shots:
        target = lay(line, holder, shot)
        damage = dict(reach(line, target)).get(number, 0)
        laid = laid or target.position == number
        pierced = shot.shape is Shape.PIERCING and _pierced(line, target, shots).get(number)
        if shot.shape not in FLYING:
            falls += damage
        elif pierced:
            leaving[shot.direction] += pierced
        elif shot.shape is Shape.PIERCING and target.position != number:
            continue
        elif target.position == number:
            leaving[shot.direction] += damage
        elif damage:
            crossing.add(shot.direction)
    # Beside a figure, the arrow of a shot that only passes would be read as the figure's.
    ways = tuple(way for way in Direction if way in (leaving or crossing))
    first, second, *_ = *(leaving[way] for way in ways), 0, 0
    return StripPosition(first, laid, ways, back_damage=second), falls


def _assault(card: Card) -> list[StripPosition]:
    shots = card.parsed.shots
    example = _example({shot.spot for shot in shots})
    if example is None:
        return []
    line, holder = example
    anchors = {shot.spot.anchor for shot in shots}
    marks = {
        None: "gap" * (Anchor.GAP in anchors),
        holder: "initiative" * (Anchor.INITIATIVE in anchors),
    }
    acts = [clause for clause in card.parsed.clauses if isinstance(clause, Act)]
    to_all = sum(act.amount for act in acts if (act.who, act.verb) == (Who.EVERYONE, Verb.DAMAGE))
    cells = []
    for number, seat in enumerate(line, 1):
        cell, falls = _position(number, line, holder, shots)
        mark = marks.get(seat, "")
        falls += to_all if mark != "gap" else 0
        if (falls and cell.arrows) or (mark == "initiative" and len(cell.arrows) > 1):
            return []  # One cell cannot show both without misleading.
        middle = Anchor.MIDDLE in anchors and number == locate(line, holder, Spot(Anchor.MIDDLE))
        cells.append(cell._replace(damage=cell.damage + falls, mark=mark, middle=middle))
    return cells if any(cell.damage for cell in cells) else []


def _move(clause: Act) -> list[StripPosition]:
    directions = meaning(clause.verb).ways
    span = clause.amount * len(directions) + 1
    if span > _LONGEST:
        return []
    length = max(_LENGTH, span)
    start = (length - span) // 2 + (clause.amount if Direction.FORWARD in directions else 0)
    cells = [StripPosition()] * length
    cells[start] = StripPosition(mark="you" if clause.who is Who.SELF else "other")
    for direction in directions:
        for step in range(1, clause.amount + 1):
            cells[start + step * direction.sign] = StripPosition(
                arrows=(direction,), goal=clause.up_to or step == clause.amount
            )
    return cells


def _reversal() -> list[StripPosition]:
    front, rear = (
        StripPosition(arrows=(way,), goal=True) for way in (Direction.BACK, Direction.FORWARD)
    )
    return [front, front, StripPosition(mark="pivot"), rear, rear]


def diagram(card: Card) -> tuple[StripPosition, ...]:
    """Up to seven cells for an Assault's targets or a single move. Empty where words do better."""
    if card.kind is Kind.ASSAULT:
        return tuple(_assault(card))
    clauses = card.parsed.clauses
    first = clauses[0] if clauses and card.kind in (Kind.MANOEUVRE, Kind.EVENT) else None
    if first and (first.either or first.condition):
        return ()
    if isinstance(first, Act) and first.verb is Verb.REVERSE:
        return tuple(_reversal())
    moves = [each for each in clauses if isinstance(each, Act) and meaning(each.verb).ways]
    if not moves or moves[0] is not first or moves[0].who not in (Who.SELF, *CHOSEN):
        return ()
    if any(each.who in (moves[0].who, Who.THEY, Who.EVERYONE) for each in moves[1:]):
        return ()  # The comrade may not end where the first move does.
    return tuple(_move(moves[0]))
