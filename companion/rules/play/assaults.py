"""What the referee writes on an Assault, and the card that an Assault on the table comes to."""

from collections.abc import Sequence
from dataclasses import replace

from companion.errors import RefusedError
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.effects import subjects
from companion.rules.effects.vocabulary import Act, Anchor, Effect, Shot, Spot, Verb, Who
from companion.rules.formats.phrases import MAX_AMOUNT
from companion.rules.outcome import Outcome
from companion.rules.play import cards, checks
from companion.rules.play.impact import printed
from companion.rules.table.line import Direction, comrades
from companion.rules.table.setup import MAX_HP
from companion.rules.table.state import Table, Written
from companion.rules.table.targets import FLYING, Target

_FURTHER = (Verb.BACK, Verb.FORWARD, Verb.DISCARD, Verb.BREAK)


def _writable(acts: Sequence[Act]) -> dict[Verb, Act]:
    """The clauses of a card that `Written` can say too, by verb."""
    hurting = [a for a in acts if a.verb is Verb.DAMAGE and a.who in (Who.TICKED, Who.EVERYONE)]
    whom = Who.VICTIMS
    if not hurting and not any(act.who is Who.VICTIMS for act in acts):
        whom = Who.TICKED if any(act.who is Who.TICKED for act in acts) else Who.EVERYONE
    found: dict[Verb, Act] = {}
    for act in [*hurting, *(act for act in acts if act.who is whom and act.verb in _FURTHER)]:
        found.setdefault(act.verb, act)
    if Verb.BACK in found:
        found.pop(Verb.FORWARD, None)
    return found


def in_all(table: Table) -> Written:
    """What is written on the Assault, together with what a learnt card says of the same things."""
    said = _writable(printed(table)) if table.find_learnt(table.assault) else {}
    amounts = dict.fromkeys(Verb, 0) | {verb: act.amount for verb, act in said.items()}
    on_everyone, written = any(act.who is Who.EVERYONE for act in said.values()), table.written
    return Written(
        tuple(sorted(comrades(table.line) if on_everyone else table.ticked)),
        written.damage + amounts[Verb.DAMAGE],
        written.knock + amounts[Verb.BACK] - amounts[Verb.FORWARD],
        written.discard + amounts[Verb.DISCARD],
        written.wear + amounts[Verb.BREAK],
    )


def _as_clauses(table: Table, written: Written) -> list[Act]:
    """A card's clauses for `written`, and those of the round's card that it does not replace."""
    acts = printed(table)
    replaced = _writable(acts).values() if table.find_learnt(table.assault) else ()
    kept = [act for act in acts if not any(act is each for each in replaced)]
    whom = Who.EVERYONE if set(written.victims) == set(comrades(table.line)) else Who.TICKED
    if written.damage:
        return [Act(whom, Verb.DAMAGE, written.damage), *kept, *written.further]
    if written.victims:
        return [*kept, *(replace(act, who=whom) for act in written.further)]
    return [*kept, *written.further]


def write(outcome: Outcome, command: cmd.WriteAssault) -> None:
    table = outcome.table
    written = Written(
        tuple(sorted({checks.alive(table, seat) for seat in command.victims})),
        checks.within(command.damage, 0, MAX_HP),
        checks.within(command.knock, -MAX_AMOUNT, MAX_AMOUNT),
        checks.within(command.discard, 0, MAX_AMOUNT),
        checks.within(command.wear, 0, MAX_AMOUNT),
    )
    cards.begin_reveals(outcome)
    if command.replaces and (card := table.find_learnt(table.assault)):
        effect = Effect((*card.rule.effect.shots, *_as_clauses(table, written)))
        if effect != card.rule.effect:
            outcome.add(ev.Learnt(card._replace(rule=replace(card.rule, effect=effect))))
        written = Written(written.victims if effect.asks_for_ticks else ())
    outcome.add(ev.AssaultWritten(written))


def _printed_spot(table: Table, index: int) -> list[Spot]:
    """What the learnt card says of a target's position, unless the target has been moved since."""
    card = table.find_learnt(table.assault)
    unmoved = table.laid_on[index : index + 1] == (table.targets[index].position,)
    shots = card.rule.effect.shots[index : index + 1] if card and unmoved else []
    return [shot.spot for shot in shots]


def spots_of(table: Table, index: int) -> list[Spot]:
    """The ways to describe a target's position, one for each anchor, and the default first."""
    found = subjects.spots(table.line, table.holder, table.targets[index].position)
    by_anchor: dict[Anchor, Spot] = {}
    for spot in (*_printed_spot(table, index), *found):
        by_anchor.setdefault(spot.anchor, spot)
    return list(by_anchor.values())


def _shot(table: Table, index: int, anchor: Anchor | None) -> Shot:
    target: Target = table.targets[index]
    if target.position <= len(table.line) or _printed_spot(table, index):
        spots = spots_of(table, index)
    elif target.shape in FLYING and target.direction is Direction.FORWARD:
        spots, anchor = [Spot(Anchor.REAR, 1)], None  # It flies just the same from there.
    else:
        raise RefusedError("A card cannot lay a target on the Kommissar. Move that target first.")
    for spot in spots:
        if anchor in (None, spot.anchor):
            return Shot(target.shape, spot, target.damage, target.side, target.direction)
    raise RefusedError("Position {n} can no longer be described that way.", n=target.position)


def as_effect(table: Table, anchors: Sequence[Anchor] = ()) -> Effect:
    """What lays the Assault now on the table again, on any line.

    `anchors` say what each target is counted from. Comrades who were ticked are left to be ticked
    again, unless that was everyone.
    """
    if anchors and len(anchors) != len(table.targets):
        raise RefusedError("The targets have changed. Check them and name the Assault again.")
    shots = [
        _shot(table, index, anchors[index] if anchors else None)
        for index in range(len(table.targets))
    ]
    return Effect((*shots, *_as_clauses(table, in_all(table))))
