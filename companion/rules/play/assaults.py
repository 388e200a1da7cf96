"""Assaults that are in no deck of the table's."""

from collections.abc import Sequence
from dataclasses import replace

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.effects import subjects
from companion.rules.effects.vocabulary import Act, Anchor, Effect, Kind, Shot, Spot, Verb, Who
from companion.rules.formats.phrases import MAX_AMOUNT, parse_effect
from companion.rules.formats.spelling import spell_effect
from companion.rules.outcome import Outcome
from companion.rules.play import cards, checks
from companion.rules.play.impact import printed
from companion.rules.table.line import Direction, comrades
from companion.rules.table.setup import MAX_HP, MAX_TITLE, clean_name
from companion.rules.table.state import OwnAssault, Table, Written
from companion.rules.table.targets import FLYING, Target


def write(outcome: Outcome, command: cmd.WriteAssault) -> None:
    written = Written(
        tuple(sorted({checks.alive(outcome.table, seat) for seat in command.victims})),
        checks.within(command.damage, 0, MAX_HP),
        checks.within(command.knock, -MAX_AMOUNT, MAX_AMOUNT),
        checks.within(command.discard, 0, MAX_AMOUNT),
        checks.within(command.wear, 0, MAX_AMOUNT),
    )
    cards.begin_reveals(outcome)
    outcome.add(ev.AssaultWritten(written))


def lay(outcome: Outcome, command: cmd.LayAssault) -> None:
    table = outcome.table
    effect = parse_effect(command.effect, Kind.ASSAULT)
    targets = tuple([subjects.lay(table.line, table.holder, shot) for shot in effect.shots])
    outcome.add(ev.AssaultLaid(OwnAssault(clean_name(command.title, MAX_TITLE), effect), targets))
    if command.ticks:
        outcome.add(ev.AssaultWritten(Written(damage=checks.within(command.ticks, 1, MAX_HP))))
    cards.begin_reveals(outcome)


def _shot(table: Table, target: Target, anchor: Anchor | None) -> Shot:
    if target.position <= len(table.line):
        spots = subjects.spots(table.line, table.holder, target.position)
    elif target.shape in FLYING and target.direction is Direction.FORWARD:
        spots, anchor = [Spot(Anchor.REAR, 1)], None  # It flies just the same from there.
    else:
        raise RefusedError("A card cannot lay a target on the Kommissar. Move that target first.")
    for spot in spots:
        if anchor in (None, spot.anchor):
            return Shot(target.shape, spot, target.damage, target.side, target.direction)
    raise RefusedError("Position {n} can no longer be described that way.", n=target.position)


def as_card(table: Table, title: str, anchors: Sequence[Anchor] = ()) -> cmd.LayAssault:
    """The command that lays the Assault now on the table again, on any line.

    `anchors` say what each target is counted from. Comrades who were ticked are left to be ticked
    again, unless that was everyone.
    """
    if table.winners or not table.has_assault:
        raise RefusedError("There is no Assault on the table to name.")
    if anchors and len(anchors) != len(table.targets):
        raise RefusedError("The targets have changed. Check them and name the Assault again.")
    shots = [
        _shot(table, target, anchors[index] if anchors else None)
        for index, target in enumerate(table.targets)
    ]
    ticks, further = table.written.damage, table.written.further
    if table.ticked == comrades(table.line):
        if ticks:
            further.insert(0, Act(Who.EVERYONE, Verb.DAMAGE, ticks))
        else:
            further = [replace(act, who=Who.EVERYONE) for act in further]
        ticks = 0
    phrase = spell_effect(Effect((*shots, *printed(table), *further)))
    parse_effect(phrase, Kind.ASSAULT)  # Refuses what no card can say.
    return cmd.LayAssault(clean_name(title, MAX_TITLE), phrase, ticks)
