"""The expert's reason for a move, in words."""

from typing import assert_never

from companion.bots.expert.reasons import Reason, Why
from companion.explain.story.beat import Namer
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules.dealt.turns import turn
from companion.rules.legal import Decision
from companion.rules.table.state import Table
from companion.service.views.seat import play_view

_ALL_BUT_CERTAIN = 0.95


def label(command: Decision, namer: Namer) -> str:
    """A seat that is not waited for has no Pass button, and simply waits."""
    if isinstance(command, cmd.Pass) and command.seat not in turn(namer.table).seats:
        return namer.tr("Wait")
    return play_view(command, namer)["label"]


def _tenths(number: float, tr: Translator) -> str:
    whole, decimals = f"{number:.1f}".split(".")
    return whole if decimals == "0" else tr("{whole}.{decimals}", whole=whole, decimals=decimals)


def _is_leader(table: Table, seat: int) -> bool:
    return all(hp < table.hp[seat] for other, hp in enumerate(table.hp) if other != seat)


def _with_figures(reason: Reason, other: str, passes: bool, namer: Namer) -> str:
    """The reasons that rest on how often something happened, or on somebody's mean HP."""
    tr, rival = namer.tr, reason.rival
    name = "" if rival is None else namer.name(rival)
    leads = rival is not None and _is_leader(namer.table, rival)
    # Passing does nothing to anybody. It is the other move that would let a rival off.
    helps = tr("Playing now would help {name}.", name=name) if passes and name else ""
    if reason.why in (Why.SAFER, Why.HURTS):
        this, that = (_tenths(figure, tr) for figure in reason.figures)
        if rival is None:
            coming = bool(namer.table.to_reveal)
            start = (
                tr("It keeps you safer, allowing for the cards still to be revealed.")
                if coming
                else tr("It keeps you safer.")
            )
            figures = tr(
                "Expect to end the round on {n} HP, against {m} with “{other}”.",
                n=this,
                m=that,
                other=other,
            )
        else:
            start = tr("It hurts the leader.") if leads else tr("It hurts {name}.", name=name)
            figures = tr(
                "Expect {name} to end the round on {n} HP, against {m} with “{other}”.",
                name=name,
                n=this,
                m=that,
                other=other,
            )
        return f"{helps or start} {'' if this == that else figures}".strip()
    if reason.why is Why.WINS:
        start = tr("It can win you the game in this round.")
    elif reason.why is Why.DRAWS:
        start = tr("It can earn you a draw in this round.")
    elif reason.why is Why.SURVIVES:
        start = tr("It helps you to survive this round.")
    elif helps:
        start = tr("{name} is likelier to die if you play nothing.", name=name)
    elif leads:
        start = tr("It can kill {name}, the leader.", name=name)
    else:
        start = tr("It can kill {name}.", name=name)
    often, seldom = (round(100 * figure) for figure in reason.figures)
    if often <= seldom:
        return start
    figures = tr(
        "That happened in {n}% of the simulated rounds, against {m}% with “{other}”.",
        n=often,
        m=seldom,
        other=other,
    )
    return f"{start} {figures}"


def reason_words(reason: Reason, command: Decision, namer: Namer) -> str:
    """`namer` has the table on which the decision was to be made."""
    tr, why = namer.tr, reason.why
    if reason.other is None or why is Why.ONLY:
        return tr("It is your only move.")
    other = label(reason.other, namer)
    match why:
        case Why.WON:
            return tr("It wins the game.")
        case Why.WINS if reason.figures[0] >= _ALL_BUT_CERTAIN:
            return tr("It should win you the game in this round.")
        case Why.WINS | Why.DRAWS | Why.SURVIVES | Why.KILLS | Why.SAFER | Why.HURTS:
            return _with_figures(reason, other, isinstance(command, cmd.Pass), namer)
        case Why.EQUIPS:
            return tr(
                "Equipment goes on helping in later rounds, so it beats “{other}”.",
                other=other,
            )
        case Why.KEEPS:
            card = namer.card(play_view(reason.other, namer)["code"] or "")
            return tr("It saves {card} for a round when it will do more good.", card=card)
        case Why.CARDS:
            return tr(
                "With “{other}”, you would probably end the round with fewer useful cards.",
                other=other,
            )
        case Why.DRAINS:
            assert reason.rival is not None
            return tr(
                "After this, {name} will probably have to use up cards or equipment.",
                name=namer.name(reason.rival),
            )
        case Why.CLOSE:
            return tr("It is a close call: “{other}” is about as good.", other=other)
        case Why.DOOMED:
            return tr(
                "Whatever you do, you are unlikely to survive the rest of this round's cards."
            )
        case _:
            assert_never(why)
