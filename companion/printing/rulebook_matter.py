"""What the printed rules say, in order: the teaching, the appendix and the referee's page."""

from collections.abc import Sequence

from companion.deck import wording
from companion.deck.builtin import builtin_deck
from companion.deck.editions import is_earlier_box
from companion.deck.library import shelf
from companion.deck.model import Card, Deck, Kind
from companion.explain.manual import book
from companion.explain.manual.box import most_players
from companion.explain.manual.house import HouseRuling, attached_to, is_about_my_box, subject
from companion.explain.manual.reasons import REASONS, Authority, Reason, source_name
from companion.explain.manual.reminders import reminders
from companion.locale import Translator
from companion.printing.design import Designer, cast
from companion.printing.line_diagrams import portraits
from printables.cards.faces import draw_face
from printables.cards.model import Stock
from printables.drawing import palette
from printables.drawing.typeset import Span, marked
from printables.pages.rulebook_column import Column
from printables.pages.rulebook_pages import Poster
from printables.pages.table_picture import Flat, draw_table

_COLOURS = {
    Kind.ASSAULT: palette.RED,
    Kind.MANOEUVRE: palette.BLUE,
    Kind.EQUIPMENT: palette.GREEN,
    Kind.EVENT: palette.PLUM,
}
_REFERENCE_EXAMPLES = {
    "movement": [("Ada Lev _ Gio", "Ada back 2")],
    "assaults": [("Ada _ Lev Gio", "linear 2 back 2"), ("Ada Lev _ Gio", "explosive 3 3 1")],
    "death": [("_ Ada Lev Gio", "Lev dies")],
}


def poster(deck: Deck, tr: Translator) -> Poster:
    tagline = tr("For 2 to {n} conscripts, of whom one is going home.", n=most_players(deck))
    return Poster("Front Line", tr("The rules"), tagline, cast(builtin_deck()))


def _part(column: Column, part: book.Part, tr: Translator) -> None:
    match part:
        case str():
            column.prose(marked(part))
        case Reason():
            source = source_name(part.source, tr)
            column.rule(
                tr(part.name), source, [tr(part.text)], part.source is not Authority.RULEBOOK
            )
        case book.Steps(items):
            for number, item in enumerate(items, 1):
                column.item(marked(item), number)
        case book.Points(items):
            column.keep_with_next()
            for item in items:
                column.item(marked(item))
        case book.FigureTable(rows):
            column.grid(rows)
        case book.Example(frames):
            column.keep_with_next()
            column.figure([(portraits(frame.cells), frame.text) for frame in frames])
        case book.Layout(cards, items, size, card_size):
            draw_table(column, [Flat(*card) for card in cards], size, card_size)
            for number, item in enumerate(items, 1):
                column.keep_with_next()
                column.item(marked(item), number, space=0.3)


def _card_words(card: Card, deck: Deck, tr: Translator) -> list[Span]:
    facts = [f"×{card.count}"] if card.count > 1 else []
    if card.kind is Kind.EQUIPMENT:
        facts.append(tr("durability {n}", n=wording.badge(card)))
    aside = f" ({', '.join(facts)})" if facts else ""
    text = wording.rules_text(card, tr, deck.style.markup)
    return [(wording.title(card, tr), True), (f"{aside} – {text}" if text else aside, False)]


def _samples(column: Column, deck: Deck, tr: Translator) -> None:
    """An Assault and a piece of equipment, drawn as they print."""
    designer, stock = Designer(deck, tr), Stock(low_ink=column.inks.low)
    cards = [card for kind in (Kind.ASSAULT, Kind.EQUIPMENT) for card in deck.of_kind(kind)[:1]]
    if cards:
        column.cards([draw_face(designer.face(card), stock).stamp for card in cards])


def _characters(column: Column, deck: Deck, tr: Translator) -> None:
    """Each character's line card and ability card, beside its portrait."""
    if deck.characters:
        column.subheading(f"{tr('The characters')} ({len(deck.characters)})", palette.GREY)
    for character in deck.characters:
        spans: list[Span] = []
        for card in filter(None, (character.line, character.ability)):
            spans += [(f"\n{card.code} ", False), *_card_words(card, deck, tr)]
        column.portrait(wording.icon(character.line), character.colour, spans)


def _index(column: Column, deck: Deck, tr: Translator) -> None:
    column.heading(tr("Card index"), "format-list-bulleted")
    total = sum(card.count for card in deck.cards)
    column.prose(
        [(shelf.title(deck.name, tr), True), (f": {tr.n('{n} card', '{n} cards', total)}.", False)]
    )
    column.keep_with_next()
    _characters(column, deck, tr)
    listed = {card.code for each in deck.characters for card in (each.line, each.ability) if card}
    others = [card for card in deck.cards if card.kind not in _COLOURS and card.code not in listed]
    sections = [(tr("Other cards"), palette.GREY, others)] + [
        (tr(wording.KINDS[kind]), colour, list(deck.of_kind(kind)))
        for kind, colour in _COLOURS.items()
    ]
    for title, colour, cards in sections:
        if cards:
            column.subheading(f"{title} ({sum(card.count for card in cards)})", colour)
        for card in cards:
            column.entry(card.code, _card_words(card, deck, tr), colour)


def printed_rulings(house: Sequence[HouseRuling], deck: Deck) -> list[HouseRuling]:
    """Those about a rule, then those about this deck's cards, then those about My box's."""
    groups = (
        attached_to(house, REASONS),
        attached_to(house, (), deck.cards),
        [ruling for ruling in house if is_about_my_box(ruling)],
    )
    return list(dict.fromkeys(ruling for group in groups for ruling in group))


def _house_rulings(column: Column, rulings: Sequence[HouseRuling], tr: Translator) -> None:
    if rulings:
        column.heading(tr("House rulings"), "gavel")
    for ruling in rulings:
        box = f" ({shelf.MY_BOX})" if is_about_my_box(ruling) else ""
        about = f"{tr('House ruling')} · {subject(ruling, tr)}{box}"
        column.item([(about, True), (f"\n{ruling.text}", False)], space=0.7)


def _credits(column: Column, deck: Deck, tr: Translator) -> None:
    column.heading(tr("Credits"), "fountain-pen-tip")
    game = tr(
        "**Front Line No Komrades** is a game by Anvil 8 Games, created by Will Conway. This book "
        "is **unofficial**: they have not made or approved it, and it uses none of their text, "
        "card names or art. If you enjoy the game, buy theirs."
    )
    if shelf.is_our_box(deck) or is_earlier_box(deck):
        cards = tr("The deck is our own design.")
    else:
        cards = tr("The cards in the index are the work of whoever made this deck.")
    tools = tr(
        "Made with Front Line Companion. Type: Fira Sans Condensed (SIL Open Font License). "
        "Icons: Material Design Icons by Pictogrammers (Apache License 2.0)."
    )
    column.prose(marked(f"{game} {cards}"), 0.9)
    column.keep_with_next()
    column.prose(marked(tools), 0.9)


def _chapter(column: Column, chapter: book.Chapter, deck: Deck, tr: Translator) -> None:
    if chapter.icon:
        column.heading(chapter.title, chapter.icon)
    else:
        column.subheading(chapter.title, palette.BLUE)
    if chapter.key == "cards":
        _samples(column, deck, tr)
    for part in chapter.parts:
        _part(column, part, tr)
    if chapter.readings:
        names = " · ".join(tr(reason.name) for reason in chapter.readings)
        column.keep_with_next()
        column.prose([(tr("The appendix has our readings on: {names}.", names=names), 2)], 0.9)


def teaching(column: Column, deck: Deck, tr: Translator) -> None:
    """The chapters that teach the game."""
    for chapter in book.teaching(tr, deck):
        _chapter(column, chapter, deck, tr)


def appendix(column: Column, deck: Deck, house: Sequence[HouseRuling], tr: Translator) -> None:
    """Our readings and variants, the house rulings, the card index and the credits."""
    for chapter in book.appendix(book.teaching(tr, deck), tr):
        _chapter(column, chapter, deck, tr)
    _house_rulings(column, printed_rulings(house, deck), tr)
    _index(column, deck, tr)
    _credits(column, deck, tr)


def reference(column: Column, deck: Deck, tr: Translator) -> None:
    """The referee's page."""
    icons = {"round": "sync", "movement": "shoe-print", "assaults": "bomb", "death": "skull"}
    column.heading(tr("Setting up"), "cards")
    _part(column, book.hp_grid(tr, most_players(deck)), tr)
    for reminder in reminders(tr):
        column.heading(reminder.title, icons[reminder.key])
        column.pieces[-1].new_column = reminder.key == "assaults"
        for number, line in enumerate(reminder.rulebook, 1):
            column.item(marked(line), number if reminder.key == "round" else None, space=0.4)
        for line, action in _REFERENCE_EXAMPLES.get(reminder.key, []):
            _part(column, book.example(line, action, tr), tr)
        column.rule(source_name(Authority.READING, tr), "", reminder.readings, reading=True)
