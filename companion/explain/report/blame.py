"""Who pushed whom into what: every HP that was lost, and every death, has exactly one cause.

A hit is blamed on the last thing in its round that made it worse for the victim: a move, a change
of places, a card that moved the target or changed somebody's guard, or the Kommissar's advance.
HP that a card takes from somebody else are blamed on its player. HP that the victim did not
have are not counted, nor are those that a player takes home. Taps on − and + that make up one card,
or one correction, count by their sum, and so do taps in a row on a board without turns.

Such a board does not know whose card a change was. In a round that was played on it, even in
part, nobody is blamed for anything.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from typing import NamedTuple, assert_never

from companion.deck.model import Deck
from companion.explain.report.places import exits
from companion.explain.story.authors import Change, changes
from companion.explain.story.beat import Namer
from companion.explain.story.timeline import Played, Round, rounds
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.play.impact import forecast
from companion.rules.table.line import Direction, StrideKind, position_of
from companion.rules.table.state import Table
from companion.rules.table.targets import FLYING, Shape

_Blameworthy = (
    ev.Moved
    | ev.Exchanged
    | ev.Reversed
    | ev.TargetSet
    | ev.AssaultWritten
    | ev.Learnt
    | ev.Guarded
    | ev.Placed
)
_Consequential = _Blameworthy | ev.Struck | ev.HpChanged | ev.Died
_Blameless = (
    ev.DealtEvent
    | ev.Reshuffled
    | ev.RevealsBegan
    | ev.Revealed
    | ev.AssaultLaid
    | ev.AssaultCancelled
    | ev.GameEnded
    | ev.ClockSet
    | ev.OptionsSet
    | ev.InitiativeTaken
    | ev.Renamed
    | ev.CharacterRenamed
    | ev.Joined
    | ev.Played
    | ev.Entered
    | ev.NoteShown
    | ev.AbilityMarked
    | ev.Equipped
    | ev.Used
    | ev.Worn
    | ev.Prompted
    | ev.Instructed
    | ev.Cancelled
    | ev.Fizzled
    | ev.Stolen
    | ev.Stopped
    | ev.Unmet
    | ev.Dropped
    | ev.Waiting
)


class How(Enum):
    PUSHED = auto()
    SWAPPED = auto()
    SENT = auto()
    WALKED = auto()
    """The victim's own doing."""
    UNCOVERED = auto()
    """Somebody got out of the way of a shot, or lowered the victim's guard."""
    AIMED = auto()
    STRENGTHENED = auto()
    """Somebody raised the damage of a target that was aimed at the victim already."""
    KOMMISSAR = auto()
    HURT = auto()
    """By a card itself, with no Assault."""
    ASSAULT = auto()
    """The victim was in its way, and nobody had made that worse."""
    CORRECTION = auto()
    GHOSTS = auto()
    STRUCK = auto()
    """By an Assault, in a round without turns."""
    UNKNOWN = auto()
    """By anything else, in a round without turns."""


class Shove(NamedTuple):
    """HP that one comrade lost to one cause."""

    round: int
    culprit: int | None
    """None if it was no comrade, or a card whose player the referee did not name."""
    victim: int
    how: How
    table: Table
    """Just before the damage, with its Assault."""
    shape: Shape
    damage: int
    fatal: bool


class ComradeTally(NamedTuple):
    """One comrade's war."""

    pushes: int
    """How often their moves pushed somebody."""
    caused: int
    """Damage to others that is blamed on them."""
    kills: int
    died: int | None
    """In which round."""
    out: int | None
    """The index of the step in which they died or left, unless they came back."""


def followed_turns(steps: Sequence[Played], played: Round) -> bool:
    """Whether the board followed turns for everything in this round that could earn blame.

    One change without them is enough to doubt the rest: it may have been the push that counted.
    """
    own = [steps[index] for index in played.steps]
    deeds = [step for step in own if any(isinstance(e, _Consequential) for e in step.events)]
    return all(step.before.options.turns for step in deeds or own[-1:])


def _pushed(event: ev.Moved) -> set[int]:
    return {seat for step in event.steps if step.kind is StrideKind.PUSH for seat in step.others}


def _aims(table: Table) -> list[tuple[int, Direction]]:
    return [(target.position, target.direction) for target in table.targets]


def _how(change: Change, victim: int) -> How:
    event = change.event
    stayed = position_of(change.before.line, victim) == position_of(change.after.line, victim)
    if isinstance(event, ev.Died | ev.Left):
        return How.ASSAULT if stayed else How.KOMMISSAR
    if change.actor is None:
        return How.ASSAULT
    if change.actor == victim:
        return How.WALKED
    if isinstance(event, ev.TargetSet | ev.AssaultWritten | ev.Learnt):
        was_hit = victim in dict(forecast(change.before).damage)
        return (
            How.STRENGTHENED
            if was_hit and _aims(change.before) == _aims(change.after)
            else How.AIMED
        )
    if stayed:
        return How.UNCOVERED
    if isinstance(event, ev.Moved) and victim in _pushed(event):
        return How.PUSHED
    if isinstance(event, ev.Reversed) or (isinstance(event, ev.Moved) and event.seat == victim):
        return How.SENT
    return How.SWAPPED


def _worsened(change: Change, victim: int, impact: Table) -> bool:
    """A referee may lay the targets after the moves: then those at Impact count."""
    if victim not in change.before.line or victim not in change.after.line:
        return False
    before, after = (
        table if table.targets else table._replace(targets=impact.targets)
        for table in (change.before, change.after)
    )
    was, now = (dict(forecast(table).damage).get(victim, 0) for table in (before, after))
    return min(now, impact.hp[victim]) > was  # Damage beyond the last HP does not count.


def _blamed(
    struck: ev.Struck, table: Table, earlier: list[Change], number: int, unaided: How
) -> Iterator[Shove]:
    for victim, damage in struck.damage:
        if not (lost := min(damage, table.hp[victim])):
            continue
        change = next((c for c in reversed(earlier) if _worsened(c, victim, table)), None)
        how = _how(change, victim) if change else unaided
        culprit = change.actor if change and how not in (How.KOMMISSAR, How.ASSAULT) else None
        aimed = [s.target for s in struck.strikes if s.target and victim in dict(s.hits)]
        shape = aimed[0].shape if aimed else Shape.SPECIAL
        yield Shove(number, culprit, victim, how, table, shape, lost, lost == table.hp[victim])


def _tapped(step: Played) -> cmd.ChangeHp | None:
    part = step.command.part if isinstance(step.command, cmd.Enter) else step.command
    return part if isinstance(part, cmd.ChangeHp) else None


def _continues(earlier: Played, step: Played) -> bool:
    """Whether a step is a further part of the card, or of the taps on − and +, before it."""
    if not (earlier.before.options.turns or step.before.options.turns):
        return bool(_tapped(earlier) and _tapped(step))
    if cmd.is_correction(step.command, step.before):
        return cmd.is_correction(earlier.command, earlier.before) and bool(
            _tapped(earlier) and _tapped(step)
        )
    return isinstance(step.command, cmd.Enter) and step.command.card is cmd.Entry.SAME


def _taken_back(steps: Sequence[Played]) -> dict[int, int]:
    """For each tap on −, by index: how much of it a tap on + in the same card gives back."""
    runs: list[list[int]] = []
    for index, step in enumerate(steps):
        if not (index and _continues(steps[index - 1], step)):
            runs.append([])
        runs[-1].append(index)
    found = {}
    for run in runs:
        taps = [
            (index, tap.seat, event.hp - steps[index].before.hp[tap.seat])
            for index in run
            if (tap := _tapped(steps[index]))
            for event in steps[index].events
            if isinstance(event, ev.HpChanged | ev.Revived) and event.seat == tap.seat
        ]
        healed = Counter[int]()
        for _, seat, change in taps:
            healed[seat] += max(change, 0)
        for index, seat, change in taps:  # The earliest go first, so that a fatal tap stays.
            found[index] = min(max(-change, 0), healed[seat])
            healed[seat] -= found[index]
    return found


def _hurt(
    shoves: list[Shove],
    change: Change,
    victims: Sequence[int],
    number: int,
    how: How,
    taken_back: int = 0,
) -> None:
    """Note the HP that a card or a correction took. Those entered one at a time make one deed."""
    before = change.before
    for victim in victims:
        lost = before.hp[victim] - change.after.hp[victim] - taken_back
        if lost <= 0:
            continue
        culprit = None if how is How.UNKNOWN else change.actor
        deed = (number, culprit, victim, How.CORRECTION if change.correction else how)
        if shoves and shoves[-1][:4] == deed:
            lost += shoves.pop().damage
        shoves.append(Shove(*deed, before, Shape.SPECIAL, lost, not change.after.hp[victim]))


def _changes(steps: Sequence[Played]) -> Iterator[tuple[int, bool, int, Change]]:
    """Each with its round's number, whether that round followed turns, and its step's index."""
    for each in rounds(steps):
        followed = followed_turns(steps, each)
        for index in each.steps:
            for change in changes(steps[index]):
                yield each.number, followed, index, change


def reckoning(last: Table, steps: Sequence[Played]) -> tuple[list[Shove], list[ComradeTally]]:
    """Every loss of HP, in order, and the record of each seat of `last`."""
    shoves: list[Shove] = []
    earlier: list[Change] = []
    seats = range(len(last.hp))
    pushes = dict.fromkeys(seats, 0)
    died: dict[int, int] = {}
    out, taken_back = exits(steps), _taken_back(steps)
    for number, followed, index, change in _changes(steps):
        event, by_card = change.event, How.HURT if followed else How.UNKNOWN
        if isinstance(event, ev.Struck):
            causes, unaided = (earlier, How.ASSAULT) if followed else ([], How.STRUCK)
            shoves += _blamed(event, change.before, causes, number, unaided)
        elif isinstance(event, ev.RoundEnded | ev.Announced):
            earlier = []
        elif isinstance(event, ev.Revived):
            died.pop(event.seat, None)  # And a death that was taken back is nobody's kill.
            shoves = [s._replace(fatal=False) if s.victim == event.seat else s for s in shoves]
        elif isinstance(event, ev.HpChanged):
            spooked = ev.Spooked in map(type, steps[index].events) and event.delta < 0
            how = How.GHOSTS if spooked else by_card
            _hurt(shoves, change, (event.seat,), number, how, taken_back.get(index, 0))
        elif isinstance(event, ev.Died):
            _hurt(shoves, change, event.seats, number, by_card)
            died.update(dict.fromkeys(event.seats, number))
            earlier.append(change)
        elif isinstance(event, ev.Left):
            earlier.append(change)
        elif isinstance(event, _Blameworthy):
            # Laying the Assault worsens everything, and may come after the moves.
            if change.actor is not None or change.before.line != change.after.line:
                earlier.append(change)
            if followed and change.actor is not None and isinstance(event, ev.Moved):
                pushes[change.actor] += len(_pushed(event) - {change.actor})
        elif not isinstance(event, _Blameless | ev.VariantEvent):
            assert_never(event)
    records = []
    for seat in seats:
        own = [shove for shove in shoves if shove.culprit == seat != shove.victim]
        caused, kills = sum(shove.damage for shove in own), sum(shove.fatal for shove in own)
        records.append(ComradeTally(pushes[seat], caused, kills, died.get(seat), out.get(seat)))
    return shoves, records


def shove_words(shove: Shove, table: Table, deck: Deck | None, tr: Translator) -> str:
    """`Ada pushed Lev into “Stray Mortar”.` The names are those of `table`."""
    namer = Namer(table, deck, tr)
    unnamed = dict.fromkeys(FLYING, tr("a shot")) | {Shape.EXPLOSIVE: tr("a blast")}
    title = Namer(shove.table, deck, tr).assault()
    what = f"“{title}”" if title else None
    values = {
        "name": "" if shove.culprit is None else namer.name(shove.culprit),
        "victim": namer.name(shove.victim),
        "what": what or unnamed.get(shove.shape, tr("an Assault")),
    }
    if shove.how is How.HURT and shove.culprit is None:
        return tr("Somebody's card hurt {victim}.", **values)
    if shove.how is How.HURT and shove.culprit == shove.victim:
        return tr("{victim} played a card that backfired.", **values)
    return {
        How.PUSHED: tr("{name} pushed {victim} into {what}.", **values),
        How.SWAPPED: tr("{name} swapped {victim} into {what}.", **values),
        How.SENT: tr("{name} sent {victim} into {what}.", **values),
        How.WALKED: tr("{victim} got into {what} unaided.", **values),
        How.UNCOVERED: tr("{name} left {victim} exposed to {what}.", **values),
        How.AIMED: tr("{name} turned {what} on {victim}.", **values),
        How.STRENGTHENED: tr("{name} made {what} hit {victim} harder.", **values),
        How.KOMMISSAR: tr("The Kommissar pushed {victim} into {what}.", **values),
        How.HURT: tr("{name} hurt {victim} with a card.", **values),
        How.ASSAULT: tr("{victim} stood in the way of {what}.", **values),
        How.STRUCK: tr("{victim} fell to {what}.", **values),
        How.UNKNOWN: tr("{victim} lost their last HP.", **values),
        How.GHOSTS: tr("The ghosts haunted {victim}.", **values),
        How.CORRECTION: tr("A correction took HP from {victim}.", **values),
    }[shove.how]
