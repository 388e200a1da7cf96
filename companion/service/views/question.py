"""The choice that a card waits for."""

from typing import NotRequired, TypedDict

from companion.deck.effect_words import effect_words
from companion.explain.story.beat import Namer
from companion.explain.story.strikes import target_words
from companion.explain.story.words import asking_words, side_words
from companion.locale import N_
from companion.rules.commands import Choose
from companion.rules.decide import resolve
from companion.rules.effects.choices import (
    DIRECTIONS,
    Ask,
    Question,
    chooser,
    chosen_comrade,
    clause_of,
    question,
    subjects,
)
from companion.rules.effects.vocabulary import Act, Kind
from companion.rules.table.line import Direction, position_of
from companion.rules.table.state import Table
from companion.service.views import outlook

_ASKS = {
    Ask.COMRADE: N_("Which comrade?"),
    Ask.PARTNER: N_("With whom?"),
    Ask.DIRECTION: N_("Which way?"),
    Ask.TARGET: N_("Which target?"),
    Ask.GEAR: N_("Which equipment?"),
    Ask.AMOUNT: N_("How far?"),
    Ask.EITHER: N_("Which of the two?"),
    Ask.ANSWER: N_("Does anybody answer?"),
}


class OptionView(TypedDict):
    """One answer. It names a seat, a target or a direction if tapping that gives it."""

    option: int
    label: str
    seat: NotRequired[int]
    target: NotRequired[int]
    direction: NotRequired[str]
    verdict: NotRequired[str]


class QuestionView(TypedDict):
    actor: int
    """Who chooses. While an event may be answered: who played it."""
    card: str
    text: str
    ask: str
    options: list[OptionView]
    position: NotRequired[int]
    """Of the comrade or the target that is to move one way or the other, on a dealt table."""
    answers: NotRequired[list[str]]
    """Only while an event may be answered: the codes of the deck's events that could."""


def option_label(asked: Question, option: int, namer: Namer) -> str:
    table, tr = namer.table, namer.tr
    if asked.ask is Ask.DIRECTION:
        return tr("Forward") if DIRECTIONS[option] is Direction.FORWARD else tr("Back")
    if asked.ask is Ask.TARGET:
        return target_words(table.targets[option], tr)
    if asked.ask is Ask.GEAR and (piece := table.find_gear(option)):
        return f"{namer.name(piece.seat)}: {namer.gear(piece)}"
    if asked.ask is Ask.AMOUNT:
        return tr.n("{n} position", "{n} positions", option)
    if asked.ask is Ask.EITHER:
        return side_words(asked.task, option, namer)
    return tr("No answer") if asked.ask is Ask.ANSWER else namer.name(option)


def ask_words(asked: Question, namer: Namer) -> str:
    ask, chosen = namer.tr(_ASKS[asked.ask]), chosen_comrade(namer.table, asked.task)
    return ask if chosen is None else f"{namer.name(chosen)}: {ask}"


def _option(asked: Question, option: int, namer: Namer) -> OptionView:
    table = namer.table
    shown: OptionView = {"option": option, "label": option_label(asked, option, namer)}
    if asked.ask is Ask.DIRECTION:
        shown["direction"] = DIRECTIONS[option].value
    elif asked.ask is Ask.TARGET:
        shown["target"] = option
    elif asked.ask in (Ask.COMRADE, Ask.PARTNER):
        shown["seat"] = option
    after = resolve(table, Choose(option)).table
    if len(after.tasks) < len(table.tasks) and outlook.is_shown(after):
        shown["verdict"] = outlook.verdict_since(table, namer._replace(table=after))
    return shown


def _moving(asked: Question, table: Table) -> int:
    """The first position, if a whole group is to move."""
    task, clause = asked.task, clause_of(table, asked.task)
    if isinstance(clause, Act):
        return position_of(table.line, subjects(table, clause, task)[0])
    return min(table.targets[task.picks[0] if task.picks else 0].position, len(table.line) + 1)


def is_revealing(table: Table) -> bool:
    """Whether the card that was last turned over still waits for a choice."""
    waiting = (table.cards[task.code].kind for task in table.tasks)
    return table.announced and not table.winners and Kind.MANOEUVRE in waiting


def _text(asked: Question, namer: Namer, dealt: bool) -> str:
    """The clause that asks or, where that is half the story, the whole card."""
    rule = namer.table.cards[asked.task.code]
    if asked.ask is Ask.EITHER:
        return ""  # Its options say it all.
    picks_a_victim = rule.effect.step_at(asked.task.clause).stop in rule.effect.handed
    if asked.ask is not Ask.ANSWER and not picks_a_victim:
        return asking_words(asked.task, namer)
    # A dealt table shows the card itself.
    return "" if dealt else effect_words(rule.effect, rule.kind, namer.tr).replace("**", "")


def question_view(namer: Namer, *, dealt: bool = False) -> QuestionView | None:
    asked = question(namer.table)
    if asked is None:
        return None
    task, setup = asked.task, namer.table.setup
    shown: QuestionView = {
        "actor": chooser(namer.table),
        "card": namer.card(task.code),
        "text": _text(asked, namer, dealt),
        "ask": ask_words(asked, namer),
        "options": [_option(asked, option, namer) for option in asked.options],
    }
    if dealt and asked.ask is Ask.DIRECTION:
        shown["position"] = _moving(asked, namer.table)
    if asked.ask is Ask.ANSWER:
        shown["answers"] = sorted(
            c for c in setup.index.answers if setup.cards[c].kind is Kind.EVENT
        )
    return shown
