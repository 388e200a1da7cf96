"""The forecast as the board shows it: on the comrades, under the positions, and in a sentence."""

from collections.abc import Sequence
from typing import TypedDict

from companion.explain.story.beat import Namer
from companion.rules.play.impact import forecast, is_threatened, losses
from companion.rules.table.state import Table
from companion.rules.table.targets import FLYING, Hit, Strike, flight, reach


class Threat(TypedDict):
    """What crosses one position from elsewhere: a blast's damage, and shots by direction."""

    damage: int
    arrows: list[str]


class OutlookView(TypedDict):
    threats: list[Threat]
    """For each position, and the Kommissar's."""
    damage: dict[str, int]
    """By seat, with the ghosts' toll."""
    dying: list[int]
    verdict: str | None


def _threats(table: Table, strikes: tuple[Strike, ...]) -> list[Threat]:
    threats: list[Threat] = [{"damage": 0, "arrows": []} for _ in (*table.line, None)]
    for target, _, _ in strikes:
        if target is None:
            continue
        flies = target.shape in FLYING
        spent = flies and table.options.forecast and flight(table.line, target, table.unhittable)
        for position, damage in reach(table.line, target):
            if not 1 <= position <= len(table.line) or (spent and position not in spent):
                continue
            if position != target.position and flies:
                threats[position - 1]["arrows"].append(target.direction.value)
            elif position != target.position:
                threats[position - 1]["damage"] += damage
    return threats


def _dying(table: Table, lost: Sequence[Hit]) -> list[int]:
    return [seat for seat, damage in lost if damage >= table.hp[seat]]


def verdict(namer: Namer, lost: Sequence[Hit]) -> str:
    """The worst that would happen, as a clause: `Lev dies`."""
    tr = namer.tr
    if dying := _dying(namer.table, lost):
        return tr.n("{names} dies", "{names} die", len(dying), names=namer.names(dying))
    hurt = [(seat, damage) for seat, damage in lost if damage]
    if len(hurt) > 3:
        return tr("{n} comrades are hurt", n=len(hurt))
    takes = [tr("{name} takes {n}", name=namer.name(seat), n=damage) for seat, damage in hurt]
    return tr.join(takes) or tr("nobody is hurt")


def verdict_since(earlier: Table, namer: Namer) -> str:
    """HP lost since `earlier` count too, or the option "Lose 2 HP" would hurt nobody."""
    after = namer.table
    damage, before = dict(losses(after)), earlier.hp
    for seat, (was, left) in enumerate(zip(before, after.hp, strict=True)):
        if was > left:
            damage[seat] = damage.get(seat, 0) + was - left
    unhurt = after.but(hp=tuple(map(max, before, after.hp)))
    hits = tuple(Hit(*each) for each in damage.items())
    return verdict(namer._replace(table=unhurt), hits)


def is_shown(table: Table) -> bool:
    return table.options.forecast and not table.winners and is_threatened(table)


def outlook_view(namer: Namer) -> OutlookView:
    table = namer.table
    shown = is_shown(table)
    lost = losses(table) if shown else ()
    return {
        "threats": _threats(table, () if table.winners else forecast(table).strikes),
        "damage": {str(seat): damage for seat, damage in lost},
        "dying": _dying(table, lost),
        "verdict": verdict(namer, lost) if shown else None,
    }
