"""Every rule that a ruling can cite. The printed rules and the search quote these same words."""

from enum import StrEnum
from typing import NamedTuple

from companion.locale import N_, Translator


class Authority(StrEnum):
    RULEBOOK = "rulebook"
    READING = "reading"
    VARIANT = "variant"


class Reason(NamedTuple):
    """A rule. Its texts are English templates: translate them where they are shown."""

    code: str
    source: Authority
    name: str
    text: str


REASONS: list[Reason] = []


def _rulebook(code: str, name: str, text: str) -> Reason:
    REASONS.append(Reason(code, Authority.RULEBOOK, name, text))
    return REASONS[-1]


def _reading(code: str, name: str, text: str) -> Reason:
    REASONS.append(Reason(code, Authority.READING, name, text))
    return REASONS[-1]


def _variant(code: str, name: str, text: str) -> Reason:
    REASONS.append(Reason(code, Authority.VARIANT, name, text))
    return REASONS[-1]


def source_name(source: Authority, tr: Translator) -> str:
    if source is Authority.VARIANT:
        return tr("Our variant")
    return tr("Rulebook") if source is Authority.RULEBOOK else tr("Our reading")


def cite(reason: Reason, tr: Translator) -> str:
    """`Rulebook: push`."""
    return f"{source_name(reason.source, tr)}: {tr(reason.name)}"


STEP = _rulebook(
    "step",
    N_("step"),
    N_("A move goes one position at a time. If the next position is empty, the mover takes it."),
)
PUSH = _rulebook(
    "push",
    N_("push"),
    N_(
        "If someone holds the next position and the empty one lies further that way, the mover "
        "and those in the way all shift by one."
    ),
)
SWAP = _rulebook(
    "swap",
    N_("swap"),
    N_(
        "If someone holds the next position and no empty one lies further that way, the two "
        "trade places."
    ),
)
LINEAR = _rulebook(
    "linear",
    N_("linear Assault"),
    N_("It sets off from the target, follows the arrow, and stops at the first valid comrade."),
)
EXPLOSIVE = _rulebook(
    "explosive",
    N_("explosive Assault"),
    N_("The higher damage lands on the target's position, and the lower on the two beside it."),
)
SPECIAL = _rulebook(
    "special",
    N_("special Assault"),
    N_("It does what its card says. An Assault of any type may add further effects."),
)
DEATH = _rulebook(
    "death",
    N_("death"),
    N_(
        "With no HP left, a comrade leaves the line. The Kommissar then moves forward 1 like "
        "anyone else, pushing those in his way."
    ),
)
VICTORY = _rulebook("victory", N_("winning"), N_("Whoever outlives all the others wins."))
REVEAL = _rulebook(
    "reveal",
    N_("reveal"),
    N_(
        "Cards turn over one by one, clockwise, starting with the Initiative holder. A manoeuvre "
        "happens at once, and equipment enters play."
    ),
)
FACE_DOWN_EVENT = _rulebook(
    "face_down_event",
    N_("events"),
    N_("An event is played from the hand, at any moment. Laid face down, it is simply discarded."),
)
EQUIPMENT = _rulebook(
    "equipment",
    N_("equipment"),
    N_(
        "Equipment in play works at any moment, unless its card says when. A use spends 1 "
        "durability, and with none left the card is discarded."
    ),
)
PASS = _rulebook(
    "pass",
    N_("end of the round"),
    N_("Players refill their hands to five cards, and the Initiative passes clockwise."),
)

GHOSTS = _variant(
    "ghosts",
    N_("Ghosts"),
    N_(
        "In each round after your death, once the Assault is shown, put your line card by any "
        "position. All ghosts do so at once, before the living choose. After the Assault's damage, "
        "whoever stands by the most ghosts loses 2 HP, but never their last. A tie goes to the "
        "position nearest the front. A ghost cannot win."
    ),
)
SHORT_MARCH = _variant(
    "short_march",
    N_("Short march"),
    N_(
        "Halve the starting HP, and any that an ability adds, rounding up. In round 1 nobody can "
        "lose their last HP."
    ),
)

ENDS = _reading(
    "ends_of_the_line",
    N_("ends of the line"),
    N_(
        "There is no way forward from position 1 and no way back through the Kommissar. Such a "
        "step is blocked, and the move ends there."
    ),
)
REACH = _reading(
    "reach_of_a_push",
    N_("reach of a push"),
    N_("A push stops at the empty position. Anyone beyond it stays put."),
)
ONE_GAP = _reading(
    "one_gap",
    N_("one gap"),
    N_(
        "The line always has exactly one empty position. The Kommissar's advance closes the "
        "hindmost hole, so he never swaps."
    ),
)
TARGETS_STAY = _reading(
    "targets_stay_put",
    N_("targets stay put"),
    N_(
        "A target belongs to its position, whoever comes or goes. Even with the Kommissar on it "
        "or past it, a forward shot flies into the line and a blast catches the position beside it."
    ),
)
SHOT_START = _reading(
    "start_of_a_shot",
    N_("start of a shot"),
    N_(
        "A shot's first stop is the target's own position. It crosses the empty position, and is "
        "wasted if it runs off the line."
    ),
)
VALID = _reading(
    "valid_comrade",
    N_("valid comrade"),
    N_(
        "Any living comrade can be hit, unless a card says that they cannot: then a shot carries "
        "on past them. Armour softens a shot, which still ends there."
    ),
)
BLASTS = _reading(
    "blasts",
    N_("blasts"),
    N_(
        "A blast on the empty position still hurts both sides. Each target strikes on its own, "
        "and a comrade takes the sum."
    ),
)
KOMMISSAR = _reading(
    "the_kommissar",
    N_("the Kommissar"),
    N_("Nothing hurts him, and only a card that names him can move him."),
)
ALL_AT_ONCE = _reading(
    "all_at_once",
    N_("all at once"),
    N_(
        "Work out all of an Assault's damage before anyone leaves. Then remove the dead together, "
        "and advance the Kommissar once for each."
    ),
)
LAST_CHANCE = _reading(
    "last_chance",
    N_("last chance"),
    N_("After the last reveal and before the damage, events and equipment may still be used."),
)
EARLY_DEATH = _reading(
    "early_death",
    N_("early death"),
    N_(
        "Whoever dies before Impact is out at once. Their face-down card is discarded, and so is "
        "the rest of a card that they were playing. With one comrade left, the game stops there."
    ),
)
NOBODY_LEFT = _reading(
    "nobody_left",
    N_("nobody left"),
    N_(
        "When the last comrades fall together, it is a draw among them. A table may agree instead "
        "that the one who had the most HP wins."
    ),
)
SEATS = _reading(
    "seats_not_positions",
    N_("seats, not positions"),
    N_(
        "Reveals and the Initiative go by the chairs round the table, never by the line, and skip "
        "the dead. The Initiative passes once a round, even from a dead holder. If its holder is "
        "out before the Assault, the next player takes that round as their own turn with it."
    ),
)
HEALING = _reading(
    "healing", N_("healing"), N_("Healing stops at the HP that a comrade started with.")
)
EMPTY_DECK = _reading(
    "empty_deck",
    N_("empty deck"),
    N_("When a deck runs out, shuffle its discards to make a new one."),
)
ONE_AT_A_TIME = _reading(
    "one_at_a_time",
    N_("one at a time"),
    N_(
        "Finish an event, an ability or a use of equipment before anyone reacts to it, unless a "
        "card says that it answers another. If two are played together, go clockwise from the "
        "Initiative holder: the quicker hand gains nothing."
    ),
)
PASSING = _reading(
    "passing",
    N_("passing"),
    N_(
        "At the last chance, each player in turn acts or passes, clockwise from the Initiative "
        "holder. Impact comes once everybody has passed in a row."
    ),
)
NO_HALF_MEASURES = _reading(
    "no_half_measures",
    N_("no half measures"),
    N_(
        "Once a manoeuvre is revealed, all of it must be done. A move may stop short only where "
        "it is blocked, or if its card says “up to”."
    ),
)
HANDS = _reading(
    "hands",
    N_("hands"),
    N_(
        "You may hold any number of cards, but with five or more you draw none at the refill. "
        "When you must discard, you choose which. With no cards in hand, you lay none."
    ),
)
TIES = _reading(
    "ties",
    N_("ties"),
    N_("If several comrades share “the most HP” or “the least HP”, the card means them all."),
)
STRONGER_BLASTS = _reading(
    "stronger_blasts",
    N_("stronger blasts"),
    N_("A card that raises or lowers a blast's damage changes it at the centre and on both sides."),
)
NEIGHBOURS = _reading(
    "neighbours",
    N_("neighbours"),
    N_("Your neighbours stand on the two positions next to yours. The empty position parts them."),
)
CHANGING_PLACES = _reading(
    "changing_places",
    N_("changing places"),
    N_("Changing places and jumping to the empty position are not moves: nobody is pushed."),
)
ARMOUR = _reading(
    "armour",
    N_("armour"),
    N_(
        "More or less damage applies once, to the total that a comrade takes at Impact. HP that a "
        "card makes you lose is not affected."
    ),
)
SYMBOLS = _reading(
    "target_symbols",
    N_("target symbols"),
    N_(
        "Count the empty position too. A count that runs off the line stops at its end, and of "
        "two middle positions the front one is the middle."
    ),
)
TAKING_INITIATIVE = _reading(
    "taking_the_initiative",
    N_("taking the Initiative"),
    N_("This round's reveals keep their order. At its end the Initiative passes on as usual."),
)
TRIGGERS = _reading(
    "triggers",
    N_("triggers"),
    N_(
        "A “when” is an offer, never a duty. It lapses at the next reveal or Impact. “About to be "
        "hit” comes once a round, at the last chance. Only a comrade's push counts as being pushed."
    ),
)
AS_FAR_AS_POSSIBLE = _reading(
    "as_far_as_possible",
    N_("as far as possible"),
    N_("Do a card's parts in order. Skip a part that has nobody and nothing to act on."),
)
COMING_AND_GOING = _reading(
    "coming_and_going",
    N_("coming and going"),
    N_(
        "Whoever leaves the game leaves the line like the dead, but is nobody's kill and fires no "
        "trigger. A latecomer joins between rounds, next to the Kommissar, with the HP of the "
        "weakest comrade."
    ),
)

# Only some decks need these: `words.readings_for` says which.
OLDEST_PIECE = _reading(
    "oldest_piece",
    N_("the oldest equipment"),
    N_(
        "When an Assault breaks or repairs one piece of a comrade's equipment, it is the piece "
        "that has been in play the longest."
    ),
)
STEALING = _reading(
    "stealing",
    N_("stealing"),
    N_(
        "The thief picks the piece. It keeps its durability, and a use that is spent for the round "
        "or the game stays spent."
    ),
)
ANSWERS = _reading(
    "answers",
    N_("answers"),
    N_(
        "Before an event happens, the others may answer it, clockwise from its player. Only the "
        "first answer counts, and nobody answers that. Unless it is stopped, the event follows."
    ),
)
UP_TO = _reading(
    "up_to",
    N_("up to"),
    N_("Pick a distance from 1 to the card's number, and then move as usual."),
)
EITHER_OR = _reading(
    "either_or",
    N_("either/or"),
    N_(
        "Exactly one side happens. You cannot pick one that has nobody and nothing to act on, but "
        "you may always pick discarding."
    ),
)
CONDITIONS = _reading(
    "conditions",
    N_("conditions"),
    N_(
        "An “if” or “unless” governs one sentence, and is judged when you reach it. A tie counts "
        "as the most or the least. Wounded means below the starting HP."
    ),
)
PIERCING = _reading(
    "piercing_shots",
    N_("piercing shots"),
    N_(
        "It flies like a linear Assault, but goes on with 1 less damage after each comrade whom it "
        "hits, until none is left. Armour does not slow it."
    ),
)
ROUND_START = _reading(
    "start_of_a_round",
    N_("start of a round"),
    N_(
        "A round starts after the refill and before the Assault is drawn. Clockwise from the "
        "Initiative holder, each card that says so may be used once."
    ),
)
REVERSING = _reading(
    "reversing_the_line",
    N_("reversing the line"),
    N_(
        "The first position trades with the last, and so on, the empty one included. Nobody is "
        "pushed. The Kommissar and the targets stay where they are."
    ),
)
VICTIMS_CHOICE = _reading(
    "the_victims_choice",
    N_("the victim's choice"),
    N_(
        "Whoever “must choose” makes every choice in the rest of that sentence, which is said to "
        "them. “Another comrade” and “a neighbour” still count from the card's player."
    ),
)
