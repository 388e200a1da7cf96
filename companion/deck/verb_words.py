"""All that a deck knows about each verb: its name in the editor, its sentences and its signs."""

from collections.abc import Callable
from functools import cache
from typing import NamedTuple, assert_never

from companion.locale import N_
from companion.rules.effects.vocabulary import GROUPS, Act, Kind, Verb, Who

_Sentence = Callable[[Act, Kind], str]


class VerbWords(NamedTuple):
    """Messages, not yet translated. `effect_words` fills in their values."""

    name: str
    icon: str
    """Stands for it in a rebus."""
    of_comrades: _Sentence | None = None
    """Picks a message, which may hold {who}, {other}, and the amount as {n}, {cards} or {damage}.

    In one that is said to the card's player, {who} is their partner.
    """
    of_targets: str = ""
    """May hold {target} and {n}."""
    of_all_targets: str = ""
    """Only where it differs."""
    name_for_targets: str = ""
    """Only where it differs."""
    badge: str = ""
    """The figure in the corner of a card that starts with this verb."""


def _said(to_you: str, of_another: str, *, of_group: str = "", on_assault: str = "") -> _Sentence:
    def sentence(clause: Act, kind: Kind) -> str:
        if on_assault and kind is Kind.ASSAULT:
            return on_assault
        if of_group and clause.who in GROUPS:
            return of_group
        return to_you if clause.who is Who.SELF else of_another

    return sentence


def _steal(clause: Act, kind: Kind) -> str:
    if clause.who is Who.SELF:  # It is said to a victim who must choose.
        return N_("**give {who} a piece of equipment**")
    return N_("**steal a piece of equipment** from {who}")


def _swap(clause: Act, kind: Kind) -> str:
    if clause.partner is Who.GAP:
        if clause.who is Who.SELF:
            return N_("**jump to the empty position**")
        return N_("{who} **jumps to the empty position**")
    if clause.who is clause.partner is Who.OTHER:
        return N_("make **two other comrades change places**")
    if Who.SELF in (clause.who, clause.partner):
        return N_("**change places** with {who}")
    return N_("{who} **changes places** with {other}")


@cache
def verb_words(verb: Verb) -> VerbWords:
    match verb:
        case Verb.FORWARD:
            return VerbWords(
                N_("move forward"),
                "arrow-left-bold",
                _said(N_("move **forward {n}**"), N_("move **{who} forward {n}**")),
                of_targets=N_("move **{target} forward {n}**"),
                badge="‹{n}",
            )
        case Verb.BACK:
            return VerbWords(
                N_("move back"),
                "arrow-right-bold",
                _said(N_("move **back {n}**"), N_("move **{who} back {n}**")),
                of_targets=N_("move **{target} back {n}**"),
                badge="{n}›",
            )
        case Verb.MOVE:
            return VerbWords(
                N_("move either way"),
                "arrow-left-right-bold",
                _said(N_("move **forward or back {n}**"), N_("move **{who} forward or back {n}**")),
                of_targets=N_("move **{target} forward or back {n}**"),
                badge="‹{n}›",
            )
        case Verb.SWAP:
            return VerbWords(N_("change places"), "swap-horizontal-bold", _swap)
        case Verb.DAMAGE:
            return VerbWords(
                N_("lose HP"),
                "heart-broken",
                _said(
                    N_("**lose {n} HP**"),
                    N_("{who} **loses {n} HP**"),
                    on_assault=N_("{who} takes **{damage}**"),
                ),
                badge="−{n}",
            )
        case Verb.HEAL:
            return VerbWords(
                N_("regain HP"),
                "heart-plus",
                _said(N_("**regain {n} HP**"), N_("{who} **regains {n} HP**")),
                badge="+{n}",
            )
        case Verb.ARMOUR:
            return VerbWords(
                N_("take less damage"),
                "shield",
                _said(
                    N_("**take {n} less damage** at this Impact"),
                    N_("{who} **takes {n} less damage** at this Impact"),
                ),
            )
        case Verb.EXPOSED:
            return VerbWords(
                N_("take more damage"),
                "shield-off",
                _said(
                    N_("**take {n} more damage** if hit at this Impact"),
                    N_("{who} **takes {n} more damage** if hit at this Impact"),
                ),
            )
        case Verb.UNHITTABLE:
            return VerbWords(
                N_("cannot be hit"),
                "shield-star",
                _said(
                    N_("you **cannot be hit** this round"), N_("{who} **cannot be hit** this round")
                ),
            )
        case Verb.INITIATIVE:
            return VerbWords(
                N_("take the Initiative"),
                "star-circle",
                _said(N_("**take the Initiative**"), N_("{who} **takes the Initiative**")),
            )
        case Verb.DRAW:
            return VerbWords(
                N_("draw cards"),
                "cards",
                _said(N_("**draw {cards}**"), N_("{who} **draws {cards}**")),
            )
        case Verb.DISCARD:
            return VerbWords(
                N_("discard cards"),
                "delete",
                _said(N_("**discard {cards}**"), N_("{who} **discards {cards}**")),
            )
        case Verb.CANCEL:
            return VerbWords(
                N_("lose the face-down card"),
                "cancel",
                _said(
                    N_("**discard your face-down card** unrevealed"),
                    N_("{who} **discards their face-down card** unrevealed"),
                ),
                of_targets=N_("**remove {target}**"),
                of_all_targets=N_("**cancel this round's Assault**"),
                name_for_targets=N_("be removed"),
            )
        case Verb.BREAK:
            return VerbWords(
                N_("lose durability"),
                "hammer",
                _said(
                    N_("one piece of your equipment **loses {n} durability**"),
                    N_("{who} **loses {n} durability** from one piece of equipment"),
                    of_group=N_("{who} **loses {n} durability** from all equipment"),
                ),
            )
        case Verb.REPAIR:
            return VerbWords(
                N_("gain durability"),
                "wrench",
                _said(
                    N_("one piece of your equipment **gains {n} durability**"),
                    N_("{who} **gains {n} durability** on one piece of equipment"),
                    of_group=N_("{who} **gains {n} durability** on all equipment"),
                ),
            )
        case Verb.HP:
            return VerbWords(
                N_("start with extra HP"),
                "heart-plus",
                lambda clause, kind: N_("you start with **{n} extra HP**"),
                badge="+{n}",
            )
        case Verb.TURN:
            return VerbWords(
                N_("point the other way"),
                "arrow-u-left-top-bold",
                of_targets=N_("**turn {target}** to point the other way"),
            )
        case Verb.STRONGER:
            return VerbWords(
                N_("deal more damage"),
                "plus-thick",
                of_targets=N_("{target} **deals {n} more damage**"),
            )
        case Verb.WEAKER:
            return VerbWords(
                N_("deal less damage"),
                "minus-thick",
                of_targets=N_("{target} **deals {n} less damage**"),
            )
        case Verb.STEAL:
            return VerbWords(N_("be robbed of equipment"), "toolbox", _steal)
        case Verb.STOP:
            return VerbWords(
                N_("have the event stopped"),
                "hand-back-right",
                lambda clause, kind: N_("**that event does nothing**"),
            )
        case Verb.REVERSE:
            return VerbWords(
                N_("reverse the line"),
                "rotate-3d-variant",
                lambda clause, kind: N_("**reverse the line**, empty position and all"),
            )
        case Verb.CHOOSES:
            return VerbWords(
                N_("make the next choice"),
                "account-question",
                lambda clause, kind: N_("{who} **must choose**"),
            )
        case _:
            assert_never(verb)
