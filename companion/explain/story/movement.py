"""Moves, deaths, comings and goings, step by step."""

from collections.abc import Iterator

from companion.explain.manual import reasons
from companion.explain.story.beat import Beat, Namer
from companion.locale import Translator
from companion.rules import events as ev
from companion.rules.table.line import Direction, Stride, StrideKind, position_of, vacate


def move_words(name: str, direction: Direction, distance: int, tr: Translator) -> str:
    if direction is Direction.FORWARD:
        return tr("{name} moves forward {n}.", name=name, n=distance)
    return tr("{name} moves back {n}.", name=name, n=distance)


def _step(event: ev.Moved, step: Stride, namer: Namer) -> tuple[str, tuple[reasons.Reason, ...]]:
    tr = namer.tr
    forward = event.direction is Direction.FORWARD
    values = {
        "name": namer.name(event.seat),
        "others": namer.names(step.others),
        "position": position_of(step.line, event.seat),
    }
    match step.kind:
        case StrideKind.STEP:
            text = tr("Position {position} is empty, so {name} steps into it.", **values)
            return text, (reasons.STEP,)
        case StrideKind.PUSH:
            text = tr("There is room further on, so {name} pushes {others} along.", **values)
            last = position_of(step.line, step.others[-1])
            anyone_beyond = last > 1 if forward else last < len(step.line)
            return text, (reasons.PUSH, reasons.REACH) if anyone_beyond else (reasons.PUSH,)
        case StrideKind.SWAP:
            text = tr("There is no room further on, so {name} swaps with {others}.", **values)
            return text, (reasons.SWAP,)
        case StrideKind.BLOCKED if forward:
            text = tr("{name} is blocked at the front of the line, and the move ends.", **values)
        case _:
            text = tr("{name} is blocked by the Kommissar, and the move ends.", **values)
    return text, (reasons.ENDS,)


def moved(event: ev.Moved, namer: Namer) -> Iterator[Beat]:
    name = namer.name(event.seat)
    yield Beat(move_words(name, event.direction, event.distance, namer.tr), headline=True)
    for step in event.steps:
        yield Beat(*_step(event, step, namer), step.line, (event.seat,))


def _advance(step: Stride, why: reasons.Reason, namer: Namer) -> Beat:
    if step.others:
        text = namer.tr(
            "The Kommissar advances, pushing {others}.", others=namer.names(step.others)
        )
    else:
        text = namer.tr("The Kommissar advances into the empty position.")
    return Beat(text, (why, reasons.ONE_GAP), step.line, step.others)


def died(event: ev.Died, namer: Namer) -> Iterator[Beat]:
    tr = namer.tr
    why = [reasons.DEATH]
    if len(event.seats) > 1:
        why.append(reasons.ALL_AT_ONCE)
    if set(event.seats) & set(namer.table.to_reveal):
        why.append(reasons.EARLY_DEATH)
    text = tr.n(
        "{names} dies and leaves the line.",
        "{names} die and leave the line.",
        len(event.seats),
        names=namer.names(event.seats),
    )
    yield Beat(text, tuple(why), vacate(namer.table.line, event.seats), headline=True)
    for step in event.advances:
        yield _advance(step, reasons.DEATH, namer)


def left(event: ev.Left, namer: Namer) -> Iterator[Beat]:
    text = namer.tr("{name} leaves the game.", name=namer.name(event.seat))
    line = vacate(namer.table.line, (event.seat,)) if event.advance else None
    yield Beat(text, (reasons.COMING_AND_GOING,), line, headline=True)
    if event.advance:
        yield _advance(event.advance, reasons.COMING_AND_GOING, namer)


def joined(event: ev.Joined, namer: Namer) -> Beat:
    text = namer.tr(
        "{name} joins next to the Kommissar with {n} HP, and sits after {other}.",
        name=event.seat.name,
        n=event.hp,
        other=namer.name(event.after),
    )
    focus = (len(namer.table.seats),)
    return Beat(text, (reasons.COMING_AND_GOING,), event.line, focus, headline=True)
