"""Importing a file again keeps the editor's work, and names whatever goes."""

from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from companion.deck.editing import changes, look
from companion.deck.importing import merging, terms
from companion.deck.importing.replacing import in_place_of
from companion.deck.library import saved_decks
from companion.deck.library.export import FORMATS
from companion.deck.model import Card, Kind, Style
from companion.locale import translator
from companion.printing.proof import proofread
from tests.deck.importing.test_bundles import ART, OTHER
from tests.deck.samples import draft, read, sheet

ROWS = "kind,title,count,text,image\nevent,Tea,1,Sip.,\nevent,Jam,2,Spread.,\nassault,Hail,3,Duck.,"


def deck():
    return saved_decks.open_draft("War")


def card(title):
    return next(each for each in deck().box.cards if each.title == title)


def bring(rows=ROWS, keep_edits=True, **options):
    """Import it as War. Returns what is said to be kept, and to go."""
    found = in_place_of("war", read(rows, **options), translator(), keep_edits=keep_edits)
    saved_decks.save_deck(
        proofread(found.reading, translator(), lenient=True).sound("").named("War")
    )
    return " ".join(found.kept), " ".join(found.lost)


def mend(title, /, **fields):
    code = card(title).code
    for field, value in fields.items():
        edited, code = changes.change_card(deck(), code, field, value)
        saved_decks.save_deck(edited)


def add(new):
    saved_decks.save_deck(changes.add_card(deck(), new)[0])


def remove(title):
    saved_decks.save_deck(changes.remove_card(deck(), card(title).code))


def illustrate(title, picture):
    saved_decks.save_deck(changes.set_picture(deck(), card(title).code, "a.png", picture))


def picture_of(title):
    return deck().own.images.get(card(title).image)


def titles():
    return [each.title for each in deck().own.cards]


def test_cards_pictures_mends_and_deletions_outlast_every_new_version():
    bring()
    add(Card(Kind.EVENT, "Soup", icon="no-such-icon"))
    illustrate("Tea", ART)
    mend("Tea", title="Hot Tea", effect="self heal 1")
    remove("Hail")
    saved_decks.rename_deck(saved_decks.rename_deck("War", "Peace"), "War")
    for count in (4, 5):
        assert bring(ROWS.replace("Tea,1", f"Tea,{count}") + "\nevent,Pie,1,Eat.,") == (
            "Cards from the editor are kept: “Soup”. "
            "Changes and pictures are kept: “Hot Tea” (Title, Effect, Picture). "
            "Cards deleted in the editor stay out: “Hail”.",
            "",
        )
        assert titles() == ["Hot Tea", "Jam", "Pie", "Soup"]
        tea = card("Hot Tea")
        assert (tea.count, tea.effect, picture_of("Hot Tea")) == (count, "self heal 1", ART)


def test_a_changed_field_is_named_in_the_makers_language():
    bring()
    mend("Tea", count=4, title_it="Tè")
    (kept,) = in_place_of("War", read(ROWS), translator("it")).kept
    assert kept.endswith("“Tea” (Copie, Titolo in italiano).")
    assert merging.PARTS.keys() <= terms.LABELS.keys()


def test_where_both_changed_the_file_wins_and_says_so():
    bring()
    mend("Tea", text="Gulp.", flavour="Hot.")
    mend("Jam", count=9)
    remove("Hail")
    _, lost = bring("kind,title,count,text\nevent,Tea,1,Pour.\nassault,Hail,4,Duck.")
    assert lost == (
        "These cards are not in the file, and go: “Jam”. "
        "The file overwrites what was saved for: “Tea” (Rules text). "
        "Cards deleted in the editor come back: “Hail”."
    )
    assert (titles(), card("Tea").text, card("Tea").flavour) == (["Tea", "Hail"], "Pour.", "Hot.")


@pytest.mark.parametrize(
    ("before", "after", "title"),
    [
        ("event,Tea,,Sip.", "event,Chai,,Sip.", "Chai"),
        ("event,Tea,,Sip.", "equipment,Tea,,Wear.", "Tea"),
        ("event,Tea,X1,Sip.", "event,Chai,X1,Pour.", "Chai"),
        ("event,Tea,X1,Sip.", "event,Pie,X1,Eat.\nevent,Tea,X2,Sip.", "Tea"),
    ],
)
def test_a_picture_follows_its_card_to_a_new_title_kind_or_code(before, after, title):
    bring(f"kind,title,code,text\n{before}")
    illustrate("Tea", ART)
    assert bring(f"kind,title,code,text\n{after}")[1] == ""
    assert [each.title for each in deck().own.cards if each.image] == [title]


def test_pictures_need_not_come_again_and_an_old_one_does_not_overwrite_the_editors():
    rows = "kind,title,image\nevent,Tea,a.png\nevent,Jam,b.png"
    pictures = {"a.png": ART, "b.png": ART}
    bring(rows, pictures=pictures)
    first = deck()
    assert bring(rows, pictures=pictures) == ("", "") and deck() == first
    illustrate("Tea", OTHER)
    later = in_place_of("War", read(rows + "\nevent,Pie,c.png"), translator()).reading
    assert [each.place.row for each in later.warnings if each.column == "image"] == [4]
    for given_again in ({}, pictures):
        assert bring(rows, pictures=given_again)[1] == ""
        assert (picture_of("Tea"), picture_of("Jam")) == (OTHER, ART)
    bring(rows.replace("b.png", ""))
    assert picture_of("Jam") is None


def test_an_effect_that_the_files_new_kind_cannot_play_goes_and_is_named():
    bring("kind,title\nequipment,Hat")
    mend("Hat", effect="when hit: self armour 1")
    assert "“Hat” (Effect)" in bring("kind,title\nassault,Hat")[1]
    assert (card("Hat").kind, card("Hat").effect) == (Kind.ASSAULT, "")


def test_a_code_from_the_editor_gives_way_to_the_files():
    bring("kind,title,code\nevent,Tea,X1")
    mend("Tea", code="X2")
    bring("kind,title,code\nevent,Tea,X1\nevent,Jam,X2")
    assert card("Jam").code == "X2" != card("Tea").code


def test_new_characters_keep_their_abilities_beside_the_editors():
    rows = "kind,title\nline,Baker\nability,Knead"
    bring(rows)
    add(Card(Kind.LINE, "Tailor"))
    add(Card(Kind.ABILITY, "Stitch"))
    bring(rows + "\nline,Smith\nability,Forge")
    pairs = {each.line.title: each.ability and each.ability.title for each in deck().box.characters}
    assert pairs.items() >= {"Baker": "Knead", "Tailor": "Stitch", "Smith": "Forge"}.items()


def test_changes_to_our_cards_stay_in_an_expansion():
    bring(extend=True)
    first, second = deck().borrowed[-2:]
    mend(first.title, count=7)
    remove(second.title)
    bring(extend=True)
    assert card(first.title).count == 7 and second.code not in deck().box.by_code


def test_a_deck_saved_without_its_import_keeps_what_the_file_lacks_and_names_the_rest():
    saved_decks.save_deck(replace(draft(ROWS).named("War"), imported=None))
    add(Card(Kind.EVENT, "Soup"))
    illustrate("Tea", ART)
    mend("Tea", text="Gulp.", icon="tea")
    assert bring() == (
        "Changes and pictures are kept: “Tea” (Icon, Picture).",
        "These cards are not in the file, and go: “Soup”. "
        "The file overwrites what was saved for: “Tea” (Rules text).",
    )
    assert bring()[1] == "" and picture_of("Tea") == ART


def test_the_look_stays_unless_the_file_changes_it():
    old = draft("kind,title\nevent,A", extend=True).named("War")
    style = Style("War", "Ann", backs={"line": "a.png"}, markup=True, hide_codes=True)
    saved_decks.save_deck(replace(old, own=replace(old.own, style=style, images={"a.png": OTHER})))
    rows = "kind,title,image,deck_author,deck_symbol\nevent,A,a.png,Bo,star"
    warned = in_place_of("War", read(rows), translator()).reading.warnings
    assert "--extend" in [problem.option for problem in warned]
    assert bring(rows, pictures={"a.png": ART}) == (
        "The saved look is kept: the title, the backs, the markup, the hidden codes.",
        "The file overwrites the saved look: the author.",
    )
    own = deck().own
    assert own.style == replace(style, author="Bo", symbol="star", backs={"line": "_a.png"})
    assert (own.images["a.png"], own.images["_a.png"]) == (ART, OTHER)
    saved_decks.save_deck(look.set_style(deck(), "symbol", "bomb"))
    bring(rows)
    assert deck().own.style.symbol == "bomb"


FIELDS = ["title", "text", "flavour"]
EDITS = st.lists(st.tuples(st.integers(0, 9), st.sampled_from([*FIELDS, "add", "remove", "art"])))


@given(EDITS, st.sampled_from(["csv", "json"]))
def test_neither_the_same_file_nor_an_export_undoes_any_edit(edits, form):
    rows = sheet("kind,title,text", *(["event", f"Card {n}", "Sip."] for n in range(3)))
    edited = first = draft(rows).named("War")
    for number, (at, what) in enumerate(edits):
        cards = edited.own.cards
        code = cards[at % len(cards)].code
        if what == "add":
            edited = changes.add_card(edited, Card(Kind.EVENT, f"New {number}"))[0]
        elif what == "art":
            edited = changes.set_picture(edited, code, "a.png", ART)
        elif what in FIELDS:
            edited = changes.change_card(edited, code, what, f"Words {number}")[0]
        elif len(cards) > 1:
            edited = changes.remove_card(edited, code)
    saved_decks.save_deck(edited)
    for data in (rows, FORMATS[form](edited)):
        found = in_place_of("War", read(data), translator())
        assert (found.reading.draft.named("War"), found.lost) == (edited, [])
    discarded = in_place_of("War", read(rows), translator(), keep_edits=False)
    assert discarded.reading.draft.named("War") == first
    assert bool(discarded.lost) == (edited != first)
