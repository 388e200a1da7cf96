"""The guided round for a new referee: the rest of the sample table's round."""

from companion.locale import N_
from companion.rules.commands import Announce, Enter, Entry, Impact, MoveTo, Next, Play, Reveal
from companion.service.learn.cues import Cue

MARTA, GIO, ADA, LEV, NOOR = range(5)
SEED = 1918
"""This tells a guided sample from a plain one."""

CUES = (
    Cue(
        Reveal("M01"),
        N_(
            "Five friends play with paper cards, and you enter what they do. "
            "Gio reveals {card}: tap the gold button and pick it."
        ),
        "M01",
    ),
    Cue(
        Enter(MoveTo(ADA, 6), Entry.REVEAL),
        N_(
            "You can also enter a move on the line, with no card. "
            "Ada goes back 1: tap Ada, and then Noor."
        ),
        seats=(ADA, NOOR),
    ),
    Cue(
        Next(),
        N_(
            "The app worked out the swap, and says why under the line. "
            "Lev's card changes nothing, so tap Next."
        ),
    ),
    Cue(
        Play(NOOR, "E01"),
        N_(
            "Before Impact, Noor plays the event {card} from the hand. "
            "Tap Event, pick it, and tap Noor."
        ),
        "E01",
        (NOOR,),
    ),
    Cue(
        Impact(),
        N_(
            "The line shows what each comrade would take, and Marta would die. "
            "Nobody else plays, so tap Impact."
        ),
    ),
    Cue(
        Announce(),
        N_(
            "Marta is out and the Kommissar has advanced, so the players move their cards to "
            "match. Pick the next Assault, or let the app draw it."
        ),
    ),
)
LAST_WORDS = N_(
    "That is a whole round. Undo takes back any mistake, and the Menu leads to a new game."
)
