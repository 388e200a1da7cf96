"""A game's steps as rounds, and each comrade's HP through them."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from companion.deck.model import Deck
from companion.explain.story.beat import Namer
from companion.explain.story.narrate import narrate
from companion.explain.story.sentence import sentence
from companion.locale import Translator
from companion.rules.commands import Command, SetOptions, SetRound, is_correction
from companion.rules.effects.choices import chooser
from companion.rules.events import Event, RoundEnded, evolve
from companion.rules.table.state import Phase, Table


class Played(Protocol):
    """A step of a game."""

    @property
    def command(self) -> Command: ...
    @property
    def events(self) -> tuple[Event, ...]: ...
    @property
    def before(self) -> Table: ...


class Round(NamedTuple):
    number: int
    steps: range
    """Indexes into the game's steps."""


class Paragraph(NamedTuple):
    """One step in words: what was done, and then how it went."""

    lead: str
    rest: str
    correction: bool


class HpColumn(NamedTuple):
    round: int | None
    """None for the start of the game."""
    hp: tuple[int, ...]


def rounds(steps: Sequence[Played]) -> list[Round]:
    """The steps from one Impact to the next, under the last number that the referee gave them."""
    found, start = [], 0
    for end, step in enumerate(steps, 1):
        if end == len(steps) or any(isinstance(event, RoundEnded) for event in step.events):
            command = step.command
            number = command.round if isinstance(command, SetRound) else step.before.round
            found.append(Round(number, range(start, end)))
            start = end
    return found


def played_rounds(steps: Sequence[Played]) -> list[Round]:
    """The rounds, without a last one in which only its number or the options have changed."""
    return [
        each
        for each in rounds(steps)
        if not all(isinstance(steps[index].command, SetRound | SetOptions) for index in each.steps)
    ]


def paragraph(step: Played, deck: Deck | None, tr: Translator) -> Paragraph:
    """Without turns a step is one gesture, and its sentence is enough."""
    beats = narrate(step.before, step.events, deck, tr)
    if not step.before.options.turns or isinstance(step.command, SetOptions):
        namer = Namer(step.before, deck, tr)
        return Paragraph(sentence(step.events, beats, namer, step.command), "", False)
    texts = [beat.text for beat in beats] or [""]
    return Paragraph(texts[0], " ".join(texts[1:]), is_correction(step.command, step.before))


def table_after(first: Table, steps: Sequence[Played], count: int) -> Table:
    """The table once this many steps had been played."""
    return evolve(steps[count - 1].before, steps[count - 1].events) if count else first


def moment_words(table: Table, tr: Translator) -> str:
    """`Round 3: Ada reveals`."""
    names = tr.join([table.names[seat] for seat in table.winners])
    if len(table.winners) > 1:
        return tr("{names} share a draw in round {n}", names=names, n=table.round)
    if table.winners:
        return tr("{name} wins in round {n}", name=names, n=table.round)
    if table.answering:
        return tr("Round {n}: an event may be answered", n=table.round)
    if table.tasks:
        name = table.names[chooser(table)]
        return tr("Round {n}: {name} chooses", n=table.round, name=name)
    if not table.options.turns:
        return tr("Round {n}", n=table.round)
    if table.phase is Phase.ASSAULT:
        return tr("Round {n}: before the Assault", n=table.round)
    if table.phase is Phase.IMPACT:
        return tr("Round {n}: before Impact", n=table.round)
    return tr("Round {n}: {name} reveals", n=table.round, name=table.names[table.to_reveal[0]])


def charted_rounds(steps: Sequence[Played], most: int) -> list[Round]:
    """Every round that was played or, past `most`, evenly spaced ones up to the last."""
    played = played_rounds(steps)
    stride = -(-len(played) // most) or 1
    return played[::-stride][::-1]


def hp_by_round(first: Table, steps: Sequence[Played], most: int) -> list[HpColumn]:
    """The HP at the start and after each charted round."""
    kept = charted_rounds(steps, most)
    after = [HpColumn(r.number, table_after(first, steps, r.steps.stop).hp) for r in kept]
    columns = [HpColumn(None, first.hp), *after]
    seats = len(columns[-1].hp)  # A latecomer has none until they join.
    return [HpColumn(number, hp + (0,) * (seats - len(hp))) for number, hp in columns]
