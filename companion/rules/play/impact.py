"""Impact, and the forecast of it. Both are the same sum."""

from functools import lru_cache

from companion.rules import events as ev
from companion.rules.effects.choices import asks
from companion.rules.effects.perform import act
from companion.rules.effects.subjects import named
from companion.rules.effects.vocabulary import Act, Verb
from companion.rules.outcome import Outcome
from companion.rules.table.deal import MAX_ROUNDS
from companion.rules.table.line import Line, comrades, standing_at
from companion.rules.table.memo import made
from companion.rules.table.state import UNWRITTEN, Table, Task
from companion.rules.table.targets import Hit, Strike, strike
from companion.rules.variants import ghosts, short


def printed(table: Table) -> list[Act]:
    """What the card of the round's Assault does besides laying targets."""
    return [*table.cards[table.assault].effect.acts] if table.assault else []


@lru_cache(maxsize=1 << 12)
def _by_name(seats: tuple[int, ...], damage: int, unhittable: tuple[int, ...]) -> Strike:
    hits = [Hit(seat, damage) for seat in seats if seat not in unhittable]
    return Strike(None, tuple(hits), tuple([seat for seat in seats if seat in unhittable]))


def _strikes(table: Table, line: Line) -> list[Strike]:
    strikes, unhittable, written = [], table.unhittable, table.written
    for target in table.targets:
        strikes.append(strike(line, target, unhittable))
    hurting = table.cards[table.assault].effect.damaging if table.assault else ()
    if not (hurting or written.victims):
        return strikes
    if line is not table.line:
        table = table.but(line=line)
    for clause in hurting:
        seats = named(table, clause.who, made(Task, "", table.holder))
        strikes.append(_by_name(seats, clause.amount, unhittable))
    if written.victims and (written.damage or not hurting):
        strikes.append(_by_name(table.ticked, written.damage, unhittable))
    return strikes


def is_hit(table: Table, seat: int) -> bool:
    """Whether the forecast names this comrade, if only for no damage."""
    for one in _strikes(table, table.line):
        for hit in one.hits:
            if hit.seat == seat:
                return True
    return False


def _taken(table: Table, line: Line, strikes: list[Strike]) -> list[tuple[int, int]]:
    totals: dict[int, int] = {}
    for one in strikes:
        for hit in one.hits:
            totals[hit.seat] = totals.get(hit.seat, 0) + hit.damage
    taken, armour = [], table.armour
    for seat in line:
        if seat in totals:
            left = totals[seat] - armour[seat]
            taken.append((seat, left if left > 0 else 0))
    return short.softened(table, taken) if table.options.short and short.is_drill(table) else taken


def damage_in(table: Table, line: Line) -> list[tuple[int, int]]:
    """The seats that the Assault would hit in this line, front first, each with its damage."""
    return _taken(table, line, _strikes(table, line))


def forecast(table: Table) -> ev.Struck:
    """Who would take what from the Assault if Impact came now."""
    strikes = _strikes(table, table.line)
    return ev.Struck(tuple(strikes), tuple(map(Hit._make, _taken(table, table.line, strikes))))


def losses(table: Table) -> tuple[Hit, ...]:
    """The HP that Impact would cost, front first: the Assault's damage and the ghosts' toll."""
    damage = forecast(table).damage
    position = ghosts.haunted(table) if table.haunts else None
    prey = standing_at(table.line, position) if position else None
    lost = dict(damage)
    if prey is None or not (toll := ghosts.toll(table.hp[prey] - lost.get(prey, 0))):
        return damage
    lost[prey] = lost.get(prey, 0) + toll
    return tuple([Hit(seat, lost[seat]) for seat in comrades(table.line) if seat in lost])


def is_threatened(table: Table) -> bool:
    """Whether there is anything to forecast. The ghosts strike even if the Assault is cancelled."""
    return table.has_assault or ghosts.haunted(table) is not None


def end_round(outcome: Outcome) -> None:
    if outcome.table.deal and outcome.table.round >= MAX_ROUNDS:
        outcome.add(ev.GameEnded(comrades(outcome.table.line)))
        return
    holder = outcome.table.initiative
    following = (seat for seat in outcome.table.clockwise(holder) if seat != holder)
    outcome.add(ev.RoundEnded(next(following)))


def impact(outcome: Outcome) -> None:
    """Damage, deaths, the Assault's further effects on the survivors, and the next round."""
    before = outcome.table
    struck = forecast(before)
    outcome.add(struck)
    for waiting in reversed(before.tasks):
        outcome.add(ev.Dropped(waiting.code, waiting.actor))
    if before.haunts:
        ghosts.spook(outcome)
    outcome.bury(before.hp)
    victims = tuple([seat for seat, _ in struck.damage])
    task = Task(before.assault or "", before.holder, they=victims)
    written = [] if before.written is UNWRITTEN else before.written.further
    for clause in printed(before) + written:
        if clause.verb is Verb.DAMAGE or outcome.table.winners:
            continue
        if asks(clause):  # Which equipment? Nobody is there to choose, so it is the oldest.
            owners = named(outcome.table, clause.who, task)
            oldest = [gear.id for gear in outcome.table.gear if gear.seat in owners][:1]
            task = task._replace(picks=tuple(oldest) or (0,))
        act(outcome, clause, task)
    if not outcome.table.winners:
        end_round(outcome)
