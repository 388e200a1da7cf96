"""The rules as a book. It quotes `reasons`, and the engine plays out its examples.

Text here marks bold with `**`. No user's text passes through it.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from companion.deck.builtin import builtin_deck
from companion.deck.model import Deck
from companion.deck.rebus import rebus
from companion.explain.manual import reasons as why
from companion.explain.manual.box import Layout as Layout
from companion.explain.manual.box import components, layout, most_players
from companion.explain.manual.reasons import Reason
from companion.explain.story.frames import Frame, cells, frames
from companion.explain.story.words import OPTIONAL, readings_for
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules import events as ev
from companion.rules.decide import decide
from companion.rules.formats.notation import parse_action, parse_line
from companion.rules.play.ruling import bare_table, ruling
from companion.rules.table.setup import MAX_PLAYERS, MIN_PLAYERS, Options, starting_hp


class Steps(NamedTuple):
    """Things to do in order."""

    items: tuple[str, ...]


class Points(NamedTuple):
    items: tuple[str, ...]


class FigureTable(NamedTuple):
    """Figures in rows. The first row is the heading, and the first column names each row."""

    rows: tuple[tuple[str, ...], ...]


class Example(NamedTuple):
    frames: tuple[Frame, ...]


Part = str | Reason | Steps | Points | FigureTable | Example | Layout


class Chapter(NamedTuple):
    key: str
    title: str
    icon: str
    parts: tuple[Part, ...]
    readings: tuple[Reason, ...] = ()
    """Those that the appendix has on this chapter's subject."""


def example(line_text: str, action_text: str, tr: Translator) -> Example:
    """A ruling in the notation of `frontline rule`, from the line as it stood."""
    names, line = parse_line(line_text)
    table = bare_table(names, line)
    action = parse_action(action_text, names, line)
    first, *rest = frames(table, ruling(table, action), None, tr)
    if isinstance(action, cmd.Move):
        return Example((first._replace(cells=cells(table, (action.seat,))), *rest))
    if isinstance(action, cmd.Kill):
        return Example((Frame(tr("Before"), (), cells(table, action.seats)), first, *rest))
    return Example(tuple(rest))


def hp_grid(tr: Translator, most: int = MAX_PLAYERS) -> FigureTable:
    """The starting HP, with the player counts that share a figure in one column."""
    groups: dict[int, list[int]] = {}
    for players in range(MIN_PLAYERS, most + 1):
        groups.setdefault(starting_hp(players, Options()), []).append(players)
    counts = [f"{each[0]}–{each[-1]}" if each[1:] else str(each[0]) for each in groups.values()]
    return FigureTable(((tr("Players"), *counts), (tr("Starting HP"), *map(str, groups))))


def _sample_round(tr: Translator) -> Example:
    names, line = parse_line("Ada Lev Gio Mia _")
    table = bare_table(names, line)._replace(hp=(3, 4, 6, 5), announced=True)
    told = [Frame(tr("The line, with everyone's HP."), (), cells(table, hp=True))]
    for text in ("explosive 2 3 1", "Ada back 1", "Lev back 1", "Gio back 1", "Mia forward 1"):
        action = parse_action(text, names, line)
        events = decide(table, cmd.LayTarget(action[0]) if isinstance(action, tuple) else action)
        first, *rest = frames(table, events, None, tr)
        table = ev.evolve(table, events)
        text = " ".join(frame.text for frame in (first, *rest))
        told.append(Frame(text, (), (rest[-1] if rest else first).cells))
    events = decide(table, cmd.Impact())
    *impact, last = frames(table, events, None, tr)
    told += [frame for frame in impact if frame.cells]
    return Example((*told, last._replace(cells=cells(ev.evolve(table, events), hp=True))))


def _idea(tr: Translator) -> Sequence[Part]:
    names, line = parse_line("Ada Lev _ Gio")
    caption = tr("Ada holds position 1, at the front. Position 3 is empty.")
    return (
        tr(
            "You are conscripts, marching in single file with the **Kommissar** at your backs. "
            "Every round you are told where the next attack will land. You each get one card to "
            "make sure that somebody else is standing there."
        ),
        why.VICTORY,
        tr(
            "Your character is a **comrade**, with health points (**HP**) to lose. The row of "
            "comrades is the **front line**, and its **positions** count from the front. "
            "**Forward** leads away from the Kommissar and **back** leads towards him. He is no "
            "comrade, and nobody plays him."
        ),
        Example((Frame(caption, (), cells(bare_table(names, line))),)),
    )


def _setting_up(players: int, tr: Translator) -> Sequence[Part]:
    steps = (
        tr(
            "Shuffle the characters' **line cards** and draw one each, unseen. Take that "
            "character's **ability card**, and a **health card**."
        ),
        tr(
            "Shuffle the Assaults into one deck. Shuffle manoeuvres, equipment and events "
            "together into another: these are the **action cards**."
        ),
        tr(
            "Lay your ability card on your health card, with its arrow on the **starting HP** "
            "shown below. Slide it whenever your HP change."
        ),
        tr(
            "Whoever sat down first lays the line cards in a row, in any order. Behind the last "
            "comes **one empty position**, and then the Kommissar."
        ),
        tr("Give the **Initiative** card to the comrade on position 1."),
        tr(
            "**Draft** your hands. Take five action cards each, keep one and hand the others to "
            "your left. Go on keeping one and passing until you all have five."
        ),
    )
    names, line = parse_line("Ada Lev Gio Mia _")
    caption = tr("Four players, ready to start. Ada has the Initiative.")
    ready = Frame(caption, (), cells(bare_table(names, line), hp=True))
    return Steps(steps), hp_grid(tr, players), Example((ready,))


def _round(tr: Translator) -> Sequence[Part]:
    steps = (
        tr(
            "**Assault.** Whoever has the Initiative turns up the top Assault, and puts a target "
            "card under each position that it shows. Nobody is hurt yet."
        ),
        tr("**Choose.** Each of you picks one action card from your hand and lays it face down."),
        f"**{tr('Reveal')}.** {tr(why.REVEAL.text)}",
        tr(
            "**Impact.** Now the Assault lands. Those whom it hits lose HP equal to its damage, "
            "and suffer anything else on its card. Discard it and take up the targets."
        ),
        tr("**Refill.** Draw action cards until you hold five again."),
        tr("**Pass.** Hand the Initiative to the next comrade clockwise, and begin a new round."),
    )
    return (Steps(steps),)


def _movement(tr: Translator) -> Sequence[Part]:
    return (
        tr(
            "Cards move you, or somebody else, forward or back. Look at the line again before "
            "each position of the move: one move can begin as a push and end as a swap."
        ),
        why.STEP,
        example("Ada Lev Gio _", "Gio back 1", tr),
        why.PUSH,
        example("Ada Lev _ Gio", "Ada back 1", tr),
        why.SWAP,
        example("Ada Lev Gio _", "Gio forward 1", tr),
    )


def _assaults(tr: Translator) -> Sequence[Part]:
    return (
        tr(
            "An Assault lays up to four targets, and is one of three types. In the diagrams, a "
            "target and its damage are drawn under the line."
        ),
        why.LINEAR,
        example("Ada _ Lev Gio", "linear 2 back 2", tr),
        why.EXPLOSIVE,
        example("Ada Lev Gio _", "explosive 2 3 1", tr),
        why.SPECIAL,
    )


def _death(tr: Translator) -> Sequence[Part]:
    return (
        why.DEATH,
        example("_ Ada Lev Gio Mia", "Lev dies", tr),
    )


def _actions(tr: Translator) -> Sequence[Part]:
    return (
        tr(
            "A **manoeuvre** is played face down, and discarded once it has done its work. "
            "**Equipment** is played the same way, but stays beside your ability card. Its "
            "**durability** is how many uses it has. Your **ability** is yours for the whole "
            "game, and its card says when it works."
        ),
        why.EQUIPMENT,
        why.FACE_DOWN_EVENT,
    )


def _options(tr: Translator) -> Sequence[Part]:
    points = (
        tr("**Chosen characters.** Pick your characters instead of drawing them."),
        tr("**Base HP.** Start from more or fewer than {n}.", n=Options().base_hp),
        tr("**No reduction.** Keep the full base HP with six players or more."),
        tr("**Personal HP.** Give any comrade a starting HP of their own."),
        tr("**No healing cap.** Let healing go past the starting HP."),
        tr("**No draws.** Of the last to fall, whoever had the most HP before that Impact wins."),
    )
    return (
        tr("We offer these variations. Agree on them before the first round."),
        Points(points),
        why.GHOSTS,
        why.SHORT_MARCH,
    )


def _signs(deck: Deck | None, tr: Translator) -> Iterator[str]:
    if deck is None or any(rebus(card.parsed) for card in deck.cards):
        yield tr(
            "**A row of signs** sums up part of the words, which decide. Dark signs say when or "
            "who: lightning is an event to answer, a sunrise the start of a round, and a head "
            "with “?” the victim's choice. Any other “?” is “if”, and “×” is “unless”. Pale signs "
            "say what happens, and “/” is “or”."
        )


def _reading_cards(deck: Deck | None, tr: Translator) -> Sequence[Part]:
    points = (
        tr(
            "**The corner** holds the figure that matters: damage, distance or durability. 3/1 is "
            "3 damage on the target and 1 beside it. ‹2 is forward 2, and 2› is back 2. Above a "
            "distance, a solid figure means that you move, an outlined one another comrade, a "
            "group several comrades, and crosshairs a target."
        ),
        tr(
            "**The strip** is a short sample line, with the front on the left and the Kommissar "
            "on the right. On your own line, count as the words say."
        ),
        *_signs(deck, tr),
        tr(
            "**The circles** on equipment count its uses. **Tokens** help you remember: point a "
            "Durability token at the uses left, lay a shield on a comrade who takes less damage "
            "at this Impact, and lay a cross on an ability that you have used."
        ),
        tr("**The code** at the foot finds the card in the index and in the app."),
    )
    return (
        tr("The cards in this box, and the readings that they need, are not the publisher's."),
        Points(points),
    )


_READINGS = {
    "round": (why.SEATS, why.LAST_CHANCE, why.PASSING, why.HANDS, why.EMPTY_DECK),
    "actions": (why.NO_HALF_MEASURES, why.ONE_AT_A_TIME, why.HEALING, why.TIES),
    "movement": (why.REACH, why.ENDS),
    "assaults": (
        why.TARGETS_STAY,
        why.SHOT_START,
        why.BLASTS,
        why.STRONGER_BLASTS,
        why.VALID,
        why.KOMMISSAR,
    ),
    "death": (why.ONE_GAP, why.ALL_AT_ONCE, why.EARLY_DEATH, why.NOBODY_LEFT, why.COMING_AND_GOING),
}
_READING_EXAMPLES = {
    why.ENDS: ("_ Ada Lev Gio", "Lev forward 3"),
    why.BLASTS: ("Ada Lev _ Gio", "explosive 3 3 1"),
    why.PIERCING: ("Ada Lev _ Gio Mia", "piercing 1 back 3"),
}


def _card_readings(deck: Deck | None) -> tuple[Reason, ...]:
    """Every reading that belongs to no other chapter, less those that this deck has no use for."""
    placed = {*OPTIONAL, *(reason for each in _READINGS.values() for reason in each)}
    usual = (r for r in why.REASONS if r.source is why.Authority.READING and r not in placed)
    return (*usual, *(readings_for(deck.rules) if deck else OPTIONAL))


def _with_examples(readings: Sequence[Reason], tr: Translator) -> Iterator[Part]:
    for reason in readings:
        yield reason
        if reason in _READING_EXAMPLES:
            yield example(*_READING_EXAMPLES[reason], tr)


def teaching(tr: Translator, deck: Deck | None = None) -> list[Chapter]:
    """The chapters that teach the game, in the order of a first game. They quote no reading."""
    sample = tr("Ada has the Initiative. Each player in turn reveals a card that moves someone.")
    box = deck or builtin_deck()
    book = [
        Chapter("idea", tr("The idea"), "flag-variant", (*_idea(tr),)),
        Chapter("box", tr("Components"), "package-variant", (Points(components(box, tr)),)),
        Chapter("setup", tr("Setting up"), "cards", (*_setting_up(most_players(box), tr),)),
        Chapter("layout", tr("The table, laid out"), "table-furniture", (layout(tr),)),
        Chapter("round", tr("A round"), "sync", (*_round(tr),)),
        Chapter("actions", tr("Action cards and abilities"), "lightning-bolt", (*_actions(tr),)),
        Chapter("movement", tr("Movement"), "shoe-print", (*_movement(tr),)),
        Chapter("assaults", tr("Assaults"), "bomb", (*_assaults(tr),)),
        Chapter("death", tr("Death"), "skull", (*_death(tr),)),
        Chapter("sample", tr("A round, played out"), "play", (sample, _sample_round(tr))),
        Chapter("cards", tr("How to read our cards"), "magnify", (*_reading_cards(deck, tr),)),
    ]
    readings = {**_READINGS, "cards": _card_readings(deck)}
    return [chapter._replace(readings=readings.get(chapter.key, ())) for chapter in book]


def appendix(taught: Sequence[Chapter], tr: Translator) -> list[Chapter]:
    """Our readings of those chapters, and then our variants.

    A chapter with no icon is a section of the one before it.
    """
    sources = tr(
        "The chapters before the appendix restate the publisher's rulebook, except the one about "
        "our cards. Rules marked “Our reading” are ours: they settle what that rulebook leaves "
        "open. “Our variant” marks an addition."
    )
    readings = [
        Chapter(
            f"{chapter.key}_readings",
            tr("Appendix: {topic}", topic=chapter.title),
            "",
            (*_with_examples(chapter.readings, tr),),
        )
        for chapter in taught
        if chapter.readings
    ]
    return [
        Chapter("readings", tr("Our readings"), "scale-balance", (sources,)),
        *readings,
        Chapter("options", tr("Game options"), "tune", (*_options(tr),)),
    ]


def chapters(tr: Translator, deck: Deck | None = None) -> list[Chapter]:
    """The whole of the rules. Every reason that a ruling can cite is in one chapter.

    A deck's own rules leave out the readings for words that none of its cards has.
    """
    taught = teaching(tr, deck)
    return [*taught, *appendix(taught, tr)]
