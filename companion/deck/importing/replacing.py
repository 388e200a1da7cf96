"""A deck file in place of a saved deck: what is kept of the editor's work, and what goes."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from companion.deck.box import Draft
from companion.deck.colours import told_apart
from companion.deck.importing import bundles, merging, styles, terms
from companion.deck.importing.merging import Merge
from companion.deck.importing.reading import Reading
from companion.deck.importing.records import CardRow
from companion.deck.library import saved_decks
from companion.deck.model import ACTION, Card, Deck, Kind, Style
from companion.deck.problems import PlaceInFile, Problem, few, once_each, shortened
from companion.deck.snapshot import Snapshot, with_files_renamed
from companion.errors import InputError, WordedError
from companion.locale import N_, Translator
from companion.rules.effects.vocabulary import ACTION_KINDS

_NAMED = 50
_LOOK = {
    "deck_title": N_("the title"),
    "deck_author": N_("the author"),
    "deck_licence": N_("the licence"),
    "deck_symbol": N_("the set symbol"),
    "deck_font": N_("the font"),
    "deck_colour": N_("the colours"),
    "deck_back": N_("the backs"),
    "deck_markup": N_("the markup"),
    "deck_hide_codes": N_("the hidden codes"),
}


class Replacement(NamedTuple):
    reading: Reading
    """The deck as it would be saved."""
    kept: Sequence[str] = ()
    """Sentences that name what stays of the saved deck, though the file does not have it."""
    lost: Sequence[str] = ()
    """Sentences that name what goes."""
    has_edits: bool = False
    """Whether it makes a difference to the cards if the editor's changes are kept."""


def saved_as(name: str) -> Draft | None:
    """A damaged deck has nothing to give, and can be replaced all the same."""
    try:
        return saved_decks.open_draft(name) if saved_decks.path_of(name).exists() else None
    except WordedError:
        return None


def _silent_parts(card: Card, record: CardRow) -> set[str]:
    """The parts that have no column in the file, and the pictures that did not come with it."""
    columns = {*record.headers, "kind", "title"}
    if "effect" in columns:  # Its prose becomes the text.
        columns.add("text")
    columns -= {name for name in ("image", "back") if record.cells.get(name, "").strip()}
    blank = Card(card.kind, card.title)
    return {p for p in merging.PARTS.keys() - columns if getattr(card, p) == getattr(blank, p)}


def _merged_look(
    base: Style, saved: Style, new: Style, said: Mapping[str, str]
) -> tuple[Style, list[str], list[str]]:
    """The style, the settings that it keeps from the saved one, and those that it overwrites."""
    was, mine, theirs = map(styles.settings_of, (base, saved, new))
    # A back whose picture did not come is as good as unsaid.
    given = {*theirs, *(name for name in said if not name.startswith("deck_back"))}
    changed = {name for name in given if theirs.get(name) != was.get(name)}
    changed |= given & {"deck_markup"}  # It is chosen anew with each import.
    if f"deck_back_{ACTION}" in changed:  # Or a kind's old back would hide the pile's new one.
        changed |= {f"deck_back_{kind}" for kind in ACTION_KINDS} - given
    differing = [name for name in mine | theirs if mine.get(name) != theirs.get(name)]
    kept = [name for name in differing if name not in changed]
    lost = [name for name in differing if name in changed and mine.get(name) != was.get(name)]
    settings = theirs | {name: mine.get(name, "") for name in kept}
    return styles.read_style(settings, []), kept, lost


def _with_files(deck: Deck, new: Deck, old: Deck) -> Deck:
    """A deck that names files by their digests, with the files under their own names again."""
    names = {digest: name for name, digest in new.pictures.digests().items()}
    files = new.pictures
    for name, digest in old.pictures.digests().items():
        if digest not in names:
            free = name
            while free in files:  # The new cards have another picture of this name.
                free = f"_{free}"
            names[digest], files = free, files.adding_from(free, old.pictures, name)
    return replace(with_files_renamed(deck, names), name=new.name, images=files)


def _under_the_files_names(deck: Deck, origins: Sequence[str], file: Deck) -> Deck:
    """Two pictures may have the same content, and so the same digest."""
    digests, cards = deck.pictures.digests() | file.pictures.digests(), []
    for card, origin in zip(deck.cards, origins, strict=True):
        theirs = file.by_code.get(origin, card)
        image, back = (
            wanted if digests.get(wanted) == digests.get(name) else name
            for name, wanted in ((card.image, theirs.image), (card.back, theirs.back))
        )
        cards.append(replace(card, image=image, back=back))
    return replace(deck, cards=tuple(cards)).pruned()


def _with_owners(cards: Sequence[Card], file: Draft) -> list[Card]:
    """Once an ability names its character, all must. The file may pair its own by their order."""
    owned = {card.character for card in cards if card.kind is Kind.ABILITY} - {""}
    owners = {card.code: card.character for card in file.box.spelt_out().of_kind(Kind.ABILITY)}
    return [
        replace(card, character=owners[card.code])
        if owned and not card.character and owners.get(card.code, "") not in ("", *owned)
        else card
        for card in cards
    ]


def _look_names(settings: Sequence[str], tr: Translator) -> str:
    parts = (part for start, part in _LOOK.items() if any(s.startswith(start) for s in settings))
    return ", ".join(map(tr, parts))


def _titles(cards: Sequence[Card]) -> str:
    return few([f"“{shortened(card.title)}”" for card in cards], _NAMED)


def _parts(cards: merging.Parts, tr: Translator) -> str:
    def labels(parts: Sequence[str]) -> str:
        return ", ".join(tr(terms.LABELS[part]) for part in parts)

    return few([f"{_titles([card])} ({labels(parts)})" for card, parts in cards], _NAMED)


def _kept(merge: Merge, look: Sequence[str], tr: Translator) -> Iterator[str]:
    if merge.added:
        yield tr("Cards from the editor are kept: {cards}.", cards=_titles(merge.added))
    if merge.kept:
        yield tr("Changes and pictures are kept: {cards}.", cards=_parts(merge.kept, tr))
    if merge.deleted:
        yield tr("Cards deleted in the editor stay out: {cards}.", cards=_titles(merge.deleted))
    if look:
        yield tr("The saved look is kept: {parts}.", parts=_look_names(look, tr))


def _lost(merge: Merge, look: Sequence[str], tr: Translator) -> Iterator[str]:
    if merge.dropped:
        yield tr("These cards are not in the file, and go: {cards}.", cards=_titles(merge.dropped))
    if merge.overwritten:
        cards = _parts(merge.overwritten, tr)
        yield tr("The file overwrites what was saved for: {cards}.", cards=cards)
    if merge.returned:
        yield tr("Cards deleted in the editor come back: {cards}.", cards=_titles(merge.returned))
    if look:
        yield tr("The file overwrites the saved look: {parts}.", parts=_look_names(look, tr))


def _discarded(merge: Merge, new: Deck) -> Merge:
    """The file's cards alone. All that the merge would have kept goes too."""
    return Merge(
        list(new.cards),
        [card.code for card in new.cards],
        list(new.cards),
        overwritten=merge.overwritten + merge.kept,
        dropped=merge.dropped + merge.added,
        returned=merge.returned + merge.deleted,
    )


def _problems(reading: Reading, deck: Deck, records: Mapping[str, CardRow]) -> list[Problem]:
    """Without the warnings of pictures that did not come, where the saved deck has them."""
    missing = {(each.place, each.column) for each in reading.missing_pictures}
    found = {
        (record.place, record.headers.get(part))
        for card in deck.cards
        for record in [records[card.code]]
        for part in ("image", "back")
        if bundles.loose(getattr(card, part)) == bundles.loose(record.cells.get(part, ""))
    }
    others = [each for each in reading.problems if (each.place, each.column) not in missing]
    still = [each for each in reading.missing_pictures if (each.place, each.column) not in found]
    return others + once_each(still)


def in_place_of(
    name: str, reading: Reading, tr: Translator, *, keep_edits: bool = True
) -> Replacement:
    """The reading as it would replace any deck of this name."""
    if (saved := saved_as(name)) is None or reading.errors:
        return Replacement(reading)
    file, old = reading.draft, saved.own.without_lost()
    base = saved.imported and saved.imported.deck
    mine, new = Snapshot.of(old).deck, Snapshot.of(file.own).deck
    silent = {card.code: _silent_parts(card, reading.records[card.code]) for card in new.cards}
    # A count of 0 leaves out one of our cards, which means nothing in a deck that stands alone.
    cards = [card for card in mine.cards if card.count or file.extends]
    merge = merging.merge_cards(base.cards if base else None, cards, new.cards, silent)
    has_edits = bool(merge.added or merge.kept or merge.deleted)
    if not keep_edits:
        merge = _discarded(merge, new)
    style, kept_look, lost_look = _merged_look(
        base.style if base else Style(), mine.style, new.style, reading.settings
    )
    own = Deck("", tuple(_with_owners(merge.cards, file)), {}, style)
    own = _under_the_files_names(_with_files(own, file.own, old), merge.origins, file.own)
    draft = replace(file, own=own, imported=Snapshot(replace(new, cards=tuple(merge.base))))
    if keep_edits and terms.SEATS not in reading.settings and saved.extends == file.extends:
        draft = replace(draft, seats=saved.seats)
    records = {
        card.code: reading.records.get(origin, CardRow(PlaceInFile(), {}, {}))
        for card, origin in zip(merge.cards, merge.origins, strict=True)
    }
    problems = _problems(reading, own, records)
    if saved.extends and not file.extends:
        error = InputError(
            "{name} adds to the built-in deck, but these cards replace it as a deck of their own.",
            name=saved.own.name,
        )
        problems.append(Problem(error, warning=True, option="--extend"))
    reading = replace(reading, draft=told_apart(draft), records=records, problems=())
    kept, lost = list(_kept(merge, kept_look, tr)), list(_lost(merge, lost_look, tr))
    return Replacement(reading.adding(problems), kept, lost, has_edits)
