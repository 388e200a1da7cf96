"""How people ask for a rule, where that differs from the rule's own words.

The keys are a reason's code, or a chapter's key for its main passage. A phrase fits a query that
has all its words, in any form and order. A catalogue gives the phrases of its own language.
"""

from companion.locale import N_

ASKED = {
    "idea": N_(
        "help, rules, how to play, how do you play, how do we play, how do I play, overview, goal, "
        "aim of the"
        "game, basics, how many players"
    ),
    "box": N_("components, contents, box, how many cards are there, pieces, what do I need"),
    "setup": N_(
        "how many cards start, setup, set up, start, begin, prepare, deal, draft, starting HP, how "
        "much HP, how many HP,"
        "how much health, how many lives, who goes first, first player, who starts, choose "
        "character, pick character"
    ),
    "layout": N_("layout, lay out, table look, picture, where do cards go"),
    "round": N_(
        "damage, face down, turn, turn order, round, phases, sequence, order of play, impact, how "
        "many cards"
        "play"
    ),
    "movement": N_("move, movement"),
    "assaults": N_("assault, incoming, attack, how many targets"),
    "actions": N_("manoeuvre, ability, action card"),
    "sample": N_("example, sample round"),
    "options": N_("options, variants, house rules, shorter game, longer game"),
    "ghosts": N_("ghost, haunt, haunted, dead players, sit out, nothing to do"),
    "short_march": N_("short game, quick game, faster game, half HP"),
    "cards": N_("symbols, icons, corner number, card code"),
    "victory": N_("win, winner, victory, game end, game over, last one alive, last standing"),
    "push": N_("push, shove"),
    "swap": N_("swap"),
    "death": N_(
        "die, dead, kill, eliminated, 0 HP, zero HP, no HP, out of HP, Kommissar advance, when "
        "Kommissar move"
    ),
    "equipment": N_("durability, equipment break, uses, gear, item"),
    "face_down_event": N_("event, event face down, when play event, out of turn, instant"),
    "reveal": N_("reveal order, who reveals, flip, initiative"),
    "pass": N_("refill, draw, how many cards draw, draw cards, when draw, end of turn, next round"),
    "ends_of_the_line": N_(
        "blocked, edge, off the line, past the front, past Kommissar, behind Kommissar, forward "
        "from first, cannot move, can't move, swap Kommissar"
    ),
    "reach_of_a_push": N_("how far push, how many push, push several, push two, chain"),
    "one_gap": N_("gap, empty position, empty space, two gaps"),
    "targets_stay_put": N_("target, target follow, target move, dodge"),
    "start_of_a_shot": N_("miss, shot gap, shot empty, over gap"),
    "valid_comrade": N_("cannot be hit, can't be hit, unhittable, immune, invulnerable"),
    "blasts": N_(
        "two targets, hit twice, add up, stack, blast empty, explosion empty, explosion gap, blast "
        "gap"
    ),
    "linear": N_("arrow, shot"),
    "explosive": N_("explosion, bomb, splash, area"),
    "the_kommissar": N_(
        "Kommissar, kill Kommissar, Kommissar die, Kommissar damage, hit Kommissar, push Kommissar"
    ),
    "all_at_once": N_(
        "two die, both die, several die, die together, die same time, simultaneous death"
    ),
    "early_death": N_(
        "dead play, die before, dead card, die during, dead still play, killed before"
    ),
    "nobody_left": N_(
        "tie, tiebreak, tie break, is it a draw, everyone dies, all die, all dead, last two die, "
        "last two die same time, last two die together, no survivors"
    ),
    "seats_not_positions": N_("clockwise, seating, initiative dies, initiative dead, skip dead"),
    "healing": N_(
        "heal, cure, regain, recover, maximum HP, max HP, max health, above starting HP, more than "
        "starting HP, overheal"
    ),
    "empty_deck": N_("reshuffle, deck runs out, out of cards, deck empty, no cards in deck"),
    "armour": N_("shield, reduce damage, less damage, protection, armour stack"),
    "neighbours": N_("adjacent, next to, neighbour gap"),
    "triggers": N_("optional, when hit, when pushed, have to use, must use, reaction"),
    "coming_and_going": N_("join, late, leave, quit, go home, new player, drop out"),
    "one_at_a_time": N_(
        "timing, same time, simultaneous, respond, response, interrupt, counter, priority, two "
        "events, which event first"
    ),
    "passing": N_("pass, pass turn"),
    "no_half_measures": N_(
        "skip card, move less, move fewer, stop early, shorter move, full distance, whole "
        "distance, have to"
        "move, must move, refuse"
    ),
    "hands": N_(
        "hand limit, hand size, cards in hand, how many cards hand, how many cards hold, too many "
        "cards, more than five, empty hand, no cards, discard"
    ),
    "ties": N_(
        "tied, most HP, least HP, same HP, tie most HP, tie least HP, equal, weakest, strongest"
    ),
    "stronger_blasts": N_(
        "more damage blast, extra damage, bonus damage, increase damage, side damage, weaker"
    ),
}
