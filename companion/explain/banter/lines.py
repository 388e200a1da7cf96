"""The bots' lines. Each must fit a small speech bubble, so it has 40 letters at most."""

from enum import Enum, auto

from companion.deck.model import Character
from companion.locale import N_


class Occasion(Enum):
    """What has just happened to the speaker."""

    SHOVED = auto()
    HIT = auto()
    DODGED = auto()
    KILLED = auto()
    """They are to blame for somebody else's death."""
    DYING = auto()
    WINNING = auto()


_Voice = dict[Occasion, tuple[str, ...]]

VOICES: dict[str, _Voice] = {
    "The Cook": {
        Occasion.SHOVED: (N_("Mind the soup!"), N_("Stir me once more. I dare you.")),
        Occasion.HIT: (N_("Lightly seared, that's all."), N_("That needed more salt.")),
        Occasion.DODGED: (N_("Out of the frying pan!"), N_("Send that back to the kitchen.")),
        Occasion.KILLED: (N_("Good news: there's stew tonight."), N_("One less for dinner.")),
        Occasion.DYING: (N_("I'm done. Well done."), N_("Somebody turn off the oven…")),
        Occasion.WINNING: (N_("Table for one, at last."), N_("All the rations, and all mine.")),
    },
    "The Poet": {
        Occasion.SHOVED: (N_("You've ruined my metre!"), N_("I am moved. Not in a good way.")),
        Occasion.HIT: (N_("What rhymes with “ouch”?"), N_("Everyone's a critic.")),
        Occasion.DODGED: (N_("Death called. I was out."), N_("Missed, like my genius.")),
        Occasion.KILLED: (N_("I had the elegy ready."), N_("I've cut a weak line.")),
        Occasion.DYING: (N_("Now my books will sell!"), N_("Wait, I have better last words…")),
        Occasion.WINNING: (
            N_("And nobody left to read it to."),
            N_("The pen was mightier. Who knew?"),
        ),
    },
    "The Miner": {
        Occasion.SHOVED: (N_("Oi! Dig your own hole."), N_("I'm not a coal cart!")),
        Occasion.HIT: (N_("Ha! I've had whole roofs on me."), N_("Is the canary all right?")),
        Occasion.DODGED: (N_("The canary warned me."), N_("Call that a blast?")),
        Occasion.KILLED: (
            N_("Six feet? I'll have it dug by tea."),
            N_("Fire in the hole! Oh. Too late."),
        ),
        Occasion.DYING: (N_("Back underground, then."), N_("Somebody feed the canary…")),
        Occasion.WINNING: (N_("Best day off I've ever had!"), N_("The canary and I thank you.")),
    },
    "The Tailor": {
        Occasion.SHOVED: (N_("You are creasing me."), N_("Hands off. That is cashmere.")),
        Occasion.HIT: (N_("I did not order a buttonhole."), N_("Red is not my colour.")),
        Occasion.DODGED: (N_("Missed by a quarter inch."), N_("Not a thread out of place.")),
        Occasion.KILLED: (N_("Pine suits you, I find."), N_("Just a small alteration.")),
        Occasion.DYING: (N_("Not in this jacket…"), N_("I appear to be unravelling.")),
        Occasion.WINNING: (N_("Victory. Made to measure."), N_("Survival is always in fashion.")),
    },
    "The Clerk": {
        Occasion.SHOVED: (N_("There is a queue, you know."), N_("I never signed this transfer.")),
        Occasion.HIT: (N_("I shall complain. In triplicate."), N_("Received and stamped. Ow.")),
        Occasion.DODGED: (N_("This window is closed."), N_("Not my department.")),
        Occasion.KILLED: (N_("Filed under “former”."), N_("Next, please!")),
        Occasion.DYING: (N_("This must be a typing error…"), N_("But I retire on Friday…")),
        Occasion.WINNING: (N_("Survival approved. By me."), N_("Oh no. Think of the paperwork.")),
    },
    "The Farmhand": {
        Occasion.SHOVED: (
            N_("The cow at least says moo first."),
            N_("Oh. Are we going somewhere?"),
        ),
        Occasion.HIT: (N_("Big horseflies round here."), N_("The mule kicks harder.")),
        Occasion.DODGED: (N_("I thought I saw a turnip."), N_("Was that thunder?")),
        Occasion.KILLED: (N_("Oops. Good for the soil, though."), N_("Why are they lying down?")),
        Occasion.DYING: (N_("Should have sent the horse…"), N_("Tell the pig I loved her…")),
        Occasion.WINNING: (N_("Where did everybody go?"), N_("Home in time for milking!")),
    },
    "The Courier": {
        Occasion.SHOVED: (N_("Fragile! This way up!"), N_("This isn't my route!")),
        Occasion.HIT: (N_("I'm not signing for that."), N_("Don't shoot the messenger!")),
        Occasion.DODGED: (N_("Not known at this address."), N_("Sorry you missed me!")),
        Occasion.KILLED: (N_("Special delivery!"), N_("Forwarded to the next world.")),
        Occasion.DYING: (N_("Return… to sender…"), N_("I don't even work here…")),
        Occasion.WINNING: (N_("Now will somebody sign for this?"), N_("First class, as always.")),
    },
    "The Barber": {
        Occasion.SHOVED: (N_("Never jog a woman with a razor."), N_("I'll remember that neck.")),
        Occasion.HIT: (N_("Just a nick."), N_("I said a little off the top!")),
        Occasion.DODGED: (N_("Now that's a close shave."), N_("Not a hair harmed.")),
        Occasion.KILLED: (N_("Oh dear. Too short?"), N_("No charge for that one.")),
        Occasion.DYING: (N_("Hair today, gone tomorrow…"), N_("Sweep up after me…")),
        Occasion.WINNING: (N_("A cut above the rest."), N_("Who's next? Nobody? Lovely.")),
    },
    "The Bugler": {
        Occasion.SHOVED: (N_("I GIVE THE MARCHING ORDERS!"), N_("I nearly swallowed the bugle!")),
        Occasion.HIT: (N_("That was a bit sharp!"), N_("A new hole! A new note!")),
        Occasion.DODGED: (N_("WHAT? DID SOMETHING GO OFF?"), N_("That one fell flat.")),
        Occasion.KILLED: (
            N_("I'd play the Last Post if I knew it."),
            N_("I meant “charge” in a nice way."),
        ),
        Occasion.DYING: (N_("Toot… toot… pfff."), N_("Ah. So that's the retreat.")),
        Occasion.WINNING: (N_("Time for my solo!"), N_("Encore? I hear no objections!")),
    },
    "The Sexton": {
        Occasion.SHOVED: (
            N_("No pushing. There's room for all."),
            N_("I have a plot in mind for you."),
        ),
        Occasion.HIT: (N_("Not me. I'm staff."), N_("One foot in. Only one.")),
        Occasion.DODGED: (N_("I don't take work home."), N_("That bell tolls for somebody else.")),
        Occasion.KILLED: (N_("Thank you for your custom."), N_("Oak or pine?")),
        Occasion.DYING: (N_("And who's going to dig mine?"), N_("At least I get a discount…")),
        Occasion.WINNING: (N_("Fully booked!"), N_("Quiet company. The best kind.")),
    },
}
"""By the English title of each of our characters."""
GENERAL: _Voice = {
    Occasion.SHOVED: (
        N_("Hands off, comrade!"),
        N_("I was standing there!"),
        N_("I did not volunteer for this."),
        N_("Is this what they call solidarity?"),
    ),
    Occasion.HIT: (
        N_("That wasn't in the brochure."),
        N_("I was using that leg."),
        N_("Morale remains excellent. Ow."),
        N_("Could we share these more equally?"),
    ),
    Occasion.DODGED: (
        N_("A purely tactical cower."),
        N_("After you. I insist."),
        N_("I'll watch this one from here."),
        N_("Was that meant for me?"),
    ),
    Occasion.KILLED: (
        N_("Your sacrifice is noted."),
        N_("Can I have your boots?"),
        N_("It was like that when I got here."),
        N_("Somebody had to be a hero."),
    ),
    Occasion.DYING: (
        N_("Tell them I was pushed…"),
        N_("Does this count as leave?"),
        N_("I'd have preferred the medal…"),
        N_("Go on without me. Oh, you have."),
    ),
    Occasion.WINNING: (
        N_("It was a team effort."),
        N_("I'll miss them. Briefly."),
        N_("All according to the plan."),
        N_("So I'm the whole army now?"),
    ),
}


def lines_of(character: Character, occasion: Occasion) -> tuple[str, ...]:
    """In English. A maker's own character has the general lines."""
    return VOICES.get(character.line.title, GENERAL)[occasion]
