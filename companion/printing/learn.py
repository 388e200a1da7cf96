"""What the sheet that teaches the game says. It names no sources: the rulebook does that."""

from companion.deck.model import Deck, Kind
from companion.explain.manual.book import hp_grid
from companion.explain.manual.box import most_players
from companion.explain.manual.reminders import move_in_brief
from companion.explain.story.frames import cells
from companion.locale import Translator
from companion.printing.design import Designer
from companion.printing.line_diagrams import (
    assault_diagram,
    death_diagram,
    move_diagram,
    portraits,
    sample_round,
)
from companion.rules.effects.vocabulary import ACTION_KINDS
from companion.rules.formats.notation import parse_line
from companion.rules.play.ruling import bare_table
from printables.drawing.papers import DEFAULT_PAPER, PAPERS, USUAL_MARGINS, Margins
from printables.drawing.tiles import Inks
from printables.pages.learn_sheet import LearnSheet, Opening, Panel, Panels, Steps, learn_sheet_pdf

_LINE = "Ada Lev _ Gio"


def _opening(tr: Translator) -> Opening:
    idea = tr(
        "You are conscripts, marching in one line with the **Kommissar** behind you. Each round "
        "you see where an attack will land, and you all play a card to put somebody else there. "
        "**The last one alive wins.**"
    )
    line = portraits(cells(bare_table(*parse_line(_LINE))))
    labels = tuple(
        {"gap": tr("{n}: empty", n=n), "kommissar": tr("Kommissar")}.get(tile.role, str(n))
        for n, tile in enumerate(line, 1)
    )
    labels = (tr("Position {n}", n=1), *labels[1:])
    ways = (tr("Forward"), tr("Back"))
    return Opening("Front Line", tr("Learn to play"), idea, line, labels, ways)


def _setting_up(deck: Deck, tr: Translator, tablet: bool) -> Steps:
    def count(*kinds: Kind) -> int:
        return sum(card.count for card in deck.cards if card.kind in kinds)

    with_tablet = (
        tr(
            "Draw an ability card each: it names your **comrade**. On the tablet, start a **New "
            "game** with this deck, and seat everybody with their comrade."
        ),
        tr(
            "The tablet keeps the line, your health points (**HP**) and the targets. Behind you "
            "come **one empty position** and then the Kommissar."
        ),
    )
    with_cards = (
        tr(
            "Set the Kommissar aside and draw a **line card** each: that is your **comrade**. Lay "
            "your comrade's ability card on a health card, so that its arrow points at your "
            "starting health points (**HP**), from the table below."
        ),
        tr(
            "One player lays your line cards in a row, in any order. Behind them come **one empty "
            "position** and then the Kommissar."
        ),
    )
    items = (
        *(with_tablet if tablet else with_cards),
        tr("The comrade on position 1, the front, takes the **Initiative**."),
        tr(
            "Shuffle two decks: **Assaults** ({assaults}) and **action cards** ({actions}).",
            assaults=count(Kind.ASSAULT),
            actions=count(*ACTION_KINDS),
        ),
        tr(
            "Take five action cards each, in secret. Keep one and pass the rest left. Repeat with "
            "the cards that you are passed, until you have five."
        ),
    )
    return Steps(tr("Setting up"), "cards", items, hp_grid(tr, most_players(deck)).rows)


def _round(tr: Translator, tablet: bool) -> Steps:
    with_tablet = tr(
        "**Assault.** The Initiative holder turns up an Assault. Pick it on the tablet, which "
        "shows its **targets**."
    )
    with_cards = tr(
        "**Assault.** The Initiative holder turns up an Assault, and lays a **target** card "
        "under each position that it names."
    )
    items = (
        with_tablet if tablet else with_cards,
        tr("**Choose.** Everyone lays one action card face down."),
        tr(
            "**Reveal.** Turn up and play your cards one by one: the Initiative holder first, then "
            "clockwise round the table."
        ),
        tr(
            "**Impact.** After a last chance to use events, equipment and abilities, the Assault "
            "hits: 1 damage costs 1 HP. Discard it."
        ),
        tr("**Refill.** Draw until you hold five cards. If a deck runs out, shuffle its discards."),
        tr("**Pass.** The Initiative goes clockwise to the next living player."),
    )
    closing = tr("Repeat until one is left. If the last die together, it is a draw.")
    return Steps(tr("A round"), "sync", items, closing=closing)


def _cards(deck: Deck, tr: Translator) -> Panels:
    texts = {
        Kind.MANOEUVRE: tr(
            "**Manoeuvre.** When you reveal it, you must do all that it says. Then discard it."
        ),
        Kind.EQUIPMENT: tr(
            "**Equipment.** It stays once revealed. Use it when it says: each use costs 1 "
            "durability. At 0, discard it."
        ),
        Kind.EVENT: tr(
            "**Event.** An extra play from your hand, at any moment. Laid face down, it does "
            "nothing."
        ),
        Kind.ABILITY: tr(
            "**Ability.** It is yours for the whole game. You may use it when its card says."
        ),
    }
    colour = Designer(deck, tr).colour
    panels = [
        Panel(text, colour=colour(kind)) for kind, text in texts.items() if deck.of_kind(kind)
    ]
    note = tr(
        "“Lose 1 HP” happens at once, but damage waits for the Impact. Nobody heals above their "
        "starting HP. Your **neighbours** are on the two positions next to yours."
    )
    return Panels(tr("Your cards"), "lightning-bolt", note, tuple(panels))


def _movement(tr: Translator) -> Panels:
    moves = ("Lev back 1", "Ada back 1", "Lev forward 1", "Gio back 1")
    diagrams = (move_diagram(_LINE, move) for move in moves)
    note = tr(
        "Whoever is moved (in the thick frame) goes **one position at a time**, and checks these "
        "four cases each time. A card that says “change places” or “jump” pushes nobody."
    )
    panels = tuple(Panel(move_in_brief(kind, tr), rows) for kind, rows in diagrams)
    return Panels(tr("Movement"), "shoe-print", note, panels)


def _assaults(tr: Translator) -> Panels:
    panels = (
        Panel(
            tr(
                "**Linear.** It starts on the target's own position, follows the arrow, and hits "
                "only the first comrade. It misses if it meets nobody."
            ),
            assault_diagram("Ada _ Lev Gio", "linear 2 back 2"),
        ),
        Panel(
            tr(
                "**Explosive.** The higher damage hits the target's position. The lower hits each "
                "side, even if the target's position is empty."
            ),
            assault_diagram("Ada Lev Gio _", "explosive 2 3 1"),
        ),
        Panel(
            tr(
                "**Special.** Do what the card says. This one hits only position 2. The Kommissar "
                "is no comrade, and nothing ever hurts him."
            ),
            assault_diagram(_LINE, "special 2 3"),
        ),
    )
    note = tr(
        "**Targets stay put** when comrades move, and their damage adds up. "
        "Count the empty position too. If “the middle” is two positions, use the front one."
    )
    return Panels(tr("Assaults"), "bomb", note, panels)


def _death(tr: Translator) -> Panels:
    text = tr(
        "At 0 HP, leave the line. Then, for each death, the Kommissar moves forward 1, pushing "
        "anyone in his way."
    )
    return Panels(tr("Death"), "skull", "", (Panel(text, death_diagram("_ Ada Lev Gio", "Lev")),))


def _example(tr: Translator) -> Panels:
    moves = ("Ada forward 1", "Lev back 2", "Gio back 1")
    steps = sample_round("Lev Ada Gio _", (1, 3, 6), "explosive 2 3 1", moves, tr)
    note = tr("Ada has the Initiative, and then come Lev and Gio. The numbers on top are HP.")
    panels = tuple(Panel(text, (row,)) for text, row in steps)
    return Panels(tr("A round, played out"), "play", note, panels, named=True)


def learn_sheet(deck: Deck, tr: Translator, tablet: bool = False) -> LearnSheet:
    """The sheet's words and diagrams, with this deck's counts. A `tablet` keeps the line."""
    cards = _cards(deck, tr)
    bands: tuple[tuple[Steps | Panels, ...], ...] = (
        (_setting_up(deck, tr, tablet), _round(tr, tablet)),
        *([(cards,)] if cards.panels else []),
        (_movement(tr),),
        (_assaults(tr), _death(tr)),
        (_example(tr),),
    )
    foot = tr("Unofficial rules for Front Line No Komrades, a game by Anvil 8 Games")
    return LearnSheet(_opening(tr), bands, foot)


def learn_pdf(
    deck: Deck,
    tr: Translator,
    paper: str = DEFAULT_PAPER,
    low_ink: bool = False,
    margins: Margins = USUAL_MARGINS,
    tablet: bool = False,
) -> bytes:
    """The sheet from which a table can start playing."""
    sheet = learn_sheet(deck, tr, tablet)
    return learn_sheet_pdf(sheet, PAPERS[paper].size, margins, Inks(low_ink), tr.language)
