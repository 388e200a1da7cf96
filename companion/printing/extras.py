"""The words of the tuck box, the mat and the calibration sheet."""

from companion.deck.builtin import builtin_deck
from companion.deck.library import shelf
from companion.deck.model import Deck
from companion.locale import Translator
from companion.printing.design import Designer, cast
from companion.printing.options import PrintError, PrintOptions
from companion.rules.table.setup import MAX_PLAYERS, MIN_PLAYERS
from printables.cards.model import Stock
from printables.drawing.papers import PAPERS
from printables.sheets.calibration import CalibrationWords, calibration_pdf
from printables.sheets.grid import Press
from printables.sheets.mat import MatWords, mat_pdf, places_a_sheet
from printables.sheets.tuckbox import BoxWords, Net, tuck_box_pdf

_POSITIONS = 12  # Ten comrades, the empty position and the Kommissar.
_MINUTES_A_ROUND = 2  # An assumption, which the box states.


def _facts(deck: Deck, tr: Translator) -> tuple[str, str]:
    """The number of players with the playing time, and where that time comes from, if known."""
    most = min(len(deck.characters), MAX_PLAYERS)
    players = tr("{least}–{most} players", least=MIN_PLAYERS, most=most)
    if most <= MIN_PLAYERS:
        players = tr.n("{n} player", "{n} players", most)
    if not (rounds := shelf.simulated_rounds(deck)):
        return players, ""
    low, high = (5 * round(each * _MINUTES_A_ROUND / 5) for each in rounds)
    time = tr("about {low}–{high} minutes", low=low, high=high)
    return f"{players} · {time}", tr(
        "The time assumes {minutes} minutes for each of {low}–{high} simulated rounds.",
        minutes=_MINUTES_A_ROUND,
        low=rounds[0],
        high=rounds[1],
    )


def tuck_box(
    press: Press, net: Net, boxes: int, low_ink: bool, tr: Translator, deck: Deck | None = None
) -> bytes:
    deck = deck or builtin_deck()
    designer = Designer(deck, tr)
    facts, assumption = _facts(deck, tr)
    blurb = (
        deck.style.title,
        tr("Conscripts march in a line, with a Kommissar behind them."),
        tr("See the attack coming. Shove a friend into it. The last one alive wins."),
        "\n".join(designer.credits()),
        assumption,
        tr("An unofficial deck. The original game is by Anvil 8 Games."),
    )
    words = BoxWords(
        designer.cover(pictured=True),
        name=shelf.title(deck.name, tr),
        facts=facts,
        blurb=tuple(filter(None, blurb)),
        author=deck.style.author,
        cast=cast(deck),
        glue=tr("glue here"),
        caption=tr(
            "Cut the solid line, fold the dashed ones. Inside: {width} × {height} × {depth} mm",
            width=f"{net.width:g}",
            height=f"{net.height:g}",
            depth=f"{net.depth:.0f}",
        ),
    )
    return tuck_box_pdf(press, net, boxes, words, low_ink, tr.language)


def mat(press: Press, stock: Stock, tr: Translator) -> bytes:
    if not places_a_sheet(press, stock):
        raise PrintError("A mat for cards of this size does not fit the paper.")

    def caption(number: int, count: int) -> str:
        sheet = tr("Sheet {number} of {count}", number=number, count=count)
        return f"{sheet} · {tr('trim, and tape side by side')}"

    words = MatWords(tr("Front-line mat"), tr("Forward"), tr("Back"), tr("Target"), caption)
    return mat_pdf(press, stock, _POSITIONS, words, tr.language)


def calibration(options: PrintOptions, tr: Translator, landscape: bool = False) -> bytes:
    press = Press(PAPERS[options.paper].size, flip=options.flip)
    long_edge = press.flip == "long"
    words = CalibrationWords(
        title=tr("Calibration sheet"),
        front=tr("Calibration: the margins"),
        back=tr("Calibration: the offset"),
        front_steps=(
            tr("Print on both sides of plain paper at 100%, flipping on the long edge.")
            if long_edge
            else tr("Print on both sides of plain paper at 100%, flipping on the short edge."),
            tr("Measure a ruler below. If it is short, the printer has scaled the page."),
            tr(
                "At each edge, find the lowest number whose bar is printed. Do the same on the "
                "other side, and keep the higher of the two for each edge's name."
            ),
            tr("Enter the four margins on the Print page, or as --margin-top and so on."),
        ),
        back_steps=(
            tr("Hold the sheet against a light, with this text facing you and upright."),
            tr(
                "On each scale, find the tick that lies on the line from the other side, and read "
                "its number. If the line falls between two, take the number halfway."
            ),
            tr("Enter X and Y on the Print page, or as --offset-x and --offset-y."),
        ),
        edges=(tr("Top margin"), tr("Bottom margin"), tr("Left margin"), tr("Right margin")),
    )
    return calibration_pdf(press, words, tr.language, landscape)
