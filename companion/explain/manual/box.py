"""The game's cards: how many there are of each kind, and where they lie on the table."""

from typing import NamedTuple

from companion.deck.model import Deck, Kind
from companion.locale import Translator
from companion.rules.table.setup import MAX_PLAYERS, MIN_PLAYERS
from printables.drawing import palette

CAST = {
    "Ada": "portrait-poet",
    "Lev": "portrait-cook",
    "Gio": "portrait-tailor",
    "Mia": "portrait-miner",
}
"""The players in the manual's examples, with their portraits."""


class Laid(NamedTuple):
    """A card in a `Layout`, placed by its top left corner."""

    x: float
    y: float
    colour: str
    """Empty for a position that holds no card."""
    icon: str = ""
    label: str = ""
    number: int = 0
    """Of its line in the legend."""


class Layout(NamedTuple):
    """The table from above, with a numbered legend. Later cards lie on earlier ones."""

    cards: tuple[Laid, ...]
    items: tuple[str, ...]
    size: tuple[float, float] = (100, 81)
    card_size: tuple[float, float] = (11, 15)


def most_players(deck: Deck) -> int:
    """One for each character. A deck with too few for a game is played with another's."""
    characters = len(deck.characters)
    return min(characters, MAX_PLAYERS) if characters >= MIN_PLAYERS else MAX_PLAYERS


def components(deck: Deck, tr: Translator) -> tuple[str, ...]:
    """A line for each kind of card that the deck has."""
    kinds = {
        Kind.LINE: tr("**Line cards:** one for each character, and one for the Kommissar."),
        Kind.ABILITY: tr("**Ability cards:** each character's own power."),
        Kind.HEALTH: tr("**Health cards:** the scale on which you mark your HP."),
        Kind.INITIATIVE: tr("**Initiative card:** shows who goes first."),
        Kind.TARGET: tr("**Target cards:** show where the Assault will land."),
        Kind.ASSAULT: tr("**Assaults:** the attacks, one for each round."),
        Kind.MANOEUVRE: tr("**Manoeuvres:** action cards that work when revealed."),
        Kind.EQUIPMENT: tr("**Equipment:** action cards that stay in play."),
        Kind.EVENT: tr("**Events:** action cards played straight from the hand."),
    }
    counts = {kind: sum(card.count for card in deck.of_kind(kind)) for kind in kinds}
    return tuple(f"**{counts[kind]} ×** {text}" for kind, text in kinds.items() if counts[kind])


def layout(tr: Translator) -> Layout:
    """Four players in mid-round, from Ada's chair."""
    red, blue, paper = palette.RED, palette.BLUE, palette.PAPER
    comrades = [
        Laid(11 + 13.4 * index, 23, paper, face, name, 0 if index else 3)
        for index, (name, face) in enumerate(CAST.items())
    ]
    cards = (
        Laid(12, 4.5, red),
        Laid(11, 3.5, red, "cards", number=1),
        Laid(24.4, 3.5, red, "bomb"),
        Laid(65.6, 4.5, blue),
        Laid(64.6, 3.5, blue, "cards", number=2),
        Laid(78, 3.5, "", "delete"),
        Laid(37.8, 41, palette.GOLD, "crosshairs", number=4),
        *comrades,
        Laid(64.6, 23, ""),
        Laid(78, 23, red, "portrait-kommissar"),
        Laid(4, 61.5, palette.GOLD, "flag-variant", number=5),
        Laid(20, 52, red, "heart", number=6),
        Laid(20, 63, paper, "portrait-poet", "Ada"),
        Laid(36, 61.5, palette.GREEN, "shield", number=7),
        Laid(52, 61.5, blue, "run-fast", number=8),
        *(Laid(69 + 5.3 * index, 61.5, blue, number=0 if index else 9) for index in range(3)),
        Laid(85, 61.5, blue, "hand-back-right"),
    )
    legend = (
        tr("The **Assault deck**, and this round's Assault."),
        tr("The **action deck**, and its discards."),
        tr("The **front line**: four comrades, the empty position and the Kommissar."),
        tr("A **target**, here under position 3."),
        tr("The **Initiative**, which Ada holds."),
        tr("Her **ability card**, lying on her **health card**."),
        tr("Her **equipment** in play."),
        tr("The card that she has laid **face down**."),
        tr("Her **hand**. Every player has a place like hers."),
    )
    return Layout(cards, legend)
