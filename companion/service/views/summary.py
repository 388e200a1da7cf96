"""What a card would come to as things stand, in a sentence or two: the most important first."""

from typing import Literal, NamedTuple

from companion.bots.hint import Preview
from companion.explain.story.beat import Namer
from companion.locale import Translator
from companion.rules.outcome import Outcome
from companion.rules.play.impact import impact, losses
from companion.rules.table.line import comrades
from companion.rules.table.state import Table
from companion.service.views.outlook import is_shown

Tone = Literal["better", "worse", "same"]


class Summary(NamedTuple):
    text: str
    tone: Tone
    """For the seat, compared with not playing the card."""


def _hp_left(table: Table) -> list[int]:
    """By seat: after Impact, if the table shows a forecast."""
    lost = dict(losses(table)) if is_shown(table) else {}
    return [max(hp - lost.get(seat, 0), 0) for seat, hp in enumerate(table.hp)]


def _winners_at_impact(table: Table) -> tuple[int, ...]:
    if not is_shown(table):
        return ()
    outcome = Outcome(table)
    impact(outcome)
    return outcome.table.winners


def _ending(after: Table, seat: int, tr: Translator) -> Summary | None:
    """If the game would end, or the seat die, nothing else matters."""
    if after.winners == (seat,):
        return Summary(tr("You would win."), "better")
    if seat in after.winners:
        return Summary(tr("The game would end in a draw."), "same")
    if not after.hp[seat]:
        return Summary(tr("You would die."), "worse")
    winners = _winners_at_impact(after)
    if winners == (seat,):
        return Summary(tr("As things stand, you would win the game at Impact."), "better")
    if seat in winners:
        return Summary(tr("As things stand, Impact would end the game in a draw."), "same")
    if not _hp_left(after)[seat]:
        return Summary(tr("As things stand, Impact would then kill you."), "worse")
    return None


def _own_damage(seen: Preview, seat: int, tr: Translator) -> str:
    before, after = seen.damage_before, seen.damage_after
    if not is_shown(seen.before) and not is_shown(seen.after):
        return ""
    if before >= seen.before.hp[seat]:
        left = seen.after.hp[seat] - after
        return tr("You would survive Impact with {n} HP, instead of dying.", n=left)
    if after == before == 0:
        return tr("As things stand, Impact would not hurt you.")
    if after == before:
        return tr("You would still take {n} damage.", n=after)
    if after == 0:
        return tr("You would take no damage, instead of {n}.", n=before)
    return tr("You would take {n} damage, instead of {before}.", n=after, before=before)


def summary(seen: Preview, seat: int, namer: Namer) -> Summary:
    tr = namer.tr
    if ending := _ending(seen.after, seat, tr):
        return ending
    was, left = _hp_left(seen.before), _hp_left(seen.after)
    rivals = [each for each in comrades(seen.before.line) if each != seat]
    killed = [each for each in rivals if was[each] and not left[each]]
    spared = [each for each in rivals if left[each] and not was[each]]
    hurt = [each for each in rivals if 0 < left[each] < was[each]]
    said = [_own_damage(seen, seat, tr)]
    if was[seat] and (healed := seen.after.hp[seat] - seen.before.hp[seat]):
        said.insert(
            0,
            tr("You would gain {n} HP.", n=healed)
            if healed > 0
            else tr("You would lose {n} HP at once.", n=-healed),
        )
    if killed:
        names = namer.names(killed)
        said.insert(0, tr.n("{names} would die.", "{names} would die.", len(killed), names=names))
    elif hurt:
        said.append(tr("It would hurt {names}.", names=namer.names(hurt)))
    if spared:
        said.append(tr("It would save {names} from dying.", names=namer.names(spared)))
    gain = left[seat] - was[seat]
    tone: Tone = "better" if gain > 0 else "same"
    if killed:
        tone = "better" if gain >= 0 else "same"
    elif gain < 0:
        tone = "worse"
    return Summary(" ".join(filter(None, said)), tone)
