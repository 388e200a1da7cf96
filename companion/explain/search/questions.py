"""How people ask for a rule or a card, where that differs from its own words.

A phrase fits a query that has all its words, in any form and order, or words that mean the same.
A catalogue gives the phrases of its own language.
"""

from companion.locale import N_
from companion.rules.effects.vocabulary import Verb

ASKED = {
    "idea": N_(
        "help, rules, how to play, how do you play, how do we play, how do I play, overview, goal, "
        "aim of the game, basics, how many players, which way, direction forward, how many people, "
        "number of players"
    ),
    "box": N_("components, contents, box, how many cards are there, pieces, what do I need"),
    "setup": N_(
        "how many cards start, setup, set up, start, begin, prepare, deal, draft, starting HP, how "
        "much HP, how many HP, how much health, how many lives, who goes first, first player, who "
        "starts, choose character, pick character, start HP, start hand, first hand, start order, "
        "start position, who arranges, who first, HP players"
    ),
    "layout": N_("layout, lay out, table look, picture, where do cards go"),
    "round": N_(
        "turn, turn order, round, phases, sequence, order of play, impact, how many cards play, "
        "round order, round steps, how many cards each round, have to play card, must play card, "
        "skip turn"
    ),
    "movement": N_("move, movement"),
    "assaults": N_("assault, incoming, attack, how many targets"),
    "actions": N_("manoeuvre, ability, action card, ability once, ability again, use ability"),
    "sample": N_("example, sample round"),
    "options": N_("options, variants, house rules, shorter game, longer game"),
    "ghosts": N_(
        "ghost, haunt, haunted, dead players, sit out, nothing to do, dead do anything, after "
        "death, dead bored, come back dead"
    ),
    "short_march": N_(
        "short game, quick game, faster game, half HP, faster, quicker, too long, speed up"
    ),
    "cards": N_("symbols, icons, corner number, card code"),
    "victory": N_(
        "win, winner, victory, game end, game over, last one alive, last standing, who wins, how "
        "win"
    ),
    "push": N_("push, shove, in the way, in my way, occupied, move into, collide"),
    "swap": N_("swap, no room, no gap, nowhere to push"),
    "death": N_(
        "die, dead, kill, eliminated, 0 HP, zero HP, no HP, out of HP, Kommissar advance, when "
        "Kommissar move, run out HP, lose all HP, last HP"
    ),
    "equipment": N_(
        "durability, equipment break, uses, gear, item, how many times equipment, use equipment, "
        "equipment last, equipment run out"
    ),
    "face_down_event": N_(
        "event, event face down, when play event, out of turn, instant, use event, event not turn, "
        "event any time, event laid"
    ),
    "reveal": N_("reveal order, who reveals, initiative, who plays first, turn over cards"),
    "pass": N_(
        "refill, draw, how many cards draw, draw cards, when draw, end of turn, next round, new "
        "cards, more cards, refill hand"
    ),
    "ends_of_the_line": N_(
        "blocked, edge, off the line, past the front, past Kommissar, behind Kommissar, forward "
        "from first, cannot move, can't move, swap Kommissar, front forward, already front, "
        "already last, already first, first position forward, last position back, end of the line, "
        "through Kommissar"
    ),
    "reach_of_a_push": N_(
        "how far push, how many push, push several, push two, chain, push everyone, push whole "
        "line, push past gap"
    ),
    "one_gap": N_(
        "gap, empty position, empty space, two gaps, how many empty, more than one empty"
    ),
    "targets_stay_put": N_(
        "target, target follow, target move, dodge, target stay, target with me, Kommissar on "
        "target"
    ),
    "start_of_a_shot": N_(
        "miss, shot gap, shot empty, over gap, shot start, shot nobody, shot on target, shot own "
        "position"
    ),
    "valid_comrade": N_(
        "cannot be hit, can't be hit, unhittable, immune, invulnerable, armour shot, armour stop "
        "shot, shot past"
    ),
    "blasts": N_(
        "two targets, hit twice, add up, stack, blast empty, explosion empty, explosion gap, blast "
        "gap, two blasts, both blasts, overlap, blast nobody, several targets"
    ),
    "linear": N_(
        "arrow, shot, shot stop, shot continue, shot how far, shot direction, who shot hit"
    ),
    "explosive": N_(
        "explosion, bomb, splash, area, blast radius, blast size, blast wide, blast neighbours"
    ),
    "the_kommissar": N_(
        "Kommissar, kill Kommissar, Kommissar die, Kommissar damage, hit Kommissar, push "
        "Kommissar, card move Kommissar, Kommissar HP, shot Kommissar, blast Kommissar"
    ),
    "all_at_once": N_(
        "two die, both die, several die, die together, die same time, simultaneous death, two die "
        "same time, two die Kommissar, three die, who dies first"
    ),
    "early_death": N_(
        "dead play, die before, dead card, die during, dead still play, killed before, die before "
        "reveal, die face down, die middle round"
    ),
    "nobody_left": N_(
        "tie, tiebreak, tie break, is it a draw, everyone dies, all die, all dead, last two die, "
        "last two die same time, last two die together, no survivors, nobody alive, nobody "
        "survives, all die win, both die win, all die together"
    ),
    "seats_not_positions": N_(
        "clockwise, seating, initiative dies, initiative dead, skip dead, table or line, who next, "
        "whose turn, reveal line order"
    ),
    "healing": N_(
        "heal, cure, regain, recover, maximum HP, max HP, max health, above starting HP, more than "
        "starting HP, overheal, over max HP, heal above, heal start HP, heal full, HP limit, HP "
        "cap"
    ),
    "empty_deck": N_(
        "reshuffle, deck runs out, out of cards, deck empty, no cards in deck, run out cards, run "
        "out Assaults, nothing to draw, no cards to draw, run out draw"
    ),
    "armour": N_(
        "shield, reduce damage, less damage, protection, armour stack, two armour, armour add up, "
        "armour lose HP, armour zero"
    ),
    "neighbours": N_("adjacent, next to, neighbour gap, next to gap, across gap, who neighbour"),
    "triggers": N_(
        "optional, when hit, when pushed, have to use, must use, reaction, forgot, have to use "
        "ability, count as pushed, automatic"
    ),
    "coming_and_going": N_(
        "join, late, leave, quit, go home, new player, drop out, arrive, show up, middle of the "
        "game, already started, has to go, give up"
    ),
    "one_at_a_time": N_(
        "timing, same time, simultaneous, respond, response, interrupt, counter, priority, two "
        "events, which event first, which card goes first, event cancel event, event against "
        "event, event together, event same time, event first, cancel event, react event"
    ),
    "passing": N_("pass, pass turn, after passing, already passed, pass again"),
    "no_half_measures": N_(
        "skip card, move less, move fewer, stop early, shorter move, full distance, whole "
        "distance, have to move, must move, refuse, move whole, move all the way, move part, don't "
        "want move, ignore card"
    ),
    "hands": N_(
        "hand limit, hand size, cards in hand, how many cards hand, how many cards hold, too many "
        "cards, more than five, empty hand, no cards, discard, max cards, hold cards, keep cards, "
        "hand full, choose discard, who discard, no cards left, six cards"
    ),
    "ties": N_(
        "tied, most HP, least HP, same HP, tie most HP, tie least HP, equal, weakest, strongest, "
        "two most HP, two least HP, both most HP, both least HP, equal HP"
    ),
    "stronger_blasts": N_(
        "more damage blast, extra damage, bonus damage, increase damage, side damage, weaker, "
        "extra damage blast, extra damage sides, stronger sides"
    ),
    "step": N_("one position at a time, move jump, one by one"),
    "special": N_("special Assault, other effects"),
    "last_chance": N_("before damage, before impact, last moment, after reveals, too late"),
    "changing_places": N_("swap count push, swap count move, change places, jump gap, teleport"),
    "target_symbols": N_("middle, where target, count positions, place target"),
    "taking_the_initiative": N_("take initiative, steal initiative, initiative change order"),
    "as_far_as_possible": N_("no effect, nothing happens, no valid, part of card, no neighbour"),
    "stealing": N_("steal, stolen durability, steal equipment"),
    "answers": N_("answer event, answer an answer, two answers"),
    "either_or": N_("both options, choose option, do both"),
    "piercing_shots": N_("pierce, shot go through comrades, shot several"),
    "reversing_the_line": N_("reverse, reverse target, flip line"),
}
"""By a reason's code, or by a chapter's key for its main passage."""

DOES = {
    Verb.HEAL: N_("heal, HP back, gain HP, give HP, more HP, extra HP"),
    Verb.ARMOUR: N_("armour, less damage, reduce damage, block damage, armour damage"),
    Verb.UNHITTABLE: N_("armour, armour damage, immune, invulnerable, dodge, avoid damage"),
    Verb.DAMAGE: N_("damage, hurt someone, direct damage, lose HP"),
    Verb.SWAP: N_("swap, swap places, change places"),
    Verb.STEAL: N_("steal, take equipment, take from player"),
    Verb.BREAK: N_("break, break equipment, remove equipment"),
    Verb.CANCEL: N_("cancel, call off"),
    Verb.STOP: N_("cancel event, counter, answer event"),
    Verb.REVERSE: N_("reverse, flip line, turn line around"),
    Verb.STRONGER: N_("stronger, more damage, extra damage"),
    Verb.DRAW: N_("draw, more cards, extra cards"),
}
"""For the cards whose effect has this verb."""

FOR_CARDS = N_(
    "which card, what card, any card, is there a card, is there any card, are there cards, are "
    "there any cards, a card that, card that, card to, card for, is there anything, is there "
    "something, anything that, something that, what can I play, what can I use, what lets, list, "
    "show me, which event, which equipment, which item, which ability, which character, which "
    "manoeuvre, which Assault"
)
"""The openings of a question that asks for cards rather than for a rule."""

CARD = N_("card")
ABOUT_CARDS = N_("card let make play use allow give text effect exactly explain help good special")
"""Words that a question about any card may have, so that they tell no card from another."""
