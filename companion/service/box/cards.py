"""The Assaults and action cards of My box: listing, saving and forgetting them."""

from dataclasses import dataclass, replace
from typing import NotRequired, TypedDict

from companion.deck import wording
from companion.deck.box import Draft, with_codes
from companion.deck.model import Card, Deck
from companion.deck.text import clean_text
from companion.errors import RefusedError
from companion.locale import Translator
from companion.rules import commands as cmd
from companion.rules.effects.vocabulary import ACTION_KINDS, Act, Anchor, Kind, Verb, Who
from companion.rules.formats import codec
from companion.rules.formats.spelling import spell_effect
from companion.rules.play import learning
from companion.rules.play.assaults import as_effect
from companion.rules.table.learnt import MAX_NOTE
from companion.rules.table.setup import MAX_TITLE
from companion.service.box.saved import change_box, open_box
from companion.service.request import Request, Viewer
from companion.service.views.cards import Face, face
from companion.store.tables import open_store


class LearntView(Face):
    card: codec.Json
    """As the commands `play_own` and `name_card` take it."""
    command: codec.Json
    """Plays this card on any table."""
    ticks: int
    """The damage to tick comrades for, or 0."""


class Learnt(TypedDict):
    learnt: list[LearntView]
    """The Assaults."""
    actions: list[LearntView]
    saved: NotRequired[codec.Json]
    """The card that this request has saved."""


@dataclass(frozen=True)
class _Naming:
    title: str
    anchors: tuple[Anchor, ...] | None = None
    note: str | None = None
    """None keeps that of the Assault on the table."""


@dataclass(frozen=True)
class _Edit:
    card: cmd.OwnCard | None = None
    """None forgets the old one."""
    old: cmd.OwnCard | None = None


def _is_same(card: Card, own: cmd.OwnCard) -> bool:
    """An Assault and an action card may share a title."""
    titles = (card.title.casefold(), card.title_it.casefold())
    pile = (Kind.ASSAULT,) if own.kind is Kind.ASSAULT else ACTION_KINDS
    return card.kind in pile and own.title.casefold() in (title[:MAX_TITLE] for title in titles)


def _taught(card: Card, own: cmd.OwnCard) -> Card:
    """A card with no effect prints its note as its text, and any other as its flavour."""
    in_italian = own.title.casefold() == card.title_it.casefold() != card.title.casefold()
    return replace(
        card,
        kind=own.kind,
        title=card.title if in_italian else own.title,
        title_it=own.title if in_italian else card.title_it,
        effect=own.effect,
        count=card.count or 1,
        durability=own.durability if own.kind is Kind.EQUIPMENT else None,
        text="" if own.effect else own.note,
        flavour=own.note if own.effect else "",
        text_it="",
        flavour_it="",
    )


def _edited(draft: Draft, edit: _Edit) -> Draft:
    """The old card, or else one of the same title, keeps its place, code, count and art."""
    named = [own for own in (edit.old, edit.card) if own]
    replaced = [card for own in named for card in draft.own.cards if _is_same(card, own)]
    if edit.old and edit.card and len(set(replaced)) > 1:
        raise RefusedError("My box already has a card called {title}.", title=edit.card.title)
    cards = [card for card in draft.own.cards if card not in replaced]
    if edit.card and replaced:
        cards.insert(draft.own.cards.index(replaced[0]), _taught(replaced[0], edit.card))
    elif edit.card:
        cards += with_codes([_taught(Card(edit.card.kind, ""), edit.card)], draft.box.by_code)
    return draft.with_cards(cards)


def _view(card: Card, deck: Deck, tr: Translator) -> LearntView:
    shown = face(replace(card, text="", text_it=""), deck, tr)
    text = wording.rules_text(replace(card, effect=""), tr, deck.style.markup)
    note = f"{text} {wording.flavour(card, tr)}".strip()[:MAX_NOTE]
    title, durability = shown["title"][:MAX_TITLE], card.durability or 1
    command = codec.dump(cmd.PlayOwn(cmd.OwnCard(card.kind, title, card.effect, durability, note)))
    acts = [clause for clause in card.parsed.clauses if isinstance(clause, Act)]
    return {
        **shown,
        "text": f"{shown['text']} {note}".strip(),
        "card": command["card"],
        "command": command,
        "ticks": sum(a.amount for a in acts if (a.who, a.verb) == (Who.TICKED, Verb.DAMAGE)),
    }


def _listed(draft: Draft, tr: Translator) -> Learnt:
    def of_kind(*kinds: Kind) -> list[LearntView]:
        views = [_view(card, draft.own, tr) for card in draft.own.of_kind(*kinds) if card.count]
        return sorted(views, key=lambda view: view["title"].casefold())

    return {"learnt": of_kind(Kind.ASSAULT), "actions": of_kind(*ACTION_KINDS)}


def _save(edit: _Edit, tr: Translator) -> Learnt:
    """A card that is replaced or forgotten can be had back from the deleted decks."""
    if edit.card:
        sound = learning.checked(edit.card._replace(title=clean_text(edit.card.title)))
        tidy = edit.card._replace(title=sound.title, note=clean_text(sound.note))
        edit = replace(edit, card=tidy)
    listed = _listed(change_box(lambda draft: _edited(draft, edit), keep_old=True), tr)
    if edit.card:
        listed["saved"] = codec.dump(cmd.NameCard(edit.card))["card"]
    return listed


def learnt(viewer: Viewer, request: Request) -> Learnt:
    """The cards that have been named, in alphabetical order."""
    return _listed(open_box(), request.tr)


def name_assault(viewer: Viewer, request: Request) -> Learnt:
    """Keep the table's Assault as a card, by the `title`, `anchors` and `note` in `data`."""
    naming = codec.load_record(_Naming, request.data, "naming")
    table = open_store().load(request.table).table
    if table.winners or not (table.has_assault or naming.note):
        raise RefusedError("There is no Assault on the table to name.")
    on_table = table.find_learnt(table.assault)
    note = (on_table.note if on_table else "") if naming.note is None else naming.note
    phrase = spell_effect(as_effect(table, naming.anchors or ()))
    own = cmd.OwnCard(Kind.ASSAULT, naming.title.strip(), phrase, 1, note)
    renamed = on_table and on_table.title.casefold() != own.title.casefold()
    if renamed and any(_is_same(card, own) for card in open_box().own.cards):
        raise RefusedError("My box already has a card called {title}.", title=own.title)
    return _save(_Edit(own), request.tr)


def save_card(viewer: Viewer, request: Request) -> Learnt:
    """Add the `card` in `data`, in place of the `old` one. With no card, forget the old one."""
    return _save(codec.load_record(_Edit, request.data, "edit"), request.tr)
