"""The words of a deck's leaflet: what it is, whose it is, how it joins the box, and its cards."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from companion.deck import builtin, wording
from companion.deck.box import Draft
from companion.deck.library import shelf
from companion.deck.model import Card, Kind
from companion.explain.story.words import readings_for
from companion.locale import Translator
from companion.printing.design import Designer
from companion.printing.problems import backs_warnings
from printables.drawing.papers import PAPERS, USUAL_MARGINS, Margins
from printables.pages.leaflet import Entry, Group, Leaflet, leaflet_page


def leaflet_pdf(
    draft: Draft,
    tr: Translator,
    paper: str,
    low_ink: bool = False,
    margins: Margins = USUAL_MARGINS,
) -> bytes:
    """One page, on the paper of this name."""
    own, designer = draft.own, Designer(draft.box, tr)
    cards = [card for card in own.cards if card.count]
    name = shelf.title(own.name, tr)
    title = own.style.title or name
    facts = [name] * (name != title) + [tr.n("{n} card", "{n} cards", _count(cards))]
    about = [
        tr("An unofficial expansion for Front Line No Komrades, a game by Anvil 8 Games.")
        if draft.extends
        else tr("An unofficial deck for Front Line No Komrades, a game by Anvil 8 Games."),
        *designer.credits(),
    ]
    groups = [
        Group(
            f"{tr(wording.KINDS[kind])} ({_count(of_kind)})",
            designer.colour(kind),
            [_entry(card, draft, tr) for card in of_kind],
        )
        for kind in Kind
        if (of_kind := [card for card in cards if card.kind is kind])
    ]
    leaflet = Leaflet(
        designer.cover(pictured=True)._replace(title=title, caption=" · ".join(facts)),
        [(tr("About this deck"), about), (tr("Making up the box"), list(_joining(draft, tr)))],
        tr("The cards"),
        groups,
        own.style.author,
        lambda n: tr("…and {n} more.", n=n),
    )
    return leaflet_page(leaflet, PAPERS[paper].size, margins, low_ink, tr.language)


def _count(cards: Sequence[Card]) -> int:
    return sum(card.count for card in cards)


def _copies(card: Card) -> str:
    return f" ×{card.count}" if card.count > 1 else ""


def _entry(card: Card, draft: Draft, tr: Translator) -> Entry:
    style = draft.own.style
    code = "" if style.hide_codes else f"{card.code} "
    name = ((code, False), (wording.title(card, tr), True), (_copies(card), False))
    return Entry(name, wording.rules_spans(card, tr, style.markup))


def _listed(cards: Sequence[Card], tr: Translator) -> str:
    return ", ".join(f"{card.code} {wording.title(card, tr)}{_copies(card)}" for card in cards)


def _joining(draft: Draft, tr: Translator) -> Iterator[str]:
    ours, box = builtin.builtin_deck(), draft.box
    base = shelf.title(ours.name, tr)
    if draft.extends:
        yield tr("Add these cards to {deck}, each to the pile of its kind.", deck=base)
        yield from _taken_out(draft, tr)
    elif draft.borrowed:
        yield tr("Complete it with these cards of {deck}:", deck=base)
        yield "\n".join(_borrowed(draft.borrowed, tr))
    else:
        yield tr("This deck is a whole box. It needs no other cards.")
    if draft.borrowed:
        yield tr("The box then holds {n} cards.", n=_count(box.cards))
    if draft.borrowed and readings_for(draft.own.rules):
        yield tr("Use the rules printed with these cards: they explain the new words.")
    yield from map(tr.say, backs_warnings(draft, tr))


def _taken_out(draft: Draft, tr: Translator) -> Iterator[str]:
    own = {card.code.casefold() for card in draft.own.cards if card.count}
    kept = {card.code: card for card in draft.borrowed}
    ours = builtin.builtin_deck().cards
    if replaced := [card for card in ours if card.code.casefold() in own]:
        yield tr(
            "They replace these cards, so take them out: {cards}.", cards=_listed(replaced, tr)
        )
    left = [(card, kept[card.code].count if card.code in kept else 0) for card in ours]
    removed = [
        replace(card, count=card.count - count)
        for card, count in left
        if count < card.count and card not in replaced
    ]
    outdone = _outdone(removed, draft)
    if outdone:
        yield tr(
            "Each character gets a new ability. Take out the old ones: {cards}.",
            cards=_listed(outdone, tr),
        )
    if others := [card for card in removed if card not in outdone]:
        yield tr("Remove these cards from the box: {cards}.", cards=_listed(others, tr))
    if not replaced and not removed:
        yield tr("No card is replaced or removed.")


def _outdone(removed: Sequence[Card], draft: Draft) -> list[Card]:
    """Our abilities, if all of them go and no character is left without one."""
    abilities = builtin.builtin_deck().of_kind(Kind.ABILITY)
    renewed = all(each.ability for each in draft.box.characters)
    return abilities if renewed and all(card in removed for card in abilities) else []


def _borrowed(cards: Sequence[Card], tr: Translator) -> Iterator[str]:
    for kind in Kind:
        if some := [card for card in cards if card.kind is kind]:
            whole = _count(some) == _count(builtin.builtin_deck().of_kind(kind))
            which = tr("all {n}", n=_count(some)) if whole and len(some) > 1 else _listed(some, tr)
            yield f"{tr(wording.KINDS[kind])}: {which}"
