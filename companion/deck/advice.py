"""What a deck's maker should know of it, as far as that shows without drawing a card."""

from collections.abc import Iterable
from dataclasses import replace

from companion.deck import builtin, wording
from companion.deck.box import Draft
from companion.deck.editions import first_edition
from companion.deck.library import import_notes, shelf
from companion.deck.markup import looks_like_markup
from companion.deck.model import COLOURS, Card, Deck
from companion.deck.problems import Problem, few, name_of, quoted, shortened
from companion.errors import InputError
from companion.locale import Translator
from companion.rules.effects.vocabulary import ACTION_KINDS, PLAYED_KINDS
from companion.rules.table.setup import MAX_PLAYERS

_NAMED = 8
_HAND = 5


class PlayError(InputError):
    """A warning that a playtest has a finding for, and so need not repeat."""


def _some(names: Iterable[str]) -> str:
    found = list(names)
    return ", ".join(found[:_NAMED]) + "…" * (len(found) > _NAMED)


def _titles(cards: Iterable[Card], tr: Translator) -> str:
    return _some(f"{card.code} “{shortened(wording.title(card, tr))}”" for card in cards)


def cast_warnings(box: Deck, tr: Translator) -> list[InputError]:
    found: list[InputError] = []
    if box.ownerless:
        found.append(
            PlayError(
                "No character has {cards}. An ability is played only once it has a character.",
                cards=_titles(box.ownerless, tr),
            )
        )
    if bare := [each.line for each in box.characters if not each.ability]:
        found.append(InputError("There is no ability for {cards}.", cards=_titles(bare, tr)))
    if len(box.characters) < MAX_PLAYERS:
        found.append(
            InputError(
                "Each player needs a character, so this box seats {count} at most.",
                count=len(box.characters),
            )
        )
    return found


def picture_warnings(deck: Deck, tr: Translator) -> list[InputError]:
    if not (lost := deck.pictures.lost()):
        return []
    files = _some(map(shortened, lost))
    if cards := [card for card in deck.cards if lost.keys() & card.files]:
        files += f" ({_titles(cards, tr)})"
    return [
        InputError(
            "Missing or damaged in the data folder: {files}. The deck prints and exports without "
            "them. Restore them on the deck's page, or add them again.",
            files=files,
        )
    ]


def short_pile_warning(draft: Draft) -> InputError | None:
    """A word of warning if the action cards cannot fill ten hands."""
    cards = sum(card.count for card in draft.box.of_kind(*ACTION_KINDS))
    if cards >= MAX_PLAYERS * _HAND or shelf.is_my_box(draft.own.name):
        return None
    return PlayError(
        "Each player holds five action cards, and the deck has only {count}. Add copies, or "
        "extend the built-in deck.",
        count=cards,
    )


def _names(cards: Iterable[Card]) -> str:
    return few([name_of(card.code, card.title) for card in cards], _NAMED)


def about_cards(draft: Draft, tr: Translator) -> list[Problem]:
    """What would print, but surely not as its maker hopes."""
    cards = [
        card for card in draft.own.cards if card.count and not (card.whole_card and card.image)
    ]
    found = []
    if bare := [c for c in cards if c.kind in PLAYED_KINDS and not (c.effect or c.text)]:
        error = InputError("No rules will be printed on {cards}.", cards=_names(bare))
        found.append(Problem(error, warning=True))
    marked = [
        c
        for c in cards
        if any(map(looks_like_markup, (c.text, c.text_it, c.flavour, c.flavour_it)))
    ]
    if marked and not draft.own.style.markup:
        error = InputError(
            "There is markup on {cards}. It prints as typed unless the deck turns markup on.",
            cards=_names(marked),
        )
        found.append(Problem(error, warning=True, option="--markup"))
    if shelf.is_my_box(draft.own.name):  # It is not played as a deck, so it needs no whole cast.
        return found
    return found + [Problem(each, warning=True) for each in cast_warnings(draft.box, tr)]


def deck_warnings(draft: Draft, tr: Translator) -> list[InputError]:
    """All of these, for a saved deck."""
    if shelf.is_ours(draft.own.name):
        return []
    found = [problem.error for problem in about_cards(draft, tr)]
    if headers := import_notes.unused_in(draft.own):
        error = InputError(
            "The import left out {columns}. If the cards need them, import the file again.",
            columns=quoted(headers),
        )
        found.insert(0, error)
    if short := short_pile_warning(draft):
        found.append(short)
    return found + picture_warnings(draft.own, tr)


def _design(card: Card) -> Card:
    return replace(card, code="", character="", colour="")


def recast_note(draft: Draft, tr: Translator) -> str:
    """Why cards of ours are among the maker's, if only their character or colour is new."""
    ours = (*first_edition().spelt_out().cards, *builtin.builtin_deck().spelt_out().cards)
    usual = {_design(card): card for card in ours if card.character or card.colour}
    recast = [
        card
        for card in draft.box.spelt_out().cards
        if card.code in draft.own.by_code and usual.get(_design(card), card) != card
    ]
    if not (recast and draft.borrowed):
        return ""
    note = tr.n(
        "{n} built-in card counts as yours and prints with yours, because it has another "
        "character or colour in this deck: {cards}.",
        "{n} built-in cards count as yours and print with yours, because they have another "
        "character or colour in this deck: {cards}.",
        len(recast),
        cards=_titles(recast, tr),
    )
    if draft.extends and any(card.colour in COLOURS for card in recast):
        note += " " + tr(
            "In earlier versions of the app, removing a character shifted the abilities and "
            "colours of those after it. A deck saved then keeps them as they were printed."
        )
    return note
