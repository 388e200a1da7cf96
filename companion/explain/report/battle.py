"""The battle report in words and figures, for the screen and for paper."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from companion.deck import wording
from companion.deck.model import Deck
from companion.explain.report.blame import How, Shove, followed_turns, reckoning, shove_words
from companion.explain.story.beat import Namer
from companion.explain.story.timeline import (
    Played,
    charted_rounds,
    hp_by_round,
    moment_words,
    played_rounds,
    table_after,
)
from companion.locale import Translator
from companion.rules.commands import is_correction
from companion.rules.table.state import Table

MOST_COLUMNS = 30
_MOST_SPANS = 6


class Fighter(NamedTuple):
    name: str
    colour: str
    icon: str
    fate: str
    hp: tuple[int, ...]
    """One figure for each of the report's columns."""
    figures: tuple[int, ...]
    """One for each of the report's `figure_names`."""
    fell: bool
    title: str
    """The name that the players gave the character, if any."""
    skull: int | None
    """The column in which they fell for good."""
    character: str
    """The character's name in the deck."""

    @property
    def note(self) -> str:
        return f"{self.title} · {self.fate}" if self.title else self.fate


class Deed(NamedTuple):
    round: int
    text: str
    damage: int
    fatal: bool
    harm: str
    """The damage in words."""
    assault: str = ""
    """The title of the round's Assault, which the text may quote."""


class Toll(NamedTuple):
    """A row under the fighters: damage and deaths that no rival caused, or the sum of all."""

    name: str
    figures: tuple[int, ...]
    """For the last of the report's `figure_names`."""


class Report(NamedTuple):
    outcome: str
    summary: str
    columns: tuple[str, ...]
    chart_note: str
    figure_names: tuple[str, ...]
    fighters: tuple[Fighter, ...]
    """Whoever lasted longest comes first."""
    deeds: tuple[Deed, ...]
    """What somebody is to blame for, and every death that was no correction."""
    tolls: tuple[Toll, ...]
    total: Toll
    """The fighters' figures and the tolls add up to it."""
    credited: bool
    """Whether any round followed turns. If none did, the figures are the HP that each lost."""
    credit_note: str
    """Why some rounds, or all, are credited to nobody."""


def _deed(shove: Shove, table: Table, deck: Deck | None, tr: Translator) -> Deed:
    n = shove.damage
    harm = tr("−{n} HP, fatal", n=n) if shove.fatal else tr("−{n} HP", n=n)
    assault = Namer(shove.table, deck, tr).assault()
    return Deed(shove.round, shove_words(shove, table, deck, tr), n, shove.fatal, harm, assault)


def _toll(name: str, shoves: Sequence[Shove]) -> Toll:
    return Toll(name, (sum(each.damage for each in shoves), sum(each.fatal for each in shoves)))


def _losses(shoves: Sequence[Shove]) -> tuple[int, ...]:
    """The HP lost at Impact, otherwise, and in all."""
    lost = sum(each.damage for each in shoves)
    struck = sum(each.damage for each in shoves if each.how is How.STRUCK)
    return struck, lost - struck, lost


def _spans(numbers: Sequence[int], tr: Translator) -> str:
    """`1–3 and 5`."""
    spans: list[list[int]] = []
    for number in numbers:
        if spans and spans[-1][-1] == number - 1:
            spans[-1][1:] = [number]
        else:
            spans.append([number])
    texts = ["–".join(map(str, span)) for span in spans]
    return tr.join(texts) if len(texts) <= _MOST_SPANS else ", ".join([*texts[:_MOST_SPANS], "…"])


def _credit_note(followed: Sequence[int], tr: Translator) -> str:
    if not followed:
        return tr(
            "Nobody is credited with pushes, damage or kills: the board did not follow turns, "
            "so it does not know whose card did what."
        )
    return tr.n(
        "Pushes, damage and kills are credited only for round {rounds}. In the others the board "
        "did not follow every turn, so it does not know whose card did what.",
        "Pushes, damage and kills are credited only for rounds {rounds}. In the others the board "
        "did not follow every turn, so it does not know whose card did what.",
        len(followed),
        rounds=_spans(followed, tr),
    )


def _tolls(shoves: Sequence[Shove], tr: Translator) -> tuple[Toll, ...]:
    nobodys = {
        How.ASSAULT: tr("Assaults, with nobody's help"),
        How.KOMMISSAR: tr("The Kommissar's pushes"),
        How.HURT: tr("Cards with no player named"),
        How.GHOSTS: tr("The ghosts"),
        How.CORRECTION: tr("Corrections"),
        How.STRUCK: tr("Assaults, in rounds without turns"),
        How.UNKNOWN: tr("Other losses, in rounds without turns"),
    }
    own = _toll(tr("Self-inflicted"), [each for each in shoves if each.culprit == each.victim])
    others = (
        _toll(name, [each for each in shoves if each.culprit is None and each.how is how])
        for how, name in nobodys.items()
    )
    return tuple(toll for toll in (own, *others) if any(toll.figures))


def _is_told(shove: Shove) -> bool:
    if shove.how in (How.STRUCK, How.UNKNOWN):
        return shove.fatal
    if shove.how is How.HURT:
        return shove.fatal or shove.culprit not in (None, shove.victim)
    return (
        shove.fatal if shove.how is How.ASSAULT else shove.how not in (How.CORRECTION, How.GHOSTS)
    )


def battle_report(
    first: Table, steps: Sequence[Played], deck: Deck | None, tr: Translator
) -> Report:
    """The game so far, whether or not it is over."""
    last = table_after(first, steps, len(steps))
    shoves, records = reckoning(last, steps)
    columns = hp_by_round(first, steps, MOST_COLUMNS)
    namer = Namer(last, deck, tr)
    played = played_rounds(steps)
    followed = [each.number for each in played if followed_turns(steps, each)]
    credited = bool(followed) if played else last.options.turns
    ends, charted = (
        [r.steps.stop for r in each] for each in (played, charted_rounds(steps, MOST_COLUMNS))
    )

    def last_round(seat: int) -> int:
        """An index, since a corrected number says nothing of the order."""
        return bisect_right(ends, records[seat].out or 0)

    def standing(seat: int) -> tuple[bool, int, int]:
        return seat in last.winners, last.hp[seat], last_round(seat)

    fighters = []
    for seat in sorted(range(len(last.hp)), key=standing, reverse=True):
        pushes, caused, kills, died, out = records[seat]
        if died:
            fate = tr("fell in round {n}", n=died)
        elif out is not None:
            fate = tr("left in round {n}", n=played[last_round(seat)].number)
        else:
            fate = tr("{n} HP left", n=last.hp[seat])
        character = namer.character(seat)
        own = [shove for shove in shoves if shove.victim == seat]
        fighter = Fighter(
            last.names[seat],
            character.colour,
            wording.icon(character.line),
            fate,
            tuple(column.hp[seat] for column in columns),
            (pushes, caused, kills) if credited else _losses(own),
            bool(died),
            last.seats[seat].title,
            1 + bisect_right(charted, out or 0) if died else None,
            wording.title(character.line, tr) if last.setup.rules else "",
        )
        fighters.append(fighter)

    corrections = sum(is_correction(step.command, step.before) for step in steps)
    facts = [
        tr.n("{n} player", "{n} players", len(last.hp)),
        tr.n("{n} round", "{n} rounds", len(played)),
    ]
    if credited:
        facts.append(tr.n("{n} correction", "{n} corrections", corrections))
        figure_names = (tr("Pushes"), tr("Damage caused"), tr("Kills"))
        tolls, total = _tolls(shoves, tr), _toll(tr("All HP lost, and all deaths"), shoves)
    else:
        figure_names = (tr("Lost to Assaults"), tr("Other losses"), tr("All HP lost"))
        tolls, total = (), Toll(tr("All comrades"), _losses(shoves))
    note = tr("HP at the start, and at the end of each round.")
    if len(played) > MOST_COLUMNS:
        note = tr("HP at the start, and at the end of the rounds shown.")
    return Report(
        moment_words(last, tr),
        " · ".join(facts),
        tuple("•" if column.round is None else str(column.round) for column in columns),
        note,
        figure_names,
        tuple(fighters),
        tuple(_deed(shove, last, deck, tr) for shove in shoves if _is_told(shove)),
        tolls,
        total,
        credited,
        "" if credited and len(followed) == len(played) else _credit_note(followed, tr),
    )


def worst(report: Report, most: int, tr: Translator) -> tuple[list[Deed], str]:
    """The fatal deeds and the heaviest, still in order, and a note on what is not listed."""
    deeds = report.deeds
    ranked = sorted(range(len(deeds)), key=lambda i: (deeds[i].fatal, deeds[i].damage, i))
    kept = [deeds[index] for index in sorted(ranked[::-1][:most])]
    if rest := len(deeds) - len(kept):
        return kept, tr.n("And {n} lesser deed.", "And {n} lesser deeds.", rest)
    if kept:
        return kept, ""
    if not report.credit_note:
        return kept, tr("Nobody was pushed into anything.")
    return kept, "" if any(f.fell for f in report.fighters) else tr("Nobody has fallen.")
