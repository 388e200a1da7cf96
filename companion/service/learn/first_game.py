"""The guided first game: a fixed deal, and four rounds in which every card is known."""

from functools import cache

from companion.deck.builtin import builtin_deck
from companion.locale import N_
from companion.rules.commands import Announce, Impact, Lay, Next, Play, Use
from companion.rules.dealt.position import in_position
from companion.rules.table.setup import Player, Setup
from companion.service.learn.cues import Cue

YOU, BORIS, OLGA, IGOR = range(4)
SEED = 1917
"""Saved lessons are known by this and their deal."""
_HELMET = 5
"""Equipment is numbered as it comes into play."""
_HANDS = {
    "Sasha": "M01 M02 Q01 M05 M07",
    "Boris": "M03 Q03 M03 M19 M08",
    "Olga": "Q04 Q05 M17 Q06 M07",
    "Igor": "M04 Q09 M01 Q04 M20",
}
# A row for each refill, which goes clockwise from whoever has the Initiative next.
_DRAWS = """
    M06 M02 M18 M01
    M04 M05 M10 M09
    M06 E10 M07 M13
    M11 M08 M20
"""


@cache
def setup() -> Setup:
    """The learner's ability is one that the game never stops for."""
    return in_position(
        "Olga Boris _ Sasha Igor",
        builtin_deck().rules,
        {name: codes.split() for name, codes in _HANDS.items()},
        seats=list(_HANDS),
        hp={"Sasha": 7, "Boris": 3, "Olga": 6, "Igor": 6},
        initiative="Sasha",
        characters=(5, 8, 2, 0),
        players=(Player.PERSON, *[Player.EASY] * 3),
        actions=_DRAWS.split(),
        assaults=("A03", "A09", "A04", "A12", "A01", "A10", "A07", "A08"),
        seed=SEED,
    )


def _lay(code: str, text: str, *theirs: str) -> list[Cue]:
    bots = [Cue(Lay(seat, card)) for seat, card in enumerate(theirs, BORIS)]
    return [Cue(Lay(YOU, code), text, code), *bots]


_REVEAL = Cue(Next())
CUES = (
    Cue(
        Announce(),
        N_(
            "You are Sasha, in a line of comrades with the Kommissar behind. "
            "The last one alive wins."
        ),
        seats=(YOU,),
    ),
    *_lay(
        "M01",
        N_(
            "Each round an Assault lands, and this shot starts right on you. "
            "Touch {card}, and lay it."
        ),
        *("M03", "Q04", "M04"),
    ),
    Cue(
        Next(),
        N_(
            "Everyone has laid a card face down. They are revealed in turn, starting from the star."
        ),
        seats=(YOU,),
    ),
    Cue(
        Next(),
        N_("The position ahead was empty, so you simply took it. That is a step."),
        seats=(YOU,),
    ),
    *[_REVEAL] * 2,
    Cue(
        Impact(),
        N_(
            "You have dodged it: a target stays where it was laid. "
            "The shot will fly on and hit Igor."
        ),
        seats=(IGOR,),
    ),
    Cue(Announce()),
    *_lay(
        "M01",
        N_("Now a blast is centred on you, and Olga is in your way. Lay {card} again."),
        *("Q03", "Q05", "Q09"),
    ),
    *[_REVEAL] * 4,
    Cue(
        Impact(),
        N_(
            "There was no empty position further ahead, so you and Olga changed places. "
            "That is a swap."
        ),
        seats=(YOU, OLGA),
    ),
    Cue(
        Announce(),
        N_(
            "A blast hurts its centre most, and its neighbours a little. "
            "It cost you 1 HP, and at 0 you die."
        ),
        seats=(YOU,),
    ),
    *_lay(
        "Q01",
        N_(
            "Another shot is coming, and this time you will stand firm. "
            "Lay {card}, which is equipment."
        ),
        *("M03", "M17", "M01"),
    ),
    *[_REVEAL] * 4,
    Cue(
        Use(YOU, _HELMET),
        N_(
            "Equipment stays with you until its uses run out. "
            "Touch {card} beside the line, and use it."
        ),
        "Q01",
    ),
    Cue(Impact(), N_("The helmet will take all the damage. It has one use left."), seats=(YOU,)),
    Cue(Announce()),
    *_lay(
        "M02",
        N_(
            "This blast lands on the empty position, just behind Igor. "
            "Lay {card} to help him into it."
        ),
        *("M19", "Q06", "Q04"),
    ),
    *[_REVEAL] * 2,
    Cue(
        Next(),
        N_(
            "There was an empty position further on, so everyone in your way shifted too. "
            "That is a push."
        ),
        seats=(OLGA, IGOR),
    ),
    _REVEAL,
    Cue(
        Play(YOU, "E10"),
        N_(
            "Igor would survive, but an event is played from the hand at any moment. "
            "Play {card} now."
        ),
        "E10",
    ),
    Cue(
        Impact(),
        N_("The blast is now strong enough to kill Igor. Keep an eye on the Kommissar."),
        seats=(IGOR,),
    ),
    Cue(
        Announce(),
        N_(
            "The Kommissar advances one position for each death. "
            "The line is shorter, with less room to hide."
        ),
        seats=(None,),
    ),
)
LAST_WORDS = N_(
    "Now finish the game yourself. Touch a card to see what it would do, or ask for a Hint."
)
OVER = N_(
    "That was your first game. The next begins with a draft, in which you pick your own hand."
)
