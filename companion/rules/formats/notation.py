"""Lines and actions as people type them: `A B _ C` and `A back 2`."""

import re
import unicodedata
from collections.abc import Sequence

from companion.errors import NotationError
from companion.rules.commands import Kill, Move
from companion.rules.play import checks
from companion.rules.table.line import Direction, Line
from companion.rules.table.setup import GAP, MAX_HP, MAX_PLAYERS, check_different, clean_name
from companion.rules.table.targets import MAX_TARGETS, Shape, Target

MAX_TEXT = 1000

Action = Move | Kill | tuple[Target, ...]

_KOMMISSAR = {"kommissar", "kommissario", "commissar", "commissario"}
_DIRECTIONS = {
    **dict.fromkeys(["forward", "forwards", "avanti"], Direction.FORWARD),
    **dict.fromkeys(["back", "backward", "backwards", "indietro"], Direction.BACK),
}
_SHAPES = {
    **dict.fromkeys(["linear", "lineare"], Shape.LINEAR),
    **dict.fromkeys(["explosive", "esplosivo"], Shape.EXPLOSIVE),
    **dict.fromkeys(["piercing", "perforante"], Shape.PIERCING),
    **dict.fromkeys(["special", "speciale"], Shape.SPECIAL),
}
_DEATH = {"dies", "die", "muore", "muoiono"}
_FILLERS = {"moves", "move", "va", "and", "e"}


def _bounded(text: str) -> str:
    if len(text) > MAX_TEXT:
        raise NotationError("A line or an action has {most} characters at most.", most=MAX_TEXT)
    return unicodedata.normalize("NFC", text).replace("\ufeff", "").strip()


def _cells(text: str) -> list[str]:
    """With commas between all the positions, a name may hold spaces."""
    cells = [" ".join(cell.split()) for cell in re.split("[,;]", text) if cell.strip()]
    if cells and cells[-1].split()[-1].casefold() in _KOMMISSAR:
        cells[-1:] = [part for part in cells[-1].rpartition(" ")[::2] if part]
    spaced = any(GAP.fullmatch(word) for cell in cells if " " in cell for word in cell.split())
    if spaced or not re.search("[,;]", text):
        cells = " ".join(cells).split()
    return cells[:-1] if cells and cells[-1].casefold() in _KOMMISSAR else cells


def parse_line(text: str) -> tuple[tuple[str, ...], Line]:
    """The names, front first, and the line as indexes into them."""
    cells = _cells(_bounded(text))
    if any(cell.casefold() in _KOMMISSAR for cell in cells):
        raise NotationError(
            "The Kommissar stands after the last position. Put him last, or omit him."
        )
    names = tuple(clean_name(cell) for cell in cells if not GAP.fullmatch(cell))
    if len(cells) - len(names) != 1:
        raise NotationError(
            "A line needs exactly one gap (an empty position, written _), and this has {count}.",
            count=len(cells) - len(names),
        )
    if not 1 <= len(names) <= MAX_PLAYERS:
        raise NotationError(
            "A line holds 1 to 10 comrades, and this has {count}.", count=len(names)
        )
    check_different(names)
    return names, tuple(None if GAP.fullmatch(cell) else names.index(cell) for cell in cells)


def spell_line(names: Sequence[str], line: Line) -> str:
    separator = ", " if any(" " in name for name in names) else " "
    return separator.join("_" if seat is None else names[seat] for seat in line)


def fold(text: str) -> str:
    """Text without letter case or accents, for matching."""
    letters = unicodedata.normalize("NFKD", text.casefold())
    accents = filter(unicodedata.combining, set(letters))
    return letters if letters.isascii() else letters.translate(dict.fromkeys(map(ord, accents)))


def _seat(name: str, names: Sequence[str]) -> int | None:
    for same in (str.casefold, fold):
        seats = [seat for seat, known in enumerate(names) if same(known) == same(name)]
        if len(seats) == 1:
            return seats[0]
    return None


def _seats(words: list[str], names: Sequence[str]) -> tuple[int, ...]:
    """The comrades whom these words name, longest name first."""
    seats: list[int] = []
    while words:
        for length in range(len(words), 0, -1):
            seat = _seat(" ".join(words[:length]), names)
            if seat is not None:
                if seat in seats:
                    raise NotationError("The action names {name} twice.", name=names[seat])
                seats.append(seat)
                break
        else:
            if words[0].casefold() in _KOMMISSAR:
                raise NotationError("The Kommissar is not a comrade: only a death moves him.")
            if words[0].casefold() not in _FILLERS:
                raise NotationError(
                    "Unknown comrade: {name} is not in the line, which holds {names}.",
                    name=words[0],
                    names=", ".join(names),
                )
        words = words[length:]
    return tuple(seats)


def _number(word: str) -> int:
    if not re.fullmatch(r"[+-]?[0-9]{1,9}", word):
        raise NotationError("“{word}” should be a whole number.", word=word)
    return int(word)


def _direction(word: str) -> Direction:
    if word.casefold() not in _DIRECTIONS:
        raise NotationError("“{word}” is not a direction: use forward or back.", word=word)
    return _DIRECTIONS[word.casefold()]


def _target(words: list[str], line: Line) -> Target:
    shape, *rest = words
    match _SHAPES[shape.casefold()], rest:
        case Shape.LINEAR | Shape.PIERCING as flying, [at, way, damage]:
            target = Target(_number(at), flying, _number(damage), 0, _direction(way))
        case Shape.EXPLOSIVE, [at, damage, side]:
            target = Target(_number(at), Shape.EXPLOSIVE, _number(damage), _number(side))
        case Shape.SPECIAL, [at, damage]:
            target = Target(_number(at), Shape.SPECIAL, _number(damage))
        case _:
            raise NotationError(
                "Cannot read “{action}”. Write “linear POSITION DIRECTION DAMAGE”, "
                "“explosive POSITION CENTRE SIDE” or “special POSITION DAMAGE”.",
                action=" ".join(words),
            )
    checks.on_line(target.position, len(line) + 1)
    checks.within(target.damage, 0, MAX_HP)
    checks.within(target.side, 0, MAX_HP)
    return target


def _targets(words: list[str], line: Line) -> tuple[Target, ...]:
    groups: list[list[str]] = []
    for word in " ".join(words).replace("/", " ").split():
        if word.casefold() in _SHAPES:
            groups.append([word])
        elif word.casefold() not in ("+", "and", "e"):
            groups[-1].append(word)
    if len(groups) > MAX_TARGETS:
        raise NotationError("The box has {most} targets, and this needs more.", most=MAX_TARGETS)
    return tuple(_target(group, line) for group in groups)


def parse_action(text: str, names: Sequence[str], line: Line) -> Action:
    """A move, a death, or an Assault's targets."""
    words = re.sub("[,;]", " ", _bounded(text)).removesuffix(".").split()
    lower = [word.casefold() for word in words]
    if len(words) > 1 and lower[-1] in _DEATH and (dead := _seats(words[:-1], names)):
        return Kill(dead)
    # A comrade may be called Special: what follows the name tells the two apart.
    moving = len(words) > 1 and lower[1] in _DIRECTIONS and _seat(words[0], names) is not None
    if words and lower[0] in _SHAPES and not moving:
        return _targets(words, line)
    if len(words) > 3 and lower[-2] in ("by", "di"):
        del words[-2]
    if len(words) > 1 and lower[-1] in _DIRECTIONS:
        words.append("1")
    if len(words) > 2:
        direction, distance = _direction(words[-2]), _number(words[-1])
        movers = _seats(words[:-2], names)
        if distance < 1:
            raise NotationError(
                "A move's distance is 1 or more, not {distance}.", distance=distance
            )
        if len(movers) == 1:
            return Move(movers[0], direction, distance)
    raise NotationError(
        "Cannot read the action “{action}”. Write it like “A back 2”, “B dies”, "
        "“linear 2 back 2” or “explosive 3 3 1”.",
        action=text.strip(),
    )
